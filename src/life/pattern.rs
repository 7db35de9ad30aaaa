//! A set of cells, apart from any rule or world.

use super::{ALIVE, Bounds, Cell, MAX_COORDINATE, Population, Position, add};

/// Cells a strip.
pub(super) const STRIP: usize = 32;

/// About 940 MB, and enough for a full world of side 800. A fuzzer needs every input to be quick.
const MAX_STRIPS: usize = if cfg!(feature = "fuzzing") {
    1 << 12
} else {
    1 << 24
};

/// Why cells do not make a pattern.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PatternError {
    /// It would take too much memory.
    #[error(
        "the pattern is too large: the limit is {MAX_STRIPS} scattered cells, or {} packed in rows",
        MAX_STRIPS * STRIP
    )]
    TooLarge,
    /// A coordinate is out of range.
    #[error("a cell is too far from the origin: coordinates run from -10^18 to 10^18")]
    TooFar,
}

/// Consecutive cells along x, from a multiple of [`STRIP`]. Dense patterns take under two bytes
/// a cell this way, and scattered ones do not pay for the space between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Strip {
    pub start: Position,
    pub states: [u8; STRIP],
}

impl Strip {
    fn reading_order(&self) -> Position {
        let [x, y, z] = self.start;
        [z, y, x]
    }

    fn bounds(&self) -> Bounds {
        let halves = [0, 1].map(|half| u128::from_le_bytes(self.states.as_chunks().0[half]));
        let skipped =
            |[near, far]: [u32; 2]| (near + if near == u128::BITS { far } else { 0 }) as usize / 8;
        let first = skipped(halves.map(u128::trailing_zeros));
        let last = STRIP - 1 - skipped([halves[1], halves[0]].map(u128::leading_zeros));
        Bounds {
            min: add(self.start, [first as i64, 0, 0]),
            max: add(self.start, [last as i64, 0, 0]),
        }
    }
}

/// A set of non-empty cells.
///
/// ```
/// use lifecube::{Cell, Pattern};
///
/// let pattern = Pattern::from_cells([Cell::alive([0, 0, 0]), Cell { position: [4, 1, 0], state: 2 }])?;
/// assert_eq!(pattern.population().fading, 1);
/// assert_eq!(pattern.bounds().map(|bounds| bounds.sides()), Some([5, 2, 1]));
/// # Ok::<(), lifecube::PatternError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    /// In reading order, none empty and none repeated.
    strips: Vec<Strip>,
}

impl Pattern {
    /// Collects cells in any order. Of two at one position, the later one stays.
    pub fn from_cells(cells: impl IntoIterator<Item = Cell>) -> Result<Self, PatternError> {
        let mut builder = PatternBuilder::default();
        for cell in cells {
            builder.push_run(cell.position, 1, cell.state)?;
        }
        Ok(builder.finish())
    }

    /// The cells, ordered by z, then y, then x.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.strips.iter().flat_map(|strip| {
            let filled = (0..).zip(strip.states).filter(|&(_, state)| state != 0);
            filled.map(|(x, state)| Cell {
                position: add(strip.start, [x, 0, 0]),
                state,
            })
        })
    }

    /// The smallest box that holds every cell, unless there are none.
    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::around(self.strips.iter().map(Strip::bounds))
    }

    /// How many cells there are.
    pub fn population(&self) -> Population {
        Population {
            alive: self.states().filter(|&state| state == ALIVE).count() as u64,
            fading: self.states().filter(|&state| state > ALIVE).count() as u64,
        }
    }

    /// The state of one cell, or 0 where it has none.
    pub(crate) fn state(&self, [x, y, z]: Position) -> u8 {
        let offset = x.rem_euclid(STRIP as i64);
        let found = self
            .strips
            .binary_search_by_key(&[z, y, x - offset], Strip::reading_order);
        found.map_or(0, |index| self.strips[index].states[offset as usize])
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.strips.is_empty()
    }

    pub(crate) fn memory(&self) -> u64 {
        size_of_val(self.strips.as_slice()) as u64
    }

    pub(crate) fn highest_state(&self) -> u8 {
        self.strips
            .iter()
            .map(|strip| strip.states.into_iter().fold(0, u8::max))
            .fold(0, u8::max)
    }

    pub(crate) fn translated(&self, by: Position) -> Result<Self, PatternError> {
        let mut builder = PatternBuilder::default();
        for strip in &self.strips {
            let start = std::array::from_fn(|axis| strip.start[axis].saturating_add(by[axis]));
            builder.push_row(start, &strip.states)?;
        }
        Ok(builder.finish())
    }

    fn states(&self) -> impl Iterator<Item = u8> + '_ {
        self.strips.iter().flat_map(|strip| &strip.states).copied()
    }

    pub(super) fn strips(&self) -> &[Strip] {
        &self.strips
    }
}

/// Gathers cells for a [`Pattern`], checking its limits before it allocates.
#[derive(Default)]
pub(crate) struct PatternBuilder {
    strips: Vec<Strip>,
}

impl PatternBuilder {
    /// Adds `length` cells of one state along x. Empty cells are ignored.
    pub fn push_run(
        &mut self,
        start: Position,
        length: u64,
        state: u8,
    ) -> Result<(), PatternError> {
        if state == 0 {
            return Ok(());
        }
        self.check_room(length / STRIP as u64)?;
        let mut done = 0;
        while done < length {
            let cells = self.cells_from(start, done as i64, (length - done) as usize)?;
            cells.fill(state);
            done += cells.len() as u64;
        }
        Ok(())
    }

    /// Adds consecutive states along x. Empty cells are ignored.
    pub fn push_row(&mut self, start: Position, states: &[u8]) -> Result<(), PatternError> {
        let end = states
            .iter()
            .rposition(|&state| state != 0)
            .map_or(0, |last| last + 1);
        let mut done = 0;
        while let Some(gap) = states[done..end].iter().position(|&state| state != 0) {
            done += gap;
            let cells = self.cells_from(start, done as i64, end - done)?;
            overlay(cells, &states[done..]);
            done += cells.len();
        }
        Ok(())
    }

    /// Up to `wanted` cells, from `skip` past `start` to the end of their strip.
    #[inline]
    fn cells_from(
        &mut self,
        start: Position,
        skip: i64,
        wanted: usize,
    ) -> Result<&mut [u8], PatternError> {
        let [x, y, z] = [start[0].saturating_add(skip), start[1], start[2]];
        let offset = x.rem_euclid(STRIP as i64);
        let start = [x - offset, y, z];
        let length = wanted.min(STRIP - offset as usize);
        let reach = -MAX_COORDINATE..=MAX_COORDINATE;
        if ![x, x + (length as i64 - 1), y, z]
            .iter()
            .all(|coordinate| reach.contains(coordinate))
        {
            return Err(PatternError::TooFar);
        }
        if self.strips.last().is_none_or(|strip| strip.start != start) {
            self.check_room(1)?;
            self.strips.push(Strip {
                start,
                states: [0; STRIP],
            });
        }
        let last = self.strips.len() - 1;
        Ok(&mut self.strips[last].states[offset as usize..][..length])
    }

    /// Checks that there is room for this many more rows of up to 32 cells.
    pub fn check_room(&self, strips: u64) -> Result<(), PatternError> {
        if strips > (MAX_STRIPS - self.strips.len()) as u64 {
            Err(PatternError::TooLarge)
        } else {
            Ok(())
        }
    }

    pub fn finish(mut self) -> Pattern {
        if !self.strips.is_sorted_by_key(Strip::reading_order) {
            self.strips.sort_by_key(Strip::reading_order);
        }
        self.strips.dedup_by(|later, earlier| {
            let same = later.start == earlier.start;
            if same {
                overlay(&mut earlier.states, &later.states);
            }
            same
        });
        Pattern {
            strips: self.strips,
        }
    }
}

fn overlay(below: &mut [u8], above: &[u8]) {
    for (below, &above) in below.iter_mut().zip(above) {
        *below = if above == 0 { *below } else { above };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_come_back_in_reading_order_and_the_later_twin_stays() {
        let cell = |position, state| Cell { position, state };
        let given = [
            cell([40, 0, 1], 1),
            cell([-1, 5, 0], 2),
            cell([0, 5, 0], 1),
            cell([-1, 5, 0], 3),
        ];
        let pattern = Pattern::from_cells(given).unwrap();
        assert_eq!(
            pattern.cells().collect::<Vec<_>>(),
            [given[3], given[2], given[0]]
        );
        assert_eq!(
            pattern.bounds(),
            Some(Bounds {
                min: [-1, 0, 0],
                max: [40, 5, 1]
            })
        );
        assert_eq!(
            pattern.population(),
            Population {
                alive: 2,
                fading: 1
            }
        );
        let places = [[-1, 5, 0], [40, 0, 1], [41, 0, 1], [0, 6, 0]];
        assert_eq!(places.map(|place| pattern.state(place)), [3, 1, 0, 0]);
    }

    #[test]
    fn limits_are_checked_before_allocating() {
        let mut builder = PatternBuilder::default();
        assert_eq!(
            builder.push_run([0; 3], u64::MAX, 1),
            Err(PatternError::TooLarge)
        );
        for far in [i64::MIN, i64::MAX, MAX_COORDINATE + 1] {
            assert_eq!(
                builder.push_run([far, 0, 0], 40, 1),
                Err(PatternError::TooFar)
            );
            assert_eq!(
                builder.push_row([0, far, 0], &[1]),
                Err(PatternError::TooFar)
            );
        }
        assert_eq!(builder.strips.capacity(), 0);
    }
}
