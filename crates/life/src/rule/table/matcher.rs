//! Finds the first transition that matches a cell and its neighbours, testing 64 transitions at a time.

use super::symmetry::DeclaredSymmetry;
use super::{TableError, state_in_rows};
use crate::StateSet;

const MAX_BYTES: usize = if cfg!(feature = "fuzzing") {
    1 << 16
} else {
    64_000_000
};
const MAX_TRANSITIONS: usize = if cfg!(feature = "fuzzing") {
    2000
} else {
    2_000_000
};

pub(super) struct Matcher {
    states: usize,
    /// The inputs, as indices into the 3x3 square: the cell, then its neighbours clockwise.
    pub inputs: &'static [usize],
    /// For each row of the square, a byte of ones for each input.
    pub row_masks: [u32; 3],
    pub symmetry: DeclaredSymmetry,
    /// For each batch of 64 transitions, each input and each state: a mask of the transitions that accept
    /// that state there.
    allowed: Vec<u64>,
    outputs: Vec<u8>,
}

impl Matcher {
    pub fn new(states: usize, inputs: &'static [usize], symmetry: DeclaredSymmetry) -> Self {
        let mut row_masks = [0; 3];
        for place in inputs {
            row_masks[place / 3] |= 0xff << (8 * (place % 3));
        }
        Self {
            states,
            inputs,
            row_masks,
            symmetry,
            allowed: Vec::new(),
            outputs: Vec::new(),
        }
    }

    pub fn states(&self) -> usize {
        self.states
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.allowed[..]) + self.outputs.len()
    }

    pub fn add(&mut self, inputs: &[StateSet], output: u8) -> Result<(), TableError> {
        let words = self.inputs.len() * self.states;
        let bit = self.outputs.len() % 64;
        if bit == 0 {
            if self.memory() >= MAX_BYTES || self.outputs.len() >= MAX_TRANSITIONS {
                return Err(TableError::new(format!(
                    "the table's variables and symmetries make more than {} transitions, which is too many",
                    self.outputs.len()
                )));
            }
            self.allowed.resize(self.allowed.len() + words, 0);
        }
        let first = self.allowed.len() - words;
        for (by_state, set) in self.allowed[first..].chunks_mut(self.states).zip(inputs) {
            for state in set.iter() {
                by_state[usize::from(state)] |= 1 << bit;
            }
        }
        self.outputs.push(output);
        Ok(())
    }

    /// Whether every transition treats a neighbour in state `a` like one in state `b`.
    pub fn are_alike_as_neighbours(&self, a: usize, b: usize) -> bool {
        let mut by_input = self.allowed.chunks(self.states).enumerate();
        by_input.all(|(index, allowed)| index % self.inputs.len() == 0 || allowed[a] == allowed[b])
    }

    /// The centre's next state. A cell that no transition matches keeps its state.
    #[cold]
    pub fn next(&self, rows: [u32; 3]) -> u8 {
        let around: [usize; 9] = std::array::from_fn(|place| state_in_rows(rows, place));
        let batches = self.allowed.chunks_exact(self.inputs.len() * self.states);
        for (batch, allowed) in batches.enumerate() {
            let mut fitting = u64::MAX;
            for (input, &place) in self.inputs.iter().enumerate() {
                fitting &= allowed[input * self.states + around[place]];
                if fitting == 0 {
                    break;
                }
            }
            if fitting != 0 {
                return self.outputs[64 * batch + fitting.trailing_zeros() as usize];
            }
        }
        around[self.inputs[0]] as u8
    }
}
