//! Finds the camera pose at which the cells fill the picture and are centred in it.

use std::f32::consts::FRAC_PI_4;

use glam::{Vec2, Vec3};
use life::Bounds;
use scene::{Look, Pose};
use session::picture::Picture;

use super::shot::{HALF_VIEW, axes_at, centre_and_half};

/// The share of the picture that the cells span, along its tighter side.
const FILL: f32 = 0.88;

/// The fewest cells that a 3D view and a 2D view span.
const MIN_3D_VIEW: f32 = 9.0;
const MIN_2D_VIEW: f32 = 24.0;

/// The iterations of centring. Several are needed, because perspective changes with the distance.
const ROUNDS: usize = 8;

/// Returns the camera's starting yaw and pitch, in radians.
pub fn usual_angles(look: Look, asked_degrees: Option<[i16; 2]>) -> [f32; 2] {
    match asked_degrees {
        // An isometric camera looks along the diagonal of a cube.
        _ if look.isometric => [FRAC_PI_4, 0.5f32.sqrt().atan()],
        Some([yaw, pitch]) => {
            [yaw, pitch.clamp(-90, 90)].map(|degrees| f32::from(degrees).to_radians())
        }
        None => [0.62, 0.42],
    }
}

/// Returns the 2D view in which `bounds` fills a viewport of `room` pixels.
pub fn flat_pose(bounds: Bounds, room: Vec2) -> Pose {
    let [_, half] = centre_and_half(bounds, bounds.min);
    let padded = (2.0 * half.truncate() * 1.12 + 4.0).max(Vec2::splat(MIN_2D_VIEW));
    let span = (padded / room.max(Vec2::ONE) * room.min_element()).max_element();
    let [yaw, pitch] = usual_angles(Look::default(), None);
    Pose {
        anchor: bounds.centre(),
        offset: bounds.sides().map(|side| (side % 2) as f32 / 2.0),
        yaw,
        pitch,
        distance: (span / 2.0 / HALF_VIEW).clamp(Pose::MIN_DISTANCE, Pose::MAX_DISTANCE),
    }
}

/// Collects the cells that a 3D shot must show in all its frames, and finds a pose that fits them.
#[derive(Clone)]
pub struct Framer {
    /// The first guess, which looks at the middle of the box given to `new`.
    start: Pose,
    perspective: f32,
    /// How far right and up the cells may reach at the focus, as a share of its distance.
    reach: Vec2,
    /// The outermost corners so far, in view space: right, up and forward of the focus.
    corners: Vec<Vec3>,
}

impl Framer {
    /// Starts framing for a camera that orbits the middle of `around`.
    pub fn new(around: Bounds, [yaw, pitch]: [f32; 2], look: Look, room: Vec2) -> Self {
        let room = room.max(Vec2::ONE);
        Self {
            start: Pose {
                anchor: around.centre(),
                offset: centre_and_half(around, around.centre())[0].into(),
                yaw,
                pitch,
                distance: MIN_3D_VIEW / 2.0 / HALF_VIEW,
            },
            perspective: look.perspective(),
            reach: FILL * HALF_VIEW * room / room.min_element(),
            corners: Vec::new(),
        }
    }

    /// Adds a picture's visible cells, as seen after the camera has orbited by `turn` radians.
    pub fn add_cells(&mut self, picture: &Picture, turn: f32) {
        self.add_boxes(picture.outer_boxes(), turn);
    }

    pub fn add_boxes(&mut self, boxes: impl IntoIterator<Item = Bounds>, turn: f32) {
        let axes @ [right, up, forward] = axes_at(self.start.yaw + turn, self.start.pitch);
        let slopes = self.reach * self.perspective;
        // The outward normals of the four sides of the view frustum, with and without perspective.
        let outward = [(right, slopes.x), (up, slopes.y), (right, 0.0), (up, 0.0)]
            .map(|(side, slope)| [side - forward * slope, -side - forward * slope]);
        let mut furthest = [(f32::MIN, Vec3::ZERO); 8];
        for bounds in boxes {
            let [centre, half] = centre_and_half(bounds, self.start.anchor);
            for (best, direction) in furthest.iter_mut().zip(outward.as_flattened()) {
                let corner = centre + half * direction.signum() - Vec3::from(self.start.offset);
                if corner.dot(*direction) > best.0 {
                    *best = (corner.dot(*direction), corner);
                }
            }
        }
        let found = furthest.into_iter().filter(|&(reach, _)| reach > f32::MIN);
        self.corners
            .extend(found.map(|(_, corner)| Vec3::from(axes.map(|axis| axis.dot(corner)))));
    }

    pub fn is_empty(&self) -> bool {
        self.corners.is_empty()
    }

    /// The best pose for a camera that stays still.
    pub fn still_pose(&self) -> Pose {
        let [right, up, _] = axes_at(self.start.yaw, self.start.pitch);
        self.pose_moved_along(right, up)
    }

    /// The best pose for a camera that orbits. The focus moves only up or down, so that the cells do not swing about.
    pub fn turning_pose(&self) -> Pose {
        let is_steep = self.start.pitch.cos() < 0.3;
        self.pose_moved_along(Vec3::ZERO, if is_steep { Vec3::ZERO } else { Vec3::Y })
    }

    fn pose_moved_along(&self, across: Vec3, upward: Vec3) -> Pose {
        if self.is_empty() {
            return self.start;
        }
        let axes = axes_at(self.start.yaw, self.start.pitch);
        let in_view = |shift: Vec3| Vec3::from(axes.map(|axis| axis.dot(shift)));
        let mut shift = Vec3::ZERO;
        for _ in 0..ROUNDS {
            let off_centre = self.middle_of_cells(in_view(shift));
            shift += across * off_centre.x + upward * off_centre.y;
        }
        Pose {
            offset: (Vec3::from(self.start.offset) + shift).into(),
            distance: self.distance_from(in_view(shift)),
            ..self.start
        }
    }

    fn distance_from(&self, focus: Vec3) -> f32 {
        let needed = self.corners.iter().map(|&corner| {
            let corner = corner - focus;
            (corner.truncate().abs() / self.reach).max_element() - self.perspective * corner.z
        });
        needed
            .fold(self.start.distance, f32::max)
            .min(Pose::MAX_DISTANCE)
    }

    /// Where the middle of the cells is drawn, in cells right and up of the focus.
    fn middle_of_cells(&self, focus: Vec3) -> Vec2 {
        let distance = self.distance_from(focus);
        let drawn = self.corners.iter().map(|&corner| {
            let corner = corner - focus;
            corner.truncate() / (1.0 + self.perspective * corner.z / distance).max(0.1)
        });
        let low = drawn.clone().fold(Vec2::MAX, Vec2::min);
        drawn.fold(Vec2::MIN, Vec2::max).midpoint(low)
    }
}

/// Returns the default view of a box.
pub fn pose_for_box(
    bounds: Bounds,
    is_flat: bool,
    angles: [f32; 2],
    look: Look,
    room: Vec2,
) -> Pose {
    if is_flat {
        return flat_pose(bounds, room);
    }
    let mut framer = Framer::new(bounds, angles, look, room);
    framer.add_boxes([bounds], 0.0);
    framer.turning_pose()
}
