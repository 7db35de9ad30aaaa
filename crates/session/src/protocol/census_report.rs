//! The results so far of a census in the background.

use analysis::Kind;
use borsh::{BorshDeserialize, BorshSerialize};
use life::{Pattern, Position, Rule};

use crate::Failure;

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct CensusReport {
    pub status: CensusStatus,
    /// The objects in the order in which they turned up, so that each keeps its index.
    pub finds: Vec<Find>,
}

#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct CensusStatus {
    /// The seed, which also tells one census from another.
    pub seed: u64,
    pub rule: Rule,
    pub soups: u64,
    /// The number of soups that did not settle.
    pub cut_off: u64,
    /// The share of its time that the census has used, from 0 to 1, or `None` while it is stopped.
    pub share: Option<f32>,
    /// Why the census cannot run.
    pub obstacle: Option<Failure>,
}

/// A kind of object that the census found, with its count.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Find {
    pub kind: ObjectKind,
    pub period: u64,
    pub shift: Position,
    pub code: Option<String>,
    pub pattern: Pattern,
    pub count: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum ObjectKind {
    Spaceship,
    Gun,
    Puffer,
    Oscillator,
    StillLife,
}

impl ObjectKind {
    pub fn of(kind: Kind) -> Option<Self> {
        match kind {
            Kind::Spaceship => Some(Self::Spaceship),
            Kind::Gun => Some(Self::Gun),
            Kind::Puffer => Some(Self::Puffer),
            Kind::Oscillator => Some(Self::Oscillator),
            Kind::StillLife => Some(Self::StillLife),
            Kind::Methuselah | Kind::Settles | Kind::Dies | Kind::Growing | Kind::Unknown => None,
        }
    }
}
