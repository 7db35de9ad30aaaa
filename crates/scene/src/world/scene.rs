//! How a world starts.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use life::{
    Bounds, Cells, Limits, Pattern, Rule, SoupRecipe, Topology, Tree, Universe, UniverseError,
};

#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum Start {
    Soup(SoupRecipe),
    Pattern(Arc<Pattern>),
    /// Cells as a HashLife tree, which an infinite world takes without listing them.
    Tree(Arc<Tree>),
}

impl Start {
    /// The highest state among the starting cells, or 0 for a soup.
    pub fn highest_state(&self) -> u8 {
        match self {
            Self::Soup(_) => 0,
            Self::Pattern(pattern) => pattern.highest_state(),
            Self::Tree(tree) => tree.highest_state(),
        }
    }

    /// The number of starting cells, saturating at `u64::MAX`, or 0 for a soup.
    pub fn cell_count(&self) -> u64 {
        match self {
            Self::Soup(_) => 0,
            Self::Pattern(pattern) => pattern.population().total(),
            Self::Tree(tree) => tree.population().saturated().total(),
        }
    }
}

/// Everything needed to build a world.
#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Scene {
    pub rule: Rule,
    pub topology: Topology,
    pub start: Start,
    pub generation: u64,
    /// The shape that the world is confined to.
    pub inside: Option<Arc<Pattern>>,
}

impl Scene {
    /// A scene that resumes `universe` where it is now.
    pub fn capture(universe: &Universe) -> Result<Self, UniverseError> {
        let cells = universe.cells();
        let start = match cells {
            Cells::Planes(planes)
                if planes
                    .bounds()
                    .is_none_or(Bounds::is_within_coordinate_limit) =>
            {
                Start::Pattern(Arc::new(planes.pattern()?))
            }
            _ => Start::Tree(cells.tree(universe.limits())?),
        };
        Ok(Self {
            rule: *universe.rule(),
            topology: universe.topology(),
            start,
            generation: universe.generation(),
            inside: universe.inside().cloned(),
        })
    }

    pub fn build(&self, limits: Limits) -> Result<Universe, UniverseError> {
        let mut universe = Universe::new(self.rule, self.topology, limits)?;
        match &self.start {
            Start::Soup(soup) => universe.sow_recipe(*soup)?,
            Start::Pattern(pattern) => universe.insert(pattern)?,
            Start::Tree(tree) => universe.start_from(tree)?,
        }
        if let Some(shape) = &self.inside {
            universe.confine(shape.clone())?;
        }
        universe.set_generation(self.generation);
        Ok(universe)
    }

    pub fn pattern(&self) -> Option<&Arc<Pattern>> {
        match &self.start {
            Start::Soup(_) | Start::Tree(_) => None,
            Start::Pattern(pattern) => Some(pattern),
        }
    }

    pub fn soup(&self) -> Option<SoupRecipe> {
        match self.start {
            Start::Soup(soup) => Some(soup),
            Start::Pattern(_) | Start::Tree(_) => None,
        }
    }
}
