//! Steps a tile of 24x24 cells four generations on, inside registers.
//!
//! A window shows 32x32 cells, and owns the middle 24x24. Each generation spoils one more ring of the margin.
//! One block has the even rows and another the odd rows, so half of all neighbouring rows are already in line.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::block::{Block, WORDS, Wide, add3, filled_words, vector, vectors};
use crate::engine::circuit::TotalisticCircuit;
use crate::engine::circuit::bits::store;

pub const MARGIN: i64 = 4;
pub const OWNED: i64 = 24;

/// The even rows and the odd rows. Each word has two of them.
pub type Window<S> = [Wide<S>; 2];

const OWNED_CELLS: Block = {
    const ROWS: u64 = 0x0fff_fff0_0fff_fff0;
    Block([0, ROWS, ROWS, ROWS, ROWS, ROWS, ROWS, 0])
};

/// The block, the word and the first bit of a row of a stored window.
pub fn locate_row(row: usize) -> (usize, usize, usize) {
    (row % 2, row / 4 % WORDS, row / 2 % 2 * 32)
}

#[inline(always)]
pub fn row_of(tile: &[Block; 2], row: usize) -> u64 {
    let (block, word, first_bit) = locate_row(row);
    tile[block].0[word] >> first_bit & u64::from(u32::MAX)
}

/// A bit for each row of a stored window that holds a cell.
#[inline(always)]
pub fn filled_rows([even, odd]: &[Block; 2]) -> u64 {
    let word = |word: usize| {
        let rows = |pair: u64| u64::from(pair as u32 != 0) | u64::from(pair >> 32 != 0) << 2;
        (rows(even.0[word]) | rows(odd.0[word]) << 1) << (4 * word)
    };
    (0..WORDS).fold(0, |all, index| all | word(index))
}

/// Fills a window from a tile and the other three that it reads.
#[inline(always)]
pub fn gather<S: Simd, const IS_FORWARD: bool>(simd: S, tiles: [&[Block; 2]; 4]) -> Window<S> {
    [
        gather_half::<S, IS_FORWARD>(simd, tiles, 0),
        gather_half::<S, IS_FORWARD>(simd, tiles, 1),
    ]
}

#[inline(always)]
fn gather_half<S: Simd, const IS_FORWARD: bool>(
    simd: S,
    tiles: [&[Block; 2]; 4],
    half: usize,
) -> Wide<S> {
    let own = join_rows::<S, IS_FORWARD>(simd, &tiles[0][half], &tiles[1][half]);
    let other = join_rows::<S, IS_FORWARD>(simd, &tiles[2][half], &tiles[3][half]);
    // The words are picked as pairs of rotations, which the compiler turns into one shuffle.
    if IS_FORWARD {
        own.slide::<7>(own).slide::<2>(other.slide::<1>(other))
    } else {
        other.slide::<7>(other).slide::<6>(own.slide::<1>(own))
    }
}

/// Joins the rows of a tile with the nearest eight columns of the tile beside it.
#[inline(always)]
fn join_rows<S: Simd, const IS_FORWARD: bool>(simd: S, own: &Block, other: &Block) -> Wide<S> {
    let own: u32x16<S> = own.wide(simd).bitcast();
    let other: u32x16<S> = other.wide(simd).bitcast();
    let rows = if IS_FORWARD {
        own >> 4 | other << 20
    } else {
        own << 4 | other >> 20
    };
    rows.bitcast()
}

/// Steps a window one generation. Bits that cross from one row to another land in the spoiled ring.
#[inline(always)]
pub fn step<S: Simd, const IS_LIFE: bool>(
    circuit: &TotalisticCircuit,
    [even, odd]: Window<S>,
) -> Window<S> {
    let evens = add3(even << 1, even >> 1, even);
    let odds = add3(odd << 1, odd >> 1, odd);
    let above = [rotated::<S, 15>(odds[0]), rotated::<S, 15>(odds[1])];
    let below = [rotated::<S, 1>(evens[0]), rotated::<S, 1>(evens[1])];
    [
        next_rows::<S, IS_LIFE>(circuit, [evens, odds, above], even),
        next_rows::<S, IS_LIFE>(circuit, [evens, odds, below], odd),
    ]
}

#[inline(always)]
fn rotated<S: Simd, const ROWS: usize>(half: Wide<S>) -> Wide<S> {
    let rows: u32x16<S> = half.bitcast();
    rows.slide::<ROWS>(rows).bitcast()
}

/// Applies the rule, given the sums along x of three rows.
#[inline(always)]
fn next_rows<S: Simd, const IS_LIFE: bool>(
    circuit: &TotalisticCircuit,
    [a, b, c]: [[Wide<S>; 2]; 3],
    alive: Wide<S>,
) -> Wide<S> {
    let [one, two] = add3(a[0], b[0], c[0]);
    let [other_two, four] = add3(a[1], b[1], c[1]);
    let mut next = alive;
    for word in vectors::<S>() {
        let square = [
            vector(one, word),
            vector(two, word),
            vector(other_two, word),
            vector(four, word),
        ];
        let cells = circuit.next_in_square::<S, IS_LIFE>(alive.simd, square, vector(alive, word));
        store::<S>(cells, next.as_mut_slice(), word);
    }
    next
}

/// Writes the cells that a window owns over `tile`, and adds the change in population to `gains`.
/// Returns which of the tile's readers will see a change.
#[inline(always)]
pub fn commit<S: Simd, const IS_FORWARD: bool>(
    window: Window<S>,
    tile: &mut [Block; 2],
    gains: &mut Wide<S>,
) -> [bool; 4] {
    let simd = gains.simd;
    let mut changes = Wide::splat(simd, 0);
    for half in 0..2 {
        let old = tile[half].wide(simd);
        let new = window[half] & OWNED_CELLS.wide(simd);
        *gains += new.count_ones() - old.count_ones();
        changes |= old ^ new;
        tile[half] = Block::of(new);
    }
    let (shared_columns, shared_words) = if IS_FORWARD {
        (0x0ff0_0000_0ff0_0000, 0b0110_0000)
    } else {
        (0x0000_0ff0_0000_0ff0, 0b0000_0110)
    };
    let anywhere = filled_words(changes);
    let at_side = filled_words(changes & shared_columns);
    [
        anywhere != 0,
        at_side != 0,
        anywhere & shared_words != 0,
        at_side & shared_words != 0,
    ]
}
