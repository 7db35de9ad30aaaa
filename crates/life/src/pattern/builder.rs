//! Collects cells into a pattern, checking the limits before it allocates.

use super::PatternError;
use super::error::{MAX_BYTES, MAX_STRIPS, MAX_UNSORTED_ROWS};
use super::packed::{Packed, Packer};
use super::strip::STRIP;
use crate::{MAX_COORDINATE, Position, add};

const UNSORTED_ROW: usize = 32;

/// Consecutive cells along x.
struct Span<const N: usize> {
    start: Position,
    states: [u8; N],
}

fn reading_order([x, y, z]: Position) -> Position {
    [z, y, x]
}

/// Builds a pattern. Cells that arrive in reading order (by z, then y, then x) are packed at once.
/// Otherwise all are buffered and sorted.
#[derive(Default)]
pub struct PatternBuilder {
    packer: Packer,
    /// The strip being filled, which follows those in the packer.
    current: Option<Span<STRIP>>,
    /// All the cells so far, once any has arrived out of order. Each row starts at a multiple of its length.
    unsorted: Vec<Span<UNSORTED_ROW>>,
}

impl PatternBuilder {
    /// Adds `length` cells of one state along x. Empty cells are ignored.
    pub fn push_run(
        &mut self,
        start: Position,
        length: u64,
        state: u8,
    ) -> Result<(), PatternError> {
        if state == 0 || length == 0 {
            return Ok(());
        }
        self.check_strips(length / STRIP as u64)?;
        check_coordinates(start, length)?;
        if !self.is_in_order(start) {
            self.check_room(length / UNSORTED_ROW as u64)?;
        }
        let mut done = 0;
        while done < length {
            let cells = self.cells_from(add(start, [done as i64, 0, 0]))?;
            let filled = (length - done).min(cells.len() as u64);
            cells[..filled as usize].fill(state);
            done += filled;
            if filled == STRIP as u64 {
                done += self.repeat_current((length - done) / STRIP as u64);
            }
        }
        Ok(())
    }

    /// Adds consecutive states along x. Empty cells are ignored.
    pub fn push_row(&mut self, start: Position, states: &[u8]) -> Result<(), PatternError> {
        let is_filled = |&state: &u8| state != 0;
        let end = states
            .iter()
            .rposition(is_filled)
            .map_or(0, |last| last + 1);
        let mut done = 0;
        while let Some(gap) = states[done..end].iter().position(is_filled) {
            done += gap;
            let first = [start[0].saturating_add(done as i64), start[1], start[2]];
            check_coordinates(first, (end - done) as u64)?;
            let cells = self.cells_from(first)?;
            overlay(cells, &states[done..end]);
            done = end.min(done + cells.len());
        }
        Ok(())
    }

    /// Checks that there is room for this many more rows of up to 32 cells, in any order.
    pub(crate) fn check_room(&self, rows: u64) -> Result<(), PatternError> {
        if rows > MAX_UNSORTED_ROWS - self.unsorted.len() as u64 {
            return Err(PatternError::TooLarge);
        }
        Ok(())
    }

    pub(super) fn into_packed(mut self) -> Packed {
        let mut rows = std::mem::take(&mut self.unsorted);
        // The sort is stable, so the later of two cells at one place still comes later.
        rows.sort_by_key(|row| reading_order(row.start));
        rows.dedup_by(|later, earlier| {
            let is_same = later.start == earlier.start;
            if is_same {
                overlay(&mut earlier.states, &later.states);
            }
            is_same
        });
        for row in &rows {
            // Sorting cannot fail: unsorted rows have passed stricter limits than sorted ones must.
            let _ = self.push_row(row.start, &row.states);
        }
        self.pack_current();
        self.packer.finish()
    }

    fn check_strips(&self, more: u64) -> Result<(), PatternError> {
        let packed = &self.packer.packed;
        if packed.strip_count + more > MAX_STRIPS || packed.bytes.len() as u64 > MAX_BYTES {
            return Err(PatternError::TooLarge);
        }
        Ok(())
    }

    fn is_in_order(&self, position: Position) -> bool {
        let is_before = |strip: &Span<STRIP>| reading_order(strip.start) <= reading_order(position);
        self.unsorted.is_empty() && self.current.as_ref().is_none_or(is_before)
    }

    /// The states from `position` to the end of its span, for the caller to fill. The first must not be left empty.
    #[inline]
    fn cells_from(&mut self, position: Position) -> Result<&mut [u8], PatternError> {
        if !self.is_in_order(position) {
            self.unpack()?;
            return self.unsorted_cells_from(position);
        }
        let [x, y, z] = position;
        let is_inside =
            |strip: &Span<STRIP>| strip.start[1..] == [y, z] && x - strip.start[0] < STRIP as i64;
        if !self.current.as_ref().is_some_and(is_inside) {
            self.check_strips(0)?;
            self.pack_current();
        }
        let strip = self.current.get_or_insert(Span {
            start: position,
            states: [0; STRIP],
        });
        Ok(&mut strip.states[(x - strip.start[0]) as usize..])
    }

    fn pack_current(&mut self) {
        if let Some(strip) = self.current.take() {
            self.packer.push(strip.start, &strip.states, 1);
        }
    }

    /// Repeats the current strip `times` more times along x, and returns how many cells that adds.
    fn repeat_current(&mut self, times: u64) -> u64 {
        let Some(strip) = self.current.as_mut().filter(|_| times > 0) else {
            return 0;
        };
        self.packer.push(strip.start, &strip.states, times);
        let cells = times * STRIP as u64;
        strip.start[0] += cells as i64;
        cells
    }

    /// Moves the cells that are already packed to the unsorted rows.
    fn unpack(&mut self) -> Result<(), PatternError> {
        if self.current.is_none() {
            return Ok(());
        }
        self.check_room(self.packer.packed.strip_count)?;
        self.pack_current();
        let packed = std::mem::take(&mut self.packer).finish();
        for cell in packed.strips().flat_map(|strip| strip.cells()) {
            self.unsorted_cells_from(cell.position)?[0] = cell.state;
        }
        Ok(())
    }

    fn unsorted_cells_from(&mut self, [x, y, z]: Position) -> Result<&mut [u8], PatternError> {
        let offset = x.rem_euclid(UNSORTED_ROW as i64);
        let start = [x - offset, y, z];
        if self.unsorted.last().is_none_or(|row| row.start != start) {
            self.check_room(1)?;
            self.unsorted.push(Span {
                start,
                states: [0; UNSORTED_ROW],
            });
        }
        let last = self.unsorted.len() - 1;
        Ok(&mut self.unsorted[last].states[offset as usize..])
    }
}

/// Checks that `length` cells along x are within the range of coordinates.
fn check_coordinates([x, y, z]: Position, length: u64) -> Result<(), PatternError> {
    let reach = -MAX_COORDINATE..=MAX_COORDINATE;
    let last_x = x.saturating_add_unsigned(length - 1);
    if [x, last_x, y, z].iter().all(|place| reach.contains(place)) {
        Ok(())
    } else {
        Err(PatternError::TooFar)
    }
}

fn overlay(below: &mut [u8], above: &[u8]) {
    for (below, &above) in below.iter_mut().zip(above) {
        *below = if above == 0 { *below } else { above };
    }
}
