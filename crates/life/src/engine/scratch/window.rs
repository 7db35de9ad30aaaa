//! Steps a tile of 24x24 cells four generations on, inside registers.
//!
//! A window shows 32x32 cells, and owns the middle 24x24. Each generation spoils one more ring of the margin. Word `k`
//! holds row `k` in its low half and row `k + 16` in its high half.

use fearless_simd::Simd;

use crate::engine::circuit::TotalisticCircuit;
use crate::engine::circuit::adders::sum_along_x;
use crate::engine::circuit::bits::{
    Bits, add3, following, load, preceding, rows_per_vector, splat, store,
};

pub const MARGIN: i64 = 4;
pub const OWNED: i64 = 24;
pub const WORDS: usize = 16;
pub const HALF: usize = WORDS / 2;

const FIRST_COLUMNS: u64 = 0xf_0000_000f;

/// A tile's cells, in a window of 32x32. A stored window has an empty margin.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Window(pub [u64; WORDS]);

pub const EMPTY: Window = Window([0; WORDS]);

const OWNED_CELLS: Window = {
    const COLUMNS: u64 = 0x0fff_fff0;
    let mut words = [0; WORDS];
    let mut word = 0;
    while word < WORDS {
        let low = if word >= 4 { COLUMNS } else { 0 };
        let high = if word < 12 { COLUMNS << 32 } else { 0 };
        words[word] = low | high;
        word += 1;
    }
    Window(words)
};

impl Window {
    /// Returns a bit for each of the 3x3 windows around this one, in reading order, that shows any
    /// of this window's cells.
    #[inline(always)]
    pub fn seen_from(&self) -> u64 {
        let upper = self.0[..HALF].iter().fold(0, |all, word| all | word);
        let lower = self.0[HALF..].iter().fold(0, |all, word| all | word);
        let all = upper | lower;
        let north = sides_reached(upper as u32);
        let middle = sides_reached((all | all >> 32) as u32);
        let south = sides_reached((lower >> 32) as u32);
        north | middle << 3 | south << 6
    }

    /// Folds the words, because comparing with an empty window would call `memcmp`.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    pub fn population(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
}

/// Returns bits for the west tile, this tile and the east tile, set where the tile's window shows any of `columns`.
#[inline(always)]
fn sides_reached(columns: u32) -> u64 {
    let reaches = |mask: u32| u64::from(columns & mask != 0);
    reaches(0xf0) | reaches(u32::MAX) << 1 | reaches(0x0f00_0000) << 2
}

/// Advances the middle tile of each `around` by up to [`MARGIN`] generations.
///
/// Each generation waits for the previous one, so two windows take little longer than one.
#[inline(always)]
pub fn advanced<S: Simd, const IS_LIFE: bool>(
    simd: S,
    circuit: &TotalisticCircuit,
    windows: &[Window],
    around: [&[u32; 9]; 2],
    generations: u64,
) -> [Window; 2] {
    let mut first = gather(simd, windows, around[0]);
    let mut second = gather(simd, windows, around[1]);
    for _ in 0..generations {
        first = step::<S, IS_LIFE>(simd, circuit, &first);
        second = step::<S, IS_LIFE>(simd, circuit, &second);
    }
    [without_margin(simd, &first), without_margin(simd, &second)]
}

#[inline(always)]
fn without_margin<S: Simd>(simd: S, vectors: &Vectors<S>) -> Window {
    let mut window = EMPTY;
    for (index, word) in words::<S>().enumerate() {
        let owned = vectors[index] & load(simd, &OWNED_CELLS.0, word);
        store::<S>(owned, &mut window.0, word);
    }
    window
}

/// A window held in vectors. The narrowest vectors need all eight entries.
type Vectors<S> = [Bits<S>; WORDS / 2];

/// Returns the index of the first word of each vector.
#[inline(always)]
fn words<S: Simd>() -> impl Iterator<Item = usize> {
    (0..WORDS / rows_per_vector::<S>()).map(|index| index * rows_per_vector::<S>())
}

/// Loads a tile, and fills its margin from the tiles around it.
#[inline(always)]
fn gather<S: Simd>(simd: S, windows: &[Window], around: &[u32; 9]) -> Vectors<S> {
    let mut vectors = [splat(simd, 0); WORDS / 2];
    for (index, word) in words::<S>().enumerate() {
        let margin = if word < HALF {
            widened(simd, windows, &around[..3], word + HALF) >> 32
        } else {
            widened(simd, windows, &around[6..], word - HALF) << 32
        };
        vectors[index] = widened(simd, windows, &around[3..6], word) | margin;
    }
    vectors
}

/// Loads rows of the middle one of three tiles, with the margins at both ends.
#[inline(always)]
fn widened<S: Simd>(simd: S, windows: &[Window], tiles: &[u32], word: usize) -> Bits<S> {
    let west = load(simd, &windows[tiles[0] as usize].0, word) >> OWNED as u32;
    let middle = load(simd, &windows[tiles[1] as usize].0, word);
    let east = load(simd, &windows[tiles[2] as usize].0, word) << OWNED as u32;
    (west & splat(simd, FIRST_COLUMNS)) | middle | (east & splat(simd, FIRST_COLUMNS << 28))
}

/// Steps a window one generation. Bits that cross from one half of a word to the other land in the spoiled ring.
#[inline(always)]
fn step<S: Simd, const IS_LIFE: bool>(
    simd: S,
    circuit: &TotalisticCircuit,
    cells: &Vectors<S>,
) -> Vectors<S> {
    let length = WORDS / rows_per_vector::<S>();
    let mut next = *cells;
    for index in 0..length {
        let square = sum_along_x::<S>(sum_along_y::<S>(&cells[..length], index));
        next[index] = circuit.next_in_square::<S, IS_LIFE>(simd, square, cells[index]);
    }
    next
}

#[inline(always)]
fn sum_along_y<S: Simd>(vectors: &[Bits<S>], index: usize) -> [Bits<S>; 2] {
    let last = vectors.len() - 1;
    let before = if index == 0 {
        vectors[last] << 32
    } else {
        vectors[index - 1]
    };
    let after = if index == last {
        vectors[0] >> 32
    } else {
        vectors[index + 1]
    };
    let rows = vectors[index];
    add3::<S>(
        preceding::<S>(before, rows),
        rows,
        following::<S>(rows, after),
    )
}
