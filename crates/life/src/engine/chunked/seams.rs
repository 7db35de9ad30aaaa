//! Twisted edges, which change only where a halo comes from.
//!
//! A chunk has no neighbour across a twisted edge. Before it is stepped, the cells beyond that edge are copied into
//! ghost chunks, which stand in for the neighbours.

use crate::cells::{ChunkId, Layout, NOWHERE};
use crate::{BitPlanes, ChunkKey, Offset, SIDE, Sheet, add};

use super::extent::Extent;

/// The most ghost chunks in a world. A longer border takes turns with them.
const MAX_GHOSTS: u64 = 2048;

/// The number of ghost chunks that a world has. Their IDs follow [`NOWHERE`].
pub(super) fn ghost_count(layout: &Layout) -> ChunkId {
    if layout.topology.twist().is_none() {
        return 0;
    }
    let [columns, rows, _] = layout.key_bounds(layout.topology.bounds()).sides();
    (6 * (columns + rows) as u64).min(MAX_GHOSTS) as ChunkId
}

/// The line of a chunk's halo that lies at one offset, beyond a twisted edge.
#[derive(Clone)]
pub(super) struct Seam {
    pub offset: Offset,
    pub runs: Vec<Run>,
}

/// Consecutive cells of a seam, which stand for part of a row or a column of one chunk.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub source: ChunkKey,
    /// The x and y in the source of the cell that comes first in the seam, and of the cell that comes last.
    ends: [[u8; 2]; 2],
    length: u8,
}

impl Seam {
    /// Returns `None` unless `offset` leads across a twisted edge.
    pub fn new(layout: &Layout, key: ChunkKey, extent: Extent, offset: Offset) -> Option<Self> {
        let steps = offset.steps();
        if layout.topology.twist().is_none()
            || steps[2] != 0
            || layout.neighbour(key, offset).is_some()
        {
            return None;
        }
        let [columns, rows] = [0, 1].map(|axis| {
            let side = i64::from(extent.sides[axis]);
            match steps[axis] {
                -1 => -1..0,
                0 => 0..side,
                _ => side..side + 1,
            }
        });
        let mut runs: Vec<Run> = Vec::new();
        for cell in rows.flat_map(|y| columns.clone().map(move |x| [x, y, 0])) {
            let (row, x) = layout.locate(layout.topology.wrap(add(layout.first_cell(key), cell))?);
            let cell = [x as u8, row.y as u8];
            match runs.last_mut() {
                Some(run) if run.source == row.key && run.leads_to(cell) => {
                    run.ends[1] = cell;
                    run.length += 1;
                }
                _ => runs.push(Run {
                    source: row.key,
                    ends: [cell; 2],
                    length: 1,
                }),
            }
        }
        Some(Self { offset, runs })
    }

    /// Writes the seam's live cells into `ghost`, where the kernel reads the halo of a chunk of this extent.
    #[inline(always)]
    pub fn copy(&self, planes: &mut BitPlanes, extent: Extent, ghost: ChunkId) {
        let mut line = 0_u64;
        for run in self.runs.iter().rev() {
            let source = planes.find(run.source).unwrap_or(NOWHERE);
            line =
                line.unbounded_shl(run.length.into()) | run.read(&planes.alive[source as usize][0]);
        }
        let steps = self.offset.steps();
        let [x, y] = [0, 1].map(|axis| u8::from(steps[axis] < 0) * extent.last_before[axis]);
        let rows = &mut planes.alive[ghost as usize][0].0;
        if steps[1] == 0 {
            for (y, row) in rows.iter_mut().enumerate() {
                *row = (line >> y & 1) << x;
            }
        } else {
            rows[usize::from(y)] = line << x;
        }
    }
}

impl Run {
    /// Whether `cell` would make the run one cell longer in a straight line.
    fn leads_to(&self, cell: [u8; 2]) -> bool {
        let [from_first, from_last] = self
            .ends
            .map(|end| [0, 1].map(|axis| end[axis].abs_diff(cell[axis])));
        [from_first, from_last] == [[self.length, 0], [1, 0]]
            || [from_first, from_last] == [[0, self.length], [0, 1]]
    }

    /// A bit for each of the source's rows that the run touches.
    pub fn rows(&self) -> u64 {
        let [[_, first], [_, last]] = self.ends;
        u64::MAX >> (SIDE as u8 - 1 - first.abs_diff(last)) << first.min(last)
    }

    #[inline(always)]
    fn read(&self, sheet: &Sheet) -> u64 {
        let [[x, y], [last_x, last_y]] = self.ends;
        let (line, first, last) = if y == last_y {
            (sheet.0[usize::from(y)], x, last_x)
        } else {
            let mut column = 0;
            for (y, row) in sheet.0.iter().enumerate() {
                column |= (row >> x & 1) << y;
            }
            (column, y, last_y)
        };
        let cells = if first <= last {
            line >> first
        } else {
            line.reverse_bits() >> (SIDE as u8 - 1 - first)
        };
        cells & u64::MAX >> (SIDE as u8 - self.length)
    }
}
