//! Steps a rule table by looking up each cell that has a changed neighbour.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u64x8};

use super::strips::{Buffer, OCTET, Strips, lanes_within};
use super::window::Window;
use crate::cells::Layout;
use crate::{ALIVE, SIDE, Table, set_bits};

pub(super) struct LookupKernel(pub &'static Table);

/// The states of one row of two strips of a window, which between them have every neighbour of a region's strip.
type WideRow = [[u8; SIDE]; 2];

impl LookupKernel {
    /// Returns the number of cells that were looked up.
    #[inline(always)]
    pub fn step<S: Simd>(
        &self,
        simd: S,
        window: &Window,
        is_all_awake: bool,
        next: &mut Strips,
        spare: &mut Buffer,
    ) -> u64 {
        let [width, height, _] = window.region.sides().map(|side| side as usize);
        let rows: &mut [WideRow] = spare.lend(height + 2);
        let changed_plane = next.planes * next.stride;
        let mut results = [[0; SIDE]; OCTET];
        let mut lookups = 0;
        for strip in 0..next.count {
            let inside = u64::MAX >> (SIDE * (strip + 1)).saturating_sub(width);
            let columns = [0, 1, 2].map(|x| window.cells.columns_from((strip * SIDE + x) as i64));
            let mut unpacked = 0;
            for first in (0..height).step_by(OCTET) {
                let mut awake = u64x8::splat(simd, u64::from(is_all_awake).wrapping_neg());
                for place in self.0.inputs() {
                    let row = changed_plane + first + place / 3;
                    awake |= columns[place % 3].octet(simd, row as isize);
                }
                awake &= lanes_within(simd, first as isize, height) & inside;
                let awake_rows = awake.simd_eq(0).to_bitmask() ^ 0xFF;
                let lanes = || set_bits(awake_rows).map(|lane| lane as usize % OCTET);
                // Each stage has its own loop, since a vector is slow to read back from bytes that were just written.
                for y in lanes().map(|lane| first + lane) {
                    let missing = unpacked.max(y)..y + 3;
                    for (row, states) in missing.clone().zip(&mut rows[missing]) {
                        states[0] = window.states(simd, strip, row).into();
                        if strip + 1 < window.cells.count {
                            states[1] = window.states(simd, strip + 1, row).into();
                        }
                    }
                    unpacked = y + 3;
                }
                for lane in lanes() {
                    let around = rows[first + lane..]
                        .first_chunk()
                        .expect("a window has margins");
                    self.look_up(around, awake[lane], &mut results[lane]);
                    lookups += u64::from(awake[lane].count_ones());
                }
                for lane in lanes() {
                    let states = u8x64::from_slice(simd, &results[lane]);
                    pack(
                        states,
                        awake[lane],
                        window.layout,
                        next,
                        [strip, first + lane + 1],
                    );
                }
            }
        }
        lookups
    }

    /// Writes the next states of the `awake` cells of the middle row.
    #[inline(always)]
    fn look_up(&self, rows: &[WideRow; 3], awake: u64, next: &mut [u8; SIDE]) {
        let rows: &[[u8; 2 * SIDE]; 3] = bytemuck::cast_ref(rows);
        let cells = |y: usize, x: usize| bytemuck::pod_read_unaligned(&rows[y][x..x + 4]);
        let square = |x: usize| [cells(0, x), cells(1, x), cells(2, x)].map(u32::from_le);
        for x in set_bits(awake).map(|x| x as usize % SIDE) {
            next[x] = self.0.next_in_rows(square(x));
        }
    }
}

/// Writes the states of `cells` into a row of a strip.
#[inline(always)]
fn pack<S: Simd>(
    states: u8x64<S>,
    cells: u64,
    layout: &Layout,
    next: &mut Strips,
    [strip, row]: [usize; 2],
) {
    let zero = u8x64::splat(states.simd, 0);
    let generations_left = states
        .simd_gt(ALIVE)
        .select(layout.states as u8 - states, zero);
    let mut write = |plane: usize, bits: u64| {
        let word = &mut next.words[next.start(strip, plane) + row];
        *word ^= (*word ^ bits) & cells;
    };
    write(0, states.simd_eq(ALIVE).to_bitmask());
    for bit in 0..layout.fade_planes {
        write(
            bit + 1,
            !(generations_left & 1_u8 << bit).simd_eq(0).to_bitmask(),
        );
    }
}
