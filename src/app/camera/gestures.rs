//! Applies drags, pans and zooms to the camera.

use std::f32::consts::PI;

use bevy::prelude::*;
use bevy_panorbit_camera::PanOrbitCamera;
use life::{Position, subtract};
use render::{Shot, WindowLens};
use scene::Pose;
use session::editor::tools::Lens;
use session::picture::{Content, Coverage, Picture};

use crate::app::action::Gesture;

/// From this zoom level (16 cells a pixel) outward, zooming in on a 2D world steers toward cells within `AIMING_TEXELS`
/// of the pointer.
const MIN_ZOOM_OUT_TO_AIM: u32 = 4;
const AIMING_TEXELS: i64 = 48;

pub(super) fn apply(gesture: Gesture, orbit: &mut PanOrbitCamera, shot: &Shot, picture: &Picture) {
    let is_flat = picture.is_flat();
    let [right, up, _] = if is_flat {
        [Vec3::X, Vec3::NEG_Y, Vec3::Z]
    } else {
        shot.axes()
    };
    let distance = orbit.target_radius;
    let cells = |pixels: Vec2| (right * pixels.x - up * pixels.y) * distance / shot.focal();
    match gesture {
        Gesture::Drag(pixels) if !is_flat => {
            let turn = pixels / shot.room.min_element() * PI;
            orbit.target_yaw -= turn.x;
            orbit.target_pitch += turn.y;
        }
        Gesture::Drag(pixels) | Gesture::Pan(pixels) => orbit.target_focus -= cells(pixels),
        Gesture::Zoom { factor, at } => {
            orbit.target_radius = (distance / factor).clamp(
                Pose::MIN_DISTANCE,
                orbit.zoom_upper_limit.unwrap_or(f32::MAX),
            );
            let closing = 1.0 - orbit.target_radius / distance;
            if is_flat {
                let from_focus = cells(at - shot.centre);
                let pointed_at = orbit.target_focus + from_focus;
                orbit.target_focus += from_focus * closing;
                if closing > 0.0 {
                    // The cells move toward the pointer by the same fraction as the camera moves toward the cells.
                    let offset = offset_to_nearest_cells(picture, shot.pose.anchor, pointed_at);
                    orbit.target_focus += offset.unwrap_or_default() * closing * (2.0 - closing);
                }
            } else if closing > 0.0
                && let Some(cell) = aim_in_vast_world(picture, shot, at)
            {
                let from_anchor = subtract(cell, shot.pose.anchor).map(|cells| cells as f32);
                orbit.target_focus = orbit.target_focus.lerp(from_anchor.into(), closing);
            }
        }
    }
    if is_flat {
        // The cell under the pointer must stay under it, so the camera does not ease in 2D.
        orbit.focus = orbit.target_focus;
        orbit.radius = Some(orbit.target_radius);
    }
}

/// The offset from `place`, which is relative to `anchor`, to the nearest cells of a 2D world seen from far out.
///
/// A pointer cannot hit a line that is one pixel wide well enough to zoom in on it a billion times.
fn offset_to_nearest_cells(picture: &Picture, anchor: Position, place: Vec3) -> Option<Vec3> {
    let Content::Flat(raster) = &picture.content else {
        return None;
    };
    if raster.window.zoom_out < MIN_ZOOM_OUT_TO_AIM {
        return None;
    }
    let cell = std::array::from_fn(|axis| anchor[axis].saturating_add(place[axis] as i64));
    let nearest = raster.nearest_cells(cell, AIMING_TEXELS)?;
    let offset = |axis: usize| (nearest[axis] - cell[axis]) as f32;
    Some(Vec3::new(offset(0), offset(1), 0.0))
}

/// The centre of the nearest block of cells under the pointer, or failing that beside the pointer.
///
/// A vast world is nearly all empty, so zooming straight in would lose sight of its cells.
fn aim_in_vast_world(picture: &Picture, shot: &Shot, pointer: Vec2) -> Option<Position> {
    let outline = picture.outline.as_ref()?;
    if picture.zoom_out == 0 && picture.coverage != Coverage::Excerpt {
        return None;
    }
    let lens = WindowLens {
        shot: *shot,
        is_flat: false,
    };
    let radius = 0.7 * outline.grid.side as f32 * (picture.zoom_out as f32).exp2() * shot.scale();
    let forward = shot.axes()[2].as_dvec3();
    let places = outline.blocks().filter_map(|(block, _)| {
        let middle = block.magnified(picture.zoom_out).centre();
        let pixel = Vec2::from(lens.pixel(middle, [0.5; 3])?);
        let offset = (pixel.distance(pointer) - radius).max(0.0);
        Some((offset, -shot.focus_from(middle).dot(forward), middle))
    });
    let nearest = places.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
    nearest.map(|(.., middle)| middle)
}
