//! A running world: a rule, a topology, a generation and an engine.

mod arrays;
mod edits;
mod stepper;
mod wire;

pub use stepper::Stepper;

use crate::engine::Engine;
use crate::{
    Bounds, Cells, Crop, EngineChoice, ExactPopulation, InstructionSet, Limits, Pattern,
    PatternError, Population, Position, Rule, Topology, UniverseError, VisibleCell, Work,
};

/// A world of cells that steps under a rule.
///
/// ```
/// # use lifecube_life as lifecube;
/// use lifecube::{Dimensions, Edges, Limits, Soup, Topology, Universe};
///
/// let cube = Topology::new(Dimensions::Three, [60; 3], Edges::Wrap);
/// let mut universe = Universe::new("4/4/5".parse()?, cube, Limits::default())?;
/// universe.sow(Soup { seed: 7, ..Soup::default() })?;
/// let first = universe.pattern()?;
/// universe.step()?;
///
/// // A live cell has either survived or begun to fade.
/// assert!(first.cells().all(|cell| matches!(universe.state(cell.position), 1 | 2)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[warn(missing_docs)]
pub struct Universe {
    rule: Rule,
    topology: Topology,
    generation: u64,
    /// The engine, which is between generations unless a [`Stepper`] owns the universe.
    engine: Engine,
}

#[warn(missing_docs)]
impl Universe {
    /// An empty world. A bounded one is refused unless it would fit within `limits` when full.
    pub fn new(rule: Rule, topology: Topology, limits: Limits) -> Result<Self, UniverseError> {
        check_rule(rule, topology)?;
        let engine = Engine::new(&rule, topology, limits)?;
        Ok(Self {
            rule,
            topology,
            generation: 0,
            engine,
        })
    }

    /// The rule that the world steps under.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The world's sides and edges.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// The number of the current generation.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The bytes that the cells take now. Caches that only speed up stepping may use the rest of the limit.
    pub fn memory(&self) -> u64 {
        self.engine.memory()
    }

    /// Advances one generation. If the pattern would outgrow its limits, nothing changes.
    ///
    /// Large worlds use the threads of the current `rayon` pool. The cells never depend on that.
    pub fn step(&mut self) -> Result<(), UniverseError> {
        self.advance(1)
    }

    /// Advances many generations. A regular pattern in an infinite world can go 10^18 at once.
    /// On an error, the world stays whole at the last generation that it reached.
    pub fn advance(&mut self, generations: u64) -> Result<(), UniverseError> {
        self.advance_measured(generations).map(drop)
    }

    /// The state of one cell: 0 for empty, 1 for alive, 2 and up for fading.
    pub fn state(&self, position: Position) -> u8 {
        self.cells().state(position)
    }

    /// A copy of the world's cells.
    pub fn pattern(&self) -> Result<Pattern, PatternError> {
        self.cells().pattern()
    }

    /// Counts the cells. Under a cyclic rule or a table, all that are not empty count as alive.
    pub fn population(&self) -> Population {
        if let Some(generation) = self.on_gpu() {
            return generation.population();
        }
        let population = self.cells().population();
        match self.rule.states_fade() {
            true => population,
            false => Population {
                alive: population.total(),
                fading: 0,
            },
        }
    }

    /// The smallest box that holds every cell, unless there are none.
    pub fn bounds(&self) -> Option<Bounds> {
        if let Some(generation) = self.on_gpu() {
            return generation.bounds();
        }
        self.cells().bounds()
    }
}

#[doc(hidden)]
impl Universe {
    /// Checks that a rule can run in a topology, without making a world.
    pub fn check_rule_suits(rule: Rule, topology: Topology) -> Result<(), UniverseError> {
        check_rule(rule, topology)?;
        let rules = rule.emulated_rules(topology);
        rules.map(drop).ok_or(UniverseError::BirthOnZero)
    }

    pub fn set_generation(&mut self, generation: u64) {
        self.generation = generation;
        self.engine.forget_past();
    }

    pub fn limits(&self) -> Limits {
        self.engine.limits()
    }

    /// The engine that holds the cells now.
    pub fn engine(&self) -> EngineChoice {
        self.engine.name()
    }

    /// Advances, and returns the work that it took.
    pub fn advance_measured(&mut self, generations: u64) -> Result<Work, UniverseError> {
        let target = self
            .generation
            .checked_add(generations)
            .ok_or(UniverseError::LastGeneration)?;
        let mut work = Work::NONE;
        while self.generation < target {
            work += self
                .engine
                .advance(&mut self.generation, target, Work::UNLIMITED)?;
        }
        Ok(work)
    }

    /// Steps with these instructions in place of the fastest ones.
    pub fn use_instruction_set(&mut self, instruction_set: InstructionSet) {
        self.engine.use_instruction_set(instruction_set);
    }

    /// The current cells. On the GPU engine this reads them back, which `population` and `bounds` avoid.
    pub fn cells(&self) -> Cells<'_> {
        self.engine.cells()
    }

    pub fn on_gpu(&self) -> Option<&crate::gpu::GpuGeneration> {
        self.engine.on_gpu()
    }

    /// A copy that runs on the CPU, and so never waits for the GPU.
    pub fn copy_in_memory(&self) -> Self {
        let mut copy = self.clone();
        copy.engine.stay_on_cpu();
        copy
    }

    pub fn exact_population(&self) -> ExactPopulation {
        if self.engine() != EngineChoice::Hashlife {
            return self.population().into();
        }
        let population = self.cells().exact_population();
        match self.rule.states_fade() {
            true => population,
            false => ExactPopulation {
                alive: population.total(),
                ..ExactPopulation::default()
            },
        }
    }

    /// Calls `visit` with batches of the cells that have an exposed face, until it returns `false`. A world
    /// that is too large to list gives none.
    pub fn visible_cells(&self, visit: impl FnMut(Position, &[VisibleCell]) -> bool) {
        if let Ok(planes) = self.cells().planes(Crop::none()) {
            planes.visit_surface(visit);
        }
    }
}

fn check_rule(rule: Rule, topology: Topology) -> Result<(), UniverseError> {
    if rule.dimensions() != topology.dimensions() {
        return Err(UniverseError::WrongDimensions { rule, topology });
    }
    if topology.twist().is_some() && rule.reach() > 1 {
        return Err(UniverseError::TwistedRange);
    }
    Ok(())
}
