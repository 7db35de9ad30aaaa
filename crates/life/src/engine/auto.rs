//! The `auto` engine: runs whichever engine the selector favours, and moves the cells between engines.

use std::sync::Arc;

use super::{Backend, Engine, Hashlife, Stepwise};
use crate::{Bounds, Limits, Pattern, Tree, UniverseError, Work};

/// When bit planes outgrow the memory, a tree takes over only if it is this many times smaller. A larger tree means a
/// chaotic pattern, which would slowly run out of memory in HashLife too.
const LEAST_SHRINKING: u64 = 24;

impl Engine {
    pub(super) fn advance_by_the_faster(
        &mut self,
        generation: &mut u64,
        target: u64,
        budget: Work,
    ) -> Result<Work, UniverseError> {
        let mut work = Work::NONE;
        let mut failed_at = None;
        while *generation < target && work < budget {
            match self.take_turn(generation, target, budget - work) {
                Ok(done) => work += done,
                // A second failure at one generation means that neither engine can go on.
                Err(error) if failed_at.replace(*generation) == Some(*generation) => {
                    return Err(error);
                }
                Err(error) => self.make_way().ok_or(error)?,
            }
        }
        Ok(work)
    }

    fn take_turn(
        &mut self,
        generation: &mut u64,
        target: u64,
        budget: Work,
    ) -> Result<Work, UniverseError> {
        let first = *generation;
        let left = target - first;
        match &mut self.backend {
            Backend::Chunked(engine) if self.referee.wants_review(left) => {
                engine.finish_step(generation);
                self.review(target - *generation);
                Ok(Work::LEAST)
            }
            Backend::Chunked(engine) => {
                let turn = budget.min(self.referee.chunked_turn());
                let work = engine.advance(generation, target, turn)?;
                self.referee
                    .note_chunked(work, engine.work_weight(), *generation - first);
                Ok(work)
            }
            Backend::Hashlife(engine) => {
                let tree = engine.tree().clone();
                let limits = engine.limits();
                // Bit planes that nearly fill the memory would soon outgrow it, but a voluntary
                // attempt must be able to switch back.
                let room = limits.bytes() / if self.is_on_trial { 1 } else { 2 };
                let has_way_back = fits_planes(&tree, limits.with_bytes(room));
                let turn = match self.referee.hashlife_turn(&tree, engine.next_leap(left)) {
                    _ if !has_way_back => budget,
                    Some(turn) => budget.min(turn),
                    None => {
                        if self.move_to_planes().is_none() {
                            self.referee.forgive_debt();
                        }
                        return Ok(Work::LEAST);
                    }
                };
                let work = engine.advance(&self.cache, generation, target, turn)?;
                let generations = *generation - first;
                self.referee
                    .note_hashlife(work, generations, &tree, engine.tree());
                Ok(work)
            }
            #[cfg(all(feature = "gpu", not(target_arch = "wasm32")))]
            Backend::Gpu(_) => unreachable!("an infinite world is never on a card"),
        }
    }

    /// Starts an attempt with HashLife, if the selector wants one and the tree fits.
    fn review(&mut self, generations_left: u64) {
        let population = self.cells().population().total();
        let planes = self.memory();
        let free = self.limits().bytes() - planes;
        if let Some(trial) = self.referee.review(population, planes, generations_left)
            && let Some(tree) = self.move_to_tree(trial.room.min(free))
        {
            self.referee.note_trial_begun(trial, &tree);
            self.is_on_trial = true;
        }
    }

    pub(super) fn move_to_tree_if_scattered(&mut self, pattern: &Pattern) {
        if let Backend::Chunked(engine) = &self.backend
            && engine.planes().would_scatter(pattern)
        {
            self.move_to_tree(self.limits().bytes() - engine.memory());
        }
    }

    /// Moves the world to the other engine after an error, if that engine can hold it.
    fn make_way(&mut self) -> Option<()> {
        match &self.backend {
            Backend::Chunked(engine) => self
                .move_to_tree(engine.memory() / LEAST_SHRINKING)
                .map(drop),
            _ => self.move_to_planes(),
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
        self.referee.note_trial_lost(&tree);
        let engine = Stepwise::of_tree(self.rules, &tree, limits).ok()?;
        self.set_backend(Backend::Chunked(engine));
        Some(())
    }
}

/// Whether a tree can be expanded. The chunked engine does not watch for the edge of space, so it
/// gets no cells near that edge.
fn fits_planes(tree: &Tree, limits: Limits) -> bool {
    tree.check_expansion(limits).is_ok()
        && tree.bounds().is_none_or(Bounds::is_within_coordinate_limit)
}
