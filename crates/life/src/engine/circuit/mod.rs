//! A rule's circuit: the rule as bitwise logic on vectors of cells, however an engine lays those out.
//!
//! Every bit-sliced engine gets its logic from [`Circuit`], or from the [`TotalisticCircuit`] inside it.
//!
//! Everything generic over `S: Simd` is `#[inline(always)]`: only code inlined into `dispatch!`
//! is compiled for the chosen instruction set.

pub mod adders;
pub mod bits;
pub mod formula;
pub mod program;
mod square_lookup;
mod totalistic;

pub use square_lookup::SquareLookup;
pub use totalistic::{
    ANY_COUNT, LOW_COUNT, MAX_OFFSETS, MIDDLE_COUNT, Neighbours, TotalisticCircuit,
};

use crate::{Family, Rule};

#[derive(Clone)]
pub enum Circuit {
    /// Adders count the neighbours, and a multiplexer looks up the count.
    Totalistic(TotalisticCircuit),
    /// Byte shuffles look up the 3x3 square around a cell.
    NonTotalistic(SquareLookup),
}

impl Circuit {
    /// Returns `None` for a range rule, a cyclic rule and a table.
    pub fn new(rule: &Rule) -> Option<Self> {
        match rule.family() {
            Family::Totalistic(rule) => Some(Self::Totalistic(TotalisticCircuit::new(&rule))),
            Family::NonTotalistic(rule) => Some(Self::NonTotalistic(SquareLookup::new(&rule))),
            Family::Range(_) | Family::Cyclic(_) | Family::Table(_) => None,
        }
    }
}
