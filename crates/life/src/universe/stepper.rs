//! Steps a world within a budget of work, pausing inside a generation if need be.

use super::Universe;
use crate::{EngineChoice, Rule, UniverseError, Work};

/// A world that may be part of the way through a generation.
///
/// A stepper's cells cannot be read or changed until [`Self::settle`] finishes that generation.
#[derive(Clone)]
pub struct Stepper(Universe);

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

    /// The last generation that was completed.
    pub fn generation(&self) -> u64 {
        self.0.generation
    }

    /// The generation that [`Self::settle`] would stop at.
    pub fn earliest_stop(&self) -> u64 {
        self.0.generation + u64::from(self.0.engine.is_mid_step())
    }

    /// The generation to show as progress, which includes the finished part of a HashLife jump.
    pub fn progress(&self) -> u64 {
        self.0.generation + self.0.engine.generations_in_progress()
    }

    /// Frees the caches that only speed up later steps.
    pub fn drop_cache(&mut self) {
        self.0.engine.drop_cache();
    }

    /// Says that the coming steps, however short each is, will go on to `generation`. That helps to choose the engine.
    pub fn expect_to_reach(&mut self, generation: u64) {
        self.0.engine.expected_end = generation;
    }

    /// Steps toward `target` for about `budget` of work, and returns the work done.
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

    /// The world, or `None` if it is part of the way through a generation.
    pub fn settled(&self) -> Option<&Universe> {
        (!self.0.engine.is_mid_step()).then_some(&self.0)
    }

    pub fn into_universe(mut self) -> Universe {
        self.settle();
        self.0
    }
}
