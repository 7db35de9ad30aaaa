//! Counts the neighbours of every cell in a box, as the rule does: over its whole range, with its weights, and across
//! wrapping edges.

use fearless_simd::dispatch;

use crate::{ALIVE, Axis, BitPlanes, Bounds, Edges, Family, Position, Rule, Topology, add};

/// Neighbours of one weight that are consecutive along x. Their sum is the difference of two prefix sums.
#[derive(Clone, Copy)]
struct StencilRun {
    first: Position,
    length: usize,
    weight: i32,
}

pub struct NeighbourCounter {
    /// The neighbours of an upright cell and, on a triangular grid, those of a flipped one.
    stencils: Vec<Vec<StencilRun>>,
    /// What a neighbour in each state counts for. Under a cyclic rule or a table, state 1 is counted.
    state_weights: [i32; 256],
    margins: [i64; 3],
}

fn stencil_of(rule: &Rule, is_flipped: bool) -> Vec<StencilRun> {
    let mut weighted: Vec<_> = match rule.family() {
        Family::Range(rule) => rule.neighbours(is_flipped).collect(),
        _ => Vec::from_iter(rule.neighbours(false).into_iter().map(|offset| (offset, 1))),
    };
    weighted.sort_unstable_by_key(|&([x, y, z], _)| [z, y, x]);
    let is_next = |a: &(Position, i32), b: &(Position, i32)| (add(a.0, [1, 0, 0]), a.1) == *b;
    let run = |cells: &[(Position, i32)]| StencilRun {
        first: cells[0].0,
        length: cells.len(),
        weight: cells[0].1,
    };
    weighted.chunk_by(is_next).map(run).collect()
}

impl NeighbourCounter {
    pub fn new(rule: &Rule) -> Self {
        let is_triangular = !rule.allows_shift([1, 0, 0]);
        let flips = &[false, true][..1 + usize::from(is_triangular)];
        let weight = |state: usize| match rule.family() {
            _ if state >= rule.states().into() => 0,
            Family::Range(rule) => rule.state_weight(state as u8),
            _ => (state == ALIVE.into()).into(),
        };
        Self {
            stencils: flips.iter().map(|&flip| stencil_of(rule, flip)).collect(),
            state_weights: std::array::from_fn(weight),
            margins: std::array::from_fn(|axis| {
                rule.reach() * i64::from(axis < rule.dimensions().axes())
            }),
        }
    }

    /// The count of each cell of `region`, with x changing fastest.
    pub fn count(&self, planes: &BitPlanes, region: Bounds) -> Vec<i32> {
        let padded = region.grown(self.margins);
        let states = wrapped_states(planes, padded);
        // Sums wrap around, which leaves their differences right.
        let mut sums = vec![0_i32; states.len() + 1];
        let mut total = 0_i32;
        for (sum, &state) in sums[1..].iter_mut().zip(&states) {
            total = total.wrapping_add(self.state_weights[usize::from(state)]);
            *sum = total;
        }
        let width = region.sides()[Axis::X] as usize;
        let mut counts = vec![0; region.volume()];
        let mut line = vec![0_i32; width];
        for (start, row) in region.row_starts().zip(counts.chunks_mut(width)) {
            for (flip, stencil) in self.stencils.iter().enumerate() {
                line.fill(0);
                dispatch!(planes.instruction_set.level(), _ => for run in stencil {
                    let sums = &sums[padded.index_of(add(start, run.first))..];
                    let ends = sums[..width].iter().zip(&sums[run.length..][..width]);
                    for (count, (before, after)) in line.iter_mut().zip(ends) {
                        *count = count.wrapping_add(after.wrapping_sub(*before).wrapping_mul(run.weight));
                    }
                });
                if self.stencils.len() == 1 {
                    row.copy_from_slice(&line);
                    continue;
                }
                let first = flip ^ usize::from(planes.layout.topology.is_flipped(start));
                for x in (first..width).step_by(2) {
                    row[x] = line[x];
                }
            }
        }
        counts
    }
}

/// The states of a box that may reach past the world's edges, with x changing fastest.
fn wrapped_states(planes: &BitPlanes, region: Bounds) -> Vec<u8> {
    let topology = planes.layout.topology;
    let world = topology.bounds();
    let mut states = planes.states_in(region);
    if world.contains_box(region) || topology.edges() != Edges::Wrap {
        return states;
    }
    if topology.twist().is_some() {
        for position in region.positions().filter(|&it| !world.contains(it)) {
            let state = topology.wrap(position).map(|cell| planes.state(cell));
            states[region.index_of(position)] = state.unwrap_or(0);
        }
        return states;
    }
    for copy in copies_covering(topology, region).filter(|&copy| copy != world) {
        let part = region.intersection(copy);
        let source = add(world.min, crate::subtract(part.min, copy.min));
        let copied = planes.states_in(Bounds::of_sides(source, part.sides()));
        let rows = copied.chunks(part.sides()[Axis::X] as usize);
        for (start, row) in part.row_starts().zip(rows) {
            states[region.index_of(start)..][..row.len()].copy_from_slice(row);
        }
    }
    states
}

/// The copies of a wrapping world, laid side by side, that `region` touches.
fn copies_covering(topology: Topology, region: Bounds) -> impl Iterator<Item = Bounds> {
    let world = topology.bounds();
    let sides = world.sides();
    let [min, max] = [region.min, region.max].map(|corner| {
        Axis::ALL.map(|axis| match topology.edges_on(axis) {
            Edges::Wrap => (corner[axis] - world.min[axis]).div_euclid(sides[axis]),
            _ => 0,
        })
    });
    Bounds { min, max }.positions().map(move |copy| {
        let corner = Axis::ALL.map(|axis| world.min[axis] + copy[axis] * sides[axis]);
        Bounds::of_sides(corner, sides)
    })
}
