//! A camera and the image that it makes: the geometry between cells and pixels.

use glam::{DVec3, Quat, Vec2, Vec3};
use life::{Bounds, Position, subtract};
use scene::{Colouring, Look, Pose, View};
use session::picture::{DrawMethod, Framing, REACH, RasterWindow, Tone, VisibleRegion};

/// The tangent of half the angle that the shorter side of the view spans, through the usual lens.
pub(crate) const HALF_VIEW: f32 = 0.3;

/// An isometric view shows cells this far before its focus, however close it has zoomed.
const ISOMETRIC_CLEARANCE: f32 = 1000.0;

/// The largest texture that every WebGL2 device has.
const MAX_RASTER_SIDE: f32 = 2048.0;

/// A raster's edges snap to this many texels, so that most panning needs no new one.
const RASTER_SNAP: i64 = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub pose: Pose,
    pub look: Look,
    /// In pixels: the image, the place of the focus in it, and the room around the focus.
    pub size: Vec2,
    pub centre: Vec2,
    pub room: Vec2,
    /// For a finished picture, which may take its time.
    pub is_final: bool,
    pub is_transparent: bool,
    /// Noise hides the bands of the background, and would swell a GIF.
    pub is_dithered: bool,
    /// How far its cells have come from the generation before, from 0 to 1.
    pub growth: f32,
    /// Each pixel of a volume gets four rays in place of one.
    pub is_supersampled: bool,
}

impl Shot {
    /// A finished picture, with the focus in its middle.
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

    /// A transparent picture is of the cells alone.
    pub fn has_ground(&self) -> bool {
        self.look.has_ground() && !self.is_transparent
    }

    /// The same view in an image that many times as large.
    pub fn scaled(&self, factor: f32) -> Self {
        let size = (self.size * factor).round().max(Vec2::ONE);
        Self {
            size,
            centre: self.centre * size / self.size,
            room: self.room * factor,
            ..*self
        }
    }

    /// The same view of a world with one cell for each cube of `2^zoom_out` a side.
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

    /// Pixels a cell at the focus, times its distance.
    pub fn focal(&self) -> f32 {
        self.room.min_element().max(1.0) / 2.0 / HALF_VIEW
    }

    /// Pixels a cell at the focus.
    pub fn scale(&self) -> f32 {
        self.focal() / self.pose.distance
    }

    /// Right, up and forward.
    pub fn axes(&self) -> [Vec3; 3] {
        axes_at(self.pose.yaw, self.pose.pitch)
    }

    /// In cells from the low corner of the cell at `origin`.
    pub fn focus_from(&self, origin: Position) -> DVec3 {
        DVec3::from(subtract(self.pose.anchor, origin).map(|cells| cells as f64))
            + Vec3::from(self.pose.offset).as_dvec3()
    }

    /// A longer lens stands further back, so that the focus keeps its size.
    pub fn eye_distance(&self) -> f32 {
        match self.look.perspective() {
            0.0 => 2.0 * self.pose.distance + ISOMETRIC_CLEARANCE,
            perspective => self.pose.distance / perspective,
        }
    }

    /// From the low corner of a cell. Its length means nothing.
    pub fn toward_eye_from(&self, cell: Position) -> DVec3 {
        let back = -(self.axes()[2] * self.pose.distance).as_dvec3();
        self.focus_from(cell) * f64::from(self.look.perspective()) + back
    }

    /// How many times smaller than at the focus a cell is drawn, this far beyond it.
    pub fn shrinking_at(&self, depth: f32) -> f32 {
        1.0 + self.look.perspective() * depth / self.pose.distance
    }

    /// How far right and up of the focus a pixel looks, as a share of its distance.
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
            method: if self.look.has_shadows() || self.look.is_traced() {
                DrawMethod::Rays
            } else {
                DrawMethod::Cheapest
            },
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

/// The middle of a box from the low corner of the cell at `origin`, and half its size.
pub(crate) fn centre_and_half(bounds: Bounds, origin: Position) -> [Vec3; 2] {
    let half = Vec3::from(bounds.sides().map(|side| side as f32)) / 2.0;
    let corner = Vec3::from(subtract(bounds.min, origin).map(|cells| cells as f32));
    [corner + half, half]
}
