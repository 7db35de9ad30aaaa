//! The errors of a [`Universe`](crate::life::Universe).

#![warn(missing_docs)]

use crate::{DensityError, PatternError, Position, Rule, Topology};

/// Why a world cannot be made, changed or stepped.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the variants")]
pub enum UniverseError {
    #[error("{what} of {size} cells is too large: the limit is {limit}")]
    #[non_exhaustive]
    TooLarge {
        what: &'static str,
        size: String,
        limit: String,
    },
    #[error("the pattern has outgrown the limit of {limit}")]
    #[non_exhaustive]
    Outgrown { limit: String },
    #[error("{which} cells are too many to list one by one: the limit is {limit}")]
    #[non_exhaustive]
    TooManyToList { which: String, limit: String },
    #[error("the pattern reaches the edge of space, 2 × 10^18 cells from the origin")]
    EdgeOfSpace,
    #[error(
        "birth on 0 neighbours needs a bounded world, since it would fill an infinite one at once. \
         Only a 2D rule with two states can have it in an infinite world"
    )]
    BirthOnZero,
    #[error("twisted edges need a rule of range 1, whose neighbours all touch the cell")]
    TwistedRange,
    #[error("a full soup needs a bounded world")]
    EndlessSoup,
    #[error("a world that is confined to a shape needs edges")]
    EndlessConfinement,
    #[error("{0}")]
    Density(String),
    #[error("{rule} is a {} rule, and the world is {}", rule.dimensions(), topology.dimensions())]
    #[non_exhaustive]
    WrongDimensions { rule: Rule, topology: Topology },
    #[error("the pattern reaches {position:?}, which is outside the {} world", topology.size_text())]
    #[non_exhaustive]
    Outside {
        position: Position,
        topology: Topology,
    },
    #[error("the pattern has a cell in state {state}, and the states of {rule} run from 0 to {}", rule.states() - 1)]
    #[non_exhaustive]
    NoSuchState { state: u8, rule: Rule },
    #[error("the generation counter stops at {}", u64::MAX)]
    LastGeneration,
    #[error(transparent)]
    Pattern(#[from] PatternError),
    #[error("the array's length is {length}, and its box is {}x{}x{} cells", sides[0], sides[1], sides[2])]
    #[non_exhaustive]
    WrongLength { length: usize, sides: [u64; 3] },
}

#[doc(hidden)]
impl UniverseError {
    /// Lets the other crates build this variant, which is non-exhaustive.
    pub fn no_such_state(state: u8, rule: Rule) -> Self {
        Self::NoSuchState { state, rule }
    }
}

impl From<DensityError> for UniverseError {
    fn from(error: DensityError) -> Self {
        Self::Density(error.to_string())
    }
}
