//! What a move of the pointer does to the camera.

use std::f32::consts::PI;

use bevy::prelude::*;
use bevy_panorbit_camera::PanOrbitCamera;

use crate::app::action::Gesture;
use crate::render::Shot;
use crate::scene::Pose;

pub(super) fn follow(gesture: Gesture, orbit: &mut PanOrbitCamera, shot: &Shot, is_flat: bool) {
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
            if is_flat {
                orbit.target_focus +=
                    cells(at - shot.centre) * (1.0 - orbit.target_radius / distance);
            }
        }
    }
    if is_flat {
        // The cell under the pointer must stay under it, so a plane does not ease.
        orbit.focus = orbit.target_focus;
        orbit.radius = Some(orbit.target_radius);
    }
}
