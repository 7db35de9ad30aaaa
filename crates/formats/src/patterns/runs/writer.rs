//! Writes run-length encoded cells row by row, so that a world is never copied.

use std::io::{self, Write};

use life::{BitPlanes, Pattern, Position, subtract};

use super::push_letters;

const LINE_WIDTH: usize = 70;

/// Text without line breaks is written in pieces of about this many bytes.
const PIECE: usize = 1 << 16;

pub struct Writer<'a> {
    out: &'a mut dyn Write,
    corner: Position,
    states: u16,
    has_lines: bool,
    text: Vec<u8>,
    /// The cell after the unfinished run, relative to `corner`.
    next: Position,
    /// The state and length of the unfinished run, which the next piece of the row may lengthen.
    open_state: u8,
    open_length: i64,
}

impl<'a> Writer<'a> {
    /// Returns a writer of the cells from `corner` on, in lines of at most 70 characters.
    pub fn in_lines(out: &'a mut dyn Write, corner: Position, states: u16) -> Self {
        Self {
            has_lines: true,
            ..Self::unbroken(out, corner, states)
        }
    }

    pub fn unbroken(out: &'a mut dyn Write, corner: Position, states: u16) -> Self {
        Self {
            out,
            corner,
            states,
            has_lines: false,
            text: Vec::new(),
            next: [0; 3],
            open_state: 0,
            open_length: 0,
        }
    }

    pub fn write_cells(mut self, cells: &BitPlanes) -> io::Result<()> {
        cells.visit_rows_in_order(|start, states| self.row(start, states))?;
        self.finish()
    }

    pub fn write_pattern(mut self, pattern: &Pattern) -> io::Result<()> {
        for (start, states) in pattern.rows() {
            self.row(start, &states)?;
        }
        self.finish()
    }

    fn row(&mut self, start: Position, states: &[u8]) -> io::Result<()> {
        let mut place = subtract(start, self.corner);
        for run in states.chunk_by(u8::eq) {
            let length = run.len() as i64;
            if run[0] != 0 {
                if place != self.next || run[0] != self.open_state {
                    self.close_run()?;
                    self.skip_to(place)?;
                }
                self.open_state = run[0];
                self.open_length += length;
                self.next[0] += length;
            }
            place[0] += length;
        }
        Ok(())
    }

    fn close_run(&mut self) -> io::Result<()> {
        let length = std::mem::take(&mut self.open_length);
        self.cells(length, self.open_state)
    }

    fn skip_to(&mut self, place: Position) -> io::Result<()> {
        for (axis, mark) in [(2, b'/'), (1, b'$')] {
            if place[axis] > self.next[axis] {
                self.token(place[axis] - self.next[axis], |text| text.push(mark))?;
                self.next[..axis].fill(0);
            }
        }
        self.cells(place[0] - self.next[0], 0)?;
        self.next = place;
        Ok(())
    }

    fn cells(&mut self, count: i64, state: u8) -> io::Result<()> {
        let states = self.states;
        self.token(count, |text| push_letters(state, states, text))
    }

    #[inline]
    fn token(&mut self, count: i64, spell: impl FnOnce(&mut Vec<u8>)) -> io::Result<()> {
        let before = self.text.len();
        match count {
            0 => return Ok(()),
            1 => {}
            2..=9 => self.text.push(b'0' + count as u8),
            _ => write!(self.text, "{count}")?,
        }
        spell(&mut self.text);
        if self.text.len() > if self.has_lines { LINE_WIDTH } else { PIECE } {
            self.flush(before)?;
        }
        Ok(())
    }

    fn flush(&mut self, length: usize) -> io::Result<()> {
        self.out.write_all(&self.text[..length])?;
        self.text.drain(..length);
        if self.has_lines {
            self.out.write_all(b"\n")?;
        }
        Ok(())
    }

    fn finish(mut self) -> io::Result<()> {
        self.close_run()?;
        self.token(1, |text| text.push(b'!'))?;
        self.flush(self.text.len())
    }
}
