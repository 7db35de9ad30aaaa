//! Copies cells between a byte array and bit planes, one tile of up to 64x64x64 cells at a time.

use std::array::from_fn;

use fearless_simd::dispatch;

use super::shape::{ArrayShape, Section};
use super::tile::Tile;
use crate::cells::{BitPlanes, Layout, RowPlace, Sheet};
use crate::{UniverseError, add};

impl BitPlanes {
    /// Fills empty bit planes from an array that lies inside their world, and returns the highest state in it.
    pub(crate) fn fill_from_array(
        &mut self,
        array: &[u8],
        shape: ArrayShape,
    ) -> Result<u8, UniverseError> {
        match self.layout.fade_planes {
            0 => self.fill_by_tiles::<1>(array, shape),
            1..=2 => self.fill_by_tiles::<3>(array, shape),
            3..=4 => self.fill_by_tiles::<5>(array, shape),
            _ => self.fill_by_tiles::<9>(array, shape),
        }
    }

    pub(crate) fn copy_to_array(&self, array: &mut [u8], shape: ArrayShape) {
        match self.layout.fade_planes {
            0 => self.copy_by_tiles::<1>(array, shape),
            1..=2 => self.copy_by_tiles::<3>(array, shape),
            3..=4 => self.copy_by_tiles::<5>(array, shape),
            _ => self.copy_by_tiles::<9>(array, shape),
        }
    }

    fn fill_by_tiles<const PLANES: usize>(
        &mut self,
        array: &[u8],
        shape: ArrayShape,
    ) -> Result<u8, UniverseError> {
        let layout = self.layout;
        let mut tile = Tile::<PLANES>::new(shape, layout.states);
        let mut highest = 0;
        for section in shape.sections(&layout) {
            let [y_step, z_step] = shape.word_steps(section);
            let level = self.instruction_set.level();
            highest = highest.max(dispatch!(level, simd => tile.pack(simd, array, section)));
            for (z, place, rows) in layers(&layout, section) {
                let planes: [_; PLANES] = from_fn(|plane| &tile.planes[plane].0[z * z_step..]);
                if planes
                    .iter()
                    .all(|words| (0..rows).all(|y| words[y * y_step] == 0))
                {
                    continue;
                }
                let id = self.find_or_add(place.key)? as usize;
                let alive = &mut Sheet::rows_of_mut(&mut self.alive[id])[place.z * layout.rows..];
                copy_words(&mut alive[place.y..], 1, planes[0], y_step, rows);
                let fade = Sheet::rows_of_mut(&mut self.fade[id]);
                for bit in 0..layout.fade_planes {
                    let first = (place.z * layout.fade_planes + bit) * layout.rows + place.y;
                    copy_words(&mut fade[first..], 1, planes[1 + bit], y_step, rows);
                }
            }
        }
        Ok(highest)
    }

    fn copy_by_tiles<const PLANES: usize>(&self, array: &mut [u8], shape: ArrayShape) {
        let layout = &self.layout;
        let mut tile = Tile::<PLANES>::new(shape, layout.states);
        for section in shape.sections(layout) {
            let [y_step, z_step] = shape.word_steps(section);
            if layout.is_thin() {
                tile.clear(section);
            }
            for (z, place, rows) in layers(layout, section) {
                let chunk = self.chunk_at(place.key);
                let fade = (0..layout.fade_planes).map(|bit| chunk.fade(bit, place.z));
                let sheets = std::iter::once(chunk.alive(place.z)).chain(fade);
                for (plane, sheet) in tile.planes.iter_mut().zip(sheets) {
                    copy_words(
                        &mut plane.0[z * z_step..],
                        y_step,
                        &sheet[place.y..],
                        1,
                        rows,
                    );
                }
            }
            dispatch!(self.instruction_set.level(), simd => tile.unpack(simd, array, section));
        }
    }
}

/// For each layer of a section: its index, where its first row is stored, and how many of its rows are stored.
fn layers(layout: &Layout, section: Section) -> impl Iterator<Item = (usize, RowPlace, usize)> {
    let [_, height, depth] = section.sides;
    (0..depth).filter_map(move |z| {
        let (place, _) = layout.locate(add(section.first_cell, [0, 0, z as i64]));
        Some((z, place, height.min(layout.rows.checked_sub(place.y)?)))
    })
}

#[inline(always)]
fn copy_words(to: &mut [u64], to_step: usize, from: &[u64], from_step: usize, count: usize) {
    if to_step == 1 && from_step == 1 {
        return to[..count].copy_from_slice(&from[..count]);
    }
    for index in 0..count {
        to[index * to_step] = from[index * from_step];
    }
}
