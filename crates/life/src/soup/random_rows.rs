//! Generates a soup's random cells with SIMD, as sixteen parts of one random sequence.
//!
//! The generator is xoshiro256++, seeded by SplitMix64. Its step is linear in the bits of its state, so a
//! table of what each single bit becomes can jump any state ahead to the start of the next part.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u64x8};

use crate::{InstructionSet, set_bits};

const LANES: usize = 8;
/// Each draw waits for the previous one, so two vectors of generators take little longer than one.
const PARTS: usize = 2 * LANES;

type State = [u64; 4];

/// A generator in each lane, with a vector for each word of the state.
struct Generators<S: Simd>([u64x8<S>; 4]);

impl<S: Simd> Generators<S> {
    #[inline(always)]
    fn new(simd: S, states: &[State]) -> Self {
        let mut words = [u64x8::splat(simd, 0); 4];
        for (index, word) in words.iter_mut().enumerate() {
            *word = u64x8::from_fn(simd, |lane| states[lane][index]);
        }
        Self(words)
    }

    #[inline(always)]
    fn draw(&mut self) -> u64x8<S> {
        let [a, b, c, d] = self.0;
        self.0 = [
            a ^ d ^ b,
            b ^ c ^ a,
            c ^ a ^ b << 17,
            rotated_left(d ^ b, 45),
        ];
        rotated_left(a + d, 23) + a
    }
}

#[inline(always)]
fn rotated_left<S: Simd>(words: u64x8<S>, bits: u32) -> u64x8<S> {
    words << bits | words >> (64 - bits)
}

fn seeded(seed: u64) -> State {
    [1, 2, 3, 4].map(|steps: u64| {
        let mixed = seed.wrapping_add(steps.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    })
}

pub struct RandomRows {
    width: usize,
    rows: usize,
    instructions: InstructionSet,
    /// The jump table: for each bit of a state, the state that the bit alone becomes after one part's draws.
    jumps: Vec<State>,
}

impl RandomRows {
    /// A generator of `rows` rows of `width` cells. `width` is at most 64.
    pub fn new(width: usize, rows: usize, instructions: InstructionSet) -> Self {
        let draws_per_part = width * rows.div_ceil(PARTS);
        Self {
            width,
            rows,
            instructions,
            jumps: dispatch!(instructions.level(), simd => jump_table(simd, draws_per_part)),
        }
    }

    /// The rows for `seed`, a word each. A cell is alive if the top 53 bits of its draw are below `threshold`.
    pub fn rows(&self, seed: u64, threshold: u64) -> Vec<u64> {
        dispatch!(self.instructions.level(), simd => self.draw_rows(simd, seed, threshold))
    }

    #[inline(always)]
    fn draw_rows<S: Simd>(&self, simd: S, seed: u64, threshold: u64) -> Vec<u64> {
        let mut starts = [seeded(seed); PARTS];
        for part in 1..PARTS {
            starts[part] = self.jump(starts[part - 1]);
        }
        let mut generators = [
            Generators::new(simd, &starts),
            Generators::new(simd, &starts[LANES..]),
        ];
        let rows_per_part = self.rows.div_ceil(PARTS);
        let mut rows = vec![0; PARTS * rows_per_part];
        for row in 0..rows_per_part {
            let mut cells = [u64x8::splat(simd, 0); 2];
            for _ in 0..self.width {
                for (bits, generators) in cells.iter_mut().zip(&mut generators) {
                    // The difference is negative for a live cell, and its sign is shifted in.
                    let difference = (generators.draw() >> 11) - threshold;
                    *bits = *bits << 1 | difference >> 63;
                }
            }
            for (half, bits) in cells.into_iter().enumerate() {
                let in_order = bits.reverse_bits() >> (64 - self.width as u32);
                for (part, &bits) in (half * LANES..).zip(in_order.as_slice()) {
                    rows[part * rows_per_part + row] = bits;
                }
            }
        }
        rows.truncate(self.rows);
        rows
    }

    #[inline(always)]
    fn jump(&self, state: State) -> State {
        let mut later = [0; 4];
        for (bits, jumps) in state.into_iter().zip(self.jumps.chunks_exact(64)) {
            for bit in set_bits(bits) {
                for (word, more) in later.iter_mut().zip(jumps[bit as usize]) {
                    *word ^= more;
                }
            }
        }
        later
    }
}

#[inline(always)]
fn jump_table<S: Simd>(simd: S, draws: usize) -> Vec<State> {
    let mut states = vec![[0; 4]; 256];
    for (bit, state) in states.iter_mut().enumerate() {
        state[bit / 64] = 1 << (bit % 64);
    }
    for states in states.chunks_exact_mut(LANES) {
        let mut generators = Generators::new(simd, states);
        for _ in 0..draws {
            generators.draw();
        }
        for (part, state) in states.iter_mut().enumerate() {
            *state = generators.0.map(|words| words[part]);
        }
    }
    states
}
