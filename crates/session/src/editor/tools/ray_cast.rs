//! Finds the cell that a ray from the pointer meets, on a plane or among the cubes.

use life::{Axis, Cell, Position, add, subtract};
use scene::Cut;

use super::{Ray, ToolContext};

/// The most cells that a ray is followed through.
const MAX_STEPS: usize = 6000;

/// The layer of cells at one coordinate of an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plane {
    pub axis: Axis,
    pub at: i64,
}

impl Default for Plane {
    fn default() -> Self {
        Self {
            axis: Axis::Y,
            at: 0,
        }
    }
}

impl Plane {
    pub const OF_FLAT_WORLD: Self = Self {
        axis: Axis::Z,
        at: 0,
    };

    /// The nearest plane that `cut` does not hide. If the cut is a slice, that slice is the plane.
    pub fn within(self, cut: Option<Cut>) -> Self {
        let axis = cut
            .filter(|cut| cut.is_slice)
            .map_or(self.axis, |cut| cut.axis);
        let shown = Cut::region(cut);
        Self {
            axis,
            at: self.at.clamp(shown.min[axis], shown.max[axis]),
        }
    }

    /// The cell in which a ray crosses the middle of the layer.
    pub(super) fn meet(self, ray: &Ray) -> Option<Position> {
        self.meet_at_depth(ray, 0.5)
    }

    /// The cell in which a ray crosses the layer at `depth`, which runs from 0 at the layer's low face to 1 at its high
    /// one.
    pub(super) fn meet_at_depth(self, ray: &Ray, depth: f64) -> Option<Position> {
        let distance = Some(ray.distance_to(self.axis, self.at, depth))
            .filter(|distance| (0.0..1e6).contains(distance))?;
        let mut cell = ray.cell_at(distance);
        cell[self.axis] = self.at;
        Some(cell)
    }
}

/// The first visible cell on a ray, and the outward normal of the face that the ray enters by.
pub(super) fn pick(context: &ToolContext, ray: &Ray) -> Option<(Position, Position)> {
    let world = context.universe.topology().bounds();
    let entry = |axis: Axis| {
        ray.distance_to(axis, world.min[axis], 0.0)
            .min(ray.distance_to(axis, world.max[axis], 1.0))
    };
    let mut cell =
        ray.cell_at((Axis::ALL.into_iter().map(entry).fold(0.0, f64::max) - 1.0).max(0.0));
    for _ in 0..MAX_STEPS {
        let exit = |axis: Axis| {
            Some(ray.distance_to(axis, cell[axis], f64::from(ray.direction[axis] > 0.0)))
                .filter(|_| ray.direction[axis] != 0.0)
        };
        let (axis, _) = Axis::ALL
            .into_iter()
            .filter_map(|axis| Some((axis, exit(axis)?)))
            .min_by(|a, b| a.1.total_cmp(&b.1))?;
        let mut normal = [0; 3];
        normal[axis] = if ray.direction[axis] > 0.0 { -1 } else { 1 };
        cell = subtract(cell, normal);
        if context.look.shows(
            Cell {
                position: cell,
                state: context.universe.state(cell),
            },
            context.universe.rule(),
        ) {
            return Some((cell, normal));
        }
    }
    None
}

/// The cells on a straight line from `from` to `to`, each touching the one before.
pub(super) fn line(from: Position, to: Position) -> impl Iterator<Item = Position> {
    let travel = subtract(to, from).map(i128::from);
    let steps = travel.into_iter().map(i128::abs).max().unwrap_or(0).max(1);
    (0..=steps).map(move |step| {
        add(
            from,
            travel.map(|cells| (2 * cells * step + steps).div_euclid(2 * steps) as i64),
        )
    })
}
