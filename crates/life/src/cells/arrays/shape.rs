//! Maps the cells of a box to array indices, and cuts the box into sections that line up with chunks.

#![warn(missing_docs)]

use std::array::from_fn;
use std::ops::Range;

use crate::cells::{Layout, SIDE};
use crate::engine::x86::prefetch_address;
use crate::{Axis, Bounds, PatternError, Position, UniverseError, add};

/// The order in which an array holds the cells of a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// As in `array[z][y][x]`. This is Fortran's order for the indices `[x, y, z]`.
    XFastest,
    /// As in `array[x][z][y]`.
    YFastest,
    /// As in `array[x][y][z]`. This is C's order for the indices `[x, y, z]`.
    ZFastest,
}

impl Order {
    /// The axes, from the one that changes fastest in the array to the slowest.
    fn axes(self) -> [Axis; 3] {
        match self {
            Self::XFastest => [Axis::X, Axis::Y, Axis::Z],
            Self::YFastest => [Axis::Y, Axis::Z, Axis::X],
            Self::ZFastest => [Axis::Z, Axis::Y, Axis::X],
        }
    }
}

#[derive(Clone, Copy)]
pub struct ArrayShape {
    region: Bounds,
    pub(super) order: Order,
    sides: [usize; 3],
    /// The stride of each axis, in array elements.
    steps: [usize; 3],
}

/// A box within an array, of up to 64 cells a side. Each of its layers lies in a single chunk.
#[derive(Clone, Copy)]
pub(super) struct Section {
    pub first_cell: Position,
    first_index: usize,
    pub sides: [usize; 3],
    /// The x coordinate of the section's first column within its chunk.
    first_bit: usize,
}

/// Up to 64 cells that are contiguous in the array.
pub(super) struct Run {
    pub cells: Range<usize>,
    /// The index of the word that holds these cells in a tile, before the tile is transposed.
    pub word: usize,
    pub first_bit: usize,
}

impl ArrayShape {
    /// Checks that `region` has exactly `length` cells.
    pub fn new(region: Bounds, order: Order, length: usize) -> Result<Self, UniverseError> {
        if !Bounds::everywhere().contains_box(region) {
            return Err(PatternError::TooFar.into());
        }
        let sides = region.sides().map(|side| side.max(0) as u64);
        if sides.into_iter().fold(1, u64::saturating_mul) != length as u64 {
            return Err(UniverseError::WrongLength { length, sides });
        }
        let sides = sides.map(|side| if length == 0 { 0 } else { side as usize });
        let order = match order {
            // With a single layer the two orders are the same, and `YFastest` packs whole words.
            Order::ZFastest if sides[Axis::Z] == 1 => Order::YFastest,
            order => order,
        };
        let [fastest, middle, slowest] = order.axes();
        let mut steps = [1; 3];
        steps[middle] = sides[fastest];
        steps[slowest] = sides[fastest] * sides[middle];
        Ok(Self {
            region,
            order,
            sides,
            steps,
        })
    }

    /// The sections that cover the array, in the array's own order.
    pub(super) fn sections(self, layout: &Layout) -> impl Iterator<Item = Section> + use<> {
        let (place, x) = layout.locate(self.region.min);
        let skipped = [x, place.y, 0];
        let counts: [_; 3] = from_fn(|axis| (skipped[axis] + self.sides[axis]).div_ceil(SIDE));
        let edge = move |axis: usize, sections: usize| {
            let cells = (sections * SIDE).saturating_sub(skipped[axis]);
            cells.min(self.sides[axis])
        };
        let count = counts.iter().product::<usize>() * self.sides[Axis::X].min(1);
        (0..count).map(move |mut number| {
            let mut place = [0; 3];
            for axis in self.order.axes() {
                place[axis] = number % counts[axis];
                number /= counts[axis];
            }
            let first: [_; 3] = from_fn(|axis| edge(axis, place[axis]));
            Section {
                first_cell: add(self.region.min, first.map(|index| index as i64)),
                first_index: (0..3).map(|axis| first[axis] * self.steps[axis]).sum(),
                sides: from_fn(|axis| edge(axis, place[axis] + 1) - first[axis]),
                first_bit: (x + first[Axis::X]) % SIDE,
            }
        })
    }

    /// How many squares of 64x64 bits a section takes in each plane of a tile.
    pub(super) fn squares_in(self, section: Section) -> usize {
        match self.order {
            Order::XFastest | Order::YFastest => section.sides[Axis::Z],
            Order::ZFastest => section.sides[Axis::Y],
        }
    }

    /// The stride between the words of neighbouring rows in a tile, along y and along z.
    pub(super) fn word_steps(self, section: Section) -> [usize; 2] {
        match self.order {
            Order::XFastest => [1, SIDE],
            Order::YFastest => [self.squares_in(section), 1],
            Order::ZFastest => [1, self.squares_in(section)],
        }
    }

    /// Calls `visit` with each run of a section. Runs are too far apart for the hardware prefetcher, so
    /// this prefetches them from `array`.
    #[inline(always)]
    pub(super) fn visit_runs(self, section: Section, array: *const u8, mut visit: impl FnMut(Run)) {
        let [fastest, middle, slowest] = self.order.axes();
        let squares = self.squares_in(section);
        let (first_word, words_per_layer, first_bit) = match self.order {
            Order::XFastest => (0, SIDE, section.first_bit),
            _ => (section.first_bit * squares, squares, 0),
        };
        let length = section.sides[fastest];
        for layer in 0..section.sides[slowest] {
            let first_index = section.first_index + layer * self.steps[slowest];
            for run in 0..section.sides[middle] {
                let index = first_index + run * self.steps[middle];
                let coming = array.wrapping_add(index + self.steps[slowest]);
                prefetch_address(coming);
                prefetch_address(coming.wrapping_add(SIDE - 1));
                visit(Run {
                    cells: index..index + length,
                    word: first_word + layer * words_per_layer + run,
                    first_bit,
                });
            }
        }
    }
}
