//! Applies fading, writes the next generation and notes what changed.

use fearless_simd::prelude::*;

use super::changes::Changes;
use super::halo::{Halo, first_rows, for_each_vector};
use crate::engine::chunked::extent::Extent;
use crate::engine::circuit::bits::{Bits, any, filled_rows, load, rows_per_vector, splat, store};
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
    /// The changed columns of all rows. `changed_rows` has those of the first vector of rows and of the last.
    changed: Bits<S>,
    changed_rows: [Bits<S>; 2],
    changed_layers: [Bits<S>; 2],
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
            changed_rows: [none; 2],
            changed_layers: [none; 2],
            fading: none,
        }
    }

    /// Finishes layer `z`, given the cells that would be alive if none were fading.
    #[inline(always)]
    pub fn layer(&mut self, z: usize, alive: &Sheet, wanted: &Sheet) {
        self.rows(z, alive, &wanted.0);
    }

    /// Does the same as [`Self::layer`], given only the block's [`stepped_rows`](Extent::stepped_rows).
    #[inline(always)]
    pub fn rows(&mut self, z: usize, alive: &Sheet, wanted: &[u64]) {
        let changed = match self.fade_planes {
            0 => self.write::<0>(z, alive, wanted),
            1 => self.write::<1>(z, alive, wanted),
            2 => self.write::<2>(z, alive, wanted),
            3 => self.write::<3>(z, alive, wanted),
            4 => self.write::<4>(z, alive, wanted),
            5 => self.write::<5>(z, alive, wanted),
            6 => self.write::<6>(z, alive, wanted),
            7 => self.write::<7>(z, alive, wanted),
            _ => self.write::<8>(z, alive, wanted),
        };
        let last_layer = usize::from(self.extent.sides[2] - 1);
        self.changed |= changed;
        if z == 0 {
            self.changed_layers[0] = changed;
        }
        if z == last_layer {
            self.changed_layers[1] = changed;
        }
    }

    #[inline(always)]
    fn write<const PLANES: usize>(&mut self, z: usize, alive: &Sheet, wanted: &[u64]) -> Bits<S> {
        let simd = self.simd;
        let [width, rows, _] = self.extent.sides.map(usize::from);
        let columns_inside = splat(simd, u64::MAX >> (SIDE - width));
        let rows_inside = first_rows(rows);
        let back = &mut self.back[z].0;
        let fade = &mut self.fade[z * PLANES..][..PLANES];
        let stepped_rows = self.extent.stepped_rows::<S>();
        let wanted = &wanted[..stepped_rows];
        let mut changed = splat(simd, 0);
        let mut difference = changed;
        for_each_vector::<S>(
            stepped_rows,
            #[inline(always)]
            |y| {
                if y.is_multiple_of(WORDS_PER_CACHE_LINE) {
                    prefetch(simd, alive.0.as_ptr().wrapping_add(3 * SIDE + y));
                    prefetch(simd, back.as_ptr().wrapping_add(SIDE + y));
                    for plane in fade.iter() {
                        prefetch(simd, plane.0.as_ptr().wrapping_add(PLANES * SIDE + y));
                    }
                }
                let mut fading = splat(simd, 0);
                for plane in fade.iter() {
                    fading |= load(simd, &plane.0, y);
                }
                let mut next = load(simd, wanted, y) & columns_inside & !fading;
                if rows < SIDE {
                    next &= load(simd, rows_inside, y);
                }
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
                difference = next ^ before;
                if y == 0 {
                    self.changed_rows[0] |= difference;
                }
                changed |= difference;
                self.fading |= fading;
            },
        );
        self.changed_rows[1] |= difference;
        changed
    }

    #[inline(always)]
    pub fn changes(&self) -> Changes {
        let last_column = 1u64 << (self.extent.sides[0] - 1);
        let last_lane = usize::from(self.extent.sides[1] - 1) % rows_per_vector::<S>();
        let north = filled_rows::<S>(self.changed_rows[0]) & 1 == 1;
        let south = filled_rows::<S>(self.changed_rows[1]) >> last_lane & 1 == 1;
        let [bottom, top] = [
            any::<S>(self.changed_layers[0]),
            any::<S>(self.changed_layers[1]),
        ];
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
    changed_rows: u64,
    changed_columns: Bits<S>,
}

impl<'a, S: Simd> RowWriter<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, halo: &Halo, back: &'a mut Sheet) -> Self {
        Self {
            simd,
            back,
            width: halo.extent.sides[0].into(),
            height: halo.extent.sides[1].into(),
            changed_rows: 0,
            changed_columns: splat(simd, 0),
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
        self.changed_rows |= filled_rows::<S>(difference) << y;
        self.changed_columns |= difference;
    }

    #[inline(always)]
    pub fn changes(&self) -> Changes {
        let rows = self.changed_rows;
        let west = any::<S>(self.changed_columns & 1);
        let east = any::<S>(self.changed_columns & (1_u64 << (self.width - 1)));
        let [north, south] = [rows & 1 == 1, rows >> (self.height - 1) == 1];
        Changes {
            rows,
            faces: [west, east, north, south, false, false],
        }
    }
}
