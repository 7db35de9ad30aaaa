//! What the tools need to know: the world, its look, and the mapping between pixels and cells.

use life::{Axis, Dimensions, MAX_COORDINATE, Position, Universe, add};
use scene::{Cut, Look};

/// The furthest zoom at which drawing and erasing are allowed, in cells for each pixel.
const MAX_CELLS_PER_PIXEL: f32 = 16.0;

/// A position in the window.
pub type Pixel = [f32; 2];

/// The world and the view that a tool acts on.
pub struct ToolContext<'a> {
    pub universe: &'a Universe,
    pub look: Look,
    pub lens: &'a dyn Lens,
}

impl ToolContext<'_> {
    pub(super) fn is_flat(&self) -> bool {
        self.universe.rule().dimensions() == Dimensions::Two
    }

    /// Whether the camera is so far out that a stroke would fall on cells too small to see.
    pub(super) fn is_too_far_out(&self) -> bool {
        let pixel = |within| self.lens.pixel(self.lens.focus(), within);
        let is_under_a_pixel = |axis: Axis| {
            let mut within = [0.0; 3];
            within[axis] = MAX_CELLS_PER_PIXEL;
            let ends = pixel([0.0; 3]).zip(pixel(within));
            ends.is_some_and(|(a, b)| (a[0] - b[0]).hypot(a[1] - b[1]) < 1.0)
        };
        Axis::ALL.into_iter().all(is_under_a_pixel)
    }

    pub(super) fn contains_box(&self, position: Position) -> bool {
        let is_cut_away = !self.is_flat() && !Cut::region(self.look.cut).contains(position);
        self.universe.topology().bounds().contains(position) && !is_cut_away
    }
}

/// Maps between the window and the world.
pub trait Lens {
    fn ray(&self, pixel: Pixel) -> Ray;

    /// The cell that the camera looks at.
    fn focus(&self) -> Position;

    /// Where the point `cell + within` is drawn, if it is in front of the eye.
    fn pixel(&self, cell: Position, within: [f32; 3]) -> Option<Pixel>;
}

/// A ray from the camera. The origin is `anchor + start`, which stays exact far from the world's centre.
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

    /// The distance along the ray at which its coordinate on `axis` is `at + within`.
    pub(super) fn distance_to(&self, axis: Axis, at: i64, within: f64) -> f64 {
        (at.saturating_sub(self.anchor[axis]) as f64 + within - self.start[axis])
            / self.direction[axis]
    }
}
