//! How a world starts.

use std::sync::Arc;

use crate::life::{
    Limits, Pattern, PatternError, Rule, SoupRecipe, Topology, Universe, UniverseError,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Start {
    Soup(SoupRecipe),
    Pattern(Arc<Pattern>),
}

/// All that it takes to make a world.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub rule: Rule,
    pub topology: Topology,
    pub start: Start,
    pub generation: u64,
}

impl Scene {
    /// A scene that resumes `universe` where it is now.
    pub fn capture(universe: &Universe) -> Result<Self, PatternError> {
        Ok(Self {
            rule: *universe.rule(),
            topology: universe.topology(),
            start: Start::Pattern(Arc::new(universe.pattern()?)),
            generation: universe.generation(),
        })
    }

    pub fn build(&self, limits: Limits) -> Result<Universe, UniverseError> {
        let mut universe = Universe::new(self.rule, self.topology, limits)?;
        match &self.start {
            Start::Soup(soup) => universe.sow_recipe(*soup)?,
            Start::Pattern(pattern) => universe.insert(pattern)?,
        }
        universe.set_generation(self.generation);
        Ok(universe)
    }

    pub fn pattern(&self) -> Option<&Arc<Pattern>> {
        match &self.start {
            Start::Soup(_) => None,
            Start::Pattern(pattern) => Some(pattern),
        }
    }

    pub fn soup(&self) -> Option<SoupRecipe> {
        match self.start {
            Start::Soup(soup) => Some(soup),
            Start::Pattern(_) => None,
        }
    }
}
