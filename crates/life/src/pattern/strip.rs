//! Strips of up to 64 cells along x, and their encoding as bytes.

use integer_encoding::{VarInt, VarIntWriter};

use crate::{Cell, Population, Position, add};

/// The number of cells in a strip.
pub const STRIP: usize = 64;

/// The lowest bit of each byte.
const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// Up to 64 cells along x. A strip starts at a non-empty cell, so a pattern has the same strips wherever it is placed.
#[derive(Clone, Copy)]
pub struct Strip {
    pub start: Position,
    /// Bit x of plane n is bit n of the state of cell x.
    pub planes: [u64; 8],
}

impl Strip {
    pub fn new(start: Position, states: &[u8; STRIP]) -> Self {
        let eighths = bytemuck::cast::<_, [u64; 8]>(*states).map(u64::from_le);
        let used_bits = states.iter().fold(0, |bits, state| bits | state);
        let plane = |bit: usize| {
            // The product gathers one bit of each byte in its top byte.
            let gather =
                |eighth: u64| (eighth >> bit & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080);
            u64::from_le_bytes(eighths.map(|eighth| (gather(eighth) >> 56) as u8))
        };
        Self {
            start,
            planes: std::array::from_fn(|bit| if used_bits >> bit == 0 { 0 } else { plane(bit) }),
        }
    }

    pub fn alive(&self) -> u64 {
        self.planes[0] & !self.fading()
    }

    pub fn fading(&self) -> u64 {
        self.planes[1..].iter().fold(0, |bits, plane| bits | plane)
    }

    pub fn filled(&self) -> u64 {
        self.planes[0] | self.fading()
    }

    pub fn population(&self) -> Population {
        Population {
            alive: self.alive().count_ones().into(),
            fading: self.fading().count_ones().into(),
        }
    }

    pub fn last_cell(&self) -> Position {
        add(self.start, [self.filled().ilog2().into(), 0, 0])
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let planes = self.used_planes().len();
        let mut left = self.filled();
        std::iter::from_fn(move || {
            let x = (left != 0).then(|| left.trailing_zeros())?;
            left &= left - 1;
            let bits = self.planes[..planes]
                .iter()
                .rev()
                .map(|plane| plane >> x & 1);
            Some(Cell {
                position: add(self.start, [x.into(), 0, 0]),
                state: bits.fold(0, |state, bit| state << 1 | bit as u8),
            })
        })
    }

    pub fn states(&self) -> [u8; STRIP] {
        let mut states = [0; STRIP];
        for (bit, plane) in self.used_planes().iter().enumerate() {
            for (x, state) in states.iter_mut().enumerate() {
                *state |= ((plane >> x & 1) as u8) << bit;
            }
        }
        states
    }

    fn used_planes(&self) -> &[u64] {
        let last = self.planes.iter().rposition(|&plane| plane != 0);
        &self.planes[..=last.unwrap_or(0)]
    }
}

/// A run of identical strips, end to end along x.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub first: Strip,
    pub count: u64,
}

impl Stretch {
    pub fn strip(self, index: u64) -> Strip {
        Strip {
            start: add(self.first.start, [(index * STRIP as u64) as i64, 0, 0]),
            ..self.first
        }
    }

    /// Appends the stretch to `bytes` as varints. Its position is stored relative to `previous`, to keep
    /// the numbers small.
    pub fn pack(&self, previous: Position, bytes: &mut Vec<u8>) {
        let planes = self.first.used_planes();
        let steps = (0..3).map(|axis| self.first.start[axis] - previous[axis]);
        let counts = self.count * 8 + (planes.len() as u64 - 1);
        // Writing to memory cannot fail.
        for step in steps {
            let _ = bytes.write_varint(step);
        }
        for &number in [counts].iter().chain(planes) {
            let _ = bytes.write_varint(number);
        }
    }

    /// Decodes one stretch from the front of `bytes`, and advances past it.
    pub fn unpack(previous: Position, bytes: &mut &[u8]) -> Option<Self> {
        let steps = [take(bytes)?, take(bytes)?, take(bytes)?];
        let counts: u64 = take(bytes)?;
        let mut planes = [0; 8];
        for plane in &mut planes[..=counts as usize % 8] {
            *plane = take(bytes)?;
        }
        let start = add(previous, steps);
        Some(Self {
            first: Strip { start, planes },
            count: counts / 8,
        })
    }
}

fn take<T: VarInt>(bytes: &mut &[u8]) -> Option<T> {
    let (number, length) = T::decode_var(bytes)?;
    *bytes = &bytes[length..];
    Some(number)
}
