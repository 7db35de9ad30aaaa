//! Lists the cells that have an exposed face, a row at a time.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, mask8x64, u8x64};

use super::sheet::bytes_from_planes;
use super::{BitPlanes, ChunkView, SIDE};
use crate::{ALIVE, Offset, Position, set_bits};

/// A cell with at least one face that no other cell covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct VisibleCell {
    /// The cell's offset from the position that comes with its batch.
    pub offset: [u8; 3],
    /// 1 for alive, 2 and up for fading.
    pub state: u8,
    /// A mask of the non-empty cells in the 3x3x3 block around the cell. The offset `(x, y, z)` is bit `13
    /// + x + 3y + 9z`.
    pub neighbours: u32,
}

/// A layer's filled cells, with one row of halo on each side.
#[derive(Clone, Copy)]
struct ShiftedLayer<S: Simd> {
    /// Each row, shifted to bring each cell its west, own and east bit.
    shifted: [[u64; 3]; SIDE + 2],
    /// Each cell's west, own and east bits, as one byte. Nine rows reuse each entry when they are listed.
    triples: [u8x64<S>; SIDE + 2],
}

impl BitPlanes {
    /// Calls `visit` with batches of the cells that have an exposed face, until it returns `false`.
    ///
    /// Cells do not hide each other across a wrapping edge, since they are not drawn side by side.
    pub fn visit_surface(&self, mut visit: impl FnMut(Position, &[VisibleCell]) -> bool) {
        let level = self.instruction_set.level();
        let mut cells = Vec::new();
        for chunk in self.chunks() {
            let around = std::array::from_fn(|index| {
                self.chunk_at(chunk.key.beside(Offset::from_index(index)))
            });
            let visit: &mut dyn FnMut(&[VisibleCell]) -> bool =
                &mut |cells| visit(chunk.first_cell, cells);
            let goes_on = dispatch!(level, simd => list_chunk(simd, &around, &mut cells, visit));
            if !goes_on {
                return;
            }
        }
    }
}

/// Lists one chunk's visible cells, a layer to a batch so that each batch stays in cache. Returns `false`
/// if `visit` did.
#[inline(always)]
fn list_chunk<S: Simd>(
    simd: S,
    around: &[ChunkView; 27],
    cells: &mut Vec<VisibleCell>,
    visit: &mut dyn FnMut(&[VisibleCell]) -> bool,
) -> bool {
    let below = &around[..9];
    let level = &around[9..18];
    let above = &around[18..];
    let layers = around[13].layers();
    let mut recent = [ShiftedLayer {
        shifted: [[0; 3]; SIDE + 2],
        triples: [u8x64::splat(simd, 0); SIDE + 2],
    }; 3];
    shift(simd, below, layers - 1, &mut recent[0]);
    shift(simd, level, 0, &mut recent[1]);
    for z in 0..layers {
        let (views, next) = if z + 1 < layers {
            (level, z + 1)
        } else {
            (above, 0)
        };
        shift(simd, views, next, &mut recent[(z + 2) % 3]);
        let stack = [&recent[z % 3], &recent[(z + 1) % 3], &recent[(z + 2) % 3]];
        cells.clear();
        for y in 0..SIDE {
            let [west, filled, east] = stack[1].shifted[y + 1];
            let covered = west
                & east
                & stack[1].shifted[y][1]
                & stack[1].shifted[y + 2][1]
                & stack[0].shifted[y + 1][1]
                & stack[2].shifted[y + 1][1];
            if filled & !covered != 0 {
                list_row(simd, &around[13], stack, [y, z], filled & !covered, cells);
            }
        }
        if !cells.is_empty() && !visit(cells) {
            return false;
        }
    }
    true
}

#[inline(always)]
fn shift<S: Simd>(
    simd: S,
    views: &[ChunkView],
    z: usize,
    ShiftedLayer { shifted, triples }: &mut ShiftedLayer<S>,
) {
    #[inline(always)]
    fn align(west: u64, middle: u64, east: u64) -> [u64; 3] {
        [
            middle << 1 | west >> (SIDE - 1),
            middle,
            middle >> 1 | east << (SIDE - 1),
        ]
    }
    let west = views[3].filled(z);
    let middle = views[4].filled(z);
    let east = views[5].filled(z);
    for y in 0..SIDE {
        shifted[y + 1] = align(west.0[y], middle.0[y], east.0[y]);
    }
    for (padded_y, band, y) in [(0, &views[..3], SIDE - 1), (SIDE + 1, &views[6..], 0)] {
        shifted[padded_y] = align(
            band[0].filled_row(y, z),
            band[1].filled_row(y, z),
            band[2].filled_row(y, z),
        );
    }
    for (triple, rows) in triples.iter_mut().zip(shifted) {
        *triple = if *rows == [0; 3] {
            u8x64::splat(simd, 0)
        } else {
            bytes_from_planes(simd, *rows)
        };
    }
}

/// Turns the row's bit planes into bytes for all 64 cells at once, then picks out the visible ones.
#[inline(always)]
fn list_row<S: Simd>(
    simd: S,
    view: &ChunkView,
    stack: [&ShiftedLayer<S>; 3],
    [y, z]: [usize; 2],
    visible: u64,
    cells: &mut Vec<VisibleCell>,
) {
    let left = bytes_from_planes(simd, view.fade_rows(y, z));
    let fading = u8x64::splat(simd, view.state_with(0)) - left;
    let states = mask8x64::from_bitmask(simd, view.alive_row(y, z))
        .select(u8x64::splat(simd, ALIVE), fading);

    // Nine triples make 27 bits, which lie across four bytes.
    let triple = |index: usize| stack[index / 3].triples[y + index % 3];
    let masks = [
        triple(0) | triple(1) << 3 | triple(2) << 6,
        triple(2) >> 2 | triple(3) << 1 | triple(4) << 4 | triple(5) << 7,
        triple(5) >> 1 | triple(6) << 2 | triple(7) << 5,
        triple(8),
    ];
    let mut neighbours = [0; 4 * SIDE];
    let [(a, b), (c, d)] = [masks[0].interleave(masks[2]), masks[1].interleave(masks[3])];
    let [(first, second), (third, fourth)] = [a.interleave(c), b.interleave(d)];
    for (quarter, bytes) in [first, second, third, fourth]
        .into_iter()
        .zip(neighbours.as_chunks_mut::<SIDE>().0)
    {
        quarter.store_slice(bytes);
    }
    let states = states.to_array();
    let neighbours = neighbours.as_chunks::<4>().0;
    let row = (y << 8 | z << 16) as u32;
    cells.extend(set_bits(visible).map(|x| {
        let index = x as usize % SIDE;
        // Put together as one word, these four bytes take one store.
        let [x, y, z, state] = (x | row | u32::from(states[index]) << 24).to_le_bytes();
        VisibleCell {
            offset: [x, y, z],
            state,
            neighbours: u32::from_le_bytes(neighbours[index]),
        }
    }));
}
