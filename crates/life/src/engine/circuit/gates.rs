//! Any small function of bits as a list of gates, so that rules without counts are bit-sliced too.
//!
//! Each gate is a multiplexer: it picks one of two earlier results by a third.

use std::cell::RefCell;

use fearless_simd::Simd;
use rustc_hash::FxHashMap;

use super::bits::{load, rows_per_vector, select, store};
use crate::{ALIVE, Dimensions, Table, TreeShape};

/// Each gate works on this many words at once, which hides the cost of interpreting the gate.
pub const WORDS: usize = 16;

/// The most input bits that a table may have. A larger truth table would take too long to make.
const MAX_INPUTS: usize = 18;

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

impl Gates {
    /// Compiles a rule table to gates, or returns `None` if the table is too large.
    ///
    /// The inputs are the bits of the middle cell's state, and then the bits of each neighbour's. If the table only
    /// asks whether a neighbour is in state 1, as WireWorld does, each neighbour has a single bit.
    pub fn of_table(table: &Table) -> Option<Self> {
        let planes = TreeShape {
            dimensions: Dimensions::Two,
            states: table.states(),
        }
        .planes();
        let neighbours: Vec<_> = table.neighbours().collect();
        let around = |bits: usize, each: usize| {
            let state = |first: usize, count: usize| {
                (bits >> first & ((1 << count) - 1)).min(usize::from(table.states()) - 1) as u8
            };
            let mut around = [0; 9];
            around[4] = state(0, planes);
            for (index, &place) in neighbours.iter().enumerate() {
                around[place] = state(planes + index * each, each);
            }
            around
        };
        let inputs = |each: usize| planes + neighbours.len() * each;
        if inputs(planes) > MAX_INPUTS {
            return None;
        }
        let sees_only_alive = (0..1 << inputs(planes)).all(|bits| {
            let around = around(bits, planes);
            let mut plain = around.map(|state| u8::from(state == ALIVE));
            plain[4] = around[4];
            table.next(&around) == table.next(&plain)
        });
        let each = if sees_only_alive { 1 } else { planes };
        let order: Vec<_> = (0..inputs(each)).rev().collect();
        Self::of_function(order.len(), &order, planes, |bits| {
            table.next(&around(bits, each))
        })
    }

    /// Compiles `function` to a binary decision diagram over the inputs in `order`. The first of
    /// them is nearest the leaves.
    pub fn of_function(
        inputs: usize,
        order: &[usize],
        outputs: usize,
        function: impl Fn(usize) -> u8,
    ) -> Option<Self> {
        let mut points = vec![0];
        for &input in order {
            let with_input: Vec<_> = points.iter().map(|point| point | 1 << input).collect();
            points.extend(with_input);
        }
        let values: Vec<u8> = points.into_iter().map(function).collect();
        let mut gates = Self::new(inputs);
        let mut known = FxHashMap::<Gate, Option<u16>>::default();
        let mut register_of = |gates: &mut Self, gate: Gate| match gate {
            [_, set, clear] if set == clear => Some(set),
            [condition, ONES, ZEROS] => Some(condition),
            _ => *known.entry(gate).or_insert_with(|| gates.add(gate)),
        };
        for output in 0..outputs {
            let mut results: Vec<u16> = values
                .iter()
                .map(|value| (value >> output & 1).into())
                .collect();
            for &input in order {
                let condition = (FIRST_INPUT + input) as u16;
                let pairs = results.as_chunks().0.iter();
                let picked =
                    pairs.map(|&[clear, set]| register_of(&mut gates, [condition, set, clear]));
                results = picked.collect::<Option<_>>()?;
            }
            gates.add_output(results[0]);
        }
        Some(gates)
    }
}
