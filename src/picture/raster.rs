//! A flat picture of part of a 2D world, at any scale.

use super::subject::{ChunkPair, Subject};
use crate::life::{ALIVE, ChunkView, SIDE, set_bits};

const ARRIVING: u8 = 64;
const LEAVING: u8 = 128;

/// The part of the plane that a raster covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RasterWindow {
    /// The first cell of the first texel.
    pub first_cell: [i64; 2],
    pub texels: [u32; 2],
    /// A texel is `2^zoom_out` cells a side.
    pub zoom_out: u32,
}

impl RasterWindow {
    fn texel(&self, axis: usize, cell: i64) -> i64 {
        (cell - self.first_cell[axis]) >> self.zoom_out
    }

    fn index(&self, x: i64, y: i64) -> Option<usize> {
        let [width, height] = self.texels.map(i64::from);
        let x = self.texel(0, x);
        let y = self.texel(1, y);
        ((0..width).contains(&x) && (0..height).contains(&y)).then(|| (y * width + x) as usize)
    }

    fn overlaps(&self, chunk: &ChunkView) -> bool {
        (0..2).all(|axis| {
            let first = chunk.first_cell[axis];
            self.texel(axis, first + SIDE as i64) >= 0
                && self.texel(axis, first) < self.texels[axis].into()
        })
    }
}

pub struct Raster {
    pub window: RasterWindow,
    /// Row by row: a state, then a second byte. For one cell that is its tone, plus `ARRIVING` or `LEAVING`.
    /// For many it is how much of the texel they fill, from 0 to 255, and the texel is alive if any of them is.
    pub texels: Vec<[u8; 2]>,
}

impl Raster {
    pub(super) fn of(subject: Subject, window: RasterWindow) -> Self {
        let texels = vec![[0; 2]; (window.texels[0] * window.texels[1]) as usize];
        let mut raster = Self { window, texels };
        if window.zoom_out == 0 {
            raster.copy_cells(subject.chunks().filter(|chunk| window.overlaps(&chunk.now)));
        } else {
            let planes = subject.now.planes;
            let chunks = planes.chunks().filter(|chunk| window.overlaps(chunk));
            let mid_fade = (planes.layout.states / 2 + 1) as u8;
            raster.summarise_cells(chunks, mid_fade);
        }
        raster
    }

    fn copy_cells<'a>(&mut self, chunks: impl Iterator<Item = ChunkPair<'a>>) {
        for chunk in chunks {
            let [left, top, _] = chunk.now.first_cell;
            for y in (0..SIDE).filter(|&y| chunk.filled_row(y, 0) != 0) {
                let now = chunk.now.states(y, 0);
                let before = chunk.before.states(y, 0);
                for x in set_bits(chunk.filled_row(y, 0)).map(|x| x as usize) {
                    let Some(index) = self.window.index(left + x as i64, top + y as i64) else {
                        continue;
                    };
                    let tone = chunk.tone(x, y, 0);
                    self.texels[index] = match (before[x], now[x]) {
                        (0, state) => [state, tone | ARRIVING],
                        (state, 0) => [state, tone | LEAVING],
                        (_, state) => [state, tone],
                    };
                }
            }
        }
    }

    /// A texel with only fading cells gets the state `mid_fade`.
    fn summarise_cells<'a>(&mut self, chunks: impl Iterator<Item = ChunkView<'a>>, mid_fade: u8) {
        let window = self.window;
        let mut counts = vec![0u32; self.texels.len()];
        for chunk in chunks {
            let [left, top, _] = chunk.first_cell;
            for (y, mut row) in chunk.filled(0).0.into_iter().enumerate() {
                while row != 0 {
                    let x = left + i64::from(row.trailing_zeros());
                    let texel_end =
                        window.first_cell[0] + ((window.texel(0, x) + 1) << window.zoom_out);
                    let columns = (texel_end - left).min(SIDE as i64);
                    let in_texel = row & (u64::MAX >> (SIDE as i64 - columns));
                    row &= !in_texel;
                    let Some(index) = window.index(x, top + y as i64) else {
                        continue;
                    };
                    let [state, _] = &mut self.texels[index];
                    let is_alive = chunk.alive[0].0[y] & in_texel != 0 || *state == ALIVE;
                    *state = if is_alive { ALIVE } else { mid_fade };
                    counts[index] = counts[index].saturating_add(in_texel.count_ones());
                }
            }
        }
        for ([_, coverage], count) in self.texels.iter_mut().zip(counts) {
            *coverage = (u64::from(count) * 255)
                .checked_shr(2 * window.zoom_out)
                .unwrap_or(0) as u8;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::life::Crop;
    use crate::picture::subject::Shown;
    use crate::testing::{seeded, soup_world};

    proptest! {
        #![proptest_config(seeded(40))]

        #[test]
        fn texels_summarise_their_cells(first_cell in [-90i64..20, -90i64..20], zoom_out in 0u32..8) {
            let mut universe = soup_world("345/2/4", [0; 3], 100, 0.1);
            universe.advance(3).unwrap();
            let window = RasterWindow { first_cell, texels: [70, 50], zoom_out };
            let mut expected = vec![Vec::new(); 3500];
            for cell in universe.pattern().unwrap().cells() {
                let [x, y] = [0, 1].map(|axis| (cell.position[axis] - first_cell[axis]).div_euclid(1 << zoom_out));
                if (0..70).contains(&x) && (0..50).contains(&y) {
                    expected[(y * 70 + x) as usize].push(cell.state);
                }
            }
            let planes = universe.cells().planes(Crop::none()).unwrap();
            let now = Shown { planes: &planes, tones: &Default::default() };
            let raster = Raster::of(Subject { now, before: None }, window);
            prop_assert_eq!(raster.window, window);
            for ([state, coverage], states) in raster.texels.into_iter().zip(expected) {
                let lowest = states.iter().copied().min().unwrap_or(0);
                prop_assert_eq!(state, if zoom_out > 0 && lowest > 1 { 3 } else { lowest });
                prop_assert_eq!(usize::from(coverage), if zoom_out > 0 { states.len() * 255 / 4usize.pow(zoom_out) } else { 0 });
            }
        }
    }
}
