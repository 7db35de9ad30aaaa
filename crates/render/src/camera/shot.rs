//! A camera and the size of its image, which together map cells to pixels.

use glam::{DVec3, Quat, Vec2, Vec3};
use life::{Bounds, Position, subtract};
use scene::{Colouring, Look, Pose, View};
use session::picture::{DrawMethod, Framing, REACH, RasterWindow, Tone, VisibleRegion};

/// The tangent of half the field of view along the image's shorter side, with the default lens.
pub(crate) const HALF_VIEW: f32 = 0.3;

/// An isometric view shows cells at least this far in front of its focus, at any zoom.
const ISOMETRIC_CLEARANCE: f32 = 1000.0;

/// The largest texture side that every WebGL2 device supports.
const MAX_RASTER_SIDE: f32 = 2048.0;

/// A raster's edges snap to this many texels, so that most panning needs no new one.
const RASTER_SNAP: i64 = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub pose: Pose,
    pub look: Look,
    /// The size of the image, the position of the focus in it, and the size of the viewport around the focus, all in
    /// pixels.
    pub size: Vec2,
    pub centre: Vec2,
    pub room: Vec2,
    /// Whether the shot is for an export, where quality matters more than speed.
    pub is_final: bool,
    pub is_transparent: bool,
    /// Whether noise is added to hide banding in the background. The noise would make a GIF much larger.
    pub is_dithered: bool,
    /// How far the cells have grown from the previous generation, from 0 to 1.
    pub growth: f32,
    /// Whether each pixel of a volume gets four rays instead of one.
    pub is_supersampled: bool,
}

impl Shot {
    /// Makes a shot for an export, with the focus in the middle of the image.
    pub fn centred(pose: Pose, look: Look, size: Vec2) -> Self {
        Self {
            pose,
            look,
            size,
            centre: size / 2.0,
            room: size,
            is_final: true,
            is_transparent: false,
            is_dithered: true,
            growth: 1.0,
            is_supersampled: true,
        }
    }

    pub fn view(&self) -> View {
        View {
            pose: Some(self.pose),
            look: self.look,
        }
    }

    /// Whether the ground is drawn. A transparent picture shows only the cells.
    pub fn has_ground(&self) -> bool {
        self.look.has_ground() && !self.is_transparent
    }

    /// Returns the same view in an image that is `factor` times as large.
    pub fn scaled(&self, factor: f32) -> Self {
        let size = (self.size * factor).round().max(Vec2::ONE);
        Self {
            size,
            centre: self.centre * size / self.size,
            room: self.room * factor,
            ..*self
        }
    }

    /// Returns the same view of a reduced world, in which one cell stands for a cube of side `2^zoom_out`.
    pub fn shrunk(&self, zoom_out: u32) -> Self {
        let side = f64::from(zoom_out).exp2();
        let anchor = self.pose.anchor.map(|place| place >> zoom_out);
        let offset = self.focus_from(anchor.map(|place| place << zoom_out)) / side;
        let pose = Pose {
            anchor,
            offset: offset.as_vec3().into(),
            distance: self.pose.distance / side as f32,
            ..self.pose
        };
        Self { pose, ..*self }
    }

    /// The focal length in pixels: the size of a cell at the focus, times its distance.
    pub fn focal(&self) -> f32 {
        self.room.min_element().max(1.0) / 2.0 / HALF_VIEW
    }

    /// The size of a cell at the focus, in pixels.
    pub fn scale(&self) -> f32 {
        self.focal() / self.pose.distance
    }

    /// The camera's right, up and forward directions.
    pub fn axes(&self) -> [Vec3; 3] {
        axes_at(self.pose.yaw, self.pose.pitch)
    }

    /// The position of the focus, in cells from the low corner of the cell at `origin`.
    pub fn focus_from(&self, origin: Position) -> DVec3 {
        DVec3::from(subtract(self.pose.anchor, origin).map(|cells| cells as f64))
            + Vec3::from(self.pose.offset).as_dvec3()
    }

    /// The distance from the eye to the focus. A longer lens stands further back, so that the focus keeps its size.
    pub fn eye_distance(&self) -> f32 {
        match self.look.perspective() {
            0.0 => 2.0 * self.pose.distance + ISOMETRIC_CLEARANCE,
            perspective => self.pose.distance / perspective,
        }
    }

    /// The direction from a cell's low corner to the eye, not normalised.
    pub fn toward_eye_from(&self, cell: Position) -> DVec3 {
        let back = -(self.axes()[2] * self.pose.distance).as_dvec3();
        self.focus_from(cell) * f64::from(self.look.perspective()) + back
    }

    /// How many times smaller a cell is drawn at `depth` cells beyond the focus than at the focus.
    pub fn shrinking_at(&self, depth: f32) -> f32 {
        1.0 + self.look.perspective() * depth / self.pose.distance
    }

    /// How far right and up of the focus a pixel looks, as a share of the distance to the focus.
    pub fn view_from_pixel(&self, pixel: Vec2) -> Vec2 {
        (pixel - self.centre) * Vec2::new(1.0, -1.0) / self.focal()
    }

    pub fn framing(&self) -> Framing {
        let max_side = if self.is_final {
            2.0 * MAX_RASTER_SIDE
        } else {
            MAX_RASTER_SIDE
        };
        let fitting = self.size.max_element() / (max_side - 4.0 * RASTER_SNAP as f32);
        let zoom_out = (fitting.max(1.0) / self.scale())
            .log2()
            .ceil()
            .clamp(0.0, 53.0) as u32;
        let snap = RASTER_SNAP << zoom_out;
        let edges = |axis: usize| {
            let cell = |pixel: f32| {
                let from_anchor =
                    self.pose.offset[axis] + (pixel - self.centre[axis]) / self.scale();
                (self.pose.anchor[axis] + (from_anchor.clamp(-4e18, 4e18) as i64)).div_euclid(snap)
            };
            let first = cell(-self.scale());
            let last = cell(self.size[axis] + self.scale());
            (
                first * snap,
                ((last - first + 1) * RASTER_SNAP).min(max_side as i64) as u32,
            )
        };
        let [(left, width), (top, height)] = [0, 1].map(edges);
        Framing {
            focus: self
                .pose
                .anchor
                .map(|place| place / (REACH / 2) * (REACH / 2)),
            window: RasterWindow {
                first_cell: [left, top],
                texels: [width, height],
                zoom_out,
            },
            visible_region: Some(VisibleRegion::new(
                self.pose.focus_cell(),
                2.0 * HALF_VIEW * self.pose.distance,
            )),
            tower: self.look.tower,
            method: if self.look.has_shadows()
                || self.look.is_traced()
                || !self.look.shape.is_cubes()
            {
                DrawMethod::Rays
            } else {
                DrawMethod::Cheapest
            },
            shape: self.look.shape,
            cut: self.look.cut,
            states: self.look.state_filter(),
            tone: match self.look.colouring {
                Colouring::Age => Some(Tone::Age),
                Colouring::Neighbours => Some(Tone::Neighbours),
                Colouring::State | Colouring::Position | Colouring::Distance => None,
            },
            has_motion: self.growth < 1.0,
            needs_cells: false,
            needs_next_step: false,
        }
    }
}

pub(crate) fn axes_at(yaw: f32, pitch: f32) -> [Vec3; 3] {
    let turn = Quat::from_rotation_y(yaw) * Quat::from_rotation_x(-pitch);
    [Vec3::X, Vec3::Y, Vec3::NEG_Z].map(|axis| turn * axis)
}

/// Returns the centre of a box, measured from the low corner of the cell at `origin`, and half the box's size.
pub(crate) fn centre_and_half(bounds: Bounds, origin: Position) -> [Vec3; 2] {
    let half = Vec3::from(bounds.sides().map(|side| side as f32)) / 2.0;
    let corner = Vec3::from(subtract(bounds.min, origin).map(|cells| cells as f32));
    [corner + half, half]
}
