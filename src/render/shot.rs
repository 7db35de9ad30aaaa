//! A camera and the image that it makes: the geometry between cells and pixels.

use glam::{DVec3, Quat, Vec2, Vec3};

use crate::life::{Bounds, Position, subtract};
use crate::picture::{Framing, Method, REACH, RasterWindow};
use crate::scene::{Look, Pose, View};

/// The tangent of half the angle that the shorter side of the view spans.
const HALF_VIEW: f32 = 0.3;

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
        }
    }

    pub fn view(&self) -> View {
        View {
            pose: Some(self.pose),
            look: self.look,
        }
    }

    /// Pixels a cell, one cell in front of the eye.
    pub fn focal(&self) -> f32 {
        self.room.min_element().max(1.0) / 2.0 / HALF_VIEW
    }

    /// Pixels a cell at the focus.
    pub fn scale(&self) -> f32 {
        self.focal() / self.pose.distance
    }

    /// Right, up and forward.
    pub fn axes(&self) -> [Vec3; 3] {
        let turn = Quat::from_rotation_y(self.pose.yaw) * Quat::from_rotation_x(-self.pose.pitch);
        [Vec3::X, Vec3::Y, Vec3::NEG_Z].map(|axis| turn * axis)
    }

    /// In cells from the low corner of the cell at `origin`.
    pub fn focus_from(&self, origin: Position) -> DVec3 {
        DVec3::from(subtract(self.pose.anchor, origin).map(|cells| cells as f64))
            + Vec3::from(self.pose.offset).as_dvec3()
    }

    pub fn eye_from(&self, origin: Position) -> DVec3 {
        self.focus_from(origin) - (self.axes()[2] * self.pose.distance).as_dvec3()
    }

    /// How far right and up a pixel looks, for each cell forward.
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
            .clamp(0.0, 50.0) as u32;
        let snap = RASTER_SNAP << zoom_out;
        let edges = |axis: usize| {
            let cell = |pixel: f32| {
                let from_anchor =
                    self.pose.offset[axis] + (pixel - self.centre[axis]) / self.scale();
                (self.pose.anchor[axis] + (from_anchor.clamp(-1e17, 1e17) as i64)).div_euclid(snap)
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
            tower: self.look.tower,
            method: if self.look.has_shadows() {
                Method::Rays
            } else {
                Method::Cheapest
            },
            cut: self.look.cut,
            hides_fading: self.look.hides_fading,
            needs_cells: false,
        }
    }
}

/// The distance from which `bounds` fills a view with this much room.
fn fitting_distance(bounds: Bounds, is_flat: bool, room: Vec2) -> f32 {
    let sides = Vec3::from(bounds.sides().map(|side| side as f32));
    let distance = if is_flat {
        let padded = (sides.truncate() * 1.12 + 4.0).max(Vec2::splat(24.0));
        (padded / room.max(Vec2::ONE) * room.min_element()).max_element() / 2.0 / HALF_VIEW
    } else {
        sides.length().max(14.0) / 2.0 / HALF_VIEW * 1.04
    };
    distance.clamp(Pose::MIN_DISTANCE, Pose::MAX_DISTANCE)
}

/// The usual view of `bounds`, which fills this much room.
pub fn framing_pose(bounds: Bounds, is_flat: bool, room: Vec2) -> Pose {
    let sides = bounds.sides();
    let mut offset = sides.map(|side| (side % 2) as f32 / 2.0);
    if !is_flat {
        // Seen from above, the near corner of a box hangs lower than the far one rises.
        offset[1] -= 0.07 * sides.into_iter().min().unwrap_or(0) as f32;
    }
    Pose {
        anchor: bounds.centre(),
        offset,
        yaw: 0.62,
        pitch: 0.42,
        distance: fitting_distance(bounds, is_flat, room),
    }
}
