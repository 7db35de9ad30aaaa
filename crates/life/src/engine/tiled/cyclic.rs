//! Steps rows under a cyclic rule.

use super::tile::RowRule;
use super::window::Window;
use crate::{Cyclic, Position, SIDE};

pub(super) struct CyclicKernel {
    rule: Cyclic,
    distances: Vec<isize>,
}

impl CyclicKernel {
    pub fn new(rule: Cyclic, offsets: &[Position], window: &Window) -> Self {
        let distances = offsets.iter().map(|&offset| window.distance(offset));
        Self {
            rule,
            distances: distances.collect(),
        }
    }
}

impl RowRule for CyclicKernel {
    #[inline(always)]
    fn next(&self, window: &Window, _: Position, index: usize, _: u64) -> [u8; SIDE] {
        let last = (self.rule.states - 1) as u8;
        let states = window.row(index);
        let mut next = [0; SIDE];
        for x in 0..SIDE {
            next[x] = if states[x] == last {
                0
            } else {
                states[x].wrapping_add(1)
            };
        }
        let mut counts = [0_u8; SIDE];
        for &distance in &self.distances {
            let neighbours = window.row(index.wrapping_add_signed(distance));
            for x in 0..SIDE {
                counts[x] = counts[x].saturating_add((neighbours[x] == next[x]).into());
            }
        }
        for x in 0..SIDE {
            next[x] = if counts[x] >= self.rule.threshold {
                next[x]
            } else {
                states[x]
            };
        }
        next
    }
}
