//! A region's cells and those around it, a byte each, in one flat array.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, mask8x64, u8x64, u64x8};

use crate::{
    ALIVE, Axis, BitPlanes, Bounds, Edges, Position, SIDE, Sheet, Topology, set_bits, subtract,
};

pub(super) struct Window {
    /// A state for each cell. The length is a multiple of 64.
    pub states: Vec<u8>,
    pub topology: Topology,
    /// The position of the cell at index 0.
    first: Position,
    strides: [i64; 3],
}

/// Cells along one axis that lie together in one chunk.
struct Segment {
    /// Where the segment starts in the window. `source` is where it starts in the world.
    shown_at: i64,
    source: i64,
    length: usize,
}

impl Window {
    /// Makes a window that is wide enough for whole rows of the region's chunks, but is filled only
    /// within `reach` of the region.
    pub fn around(region: Bounds, planes: &BitPlanes, reach: i64) -> Self {
        let layout = &planes.layout;
        let margins = layout.topology.dimensions().margins(reach);
        let mut whole_rows = region;
        whole_rows.min[0] = layout.first_cell(layout.key_of(region.min))[0];
        whole_rows.max[0] = layout.first_cell(layout.key_of(region.max))[0] + SIDE as i64 - 1;
        let whole = whole_rows.grown(margins);
        let [width, height, depth] = whole.sides();
        // The width is rounded up, so that sums down the columns go in whole vectors.
        let width = (width as u64).next_multiple_of(16) as i64;
        let mut window = Self {
            states: vec![0; ((width * height * depth) as usize).next_multiple_of(SIDE)],
            topology: layout.topology,
            first: whole.min,
            strides: [1, width, width * height],
        };
        window.fill(region.grown(margins), planes);
        if layout.topology.twist().is_some() {
            window.fill_across_twist(region.grown(margins), planes);
        }
        window
    }

    #[inline(always)]
    pub fn index(&self, position: Position) -> usize {
        self.distance(subtract(position, self.first)) as usize
    }

    /// The distance in the array between two cells that are this offset apart.
    #[inline(always)]
    pub fn distance(&self, [x, y, z]: Position) -> isize {
        (x + y * self.strides[1] + z * self.strides[2]) as isize
    }

    #[inline(always)]
    pub fn row(&self, index: usize) -> &[u8; SIDE] {
        self.states[index..]
            .first_chunk()
            .expect("a window holds whole rows")
    }

    fn fill(&mut self, cells: Bounds, planes: &BitPlanes) {
        let [columns, rows, layers] = Axis::ALL.map(|axis| segments(cells, axis, planes));
        let level = planes.instruction_set.level();
        for layers in &layers {
            for rows in &rows {
                for columns in &columns {
                    let segments = [columns, rows, layers];
                    dispatch!(level, simd => self.copy(simd, segments, planes));
                }
            }
        }
    }

    #[inline(always)]
    fn copy<S: Simd>(&mut self, simd: S, segments: [&Segment; 3], planes: &BitPlanes) {
        let (place, x) = planes.layout.locate(segments.map(|segment| segment.source));
        let Some(chunk) = planes.existing_chunk(place.key) else {
            return;
        };
        let first = self.index(segments.map(|segment| segment.shown_at));
        let [width, height, depth] = segments.map(|segment| segment.length);
        let columns = u64::MAX >> (SIDE - width) << x;
        let rows = u64::MAX >> (SIDE - height);
        let [_, row_stride, layer_stride] = self.strides.map(|stride| stride as usize);
        let is_plain = planes.layout.states == 2;
        for z in 0..depth {
            let source_z = place.z + z;
            let filled = chunk.filled(source_z);
            for y in set_bits(rows_with(simd, &filled, columns) >> place.y & rows) {
                let y = y as usize;
                let source_y = place.y + y;
                let filled = filled.0[source_y] & columns;
                let row = &mut self.states[first + y * row_stride + z * layer_stride..][..width];
                match row.first_chunk_mut::<SIDE>() {
                    Some(whole) if is_plain => {
                        let is_alive = mask8x64::from_bitmask(simd, filled);
                        let [alive, empty] = [u8x64::splat(simd, ALIVE), u8x64::splat(simd, 0)];
                        *whole = is_alive.select(alive, empty).into();
                    }
                    Some(whole) => *whole = chunk.states(source_y, source_z),
                    // A narrow margin has few cells, so they are set one by one.
                    None if is_plain && width <= 8 => {
                        set_bits(filled >> x).for_each(|x| row[x as usize] = ALIVE)
                    }
                    None => row.copy_from_slice(&chunk.states(source_y, source_z)[x..][..width]),
                }
            }
        }
    }

    fn fill_across_twist(&mut self, cells: Bounds, planes: &BitPlanes) {
        let topology = planes.layout.topology;
        for outside in cells
            .positions()
            .filter(|&cell| !topology.bounds().contains(cell))
        {
            let index = self.index(outside);
            self.states[index] = topology.wrap(outside).map_or(0, |cell| planes.state(cell));
        }
    }
}

/// A bit for each row that has a cell in `columns`.
#[inline(always)]
fn rows_with<S: Simd>(simd: S, sheet: &Sheet, columns: u64) -> u64 {
    let mut empty = 0;
    for (eighth, rows) in sheet.0.as_chunks::<8>().0.iter().enumerate() {
        let cells = u64x8::from_slice(simd, rows) & columns;
        empty |= cells.simd_eq(0).to_bitmask() << (8 * eighth);
    }
    !empty
}

/// Splits `cells` into segments along one axis. Cells past a dead edge are left out.
fn segments(cells: Bounds, axis: Axis, planes: &BitPlanes) -> Vec<Segment> {
    let layout = &planes.layout;
    let world = layout.topology.bounds();
    let wraps = layout.topology.edges_on(axis) == Edges::Wrap;
    let shown = if wraps {
        cells
    } else {
        cells.intersection(world)
    };
    let mut segments = Vec::new();
    let mut shown_at = shown.min[axis];
    while shown_at <= shown.max[axis] {
        let source = world.min[axis] + (shown_at - world.min[axis]).rem_euclid(world.sides()[axis]);
        let chunk_end = layout.first_cell(layout.key_of([source; 3]))[axis] + layout.sides[axis];
        let length =
            (chunk_end.min(world.max[axis] + 1) - source).min(shown.max[axis] + 1 - shown_at);
        segments.push(Segment {
            shown_at,
            source,
            length: length as usize,
        });
        shown_at += length;
    }
    segments
}
