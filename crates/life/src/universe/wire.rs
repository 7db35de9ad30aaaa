//! Serializes a universe for a web worker: its cells as they are stored, without the engine's caches.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::Universe;
use crate::wire::serialize_as;
use crate::{BitPlanes, Cells, Limits, Pattern, Rule, Topology, Tree, UniverseError};

#[derive(BorshSerialize, BorshDeserialize)]
struct SentUniverse {
    rule: Rule,
    topology: Topology,
    limits: Limits,
    generation: u64,
    cells: SentCells,
    inside: Option<Arc<Pattern>>,
}

#[derive(BorshSerialize, BorshDeserialize)]
enum SentCells {
    Planes(Box<BitPlanes>),
    Tree(Arc<Tree>),
}

impl SentUniverse {
    fn of(universe: &Universe) -> Self {
        Self {
            rule: universe.rule,
            topology: universe.topology,
            limits: universe.limits(),
            generation: universe.generation,
            inside: universe.inside().cloned(),
            cells: match universe.cells() {
                Cells::Planes(planes) => SentCells::Planes(Box::new(planes.clone())),
                Cells::Tree(tree, _) => SentCells::Tree(tree.clone()),
            },
        }
    }

    fn build(self) -> Result<Universe, UniverseError> {
        let mut universe = Universe::new(self.rule, self.topology, self.limits)?;
        universe.generation = self.generation;
        match self.cells {
            SentCells::Planes(planes) => universe.engine.start_from_planes(*planes)?,
            SentCells::Tree(tree) => universe.engine.start_from(&tree)?,
        }
        if let Some(shape) = self.inside {
            universe.confine(shape)?;
        }
        Ok(universe)
    }
}

serialize_as!(Universe, SentUniverse, SentUniverse::of, |sent| sent
    .build()
    .map_err(std::io::Error::other),);
