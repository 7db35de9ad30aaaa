//! A rule's circuit: the rule as bitwise logic on vectors of cells, however an engine lays those out.
//!
//! Every bit-sliced engine gets its logic from [`Circuit`], or from the [`TotalisticCircuit`] inside it.
//!
//! Everything generic over `S: Simd` is `#[inline(always)]`: only code inlined into `dispatch!`
//! is compiled for the chosen instruction set.

pub mod adders;
pub mod bits;
pub mod features;
pub mod formula;
pub mod gates;
pub mod program;
mod totalistic;

use std::sync::Arc;

use gates::Gates;
pub use totalistic::{
    ANY_COUNT, LOW_COUNT, MAX_OFFSETS, MIDDLE_COUNT, Neighbours, TotalisticCircuit,
};

use crate::{Family, Rule, Table};

#[derive(Clone)]
pub enum Circuit {
    /// Adders count the neighbours, and a multiplexer looks up the count.
    Totalistic(TotalisticCircuit),
    /// Gates combine the [`features`] of the 3x3 square around a cell.
    NonTotalistic(Arc<Gates>),
    /// Gates give each bit of the next state, from the bits of the neighbours' states.
    Table(&'static Table, Arc<Gates>),
}

impl Circuit {
    /// Returns `None` for a range rule, a cyclic rule, and a table that is too large for gates.
    pub fn new(rule: &Rule) -> Option<Self> {
        match rule.family() {
            Family::Totalistic(rule) => Some(Self::Totalistic(TotalisticCircuit::new(&rule))),
            Family::NonTotalistic(rule) => Some(Self::NonTotalistic(Gates::of_squares(&rule))),
            Family::Table(table) => Some(Self::Table(table, Gates::of_table(table)?.into())),
            Family::Range(_) | Family::Cyclic(_) => None,
        }
    }
}
