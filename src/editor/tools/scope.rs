//! The world as the tools see it.

use crate::life::{Axis, Dimensions, MAX_COORDINATE, Position, Universe, add};
use crate::scene::{Cut, Look};

/// A place in the window.
pub type Pixel = [f32; 2];

/// What the tools work on.
pub struct Scope<'a> {
    pub universe: &'a Universe,
    pub look: Look,
    pub lens: &'a dyn Lens,
}

impl Scope<'_> {
    pub(super) fn is_flat(&self) -> bool {
        self.universe.rule().dimensions() == Dimensions::Two
    }

    pub(super) fn holds(&self, position: Position) -> bool {
        let is_cut_away = !self.is_flat() && !Cut::region(self.look.cut).contains(position);
        self.universe.topology().bounds().contains(position) && !is_cut_away
    }
}

/// Maps between the window and the world.
pub trait Lens {
    fn ray(&self, pixel: Pixel) -> Ray;

    /// Where the point `cell + within` is drawn, if it is in front of the eye.
    fn pixel(&self, cell: Position, within: [f32; 3]) -> Option<Pixel>;
}

/// It starts at `anchor + start`, which keeps it exact far from the origin.
pub struct Ray {
    pub anchor: Position,
    pub start: [f64; 3],
    pub direction: [f64; 3],
}

impl Ray {
    pub(super) fn cell_at(&self, distance: f64) -> Position {
        let reach = 2.0 * MAX_COORDINATE as f64;
        add(
            self.anchor,
            std::array::from_fn(|axis| {
                (self.start[axis] + self.direction[axis] * distance)
                    .floor()
                    .clamp(-reach, reach) as i64
            }),
        )
    }

    /// How far along it the coordinate on `axis` is `at + within`.
    pub(super) fn distance_to(&self, axis: Axis, at: i64, within: f64) -> f64 {
        (at.saturating_sub(self.anchor[axis]) as f64 + within - self.start[axis])
            / self.direction[axis]
    }
}
