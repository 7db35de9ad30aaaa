//! The kernels that read each neighbour in turn: for cyclic rules, totalistic rules and lookups.

use super::tile::RowRule;
use super::window::Window;
use crate::{
    ALIVE, Cyclic, NonTotalistic, Position, SIDE, SquareStates, Table, Totalistic, set_bits,
};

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

/// A rule of range 1 that is looked up cell by cell.
pub(super) enum LookupKernel {
    Table(&'static Table),
    NonTotalistic(NonTotalistic),
}

impl LookupKernel {
    #[inline(always)]
    fn next_state(&self, around: &SquareStates) -> u8 {
        let rule = match self {
            Self::Table(table) => return table.next(around),
            Self::NonTotalistic(rule) => rule,
        };
        let square = around
            .iter()
            .fold(0, |square, &state| square << 1 | u16::from(state == ALIVE));
        match around[4] {
            0 | ALIVE if rule.lives(square) => ALIVE,
            0 => 0,
            state => ((u16::from(state) + 1) % rule.states()) as u8,
        }
    }
}

impl RowRule for LookupKernel {
    fn next(&self, window: &Window, _: Position, index: usize, columns: u64) -> [u8; SIDE] {
        let rows = [-1, 0, 1].map(|y| {
            &window.states[index.wrapping_add_signed(window.distance([-1, y, 0]))..][..SIDE + 2]
        });
        let in_empty_space = self.next_state(&[0; 9]);
        let mut next = [in_empty_space; SIDE];
        for x in set_bits(columns).map(|x| x as usize % SIDE) {
            let around = std::array::from_fn(|place| rows[place / 3][x + place % 3]);
            if around != [0; 9] {
                next[x] = self.next_state(&around);
            }
        }
        next
    }
}
