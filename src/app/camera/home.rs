//! The poses that the camera chooses by itself: home, and fitted to the cells.

use std::f32::consts::FRAC_PI_4;

use bevy::math::Vec3;
use life::Bounds;
use render::{Framer, Shot, flat_pose, pose_for_box};
use scene::{Ports, Pose};
use session::picture::Picture;

/// When the walls are hidden, the view holds at least this fraction of each side of the world, so that a seed is seen
/// to grow.
const MIN_BOX_FRACTION: f64 = 0.3;

/// Whether the home pose frames the cells and zooms out as they grow. When walls are visible, it frames the walls
/// instead.
pub(super) fn frames_the_cells(picture: &Picture, shot: &Shot) -> bool {
    let has_hidden_box = shot.look.hides_walls && !picture.walls.contains(&0);
    picture.is_tower || (has_hidden_box && !picture.is_flat())
}

pub(super) fn home_pose(picture: &Picture, shot: &Shot, angles: [f32; 2]) -> Pose {
    if !frames_the_cells(picture, shot) {
        return pose_for_box(
            padded_stage(picture),
            picture.is_flat(),
            angles,
            shot.look,
            shot.room,
        );
    }
    let stage = picture.stage();
    let mut framer = Framer::new(stage, angles, shot.look, shot.room);
    // The user will orbit the world, so the cells must also fit when seen from a corner.
    framer.add_cells(picture, 0.0);
    framer.add_cells(picture, FRAC_PI_4);
    if !picture.is_tower {
        let minimum = stage
            .sides()
            .map(|side| (side as f64 * MIN_BOX_FRACTION).ceil() as i64);
        framer.add_boxes([Bounds::centred(minimum)], 0.0);
    }
    framer.turning_pose()
}

/// A pose that frames a circuit's lanes, with room around them for its ports' tags.
pub(super) fn circuit_pose(ports: &Ports, shot: &Shot, angles: [f32; 2]) -> Option<Pose> {
    const TAG_ROOM: f32 = 1.25;
    let ends = || {
        ports
            .lanes
            .iter()
            .flatten()
            .map(|&end| Bounds::near(end, 6))
    };
    let mut framer = Framer::new(Bounds::around(ends())?, angles, shot.look, shot.room);
    framer.add_boxes(ends(), 0.0);
    let pose = framer.still_pose();
    let distance = (pose.distance * TAG_ROOM).min(Pose::MAX_DISTANCE);
    // On an upright screen the status card spans the top, so the circuit sits lower.
    let lowered_pixels = if shot.room.y > shot.room.x {
        0.1 * shot.room.y
    } else {
        0.0
    };
    let [_, up, _] = Shot { pose, ..*shot }.axes();
    let offset = Vec3::from(pose.offset) + up * lowered_pixels * distance / shot.focal();
    Some(Pose {
        offset: offset.into(),
        distance,
        ..pose
    })
}

/// A pose that frames the visible cells, keeping the camera's direction.
pub(super) fn fitting_pose(picture: &Picture, shot: &Shot) -> Pose {
    let bounds = picture.shown_bounds().unwrap_or(picture.stage());
    if picture.is_flat() {
        return flat_pose(bounds, shot.room);
    }
    let mut framer = Framer::new(
        bounds,
        [shot.pose.yaw, shot.pose.pitch],
        shot.look,
        shot.room,
    );
    framer.add_cells(picture, 0.0);
    if framer.is_empty() {
        framer.add_boxes([bounds], 0.0);
    }
    framer.turning_pose()
}

/// The picture's bounding box, with a margin on each infinite axis for a small pattern to move or grow into.
fn padded_stage(picture: &Picture) -> Bounds {
    let mut stage = picture.stage();
    let axes = if picture.is_flat() { 2 } else { 3 };
    for axis in (0..axes).filter(|&axis| picture.walls[axis] == 0 && !picture.is_tower) {
        let margin = if picture.is_flat() { 10 } else { 4 } + (stage.sides()[axis] / 4).min(40);
        stage.min[axis] -= margin;
        stage.max[axis] += margin;
    }
    stage
}
