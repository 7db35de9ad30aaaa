//! HashLife's base case: takes a block of 2 leaves a side, and gives its middle some generations later.
//!
//! No other part of HashLife knows the rule. Leaves hold plain state numbers, so a new rule family
//! needs only its own way to step a [`Block`].

mod block;
mod non_totalistic;
pub(super) mod small_leaves;
mod totalistic;

use block::{Block, Step};
use fearless_simd::{Level, Simd, dispatch};
use non_totalistic::NonTotalisticStep;
use small_leaves::TableStepper;
use totalistic::{CubeStep, ListedStep, SquareStep};

use super::node_table::NodeTable;
use crate::engine::circuit::bits::rows_per_vector;
use crate::engine::circuit::{ANY_COUNT, Circuit, LOW_COUNT, Neighbours, TotalisticCircuit};
use crate::{Dimensions, Family, InstructionSet, NodeId, Rule, Table, TreeShape, Work};

#[allow(clippy::large_enum_variant, reason = "a store has only one")]
enum Method {
    Circuit(Circuit),
    /// A table is looked up cell by cell, in small leaves.
    Lookup(&'static Table),
}

pub(super) struct Kernel {
    shape: TreeShape,
    method: Method,
}

impl Kernel {
    pub fn new(rule: &Rule) -> Self {
        let shape = TreeShape {
            dimensions: rule.dimensions(),
            states: rule.states(),
        };
        let method = match (Circuit::new(rule), rule.family()) {
            (Some(circuit), _) => Method::Circuit(circuit),
            (None, Family::Table(table)) => Method::Lookup(table),
            (None, _) => unreachable!("HashLife is never chosen for {rule}"),
        };
        Self { shape, method }
    }

    pub fn has_small_leaves(&self) -> bool {
        matches!(self.method, Method::Lookup(_))
    }

    /// The work counted for stepping one block.
    pub fn work(&self, generations: u32) -> Work {
        let planes = self.shape.planes() as u64;
        let [moving, stepping] = match (self.shape.dimensions, &self.method) {
            (_, Method::Circuit(Circuit::Totalistic(circuit))) if circuit.is_life => [25, 6],
            (_, Method::Circuit(Circuit::NonTotalistic(_))) => [25 * planes, 25 + 2 * planes],
            (_, Method::Lookup(_)) => [20, 20],
            (Dimensions::Two, _) => [25 * planes, 10 + 2 * planes],
            (Dimensions::Three, _) => [120 * planes, 90 + 10 * planes],
        };
        Work::nanoseconds(moving + stepping * u64::from(generations))
    }

    /// Writes a leaf to `middles` for each block. `generations` is at most half a leaf's side.
    pub fn step<const N: usize>(
        &self,
        instruction_set: InstructionSet,
        leaves: &NodeTable,
        blocks: &[[NodeId; N]],
        generations: u32,
        stepper: &mut TableStepper,
        middles: &mut [u64],
    ) {
        let batch = Batch {
            shape: self.shape,
            leaves,
            blocks,
            generations: generations as usize,
        };
        let level = instruction_set.level();
        match &self.method {
            Method::Circuit(Circuit::Totalistic(circuit)) => {
                batch.step_totalistic(level, circuit, middles)
            }
            _ if N != 4 => unreachable!("only totalistic rules run in an octree"),
            Method::Circuit(Circuit::NonTotalistic(lookup)) if self.shape.states == 2 => {
                dispatch!(level, simd => batch.step::<_, 16, 1>(simd, NonTotalisticStep(lookup), middles))
            }
            Method::Circuit(Circuit::NonTotalistic(lookup)) => {
                dispatch!(level, simd => batch.step::<_, 16, 8>(simd, NonTotalisticStep(lookup), middles))
            }
            Method::Lookup(table) => {
                for (children, middle) in blocks.iter().zip(middles.as_chunks_mut().0) {
                    let block =
                        [0, 1, 2, 3].map(|child| small_leaves::read(leaves, children[child]));
                    *middle = stepper.step(table, block, batch.generations);
                }
            }
        }
    }
}

struct Batch<'a, const N: usize> {
    shape: TreeShape,
    leaves: &'a NodeTable,
    blocks: &'a [[NodeId; N]],
    generations: usize,
}

impl<const N: usize> Batch<'_, N> {
    /// The guards on `N` keep the 2D code out of an octree's kernel, and the 3D code out of a quadtree's.
    fn step_totalistic(&self, level: Level, circuit: &TotalisticCircuit, middles: &mut [u64]) {
        match circuit.neighbours {
            Neighbours::Listed if N == 4 => dispatch!(level, simd => {
                self.step::<_, 16, 8>(simd, ListedStep(circuit), middles)
            }),
            Neighbours::Listed => dispatch!(level, simd => {
                self.step::<_, 64, 8>(simd, ListedStep(circuit), middles)
            }),
            _ if N == 4 && circuit.is_life => dispatch!(level, simd => {
                self.step::<_, 16, 1>(simd, SquareStep::<true>(circuit), middles)
            }),
            _ if N == 4 && self.shape.states == 2 => dispatch!(level, simd => {
                self.step::<_, 16, 1>(simd, SquareStep::<false>(circuit), middles)
            }),
            _ if N == 4 => dispatch!(level, simd => {
                self.step::<_, 16, 8>(simd, SquareStep::<false>(circuit), middles)
            }),
            _ if circuit.highest_live_count() <= LOW_COUNT => dispatch!(level, simd => {
                self.step::<_, 64, 8>(simd, CubeStep::<LOW_COUNT>(circuit), middles)
            }),
            _ => dispatch!(level, simd => {
                self.step::<_, 64, 8>(simd, CubeStep::<ANY_COUNT>(circuit), middles)
            }),
        }
    }

    #[inline(always)]
    fn step<S: Simd, const WORDS: usize, const PLANES: usize>(
        &self,
        simd: S,
        mut rule: impl Step,
        middles: &mut [u64],
    ) {
        let lanes = rows_per_vector::<S>();
        let mut block = Block::<S, WORDS, PLANES>::new(simd, self.shape);
        let middles = middles.chunks_mut(lanes * self.shape.leaf_words());
        for (blocks, middles) in self.blocks.chunks(lanes).zip(middles) {
            block.load(self.leaves, blocks);
            for done in 0..self.generations {
                // The margin shrinks each generation, since cells that can no longer affect the middle are not needed.
                rule.step(&mut block, self.generations - done - 1);
            }
            block.store_middles(middles);
        }
    }
}
