//! Interprets a rule's formula on the CPU, where no code can be compiled at run time.
//!
//! Each instruction works on eight or sixteen vectors that stay in registers, so decoding costs little beside the work.

use std::cell::RefCell;

use fearless_simd::Simd;

use super::TotalisticCircuit;
use super::bits::{Bits, Count, load, rows_per_vector, select, splat, store};
use super::formula::{Formula, INPUTS, TruthTable};
use crate::SIDE;

/// The most rows that a program runs on at once.
pub const ROWS: usize = 2 * SIDE;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Rows(pub [u64; ROWS]);

/// The memory that a program works in.
pub struct Operands {
    inputs: [Rows; INPUTS],
    /// A pick saves one of its choices in the rows for its input. No pick on the same input can be nested inside it.
    saved: [Rows; INPUTS],
    pub output: Rows,
}

impl Operands {
    pub const EMPTY: Self = Self {
        inputs: [Rows([0; ROWS]); INPUTS],
        saved: [Rows([0; ROWS]); INPUTS],
        output: Rows([0; ROWS]),
    };

    /// Sets the inputs of a vector of rows from `y`, to `count` and the first rows of `alive`.
    #[inline(always)]
    pub fn put<S: Simd>(&mut self, simd: S, count: Count<S>, alive: &[u64], y: usize) {
        for (&bits, input) in count.iter().zip(&mut self.inputs) {
            store::<S>(bits, &mut input.0, y);
        }
        store::<S>(load(simd, alive, 0), &mut self.inputs[INPUTS - 1].0, y);
    }
}

#[derive(Clone, Copy)]
enum Operation {
    Load,
    LoadNot,
    And,
    AndNot,
    Or,
    OrNot,
    Xor,
    Save,
    /// Keeps the result where the input is set, and takes the saved value elsewhere.
    Pick,
}

/// A circuit's shortest formula, as instructions for an accumulator.
///
/// The chunked engine's 3D kernel runs this in place of the circuit's multiplexer, with which `4-7/6-8/10` takes 1.1 to
/// 1.2 times as long. The other kernels decide one vector at a time, which is too little work for an instruction.
#[derive(Clone, Default)]
pub struct Program(Vec<(Operation, u8)>);

impl Program {
    pub fn of(circuit: &TotalisticCircuit) -> Self {
        // The last program is cached: a search makes many worlds under one rule, and finding a
        // formula takes as long as stepping a world.
        thread_local! {
            static LAST: RefCell<Option<(TruthTable, Program)>> = const { RefCell::new(None) };
        }
        let table = circuit.truth_table;
        LAST.with_borrow_mut(|last| {
            last.take_if(|(known, _)| *known != table);
            let (_, program) = last.get_or_insert_with(|| {
                let mut program = Self(Vec::new());
                program.append(&Formula::shortest(table));
                (table, program)
            });
            program.clone()
        })
    }

    fn append(&mut self, formula: &Formula) {
        let (operation, input) = match formula {
            &Formula::Constant(is_set) => {
                self.0.push((Operation::Load, 0));
                (
                    if is_set {
                        Operation::OrNot
                    } else {
                        Operation::AndNot
                    },
                    0,
                )
            }
            &Formula::Input((input, true)) => (Operation::Load, input),
            &Formula::Input((input, false)) => (Operation::LoadNot, input),
            Formula::And((input, is_plain), rest) => {
                self.append(rest);
                (
                    if *is_plain {
                        Operation::And
                    } else {
                        Operation::AndNot
                    },
                    *input,
                )
            }
            Formula::Or((input, is_plain), rest) => {
                self.append(rest);
                (
                    if *is_plain {
                        Operation::Or
                    } else {
                        Operation::OrNot
                    },
                    *input,
                )
            }
            Formula::Xor(input, rest) => {
                self.append(rest);
                (Operation::Xor, *input)
            }
            Formula::Pick(input, set, clear) => {
                self.append(clear);
                self.0.push((Operation::Save, *input as u8));
                self.append(set);
                (Operation::Pick, *input)
            }
        };
        self.0.push((operation, input as u8));
    }

    /// Computes at least the first `rows` of the output.
    #[inline(always)]
    pub fn run<S: Simd>(&self, simd: S, operands: &mut Operands, rows: usize) {
        // Only AVX-512 has the registers for sixteen vectors.
        if rows_per_vector::<S>() == 8 && rows > SIDE {
            self.run_on::<S, 16>(simd, operands, ROWS);
        } else {
            self.run_on::<S, 8>(simd, operands, rows);
        }
    }

    #[inline(always)]
    fn run_on<S: Simd, const VECTORS: usize>(&self, simd: S, operands: &mut Operands, rows: usize) {
        let lanes = rows_per_vector::<S>();
        let Operands {
            inputs,
            saved,
            output,
        } = operands;
        for first in (0..rows.min(ROWS)).step_by(VECTORS * lanes) {
            let mut results = [splat(simd, 0); VECTORS];
            for &(operation, input) in &self.0 {
                let rows = &inputs[usize::from(input)].0[first..][..VECTORS * lanes];
                let saved = &mut saved[usize::from(input)].0[first..][..VECTORS * lanes];
                match operation {
                    Operation::LoadNot => combine(
                        simd,
                        &mut results,
                        rows,
                        #[inline(always)]
                        |_, bits| !bits,
                    ),
                    Operation::Load => combine(
                        simd,
                        &mut results,
                        rows,
                        #[inline(always)]
                        |_, bits| bits,
                    ),
                    Operation::And => combine(
                        simd,
                        &mut results,
                        rows,
                        #[inline(always)]
                        |result, bits| result & bits,
                    ),
                    Operation::AndNot => combine(
                        simd,
                        &mut results,
                        rows,
                        #[inline(always)]
                        |result, bits| result & !bits,
                    ),
                    Operation::Or => combine(
                        simd,
                        &mut results,
                        rows,
                        #[inline(always)]
                        |result, bits| result | bits,
                    ),
                    Operation::OrNot => combine(
                        simd,
                        &mut results,
                        rows,
                        #[inline(always)]
                        |result, bits| result | !bits,
                    ),
                    Operation::Xor => combine(
                        simd,
                        &mut results,
                        rows,
                        #[inline(always)]
                        |result, bits| result ^ bits,
                    ),
                    Operation::Pick => {
                        for (index, result) in results.iter_mut().enumerate() {
                            let y = index * lanes;
                            *result =
                                select::<S>(load(simd, rows, y), *result, load(simd, saved, y));
                        }
                    }
                    Operation::Save => store_all::<S, VECTORS>(results, saved),
                }
            }
            store_all::<S, VECTORS>(results, &mut output.0[first..]);
        }
    }
}

#[inline(always)]
fn combine<S: Simd, const VECTORS: usize>(
    simd: S,
    results: &mut [Bits<S>; VECTORS],
    rows: &[u64],
    operation: impl Fn(Bits<S>, Bits<S>) -> Bits<S>,
) {
    for (index, result) in results.iter_mut().enumerate() {
        *result = operation(*result, load(simd, rows, index * rows_per_vector::<S>()));
    }
}

#[inline(always)]
fn store_all<S: Simd, const VECTORS: usize>(vectors: [Bits<S>; VECTORS], rows: &mut [u64]) {
    for (index, &vector) in vectors.iter().enumerate() {
        store::<S>(vector, rows, index * rows_per_vector::<S>());
    }
}
