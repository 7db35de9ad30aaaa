//! Interprets a rule's formula on the CPU, where no code can be compiled at run time.
//!
//! Each instruction works on eight vectors that stay in registers, so decoding costs little beside the work.

use std::cell::RefCell;

use fearless_simd::Simd;

use super::TotalisticCircuit;
use super::bits::{Bits, load, rows_per_vector, select, splat, store};
use super::formula::{Formula, INPUTS, TruthTable};
use crate::{SIDE, Sheet};

const VECTORS: usize = 8;

/// A pick saves one of its choices in a spare sheet for its input. No pick on the same input can be nested inside it.
const SHEETS: usize = 2 * INPUTS;

#[derive(Clone, Copy)]
enum Operation {
    Zeros,
    Ones,
    Load,
    And,
    AndNot,
    Or,
    OrNot,
    Xor,
    Save,
    /// Keeps the result where the input is set, and takes the saved value elsewhere.
    Pick,
}

/// A sheet for each input, then a sheet for each saved value.
pub struct Operands(pub [Sheet; SHEETS]);

impl Operands {
    pub const EMPTY: Self = Self([Sheet::EMPTY; SHEETS]);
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
            Formula::Constant(false) => (Operation::Zeros, 0),
            Formula::Constant(true) => (Operation::Ones, 0),
            &Formula::Input((input, true)) => (Operation::Load, input),
            &Formula::Input(literal) => {
                return self.append(&Formula::And(literal, Formula::Constant(true).into()));
            }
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

    #[inline(always)]
    pub fn run<S: Simd>(&self, simd: S, operands: &mut Operands, output: &mut Sheet) {
        let lanes = rows_per_vector::<S>();
        let (inputs, saved) = operands.0.split_at_mut(INPUTS);
        for first in (0..SIDE).step_by(VECTORS * lanes) {
            let mut results = [splat(simd, 0); VECTORS];
            for &(operation, input) in &self.0 {
                let rows = &inputs[usize::from(input)].0[first..][..VECTORS * lanes];
                let saved = &mut saved[usize::from(input)].0[first..][..VECTORS * lanes];
                match operation {
                    Operation::Zeros => results = [splat(simd, 0); VECTORS],
                    Operation::Ones => results = [splat(simd, u64::MAX); VECTORS],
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
                    Operation::Save => store_all::<S>(results, saved),
                }
            }
            store_all::<S>(results, &mut output.0[first..]);
        }
    }
}

#[inline(always)]
fn combine<S: Simd>(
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
fn store_all<S: Simd>(vectors: [Bits<S>; VECTORS], rows: &mut [u64]) {
    for (index, &vector) in vectors.iter().enumerate() {
        store::<S>(vector, rows, index * rows_per_vector::<S>());
    }
}
