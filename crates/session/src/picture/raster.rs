//! A flat picture of part of a 2D world, at any scale.

use borsh::{BorshDeserialize, BorshSerialize};
use life::wire::{read_block, write_block};
use life::{ALIVE, Bounds, ChunkView, Position, SIDE, StateSet, Tree, half_faded_state, set_bits};

use super::source::{ChunkPair, PictureSource};

const ARRIVING: u8 = 64;
const LEAVING: u8 = 128;

/// From this zoom outward nearly every pattern is mostly empty, so each texel's density is scaled
/// by the average density.
const ZOOM_OUT_WITH_GAIN: u32 = 4;

/// The share of full brightness that a texel of average density is scaled to.
const AVERAGE_SHARE: f32 = 0.3;

/// A dense pattern is dimmed no further than this, so that a full texel stays about as bright as a cell.
const MIN_GAIN: f64 = 0.4;

/// The part of the plane that a raster covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct RasterWindow {
    /// The first cell of the first texel.
    pub first_cell: [i64; 2],
    pub texels: [u32; 2],
    /// A texel is `2^zoom_out` cells a side.
    pub zoom_out: u32,
}

impl RasterWindow {
    /// Returns the cells that the window covers, clamped to the largest coordinate.
    pub(super) fn cells(&self) -> Bounds {
        let [left, top] = self.first_cell;
        let last = |axis: usize| {
            let cells = i128::from(self.texels[axis]) << self.zoom_out;
            i64::try_from(i128::from(self.first_cell[axis]) + cells - 1).unwrap_or(i64::MAX)
        };
        Bounds {
            min: [left, top, 0],
            max: [last(0), last(1), 0],
        }
    }

    fn texel(&self, axis: usize, cell: i64) -> i64 {
        cell.saturating_sub(self.first_cell[axis]) >> self.zoom_out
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

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Raster {
    pub window: RasterWindow,
    /// Two bytes a texel, row by row: a state, then a detail. For a single cell, the detail is its
    /// tone plus `ARRIVING` or `LEAVING`. For many cells, the detail is their density from 0 to
    /// 255, and under a fading rule the texel is alive if any cell is.
    #[borsh(serialize_with = "write_block", deserialize_with = "read_block")]
    pub texels: Vec<[u8; 2]>,
}

impl Raster {
    pub(crate) fn of(source: PictureSource, window: RasterWindow, states_fade: bool) -> Self {
        let mut raster = Self::empty(window);
        if window.zoom_out == 0 {
            raster.copy_cells(source.chunks().filter(|chunk| window.overlaps(&chunk.now)));
        } else {
            let planes = source.now.planes;
            let chunks = planes.chunks().filter(|chunk| window.overlaps(chunk));
            raster.summarise_cells(
                chunks,
                states_fade.then(|| half_faded_state(planes.layout.states)),
            );
        }
        raster
    }

    /// Rasterizes a tree for a window that is zoomed out. Each texel shows one of the tree's own
    /// blocks, which lies one cell further down.
    pub(crate) fn of_tree(tree: &Tree, window: RasterWindow, states: StateSet) -> Self {
        let mut raster = Self::empty(window);
        let mut shares = vec![0.0; raster.texels.len()];
        let blocks = tree.blocks(window.zoom_out);
        let share_of_texel = 0.25f32.powi((window.zoom_out - blocks.level()) as i32);
        let faded = half_faded_state(tree.shape().states);
        blocks.visit(window.cells(), |[x, y, _], fill| {
            let is_shown = states.contains(faded) || (fill.has_alive && states.contains(ALIVE));
            if let Some(index) = window.index(x, y).filter(|_| is_shown) {
                raster.mark(index, fill.has_alive, faded);
                shares[index] += fill.share * share_of_texel;
            }
        });
        raster.shade(&shares);
        raster
    }

    /// Returns the middle of the nearest non-empty texel, up to `reach` texels from the given cell along each axis.
    pub fn nearest_cells(&self, [x, y, _]: Position, reach: i64) -> Option<Position> {
        let window = self.window;
        let [column, row] = [window.texel(0, x), window.texel(1, y)];
        let around = |axis: usize, texel: i64| {
            (texel - reach).max(0)..(texel + reach + 1).min(window.texels[axis].into())
        };
        let width = i64::from(window.texels[0]);
        let nearest = around(1, row)
            .flat_map(|v| around(0, column).map(move |u| [u, v]))
            .filter(|[u, v]| self.texels[(v * width + u) as usize][0] != 0)
            .min_by_key(|[u, v]| (u - column).pow(2) + (v - row).pow(2))?;
        let middle = |axis: usize| {
            let halves = i128::from(2 * nearest[axis] + 1) << window.zoom_out;
            (i128::from(window.first_cell[axis]) + halves / 2) as i64
        };
        Some([middle(0), middle(1), 0])
    }

    fn empty(window: RasterWindow) -> Self {
        let texels = vec![[0; 2]; (window.texels[0] * window.texels[1]) as usize];
        Self { window, texels }
    }

    fn mark(&mut self, index: usize, has_alive: bool, faded: u8) {
        let [state, _] = &mut self.texels[index];
        *state = if has_alive || *state == ALIVE {
            ALIVE
        } else {
            faded
        };
    }

    /// Sets each texel's density from `shares`, which say how much of the texel is filled, from 0 to 1.
    fn shade(&mut self, shares: &[f32]) {
        let mut gain = 1.0;
        if self.window.zoom_out >= ZOOM_OUT_WITH_GAIN {
            let filled = shares.iter().filter(|&&share| share > 0.0).count();
            let total: f64 = shares.iter().map(|&share| f64::from(share)).sum();
            gain = (f64::from(AVERAGE_SHARE) * filled as f64 / total).max(MIN_GAIN);
        }
        for ([_, density], &share) in self.texels.iter_mut().zip(shares) {
            *density = (f64::from(share) * gain * 255.0) as u8;
        }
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

    /// Fills texels that cover many cells. `faded` stands for every fading state. Where states do not fade, a texel
    /// takes the state of one of its cells.
    fn summarise_cells<'a>(
        &mut self,
        chunks: impl Iterator<Item = ChunkView<'a>>,
        faded: Option<u8>,
    ) {
        let window = self.window;
        let mut shares = vec![0.0; self.texels.len()];
        let share_of_cell = 0.25f32.powi(window.zoom_out as i32);
        for chunk in chunks {
            let [left, top, _] = chunk.first_cell;
            for (y, mut row) in chunk.filled(0).0.into_iter().enumerate() {
                let states = (faded.is_none() && row != 0).then(|| chunk.states(y, 0));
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
                    match states {
                        Some(states) => self.texels[index][0] = states[in_texel.ilog2() as usize],
                        None => self.mark(
                            index,
                            chunk.alive_row(y, 0) & in_texel != 0,
                            faded.unwrap_or(ALIVE),
                        ),
                    }
                    shares[index] += in_texel.count_ones() as f32 * share_of_cell;
                }
            }
        }
        self.shade(&shares);
    }
}
