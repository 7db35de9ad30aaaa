//! Generates a soup's random cells with SIMD, as eight parts of one random sequence.
//!
//! The generator is xoshiro256++, seeded by SplitMix64. Its step is linear in the bits of its state, so a
//! table of what each single bit becomes can jump any state ahead to the start of the next part.

use fearless_simd::dispatch;

use crate::{InstructionSet, set_bits};

const PARTS: usize = 8;

type State = [u64; 4];

/// One generator state for each part, stored word by word so that the compiler keeps each word in a vector.
struct Generators([[u64; PARTS]; 4]);

impl Generators {
    #[inline(always)]
    fn new(states: &[State]) -> Self {
        Self([0, 1, 2, 3].map(|word| std::array::from_fn(|part| states[part][word])))
    }

    #[inline(always)]
    fn draw(&mut self) -> [u64; PARTS] {
        let [a, b, c, d] = &mut self.0;
        let mut draws = [0; PARTS];
        for part in 0..PARTS {
            let sum = a[part].wrapping_add(d[part]);
            draws[part] = sum.rotate_left(23).wrapping_add(a[part]);
            let shifted = b[part] << 17;
            c[part] ^= a[part];
            d[part] ^= b[part];
            b[part] ^= c[part];
            a[part] ^= d[part];
            c[part] ^= shifted;
            d[part] = d[part].rotate_left(45);
        }
        draws
    }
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
            jumps: dispatch!(instructions.level(), _simd => jump_table(draws_per_part)),
        }
    }

    /// The rows for `seed`, a word each. A cell is alive if the top 53 bits of its draw are below `threshold`.
    pub fn rows(&self, seed: u64, threshold: u64) -> Vec<u64> {
        dispatch!(self.instructions.level(), _simd => self.draw_rows(seed, threshold))
    }

    #[inline(always)]
    fn draw_rows(&self, seed: u64, threshold: u64) -> Vec<u64> {
        let mut starts = [seeded(seed); PARTS];
        for part in 1..PARTS {
            starts[part] = self.jump(starts[part - 1]);
        }
        let mut generators = Generators::new(&starts);
        let rows_per_part = self.rows.div_ceil(PARTS);
        let mut rows = vec![0; PARTS * rows_per_part];
        for row in 0..rows_per_part {
            let mut cells = [0u64; PARTS];
            for _ in 0..self.width {
                for (bits, draw) in cells.iter_mut().zip(generators.draw()) {
                    *bits = *bits >> 1 | (draw >> 11).wrapping_sub(threshold) & 1 << 63;
                }
            }
            for (part, bits) in cells.into_iter().enumerate() {
                rows[part * rows_per_part + row] = bits >> (64 - self.width);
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
fn jump_table(draws: usize) -> Vec<State> {
    let mut states = vec![[0; 4]; 256];
    for (bit, state) in states.iter_mut().enumerate() {
        state[bit / 64] = 1 << (bit % 64);
    }
    for states in states.chunks_exact_mut(PARTS) {
        let mut generators = Generators::new(states);
        for _ in 0..draws {
            generators.draw();
        }
        for (part, state) in states.iter_mut().enumerate() {
            *state = generators.0.map(|words| words[part]);
        }
    }
    states
}
