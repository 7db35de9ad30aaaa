//! A copy of a region's cells and of those around it, with the world's edges resolved.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use super::changes::Changes;
use super::strips::{Buffer, OCTET, Strips, lanes_within, load, store};
use crate::cells::{ChunkId, Layout};
use crate::{ALIVE, Axis, BitPlanes, Bounds, ChunkKey, Edges, Position, SIDE, Sheet, subtract};

pub(super) struct Window<'a> {
    pub layout: &'a Layout,
    pub region: Bounds,
    /// How far the window extends past the region along each axis.
    pub margins: [i64; 3],
    pub sides: [usize; 3],
    /// The planes of the cells. If changed cells are tracked, they follow as one more plane.
    pub cells: Strips<'a>,
}

#[derive(Default)]
pub(super) struct WindowBuffers {
    cells: Buffer,
    segments: [Vec<Segment>; 3],
}

/// Cells along one axis that lie together in one chunk, and along x in one strip too.
struct Segment {
    in_window: usize,
    key: i64,
    in_chunk: usize,
    length: usize,
}

/// Which of a chunk's two stacks holds a layer of a plane, and the row of that stack at which the layer starts.
#[inline(always)]
pub(super) fn place_in_chunk(layout: &Layout, plane: usize, z: usize) -> (usize, usize) {
    match plane {
        0 => (0, z * layout.rows),
        _ => (1, (z * layout.fade_planes + plane - 1) * layout.rows),
    }
}

/// The planes that a window copies.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub planes: &'a BitPlanes,
    pub changes: &'a Changes,
    /// Whether a cell may change even though none of its neighbours has.
    pub is_all_awake: bool,
}

impl<'a> Source<'a> {
    /// The stack that holds a layer of a plane, and the layer's first row.
    #[inline(always)]
    fn layer(self, id: ChunkId, plane: usize, z: usize) -> (&'a [u64], usize) {
        let planes = self.planes;
        if plane > planes.layout.fade_planes {
            return (&self.changes.cells_of(id).0, 0);
        }
        let (stack, first) = place_in_chunk(&planes.layout, plane, z);
        let stacks = if stack == 0 {
            &planes.alive
        } else {
            &planes.fade
        };
        (Sheet::rows_of(&stacks[id as usize]), first)
    }
}

impl<'a> Window<'a> {
    #[inline(always)]
    pub fn around<S: Simd>(
        simd: S,
        region: Bounds,
        margins: [i64; 3],
        source: Source<'a>,
        buffers: &'a mut WindowBuffers,
    ) -> Self {
        let layout = &source.planes.layout;
        let whole = region.grown(margins);
        let sides = whole.sides().map(|side| side as usize);
        let planes = 1 + layout.fade_planes + usize::from(source.changes.tracks_cells());
        let cells = Strips::new(&mut buffers.cells, sides[0], sides[1] * sides[2], planes);
        cells.words.fill(0);
        let mut window = Self {
            layout,
            region,
            margins,
            sides,
            cells,
        };
        for axis in Axis::ALL {
            split(whole, axis, layout, &mut buffers.segments[axis]);
        }
        let [columns, rows, layers] = &buffers.segments;
        for layers in layers {
            for rows in rows {
                for columns in columns {
                    window.copy(simd, [columns, rows, layers], source);
                }
            }
        }
        if layout.topology.twist().is_some() {
            window.fill_across_twist(source);
        }
        window
    }

    /// The index in a plane of the region's row `y` of layer `z`, both counted from the region's corner.
    #[inline(always)]
    pub fn row(&self, y: usize, z: usize) -> usize {
        (z + self.margins[2] as usize) * self.sides[1] + y + self.margins[1] as usize
    }

    /// A copy of the region's cells, whose first strip starts at the region's first column. Its rows are the window's.
    #[inline(always)]
    pub fn copy_of_region<'b, S: Simd>(&self, simd: S, buffer: &'b mut Buffer) -> Strips<'b> {
        let width = self.region.sides()[0] as usize;
        let planes = 1 + self.layout.fade_planes;
        let mut copy = Strips::new(buffer, width, self.cells.stride, planes);
        for strip in 0..copy.count {
            let x = self.margins[0] + (strip * SIDE) as i64;
            self.cells
                .columns_from(x)
                .copy_to(simd, copy.strip_mut(strip));
        }
        copy
    }

    /// The state of each cell in a row of a strip.
    #[inline(always)]
    pub fn states<S: Simd>(&self, simd: S, strip: usize, row: usize) -> u8x64<S> {
        let Strips { words, stride, .. } = &self.cells;
        let first = self.cells.start(strip, 0) + row;
        let zero = u8x64::splat(simd, 0);
        let mut left = zero;
        for bit in 0..self.layout.fade_planes {
            let plane = mask8x64::from_bitmask(simd, words[first + (bit + 1) * stride]);
            left = plane.select(left | 1_u8 << bit, left);
        }
        let is_alive = mask8x64::from_bitmask(simd, words[first]);
        let fading = u8x64::splat(simd, self.layout.states as u8) - left;
        is_alive.select(
            u8x64::splat(simd, ALIVE),
            left.simd_eq(0).select(zero, fading),
        )
    }

    #[inline(always)]
    fn copy<S: Simd>(&mut self, simd: S, [columns, rows, layers]: [&Segment; 3], source: Source) {
        let key = ChunkKey([columns.key, rows.key, layers.key]);
        let Some(id) = source.planes.find(key) else {
            return;
        };
        let to = columns.in_window % SIDE;
        let kept = u64::MAX >> (SIDE - columns.length) << to;
        let [left, right] = [
            to.saturating_sub(columns.in_chunk),
            columns.in_chunk.saturating_sub(to),
        ];
        let [left, right] = [left as u32, right as u32];
        for plane in 0..self.cells.planes {
            let start = self.cells.start(columns.in_window / SIDE, plane) + rows.in_window;
            let words = &mut *self.cells.words;
            for z in 0..layers.length {
                let (stack, layer) = source.layer(id, plane, layers.in_chunk + z);
                let first = layer + rows.in_chunk;
                let start = start + (layers.in_window + z) * self.sides[1];
                // A whole sheet needs no mask for its rows, and its loop is unrolled.
                if rows.length == SIDE {
                    let (sheet, words) = (&stack[first..][..SIDE], &mut words[start..][..SIDE]);
                    for row in (0..SIDE).step_by(OCTET) {
                        let cells = load(simd, sheet, row) << left >> right & kept;
                        store(load(simd, words, row) | cells, words, row);
                    }
                    continue;
                }
                for octet in first / OCTET..(first + rows.length).div_ceil(OCTET) {
                    let row = (octet * OCTET) as isize - first as isize;
                    let cells = load(simd, stack, octet * OCTET) << left >> right & kept;
                    let cells = cells & lanes_within(simd, row, rows.length);
                    let index = start.wrapping_add_signed(row);
                    store(load(simd, words, index) | cells, words, index);
                }
            }
        }
    }

    fn fill_across_twist(&mut self, source: Source) {
        let world = self.layout.topology.bounds();
        let Bounds { min, max } = self.region.grown(self.margins);
        for y in min[1]..=max[1] {
            let is_inside = (world.min[1]..=world.max[1]).contains(&y);
            let before = min[0]..if is_inside { world.min[0] } else { max[0] + 1 };
            let after = before.end.max(world.max[0] + 1)..max[0] + 1;
            for x in before.chain(after) {
                if let Some(cell) = self.layout.topology.wrap([x, y, 0]) {
                    self.copy_cell(cell, subtract([x, y, 0], min), source);
                }
            }
        }
    }

    fn copy_cell(&mut self, cell: Position, [x, y, _]: Position, source: Source) {
        let (place, column) = self.layout.locate(cell);
        let Some(id) = source.planes.find(place.key) else {
            return;
        };
        for plane in 0..self.cells.planes {
            let (stack, layer) = source.layer(id, plane, 0);
            let index = self.cells.start(x as usize / SIDE, plane) + y as usize;
            self.cells.words[index] |=
                (stack[layer + place.y] >> column & 1) << (x as usize % SIDE);
        }
    }
}

/// Splits `cells` into segments along one axis. Cells past a dead or twisted edge are left out.
#[inline(always)]
fn split(cells: Bounds, axis: Axis, layout: &Layout, segments: &mut Vec<Segment>) {
    let topology = layout.topology;
    let world = topology.bounds();
    let [low, high] = [world.min[axis], world.max[axis]];
    let [mut shown, mut last] = [cells.min[axis], cells.max[axis]];
    let mut source = shown;
    if topology.edges_on(axis) != Edges::Wrap || topology.twist().is_some() {
        [shown, source, last] = [shown.max(low), shown.max(low), last.min(high)];
    } else if source < low {
        source = low + (source - low).rem_euclid(high - low + 1);
    }
    let origin = layout.first_cell(ChunkKey::default())[axis];
    let side = if axis == Axis::Z {
        layout.sides[2]
    } else {
        SIDE as i64
    };
    segments.clear();
    while shown <= last {
        let in_window = shown - cells.min[axis];
        let in_chunk = (source - origin).rem_euclid(side);
        let mut length = (side - in_chunk)
            .min(high + 1 - source)
            .min(last + 1 - shown);
        if axis == Axis::X {
            length = length.min(side - in_window % side);
        }
        segments.push(Segment {
            in_window: in_window as usize,
            key: (source - origin).div_euclid(side),
            in_chunk: in_chunk as usize,
            length: length as usize,
        });
        shown += length;
        source = if source + length > high {
            low
        } else {
            source + length
        };
    }
}
