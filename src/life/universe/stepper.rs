//! Steps a world in slices.

use super::Universe;
use crate::life::{EngineChoice, Rule, UniverseError, Work};

/// A world that may be part of the way through a generation.
///
/// It has no cells to read or change. [`Self::settle`] is the only way to them.
#[derive(Clone)]
pub(crate) struct Stepper(Universe);

impl From<Universe> for Stepper {
    fn from(universe: Universe) -> Self {
        Self(universe)
    }
}

impl Stepper {
    pub fn rule(&self) -> &Rule {
        self.0.rule()
    }

    pub fn engine(&self) -> EngineChoice {
        self.0.engine()
    }

    pub fn memory(&self) -> u64 {
        self.0.memory()
    }

    /// The last one that was completed.
    pub fn generation(&self) -> u64 {
        self.0.generation
    }

    /// The generation that settling would leave it at.
    pub fn earliest_stop(&self) -> u64 {
        self.0.generation + u64::from(self.0.engine.is_mid_step())
    }

    /// How far it has got, with its share of a leap that it has not finished.
    pub fn progress(&self) -> u64 {
        self.0.generation + self.0.engine.generations_in_hand()
    }

    /// Lets go of what only speeds up later steps.
    pub fn drop_cache(&mut self) {
        self.0.engine.drop_cache();
    }

    /// Does about `budget` of the work of reaching `target`, and returns what it did.
    pub fn work(&mut self, target: u64, budget: Work) -> Result<Work, UniverseError> {
        self.0
            .engine
            .advance(&mut self.0.generation, target, budget)
    }

    /// Finishes the generation being stepped.
    pub fn settle(&mut self) -> &mut Universe {
        self.0.engine.finish_step(&mut self.0.generation);
        &mut self.0
    }

    pub fn into_universe(mut self) -> Universe {
        self.settle();
        self.0
    }
}
