//! The engines, which step and store cells. Every engine gives the same cells.

mod auto;
mod backend;
mod choice;
pub(crate) mod chunked;
pub(crate) mod circuit;
mod confinement;
mod cycle;
pub(crate) mod plane_engine;
// Builds without the gpu engine get types that have no values, so the code that uses them needs no `cfg`.
#[cfg_attr(any(not(feature = "gpu"), target_arch = "wasm32"), path = "no_gpu.rs")]
pub mod gpu;
mod hashlife;
mod instruction_set;
mod scratch;
pub(crate) mod selector;
mod tiled;
mod work;
pub(crate) mod x86;

use std::sync::Arc;

use backend::Backend;
pub use choice::EngineChoice;
use confinement::Confinement;
use cycle::CycleFinder;
use hashlife::{Cache, Hashlife};
pub use instruction_set::InstructionSet;
use plane_engine::PlaneEngine;
pub use scratch::ScratchWorld;
use selector::EngineSelector;
pub use work::Work;
pub use x86::prefetch_value;

use crate::cells::Row;
use crate::{
    BitPlanes, Bounds, Cells, Crop, Limits, Pattern, Position, Rule, Topology, Tree, UniverseError,
};

/// A world's cells, in whichever engine runs them now, with what is needed to move them to another.
#[derive(Clone)]
pub struct Engine {
    backend: Backend,
    /// The rule for even generations and the rule for odd ones. They differ only under birth on 0.
    rules: [Rule; 2],
    /// Whether the engine may change mid-run. True only for an infinite world under `auto`.
    may_switch: bool,
    /// Whether `auto` moved the world to HashLife by choice, while the bit planes still fitted in memory.
    is_attempting_hashlife: bool,
    selector: EngineSelector,
    /// The generation that a run of many short calls is going to. `auto` plans for that, and not for each call.
    pub expected_end: u64,
    cache: Cache,
    cycle_finder: CycleFinder,
    instruction_set: InstructionSet,
    /// The GPU that the world may move to, or `None` if the world must stay on the CPU.
    offloading: Option<gpu::Offloading>,
    pub confinement: Option<Arc<Confinement>>,
}

impl Engine {
    /// Makes an empty world, in the engine that `limits` asks for if that engine can run the world.
    pub fn new(rule: &Rule, topology: Topology, limits: Limits) -> Result<Self, UniverseError> {
        let rules = rule
            .emulated_rules(topology)
            .ok_or(UniverseError::BirthOnZero)?;
        let can_be_tree = EngineChoice::Hashlife.can_run(rule, topology);
        let backend = if can_be_tree && limits.engine() == EngineChoice::Hashlife {
            Backend::Hashlife(Hashlife::new(&rules[0], limits)?)
        } else {
            Backend::empty_planes(rules, topology, limits)?
        };
        Ok(Self {
            backend,
            rules,
            may_switch: can_be_tree && limits.engine() == EngineChoice::Auto,
            is_attempting_hashlife: false,
            selector: EngineSelector::new(rule),
            expected_end: 0,
            cache: Cache::default(),
            cycle_finder: CycleFinder::default(),
            instruction_set: InstructionSet::best(),
            offloading: limits
                .gpu()
                .filter(|_| matches!(limits.engine(), EngineChoice::Auto | EngineChoice::Gpu))
                .filter(|_| EngineChoice::Gpu.can_run(rule, topology))
                .map(gpu::Offloading::new),
            confinement: None,
        })
    }

    /// Returns the same cells under another rule, without the cells in states that the rule lacks.
    pub fn with_rule(&self, rule: &Rule) -> Result<Self, UniverseError> {
        let mut changed = Self::new(rule, self.cells().topology(), self.limits())?;
        // Undo keeps the old world, which must not hold on to a second cache.
        changed.cache = self.cache.clone();
        match self.cells() {
            Cells::Planes(planes)
                if planes.layout.states == rule.states()
                    && changed.name() == EngineChoice::Chunked =>
            {
                changed.start_from_planes(planes.clone())?;
            }
            Cells::Planes(planes) => {
                let rows = planes.rows();
                let in_new_states = |(start, states): (_, [_; _])| {
                    (start, Row::from_states(&states, rule.states()))
                };
                changed.write(rows.map(in_new_states))?;
            }
            Cells::Tree(tree, _) => changed.start_from(tree)?,
        }
        if let Some(confinement) = &self.confinement {
            changed.set_confinement(confinement.clone());
        }
        Ok(changed)
    }

    /// Replaces the cells of an infinite world. The tree is expanded to bit planes only if HashLife
    /// may not run the world.
    pub fn start_from(&mut self, tree: &Arc<Tree>) -> Result<(), UniverseError> {
        self.forget_past();
        let limits = self.limits();
        let engine = Hashlife::of_tree(&self.rules[0], tree.clone(), limits)?;
        self.set_backend(
            if self.may_switch || self.name() == EngineChoice::Hashlife {
                Backend::Hashlife(engine)
            } else {
                Backend::from_planes(self.rules, engine.tree().expand(Crop::none(), limits)?)?
            },
        );
        Ok(())
    }

    /// Replaces the cells with those of a world of the same shape.
    pub fn start_from_planes(&mut self, planes: BitPlanes) -> Result<(), UniverseError> {
        self.set_backend(Backend::from_planes(self.rules, planes)?);
        self.forget_past();
        self.empty_outside();
        Ok(())
    }

    /// Forgets what earlier generations showed of the world's repeats, since its cells or its generation are changing.
    pub fn forget_past(&mut self) {
        self.cycle_finder = CycleFinder::default();
    }

    fn set_backend(&mut self, backend: Backend) {
        self.backend = backend;
        self.is_attempting_hashlife = false;
        self.use_instruction_set(self.instruction_set);
    }

    /// The engine that holds the cells now, as users name it.
    pub fn name(&self) -> EngineChoice {
        match self.backend {
            Backend::Chunked(_) | Backend::Tiled(_) => EngineChoice::Chunked,
            Backend::Hashlife(_) => EngineChoice::Hashlife,
            Backend::Gpu(_) => EngineChoice::Gpu,
        }
    }

    /// Returns the cells, first reading them back if they are on the GPU.
    pub fn cells(&self) -> Cells<'_> {
        match &self.backend {
            Backend::Chunked(engine) => Cells::Planes(engine.planes()),
            Backend::Tiled(engine) => Cells::Planes(engine.planes()),
            Backend::Hashlife(engine) => Cells::Tree(engine.tree(), engine.limits()),
            Backend::Gpu(engine) => Cells::Planes(engine.now().planes()),
        }
    }

    pub fn on_gpu(&self) -> Option<&gpu::GpuGeneration> {
        match &self.backend {
            Backend::Gpu(engine) => Some(engine.now()),
            _ => None,
        }
    }

    /// Moves the world to the CPU for good.
    pub fn stay_on_cpu(&mut self) {
        self.leave_gpu();
        self.offloading = None;
    }

    fn leave_gpu(&mut self) {
        if let Backend::Gpu(engine) = &self.backend {
            self.set_backend(engine.to_cpu());
        }
    }

    pub fn limits(&self) -> Limits {
        match &self.backend {
            Backend::Chunked(engine) => engine.limits(),
            Backend::Tiled(engine) => engine.planes().limits,
            Backend::Hashlife(engine) => engine.limits(),
            Backend::Gpu(engine) => engine.limits(),
        }
    }

    /// The bytes that the cells take now.
    pub fn memory(&self) -> u64 {
        match &self.backend {
            Backend::Chunked(engine) => engine.memory(),
            Backend::Tiled(engine) => engine.memory(),
            Backend::Hashlife(engine) => engine.tree().memory(),
            Backend::Gpu(engine) => engine.memory(),
        }
    }

    /// Frees HashLife's memoized results, which only speed up later steps.
    pub fn drop_cache(&mut self) {
        self.cache = Cache::default();
    }

    /// Checks that `what` would fit if it filled `bounds` at random.
    pub fn check_room(&self, bounds: Bounds, what: &'static str) -> Result<(), UniverseError> {
        self.cells()
            .layout()
            .check_room(self.limits(), bounds, what)
    }

    /// Checks that `pattern` would fit if it were alone. Under `auto`, scattered cells go into a tree.
    pub fn make_room_for(&mut self, pattern: &Pattern) -> Result<(), UniverseError> {
        if self.may_switch {
            self.move_to_tree_if_scattered(pattern);
        }
        match self.cells() {
            Cells::Planes(planes) => planes.check_room_for(pattern),
            // A tree may store long runs in almost no memory, but every row must still be written to it.
            Cells::Tree(_, limits) => {
                limits.check_bytes(pattern.row_count() * size_of::<u64>() as u64)
            }
        }
    }

    pub fn write(
        &mut self,
        mut rows: impl Iterator<Item = (Position, Row)>,
    ) -> Result<(), UniverseError> {
        self.forget_past();
        let written = match &mut self.backend {
            Backend::Chunked(engine) => rows.try_for_each(|(start, row)| engine.write(start, &row)),
            Backend::Tiled(engine) => rows.try_for_each(|(start, row)| engine.write(start, &row)),
            Backend::Hashlife(engine) => engine.write(rows),
            Backend::Gpu(_) => {
                self.leave_gpu();
                self.write(rows)
            }
        };
        self.empty_outside();
        written
    }

    /// Does about `budget` of the work of taking `generation` to `target`, and returns the work done.
    ///
    /// A spent budget may leave the world inside a generation, but an error never does.
    pub fn advance(
        &mut self,
        generation: &mut u64,
        target: u64,
        budget: Work,
    ) -> Result<Work, UniverseError> {
        match self.backend {
            _ if *generation >= target => Ok(Work::NONE),
            _ if self.may_switch => self.advance_auto(generation, target, budget),
            Backend::Hashlife(_) => self.step(generation, target, budget),
            _ => self.advance_over_cycles(generation, target, budget),
        }
    }

    /// Advances in the engine that holds the cells, or on the GPU.
    fn step(
        &mut self,
        generation: &mut u64,
        target: u64,
        budget: Work,
    ) -> Result<Work, UniverseError> {
        match &mut self.backend {
            _ if self.confinement.is_some() => self.step_confined(generation, target, budget),
            _ if self.offloading.is_some() => self.advance_with_gpu(generation, target, budget),
            Backend::Chunked(engine) => engine.advance(generation, target, budget),
            Backend::Tiled(engine) => engine.advance(generation, target, budget),
            Backend::Hashlife(engine) => engine.advance(&self.cache, generation, target, budget),
            Backend::Gpu(_) => unreachable!("only a world that is offloading is on the GPU"),
        }
    }

    /// An estimate of how many generations HashLife has computed past the current one, in a jump that is not finished.
    pub fn generations_in_progress(&self) -> u64 {
        match &self.backend {
            Backend::Hashlife(engine) => engine.generations_in_progress(),
            _ => 0,
        }
    }

    pub fn is_mid_step(&self) -> bool {
        self.backend
            .plane_engine()
            .is_some_and(PlaneEngine::is_mid_step)
    }

    /// Completes the generation that the last call stopped inside, if any.
    pub fn finish_step(&mut self, generation: &mut u64) {
        if let Some(engine) = self.backend.plane_engine_mut()
            && engine.is_mid_step()
        {
            engine.finish_step(generation);
            self.empty_outside();
        }
    }

    pub fn instruction_set(&self) -> InstructionSet {
        self.instruction_set
    }

    pub fn use_instruction_set(&mut self, instruction_set: InstructionSet) {
        self.instruction_set = instruction_set;
        match &mut self.backend {
            Backend::Chunked(engine) => engine.planes_mut().instruction_set = instruction_set,
            Backend::Tiled(engine) => engine.planes_mut().instruction_set = instruction_set,
            Backend::Hashlife(engine) => engine.use_instruction_set(instruction_set),
            Backend::Gpu(_) => {}
        }
    }
}
