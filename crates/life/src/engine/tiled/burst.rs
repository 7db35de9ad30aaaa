//! Takes a table's world many generations on while all its changes are close together, as those of a turmite are.
//!
//! Such a generation is a few lookups, far less than the cost of a window and a patch. A burst keeps one square of the
//! world as bytes, and ends when a change nears the square's sides.

use std::ops::Range;

use crate::cells::Row;
use crate::{BitPlanes, Bounds, Position, SIDE, Table, Work, add, set_bits, subtract};

/// A burst begins only if the changes fit in a box with this side, which leaves them room to move.
const MAX_CHANGES_SIDE: i64 = 32;

const WORK_PER_GENERATION: Work = Work::nanoseconds(20);
const WORK_PER_LOOKUP: Work = Work::nanoseconds(4);

pub(super) struct Burst {
    table: &'static Table,
    corner: Position,
    /// The columns and rows whose changes affect only cells with every neighbour in the square and in the world.
    safe_columns: u64,
    safe_rows: u64,
    /// A byte for each cell. A lookup reads four bytes of a row, so there is one to spare.
    states: [u8; SIDE * SIDE + 1],
    /// The rows of `states` that have been read from the world.
    loaded: Range<usize>,
    /// The cells that the last generation changed, and a bit for each row that has any.
    changed: [u64; SIDE],
    changed_rows: u64,
    /// The cells that any generation has changed.
    touched: [u64; SIDE],
}

impl Burst {
    /// Returns `None` if `changes` are too far apart, or too near an edge of the world.
    pub fn around(table: &'static Table, planes: &BitPlanes, changes: Bounds) -> Option<Self> {
        let safe = planes.layout.topology.bounds().grown([-2, -2, 0]);
        if changes.longest_side() > MAX_CHANGES_SIDE || !safe.contains_box(changes) {
            return None;
        }
        let half = SIDE as i64 / 2;
        let corner = subtract(changes.centre(), [half, half, 0]);
        let mask = |cells: Bounds, axis: usize| {
            let [first, last] = [cells.min, cells.max].map(|end| end[axis] - corner[axis]);
            u64::MAX << first.max(2) & u64::MAX >> (SIDE as i64 - 1 - last).max(2)
        };
        let changed_rows = mask(changes, 1);
        Some(Self {
            table,
            corner,
            safe_columns: mask(safe, 0),
            safe_rows: mask(safe, 1),
            states: [0; SIDE * SIDE + 1],
            loaded: SIDE / 2..SIDE / 2,
            changed: std::array::from_fn(|y| (changed_rows >> y & 1) * mask(changes, 0)),
            changed_rows,
            touched: [0; SIDE],
        })
    }

    /// Steps at least one generation and at most `most`. Returns the generations and the work done.
    pub fn run(&mut self, planes: &BitPlanes, most: u64, budget: Work) -> (u64, Work) {
        let mut is_read = [0; 9];
        for &place in self.table.inputs() {
            is_read[place] = u64::MAX;
        }
        let mut work = Work::NONE;
        let mut updates = Vec::new();
        for generation in 1..=most {
            let first = self.changed_rows.trailing_zeros() as usize;
            let end = self.changed_rows.ilog2() as usize + 1;
            self.load(planes, first - 2..end + 2);
            work += WORK_PER_GENERATION;
            for y in first - 1..end + 1 {
                let mut awake = 0;
                for (row, is_read) in self.changed[y - 1..=y + 1]
                    .iter()
                    .zip(is_read.as_chunks::<3>().0)
                {
                    awake |= row << 1 & is_read[0] | row & is_read[1] | row >> 1 & is_read[2];
                }
                while awake != 0 {
                    let place = y * SIDE + awake.trailing_zeros() as usize;
                    awake &= awake - 1;
                    let next = self.next_state(place);
                    if next != self.states[place] {
                        updates.push((place, next));
                    }
                    work += WORK_PER_LOOKUP;
                }
            }
            self.changed[first..end].fill(0);
            self.changed_rows = 0;
            let mut columns = 0;
            for (place, next) in updates.drain(..) {
                let (x, y) = (place % SIDE, place / SIDE % SIDE);
                self.states[place] = next;
                self.changed[y] |= 1 << x;
                self.touched[y] |= 1 << x;
                self.changed_rows |= 1 << y;
                columns |= 1 << x;
            }
            let is_safe = columns & !self.safe_columns | self.changed_rows & !self.safe_rows == 0;
            if columns == 0 || !is_safe || work >= budget {
                return (generation, work);
            }
        }
        (most, work)
    }

    #[inline(always)]
    fn next_state(&self, place: usize) -> u8 {
        let row = |middle: usize| {
            let bytes = self.states[middle - 1..].first_chunk();
            u32::from_le_bytes(*bytes.expect("an awake cell is inside the square"))
        };
        self.table
            .next_in_rows([row(place - SIDE), row(place), row(place + SIDE)])
    }

    /// Reads those of `rows` that have not been read.
    #[inline(always)]
    fn load(&mut self, planes: &BitPlanes, rows: Range<usize>) {
        while self.loaded.start > rows.start {
            self.loaded.start -= 1;
            self.load_row(planes, self.loaded.start);
        }
        while self.loaded.end < rows.end {
            self.load_row(planes, self.loaded.end);
            self.loaded.end += 1;
        }
    }

    fn load_row(&mut self, planes: &BitPlanes, y: usize) {
        let mut x = 0;
        while x < SIDE {
            let (place, first) = planes
                .layout
                .locate(add(self.corner, [x as i64, y as i64, 0]));
            let states = planes.chunk_at(place.key).states(place.y, 0);
            let count = (SIDE - first).min(SIDE - x);
            self.states[y * SIDE + x..][..count].copy_from_slice(&states[first..][..count]);
            x += count;
        }
    }

    /// The rows that write every cell which has changed, each with the position of its first cell.
    pub fn edits(&self) -> impl Iterator<Item = (Position, Row)> {
        let rows = self.touched.into_iter().enumerate();
        rows.filter(|&(_, touched)| touched != 0)
            .map(|(y, touched)| {
                let mut planes = [0; 8];
                for x in set_bits(touched) {
                    for bit in set_bits(self.states[y * SIDE + x as usize].into()) {
                        planes[bit as usize] |= 1 << x;
                    }
                }
                let row = Row {
                    emptied: touched,
                    ..Row::from_state_planes(planes, self.table.states())
                };
                (add(self.corner, [0, y as i64, 0]), row)
            })
    }
}
