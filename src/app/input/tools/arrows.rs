//! Maps an arrow key to a direction in the world, as the camera sees it.

use bevy::prelude::*;
use life::{Axis, Position};
use render::WindowLens;

use crate::app::action::Arrow;

/// A step of one cell along one axis, or `None` for Away and Nearer in a 2D world.
pub(super) fn step_of(arrow: Arrow, lens: &WindowLens) -> Option<Position> {
    let [right, up, away] = if lens.is_flat {
        [Some([1, 0, 0]), Some([0, -1, 0]), None]
    } else {
        nearest_steps(lens.shot.axes()).map(Some)
    };
    let back = |step: Position| step.map(|cells| -cells);
    match arrow {
        Arrow::Right => right,
        Arrow::Left => right.map(back),
        Arrow::Up => up,
        Arrow::Down => up.map(back),
        Arrow::Away => away,
        Arrow::Nearer => away.map(back),
    }
}

/// Gives each direction in turn the nearest axis not yet taken, so that every axis has a pair of keys.
pub fn nearest_steps(directions: [Vec3; 3]) -> [Position; 3] {
    let mut is_taken = [false; 3];
    directions.map(|direction| {
        let direction = direction.to_array();
        let free = Axis::ALL.into_iter().filter(|&axis| !is_taken[axis]);
        let nearest = free.max_by(|&a, &b| direction[a].abs().total_cmp(&direction[b].abs()));
        let axis = nearest.unwrap_or(Axis::X);
        is_taken[axis] = true;
        let mut step = [0; 3];
        step[axis] = if direction[axis] < 0.0 { -1 } else { 1 };
        step
    })
}
