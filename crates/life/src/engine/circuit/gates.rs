//! Any small function of bits as a list of gates, so that rules without counts are bit-sliced too.
//!
//! Each gate is a multiplexer: it picks one of two earlier results by a third.

use std::cell::RefCell;

use fearless_simd::Simd;

use super::bits::{load, rows_per_vector, select, store};

/// Each gate works on this many words at once, which hides the cost of interpreting the gate.
pub const WORDS: usize = 16;

const REGISTERS: usize = 512;

/// The first two registers hold constants, and the inputs follow.
pub const ZEROS: u16 = 0;
pub const ONES: u16 = 1;
pub const FIRST_INPUT: usize = 2;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Register([u64; WORDS]);

pub struct Registers([Register; REGISTERS]);

impl Registers {
    /// Lends this thread's registers, which are too large to clear for every block.
    pub fn with<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        thread_local! {
            static OWN: RefCell<Box<Registers>> = {
                let mut registers = Box::new(Registers([Register([0; WORDS]); REGISTERS]));
                registers.0[usize::from(ONES)].0 = [u64::MAX; WORDS];
                RefCell::new(registers)
            };
        }
        OWN.with_borrow_mut(|registers| work(registers))
    }

    #[inline(always)]
    pub fn input(&mut self, index: usize) -> &mut [u64; WORDS] {
        &mut self.0[FIRST_INPUT + index].0
    }

    #[inline(always)]
    fn at(&self, register: u16) -> &[u64; WORDS] {
        &self.0[usize::from(register) % REGISTERS].0
    }
}

/// Three registers: the condition, the result where the condition is set, and the result where it is clear.
pub type Gate = [u16; 3];

pub struct Gates {
    inputs: usize,
    gates: Vec<Gate>,
    outputs: Vec<u16>,
}

impl Gates {
    pub fn new(inputs: usize) -> Self {
        Self {
            inputs,
            gates: Vec::new(),
            outputs: Vec::new(),
        }
    }

    /// Appends a gate and returns the register of its result, or `None` if the registers have run out.
    pub fn add(&mut self, gate: Gate) -> Option<u16> {
        let register = FIRST_INPUT + self.inputs + self.gates.len();
        self.gates.push(gate);
        (register < REGISTERS).then_some(register as u16)
    }

    pub fn add_output(&mut self, register: u16) {
        self.outputs.push(register);
    }

    pub fn inputs(&self) -> usize {
        self.inputs
    }

    pub fn len(&self) -> usize {
        self.gates.len()
    }

    /// Evaluates the gates on the first `USED` words of each register.
    #[inline(always)]
    pub fn run<S: Simd, const USED: usize>(&self, simd: S, registers: &mut Registers) {
        for (target, &[condition, set, clear]) in (FIRST_INPUT + self.inputs..).zip(&self.gates) {
            let mut results = [0; USED];
            for word in (0..USED).step_by(rows_per_vector::<S>()) {
                let picked = select::<S>(
                    load(simd, registers.at(condition), word),
                    load(simd, registers.at(set), word),
                    load(simd, registers.at(clear), word),
                );
                store::<S>(picked, &mut results, word);
            }
            registers.0[target % REGISTERS].0[..USED].copy_from_slice(&results);
        }
    }

    #[inline(always)]
    pub fn output<'a>(&self, registers: &'a Registers, index: usize) -> &'a [u64; WORDS] {
        registers.at(self.outputs[index])
    }
}
