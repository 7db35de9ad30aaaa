//! What a census in the background has to show so far.

use borsh::{BorshDeserialize, BorshSerialize};

use crate::analysis::Kind;
use crate::life::{Pattern, Position, Rule};

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Findings {
    pub status: CensusStatus,
    /// In the order in which they turned up, so that each keeps its place.
    pub finds: Vec<Find>,
}

#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct CensusStatus {
    /// It tells one census from another.
    pub seed: u64,
    pub rule: Rule,
    pub soups: u64,
    /// Those among them that did not settle.
    pub cut_off: u64,
    /// From 0 to 1, while it runs.
    pub share: Option<f32>,
    /// Why it cannot go on, as a sentence.
    pub obstacle: Option<String>,
}

/// One kind of object.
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
