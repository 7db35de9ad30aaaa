//! The costs that the router minimises, and its estimate of the cost that is left.

use life::Bounds;

use super::lattice::{Heading, Site};
use super::layout::{Stream, phase_gap};
use super::parts::MAX_VANISHING_LAG;

/// The cost of going from a node to the next. The other costs are relative to this one.
pub const STEP_COST: i64 = 10;
pub const GUN_COST: i64 = 45;
/// The most that a gun's cost is raised at random, so that different seeds give different routes.
pub const GUN_NOISE: i64 = 20;
/// The extra cost of a step outside the layout's box along each axis. Height costs most, since a flat circuit is the
/// easiest to read.
pub const SPRAWL_COSTS: [i64; 3] = [4, 30, 6];
/// The extra cost of a step in a small circuit, for each layer beyond the three in the middle.
pub const LAYER_COST: i64 = 40;

/// The costs that are expected for what is left of a path. Expecting more than the least makes the search much faster.
const EXPECTED_STEP_COST: i64 = 16;
const EXPECTED_GUN_COST: i64 = GUN_COST + GUN_NOISE;

/// The cost that a search in haste expects of finding room for its gate. Deep in a large circuit few nodes have room,
/// and a search that did not expect this would try every way to the second operand that lacks a gate.
pub const HASTY_GATE_COST: i64 = 600;

/// Anchors of one wire that differ only in their place.
pub struct Target {
    pub nodes: Bounds,
    pub stream: Stream,
    pub phase: i64,
    pub is_negated: bool,
    pub is_tap: bool,
}

/// The fewest corners that can shift one phase to another.
pub fn corners_between(a: i64, b: i64) -> i64 {
    (phase_gap(a, b) + MAX_VANISHING_LAG - 1) / MAX_VANISHING_LAG
}

/// The cost of making a stream long enough to reach `node`.
pub fn lengthening_cost(stream: &Stream, node: Site) -> i64 {
    stream.heading.distance(stream.last, node).max(0) / 2 * STEP_COST
}

impl Target {
    /// The expected cost from `node`, for a path that needs at least `corners` more corners.
    pub fn cost_from(&self, node: Site, heading: Heading, is_negated: bool, corners: i64) -> i64 {
        let Bounds { min, max } = self.nodes;
        let way = [0, 1, 2].map(|axis| node[axis].clamp(min[axis], max[axis]) - node[axis]);
        let is_aside = |&axis: &usize| axis != heading.axis && way[axis] != 0;
        let is_behind = way[heading.axis] * heading.sign < 0;
        let turns = (0..3).filter(is_aside).count() as i64 + i64::from(is_behind);
        let mut corners = corners.max(turns);
        corners += i64::from((corners % 2 == 1) != (is_negated != self.is_negated));
        let steps = way.iter().map(|sites| sites.abs() / 2).sum::<i64>();
        lengthening_cost(&self.stream, life::add(node, way))
            + steps.max(corners) * EXPECTED_STEP_COST
            + (corners + i64::from(self.is_tap)) * EXPECTED_GUN_COST
    }
}
