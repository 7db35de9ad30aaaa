//! A row of up to 64 cells as bit planes. Every edit reaches an engine as such rows.

use super::SIDE;
use crate::pattern::Strip;
use crate::{ALIVE, Bounds, Pattern, Position, add, set_bits};

/// Up to 64 cells along x, one bit each.
#[derive(Default)]
pub struct Row {
    pub alive: u64,
    /// The generations that each fading cell has left, lowest bit first.
    pub fade: [u64; 8],
    /// The cells to erase. Cells that are 0 in every field of the row are left unchanged.
    pub emptied: u64,
}

impl Row {
    pub fn of_alive(alive: u64) -> Self {
        Self {
            alive,
            ..Self::default()
        }
    }

    /// Packs a byte for each cell. Cells whose state is `state_count` or more are left out.
    pub fn from_states(states: &[u8], state_count: u16) -> Self {
        let mut row = Self::default();
        for (x, &state) in states.iter().enumerate() {
            row.alive |= u64::from(state == ALIVE) << x;
        }
        if state_count > 2 {
            for (x, &state) in states
                .iter()
                .enumerate()
                .filter(|&(_, &state)| state > ALIVE)
            {
                let generations_left = state_count.saturating_sub(state.into());
                for (bit, plane) in row.fade.iter_mut().enumerate() {
                    *plane |= u64::from(generations_left >> bit & 1) << x;
                }
            }
        }
        row
    }

    /// Converts from bit planes of the cells' state numbers, lowest bit first.
    #[inline]
    pub fn from_state_planes(planes: [u64; 8], state_count: u16) -> Self {
        let fading = planes[1..].iter().fold(0, |cells, plane| cells | plane);
        Self {
            alive: planes[0] & !fading,
            fade: subtracted_from(state_count, planes, fading),
            emptied: 0,
        }
    }

    #[inline]
    pub fn state_planes(&self, state_count: u16) -> [u64; 8] {
        let fading = self.fade.iter().fold(0, |cells, plane| cells | plane);
        let mut planes = subtracted_from(state_count, self.fade, fading);
        planes[0] |= self.alive;
        planes
    }

    /// The rows that write `pattern`, each with the position of its first cell.
    pub fn adding(pattern: &Pattern, state_count: u16) -> impl Iterator<Item = (Position, Self)> {
        let row = move |strip: Strip| Self::from_state_planes(strip.planes, state_count);
        pattern.strips().map(move |strip| (strip.start, row(strip)))
    }

    /// The rows that empty the places in `world` where `pattern` has cells.
    pub fn erasing(pattern: &Pattern, world: Bounds) -> impl Iterator<Item = (Position, Self)> {
        let row = move |strip: Strip| {
            let is_inside = |&x: &u32| world.contains(add(strip.start, [x.into(), 0, 0]));
            let emptied = set_bits(strip.filled())
                .filter(is_inside)
                .fold(0, |bits, x| bits | 1 << x);
            Self {
                emptied,
                ..Self::default()
            }
        };
        pattern.strips().map(move |strip| (strip.start, row(strip)))
    }

    pub fn map(&self, change: impl Fn(u64) -> u64) -> Self {
        Self {
            alive: change(self.alive),
            emptied: change(self.emptied),
            fade: self.fade.map(change),
        }
    }

    /// Splits a row that starts `x` cells into a chunk: the part in that chunk, and the part in the next.
    #[inline]
    pub fn split(&self, x: usize) -> [Self; 2] {
        let spilled = |bits: u64| bits.unbounded_shr((SIDE - x) as u32);
        [self.map(|bits| bits << x), self.map(spilled)]
    }

    /// A mask of the cells that the row sets or erases.
    pub fn written(&self) -> u64 {
        self.fade
            .iter()
            .fold(self.alive | self.emptied, |written, plane| written | plane)
    }
}

/// Computes `total - planes` for each of `cells`, bit-sliced. This converts a state to the generations left
/// to fade, and back.
#[inline]
fn subtracted_from(total: u16, planes: [u64; 8], cells: u64) -> [u64; 8] {
    if cells == 0 {
        return [0; 8];
    }
    let mut borrow = 0;
    std::array::from_fn(|bit| {
        let minuend = u64::from(total >> bit & 1).wrapping_neg();
        let difference = minuend ^ planes[bit] ^ borrow;
        borrow = (!minuend & (planes[bit] | borrow)) | (planes[bit] & borrow);
        difference & cells
    })
}
