//! HashLife's base case: takes a block of 2 leaves a side, and gives its middle some generations later.
//!
//! No other part of HashLife knows the rule. Leaves hold plain state numbers, so a new rule family
//! needs only its own way to step a [`Block`].

mod block;
mod gates;
mod lookup;
mod step;
mod totalistic;

use std::sync::Arc;

use block::Block;
use fearless_simd::{Simd, dispatch};
use gates::{NonTotalisticStep, TableStep};
use step::Step;
use totalistic::{Listed, Moore};

use crate::cells::NodePool;
use crate::engine::circuit::bits::rows_per_vector;
use crate::engine::circuit::gates::{Gates, Registers};
use crate::engine::circuit::multiplexer;
use crate::engine::circuit::multiplexer::{Conway, LowTable};
use crate::{
    Dimensions, Family, InstructionSet, Neighbourhood, NodeId, Offset, Rule, Table, Totalistic,
    TreeShape, Work,
};

enum Method {
    Life,
    Moore(multiplexer::Table),
    Listed(Vec<Offset>, multiplexer::Table),
    NonTotalisticStep(Arc<Gates>),
    TableStep(&'static Table, Arc<Gates>),
    LookedUp(&'static Table),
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
        let method = match rule.family() {
            Family::Totalistic(Totalistic::LIFE) => Method::Life,
            Family::Totalistic(rule) => match rule.neighbourhood() {
                Neighbourhood::Moore => Method::Moore(multiplexer::Table::new(&rule, true)),
                other => Method::Listed(
                    other.offsets(shape.dimensions).collect(),
                    multiplexer::Table::new(&rule, false),
                ),
            },
            Family::NonTotalistic(rule) => Method::NonTotalisticStep(Gates::of_squares(&rule)),
            Family::Table(table) => match Gates::of_table(table, shape.planes()) {
                Some(gates) => Method::TableStep(table, gates.into()),
                None => Method::LookedUp(table),
            },
            Family::Range(_) | Family::Cyclic(_) => {
                unreachable!("HashLife is never chosen for {rule}")
            }
        };
        Self { shape, method }
    }

    /// The work counted for stepping one block.
    pub fn work(&self, generations: u32) -> Work {
        let planes = self.shape.planes() as u64;
        let [moving, stepping] = match (self.shape.dimensions, &self.method) {
            (_, Method::Life) => [25, 6],
            (_, Method::NonTotalisticStep(gates) | Method::TableStep(_, gates)) => {
                [25 * planes, 30 + 5 * planes + 2 * gates.len() as u64]
            }
            (_, Method::LookedUp(_)) => [2000, 800],
            (Dimensions::Two, _) => [25 * planes, 10 + 2 * planes],
            (Dimensions::Three, _) => [120 * planes, 90 + 10 * planes],
        };
        Work::nanoseconds(moving + stepping * u64::from(generations))
    }

    /// Writes a leaf to `middles` for each block. `generations` is at most half a leaf's side.
    pub fn step<const N: usize>(
        &self,
        instruction_set: InstructionSet,
        leaves: &NodePool<u64>,
        blocks: &[[NodeId; N]],
        generations: u32,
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
            Method::Life => {
                dispatch!(level, simd => batch.step::<_, 16, 1>(simd, Moore(&Conway), middles));
            }
            Method::Moore(table) if N == 4 => {
                dispatch!(level, simd => batch.step::<_, 16, 8>(simd, Moore(table), middles));
            }
            Method::Moore(table) if table.is_low() => {
                let table = LowTable(table);
                dispatch!(level, simd => batch.step::<_, 64, 8>(simd, Moore(&table), middles));
            }
            Method::Moore(table) => {
                dispatch!(level, simd => batch.step::<_, 64, 8>(simd, Moore(table), middles));
            }
            Method::Listed(offsets, table) if N == 4 => {
                dispatch!(level, simd => batch.step::<_, 16, 8>(simd, Listed(offsets, table), middles));
            }
            Method::Listed(offsets, table) => {
                dispatch!(level, simd => batch.step::<_, 64, 8>(simd, Listed(offsets, table), middles));
            }
            _ if N != 4 => unreachable!("only totalistic rules run in an octree"),
            Method::NonTotalisticStep(gates) => Registers::with(|registers| {
                dispatch!(level, simd => batch.step::<_, 16, 8>(simd, NonTotalisticStep(gates, registers), middles));
            }),
            // A table with more than six planes has too many inputs for gates.
            Method::TableStep(table, gates) => Registers::with(|registers| {
                dispatch!(level, simd => batch.step::<_, 16, 6>(simd, TableStep(table, gates, registers), middles));
            }),
            Method::LookedUp(table) => {
                for (children, middle) in blocks
                    .iter()
                    .zip(middles.chunks_mut(self.shape.leaf_words()))
                {
                    lookup::step(table, leaves, children, batch.generations, middle);
                }
            }
        }
    }
}

struct Batch<'a, const N: usize> {
    shape: TreeShape,
    leaves: &'a NodePool<u64>,
    blocks: &'a [[NodeId; N]],
    generations: usize,
}

impl<const N: usize> Batch<'_, N> {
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
