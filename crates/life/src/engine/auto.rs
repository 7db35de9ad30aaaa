//! The `auto` engine: runs whichever engine the selector favours, and moves the cells between engines.

use std::sync::Arc;

use super::{Backend, Engine, Hashlife};
use crate::{Bounds, Crop, Limits, Pattern, Tree, UniverseError, Work};

/// When bit planes outgrow the memory, a tree takes over only if it is this many times smaller. A larger tree means a
/// chaotic pattern, which would slowly run out of memory in HashLife too.
const MIN_COMPRESSION: u64 = 24;

/// A probe's bit planes may take one part in this many of the memory limit.
const PROBE_SHARE_OF_MEMORY: u64 = 16;

/// New bit planes have every chunk awake, so a probe leaves their first generations out.
const WARM_UP_GENERATIONS: u64 = 3;
const MAX_PROBED_GENERATIONS: u64 = 256;

impl Engine {
    pub(super) fn advance_auto(
        &mut self,
        generation: &mut u64,
        target: u64,
        budget: Work,
    ) -> Result<Work, UniverseError> {
        let mut work = Work::NONE;
        let mut failed_at = None;
        while *generation < target && work < budget {
            match self.advance_slice(generation, target, budget - work) {
                Ok(done) => work += done,
                // A second failure at one generation means that neither engine can go on.
                Err(error) if failed_at.replace(*generation) == Some(*generation) => {
                    return Err(error);
                }
                Err(error) => self.switch_after_error().ok_or(error)?,
            }
        }
        Ok(work)
    }

    /// Runs the current engine for one slice of work, or else considers a switch to the other engine.
    fn advance_slice(
        &mut self,
        generation: &mut u64,
        target: u64,
        budget: Work,
    ) -> Result<Work, UniverseError> {
        let first = *generation;
        let horizon = target.max(self.expected_end);
        if let Some(engine) = self.backend.plane_engine_mut() {
            let wait = self
                .selector
                .generations_to_evaluation(target - first, horizon - first);
            if wait == Some(0) {
                engine.finish_step(generation);
                self.evaluate(horizon - *generation);
                return Ok(Work::LEAST);
            }
            let slice = budget.min(self.selector.chunked_slice());
            let stop = wait.map_or(target, |generations| first + generations);
            let work = engine.advance(generation, stop, slice)?;
            self.selector
                .record_chunked(work, engine.work_weight(), *generation - first);
            return Ok(work);
        }
        let Backend::Hashlife(engine) = &mut self.backend else {
            unreachable!("an infinite world is never on the GPU");
        };
        let tree = engine.tree().clone();
        let limits = engine.limits();
        // Bit planes that nearly fill the memory would soon outgrow it, but a voluntary
        // attempt must be able to switch back.
        let room = limits.bytes() / if self.is_attempting_hashlife { 1 } else { 2 };
        let can_switch_back = fits_planes(&tree, limits.with_bytes(room));
        let jump = [
            engine.generations_in_progress(),
            engine.next_jump(target - first),
        ];
        if let Some(budget) = self.selector.begin_probe(&tree) {
            return Ok(self.probe(&tree, budget).unwrap_or(Work::LEAST));
        }
        let slice = match self.selector.hashlife_slice(&tree, jump, horizon - first) {
            _ if !can_switch_back => budget,
            Some(slice) => budget.min(slice),
            None => {
                if self.move_to_planes().is_none() {
                    self.selector.reset_deficit();
                }
                return Ok(Work::LEAST);
            }
        };
        // The selector judges one jump at a time.
        let stop = if can_switch_back {
            first + jump[1]
        } else {
            target
        };
        let work = engine.advance(&self.cache, generation, stop, slice)?;
        self.selector
            .record_hashlife(work, *generation - first, &tree, engine.tree());
        Ok(work)
    }

    /// Starts an attempt with HashLife, if the selector wants one and the tree fits.
    fn evaluate(&mut self, generations_left: u64) {
        let population = self.cells().population().total();
        let planes = self.memory();
        let free = self.limits().bytes() - planes;
        if let Some(attempt) = self.selector.evaluate(population, planes, generations_left)
            && let Some(tree) = self.move_to_tree(attempt.room.min(free))
        {
            self.selector.record_attempt_start(attempt, &tree);
            self.is_attempting_hashlife = true;
        }
    }

    /// Measures the chunked engine on a copy of `tree`, if the copy fits beside HashLife's cache.
    fn probe(&mut self, tree: &Tree, budget: Work) -> Option<Work> {
        let limits = self
            .limits()
            .with_bytes(self.limits().bytes() / PROBE_SHARE_OF_MEMORY);
        let planes = fits_planes(tree, limits)
            .then(|| tree.expand(Crop::none(), limits))?
            .ok()?;
        let mut backend = Backend::from_planes(self.rules, planes).ok()?;
        let engine = backend.plane_engine_mut()?;
        let mut generation = 0;
        let warming = engine
            .advance(&mut generation, WARM_UP_GENERATIONS, Work::UNLIMITED)
            .ok()?;
        let last = WARM_UP_GENERATIONS + MAX_PROBED_GENERATIONS;
        let mut work = engine
            .advance(&mut generation, WARM_UP_GENERATIONS + 1, Work::UNLIMITED)
            .ok()?;
        work += engine.advance(&mut generation, last, budget).ok()?;
        let generations = generation - WARM_UP_GENERATIONS;
        self.selector
            .record_probe(work, engine.work_weight(), generations, tree);
        Some(warming + work)
    }

    pub(super) fn move_to_tree_if_scattered(&mut self, pattern: &Pattern) {
        if let Some(engine) = self.backend.plane_engine()
            && engine.planes().would_scatter(pattern)
        {
            self.move_to_tree(self.limits().bytes() - engine.memory());
        }
    }

    /// Moves the world to the other engine after an error, if that engine can hold it.
    fn switch_after_error(&mut self) -> Option<()> {
        match self.backend.plane_engine() {
            Some(engine) => self
                .move_to_tree(engine.memory() / MIN_COMPRESSION)
                .map(drop),
            None => self.move_to_planes(),
        }
    }

    /// Moves the world to HashLife, if the tree can be built within `bytes`.
    fn move_to_tree(&mut self, bytes: u64) -> Option<Arc<Tree>> {
        let limits = self.limits();
        let tree = self.cells().tree(limits.with_bytes(bytes)).ok()?;
        let engine = Hashlife::of_tree(&self.rules[0], tree.clone(), limits).ok()?;
        self.set_backend(Backend::Hashlife(engine));
        Some(tree)
    }

    fn move_to_planes(&mut self) -> Option<()> {
        let limits = self.limits();
        let tree = self.cells().tree(limits).ok();
        let tree = tree.filter(|tree| fits_planes(tree, limits))?;
        self.cache.clear_if_over(limits.bytes() / 32);
        self.selector.record_attempt_lost(&tree);
        let planes = tree.expand(Crop::none(), limits).ok()?;
        self.set_backend(Backend::from_planes(self.rules, planes).ok()?);
        Some(())
    }
}

/// Whether a tree can be expanded. The chunked engine does not watch for the edge of space, so it
/// gets no cells near that edge.
fn fits_planes(tree: &Tree, limits: Limits) -> bool {
    tree.check_expansion(limits).is_ok()
        && (tree.extent().is_within_coordinate_limit()
            || tree.bounds().is_none_or(Bounds::is_within_coordinate_limit))
}
