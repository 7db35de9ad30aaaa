//! Steps rows under a totalistic rule.

use super::tile::RowRule;
use super::window::Window;
use crate::{ALIVE, Position, SIDE, Totalistic, set_bits};

pub(super) struct TotalisticKernel {
    rule: Totalistic,
    distances: Vec<isize>,
}

impl TotalisticKernel {
    pub fn new(rule: Totalistic, window: &Window) -> Self {
        let offsets = rule.neighbourhood().offsets(rule.dimensions());
        let distances = offsets.map(|offset| window.distance(offset.steps()));
        Self {
            rule,
            distances: distances.collect(),
        }
    }
}

impl RowRule for TotalisticKernel {
    #[inline(always)]
    fn next(&self, window: &Window, _: Position, index: usize, columns: u64) -> [u8; SIDE] {
        let mut counts = [0_u8; SIDE];
        for &distance in &self.distances {
            let neighbours = window.row(index.wrapping_add_signed(distance));
            for x in 0..SIDE {
                counts[x] = counts[x].wrapping_add((neighbours[x] == ALIVE).into());
            }
        }
        let mut next = *window.row(index);
        for x in set_bits(columns).map(|x| x as usize % SIDE) {
            next[x] = match next[x] {
                0 | ALIVE if self.rule.lives(next[x] == ALIVE, counts[x]) => ALIVE,
                0 => 0,
                state if u16::from(state) + 1 == self.rule.states() => 0,
                state => state + 1,
            };
        }
        next
    }
}
