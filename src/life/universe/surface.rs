//! Lists the cells that have an exposed face, a row at a time.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, mask8x64, u8x64};

use super::Universe;
use super::bit_set::set_bits;
use super::chunk_view::ChunkView;
use super::layout::step_of;
use crate::life::kernel::SIDE;
use crate::life::{ALIVE, Position, add};

/// A cell with at least one face that no other cell covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct VisibleCell {
    /// Its place, from the position that comes with its batch.
    pub offset: [u8; 3],
    /// 1 for alive, 2 and up for fading.
    pub state: u8,
    /// The filled cells of the 3x3x3 around it: `(x, y, z)` from -1 to 1 is bit `13 + x + 3y + 9z`.
    pub neighbours: u32,
}

/// A layer's filled cells with one row of halo, shifted to bring each cell its west, own and east bit.
type Shifted = [[u64; 3]; SIDE + 2];

impl Universe {
    /// Hands `visit` the visible cells in batches, until it returns `false`.
    ///
    /// Cells do not hide each other across a wrapping edge, since they are not drawn side by side.
    #[doc(hidden)]
    pub fn visible_cells(&self, mut visit: impl FnMut(Position, &[VisibleCell]) -> bool) {
        let mut cells = Vec::new();
        for view in self.views() {
            let around =
                std::array::from_fn(|direction| self.view_at(add(view.key, step_of(direction))));
            cells.clear();
            dispatch!(self.kernel.instruction_set.level(), simd => list_chunk(simd, &around, &mut cells));
            if !cells.is_empty() && !visit(view.first_cell, &cells) {
                return;
            }
        }
    }
}

#[inline(always)]
fn list_chunk<S: Simd>(simd: S, around: &[ChunkView; 27], cells: &mut Vec<VisibleCell>) {
    let (below, level, above) = (&around[..9], &around[9..18], &around[18..]);
    let layers = around[13].alive.len();
    let mut recent = [[[0; 3]; SIDE + 2]; 3];
    shift(below, layers - 1, &mut recent[0]);
    shift(level, 0, &mut recent[1]);
    for z in 0..layers {
        let (views, next) = if z + 1 < layers { (level, z + 1) } else { (above, 0) };
        shift(views, next, &mut recent[(z + 2) % 3]);
        let stack = [&recent[z % 3], &recent[(z + 1) % 3], &recent[(z + 2) % 3]];
        for y in 0..SIDE {
            let [west, filled, east] = stack[1][y + 1];
            let covered = west
                & east
                & stack[1][y][1]
                & stack[1][y + 2][1]
                & stack[0][y + 1][1]
                & stack[2][y + 1][1];
            if filled & !covered != 0 {
                list_row(simd, &around[13], stack, [y, z], filled & !covered, cells);
            }
        }
    }
}

#[inline(always)]
fn shift(views: &[ChunkView], z: usize, shifted: &mut Shifted) {
    #[inline(always)]
    fn align(west: u64, middle: u64, east: u64) -> [u64; 3] {
        [middle << 1 | west >> (SIDE - 1), middle, middle >> 1 | east << (SIDE - 1)]
    }
    let (west, middle, east) = (views[3].filled(z), views[4].filled(z), views[5].filled(z));
    for y in 0..SIDE {
        shifted[y + 1] = align(west.0[y], middle.0[y], east.0[y]);
    }
    for (padded_y, band, y) in [(0, &views[..3], SIDE - 1), (SIDE + 1, &views[6..], 0)] {
        shifted[padded_y] =
            align(band[0].filled_row(y, z), band[1].filled_row(y, z), band[2].filled_row(y, z));
    }
}

/// Turns the row's bit planes into bytes for all 64 cells at once, then picks out the visible ones.
#[inline(always)]
fn list_row<S: Simd>(
    simd: S,
    view: &ChunkView,
    stack: [&Shifted; 3],
    [y, z]: [usize; 2],
    visible: u64,
    cells: &mut Vec<VisibleCell>,
) {
    let zero = u8x64::splat(simd, 0);
    let mut left = zero;
    for (bit, plane) in view.fade(z).iter().enumerate() {
        left = mask8x64::from_bitmask(simd, plane.0[y]).select(left | 1 << bit, left);
    }
    let fading = u8x64::splat(simd, view.state_with(0)) - left;
    let states =
        mask8x64::from_bitmask(simd, view.alive[z].0[y]).select(u8x64::splat(simd, ALIVE), fading);

    let mut masks = [zero; 4];
    for (byte, mask) in masks.iter_mut().enumerate() {
        for bit in 0..8.min(27 - 8 * byte) {
            let direction = 8 * byte + bit;
            let filled = stack[direction / 9][y + direction / 3 % 3][direction % 3];
            *mask = mask8x64::from_bitmask(simd, filled).select(*mask | 1 << bit, *mask);
        }
    }
    let mut neighbours = [0; 4 * SIDE];
    let [(a, b), (c, d)] = [masks[0].interleave(masks[2]), masks[1].interleave(masks[3])];
    let [(first, second), (third, fourth)] = [a.interleave(c), b.interleave(d)];
    for (quarter, bytes) in
        [first, second, third, fourth].into_iter().zip(neighbours.as_chunks_mut::<SIDE>().0)
    {
        quarter.store_slice(bytes);
    }
    let (states, neighbours) = (states.to_array(), neighbours.as_chunks::<4>().0);
    let row = (y << 8 | z << 16) as u32;
    cells.extend(set_bits(visible).map(|x| {
        let index = x as usize % SIDE;
        // Put together as one word, these four bytes take one store.
        let [x, y, z, state] = (x | row | u32::from(states[index]) << 24).to_le_bytes();
        VisibleCell { offset: [x, y, z], state, neighbours: u32::from_le_bytes(neighbours[index]) }
    }));
}
