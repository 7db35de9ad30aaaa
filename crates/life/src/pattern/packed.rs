//! Packs a pattern's strips into bytes, in reading order.

use borsh::{BorshDeserialize, BorshSerialize};

use super::strip::{STRIP, Stretch, Strip};
use crate::{Bounds, Population, Position};

/// A pattern's packed bytes and its totals. Equal cells always give equal bytes.
#[derive(Clone, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub(super) struct Packed {
    pub bytes: Vec<u8>,
    /// The position that the packed offsets start from, so that moving a pattern leaves its bytes unchanged.
    pub first_cell: Position,
    pub bounds: Option<Bounds>,
    pub population: Population,
    pub highest_state: u8,
    pub strip_count: u64,
}

impl Packed {
    pub fn strips(&self) -> impl Iterator<Item = Strip> + '_ {
        let mut bytes = self.bytes.as_slice();
        let mut previous = self.first_cell;
        let stretches = std::iter::from_fn(move || {
            let stretch = Stretch::unpack(previous, &mut bytes)?;
            previous = stretch.first.start;
            Some(stretch)
        });
        stretches.flat_map(|stretch| (0..stretch.count).map(move |index| stretch.strip(index)))
    }
}

#[derive(Default)]
pub(super) struct Packer {
    pub packed: Packed,
    /// The last stretch, which stays unpacked because the next strip may extend it.
    open: Option<Stretch>,
    previous: Position,
}

impl Packer {
    /// Adds `count` identical strips end to end. `states[0]` must not be empty.
    pub fn push(&mut self, start: Position, states: &[u8; STRIP], count: u64) {
        let first = Strip::new(start, states);
        let stretch = Stretch { first, count };
        if self.open.is_none() {
            self.packed.first_cell = start;
            self.previous = start;
        }
        self.measure(stretch, states.iter().copied().fold(0, u8::max));
        match &mut self.open {
            Some(open)
                if open.first.planes == first.planes && open.strip(open.count).start == start =>
            {
                open.count += count;
            }
            _ => {
                self.close();
                self.open = Some(stretch);
            }
        }
    }

    fn measure(&mut self, stretch: Stretch, highest_state: u8) {
        let packed = &mut self.packed;
        let covered = Bounds {
            min: stretch.first.start,
            max: stretch.strip(stretch.count - 1).last_cell(),
        };
        packed.bounds = Bounds::around([packed.bounds.unwrap_or(covered), covered]);
        let each = stretch.first.population();
        packed.population.alive += each.alive * stretch.count;
        packed.population.fading += each.fading * stretch.count;
        packed.highest_state = packed.highest_state.max(highest_state);
        packed.strip_count += stretch.count;
    }

    fn close(&mut self) {
        if let Some(open) = self.open.take() {
            open.pack(self.previous, &mut self.packed.bytes);
            self.previous = open.first.start;
        }
    }

    pub fn finish(mut self) -> Packed {
        self.close();
        self.packed
    }
}
