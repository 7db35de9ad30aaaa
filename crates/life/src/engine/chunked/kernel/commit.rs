//! Applies fading, writes the next generation and notes what changed.

use fearless_simd::prelude::*;

use super::changes::Changes;
use super::halo::{Extent, Halo, first_rows};
use crate::engine::circuit::bits::{
    Bits, any, filled_rows, highest_bits, load, rows_per_vector, splat, store,
};
use crate::engine::x86::prefetch;
use crate::{SIDE, Sheet};

const WORDS_PER_CACHE_LINE: usize = 8;

pub(super) struct Commit<'a, S: Simd> {
    simd: S,
    extent: Extent,
    back: &'a mut [Sheet],
    fade: &'a mut [Sheet],
    fade_planes: usize,
    fade_start: u8,
    /// The changed columns of all rows. `changed_rows` has those of the first row and of the last.
    changed: Bits<S>,
    changed_rows: [u64; 2],
    changed_layers: [bool; 2],
    fading: Bits<S>,
}

impl<'a, S: Simd> Commit<'a, S> {
    #[inline(always)]
    pub fn new(
        simd: S,
        extent: Extent,
        back: &'a mut [Sheet],
        fade: &'a mut [Sheet],
        fade_planes: usize,
        fade_start: u8,
    ) -> Self {
        let none = splat(simd, 0);
        Self {
            simd,
            extent,
            back,
            fade,
            fade_planes,
            fade_start,
            changed: none,
            changed_rows: [0; 2],
            changed_layers: [false; 2],
            fading: none,
        }
    }

    /// Prefetches an eighth of the memory that finishing layer `z` will touch. Spreading the prefetches over the
    /// counting hides the wait for memory.
    #[inline(always)]
    pub fn prefetch(&self, z: usize, y: usize) {
        if y.is_multiple_of(WORDS_PER_CACHE_LINE) {
            prefetch(
                self.simd,
                self.back.as_ptr().cast::<u64>().wrapping_add(z * SIDE + y),
            );
            let fade = self
                .fade
                .as_ptr()
                .cast::<u64>()
                .wrapping_add((z * SIDE + y) * self.fade_planes);
            for line in 0..self.fade_planes {
                prefetch(self.simd, fade.wrapping_add(line * WORDS_PER_CACHE_LINE));
            }
        }
    }

    /// Finishes layer `z`, given the cells that would be alive if none were fading.
    #[inline(always)]
    pub fn layer(&mut self, z: usize, alive: &Sheet, wanted: &Sheet) {
        let mut changes = Sheet::EMPTY;
        let changed = match self.fade_planes {
            0 => self.write::<0>(z, alive, wanted, &mut changes),
            1 => self.write::<1>(z, alive, wanted, &mut changes),
            2 => self.write::<2>(z, alive, wanted, &mut changes),
            3 => self.write::<3>(z, alive, wanted, &mut changes),
            4 => self.write::<4>(z, alive, wanted, &mut changes),
            5 => self.write::<5>(z, alive, wanted, &mut changes),
            6 => self.write::<6>(z, alive, wanted, &mut changes),
            7 => self.write::<7>(z, alive, wanted, &mut changes),
            _ => self.write::<8>(z, alive, wanted, &mut changes),
        };
        let [_, last_row, last_layer] = self.extent.sides.map(|side| usize::from(side - 1));
        self.changed |= changed;
        self.changed_rows[0] |= changes.0[0];
        self.changed_rows[1] |= changes.0[last_row % SIDE];
        self.changed_layers[0] |= z == 0 && any::<S>(changed);
        self.changed_layers[1] |= z == last_layer && any::<S>(changed);
    }

    #[inline(always)]
    fn write<const PLANES: usize>(
        &mut self,
        z: usize,
        alive: &Sheet,
        wanted: &Sheet,
        changes: &mut Sheet,
    ) -> Bits<S> {
        let simd = self.simd;
        let [width, rows, _] = self.extent.sides.map(usize::from);
        let columns_inside = splat(simd, u64::MAX >> (SIDE - width));
        let rows_inside = first_rows(rows);
        let back = &mut self.back[z].0;
        let fade = &mut self.fade[z * PLANES..][..PLANES];
        let mut changed = splat(simd, 0);
        for y in (0..SIDE).step_by(rows_per_vector::<S>()) {
            let mut fading = splat(simd, 0);
            for plane in fade.iter() {
                fading |= load(simd, &plane.0, y);
            }
            let next =
                load(simd, &wanted.0, y) & columns_inside & load(simd, rows_inside, y) & !fading;
            let before = load(simd, if PLANES == 0 { &*back } else { &alive.0 }, y);
            let dying = before & !next;
            // Fading cells count down by one, and dying cells start their countdown.
            let mut borrow = fading;
            for (index, plane) in fade.iter_mut().enumerate() {
                let bit = load(simd, &plane.0, y);
                let start = splat(simd, u64::from(self.fade_start >> index & 1).wrapping_neg());
                store::<S>((bit ^ borrow) | (dying & start), &mut plane.0, y);
                borrow &= !bit;
            }
            store::<S>(next, back, y);
            store::<S>(next ^ before, &mut changes.0, y);
            changed |= next ^ before;
            self.fading |= fading;
        }
        changed
    }

    #[inline(always)]
    pub fn changes(&self) -> Changes {
        let last_column = 1u64 << (self.extent.sides[0] - 1);
        let [north, south] = self.changed_rows.map(|row| row != 0);
        let [bottom, top] = self.changed_layers;
        let [west, east] = [
            any::<S>(self.changed & 1),
            any::<S>(self.changed & last_column),
        ];
        Changes::new(
            any::<S>(self.changed | self.fading),
            [west, east, north, south, bottom, top],
        )
    }
}

/// The commit of a 2D two-state block: writes rows over those of two generations ago, and records which rows differ.
pub(super) struct RowWriter<'a, S: Simd> {
    simd: S,
    back: &'a mut Sheet,
    width: usize,
    height: usize,
    changed_rows: [u64; 3],
}

impl<'a, S: Simd> RowWriter<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, halo: &Halo, back: &'a mut Sheet) -> Self {
        Self {
            simd,
            back,
            width: halo.extent.sides[0].into(),
            height: halo.extent.sides[1].into(),
            changed_rows: [0; 3],
        }
    }

    #[inline(always)]
    pub fn write(&mut self, y: usize, wanted: Bits<S>) {
        let simd = self.simd;
        let mut next = wanted & splat(simd, u64::MAX >> (SIDE - self.width));
        if self.height < SIDE {
            next &= load(simd, first_rows(self.height), y);
        }
        let difference = next ^ load(simd, &self.back.0, y);
        store::<S>(next, &mut self.back.0, y);
        let [west, any, east] = &mut self.changed_rows;
        *west |= highest_bits::<S>(difference << (SIDE - 1) as u32) << y;
        *any |= filled_rows::<S>(difference) << y;
        *east |= highest_bits::<S>(difference << (SIDE - self.width) as u32) << y;
    }

    #[inline(always)]
    pub fn changes(&self) -> Changes {
        Changes::in_rows(self.changed_rows, self.height)
    }
}
