//! HashLife's memoized results, shared by a world and its copies.

use std::sync::{Arc, Mutex};

use super::runner::{Outcome, Run, Runner};
use crate::{Dimensions, Rule, Work};

/// Keyframes and other copies of a world share one cache, so rewinding finds every result again, and all the copies
/// together keep within one memory limit.
#[derive(Clone, Default)]
pub struct Cache(Arc<Mutex<Option<AnyRunner>>>);

enum AnyRunner {
    Quadtree(Box<Runner<4>>),
    Octree(Box<Runner<8>>),
}

impl Cache {
    /// Empties the cache if it takes more than `bytes`. A small cache is kept for the copies that still use it.
    pub fn clear_if_over(&self, bytes: u64) {
        if let Ok(mut slot) = self.0.lock() {
            slot.take_if(|runner| runner.memory() > bytes);
        }
    }

    /// Advances `run` with the cached results. Meanwhile a copy on another thread finds the cache
    /// empty, and does not wait.
    pub(super) fn run(&self, rule: &Rule, run: &mut Run, budget: Work) -> Outcome {
        let known = self.0.lock().ok().and_then(|mut slot| slot.take());
        let mut runner = known
            .filter(|runner| runner.rule() == rule)
            .unwrap_or_else(|| AnyRunner::new(rule));
        let outcome = match &mut runner {
            AnyRunner::Quadtree(runner) => runner.run(run, budget),
            AnyRunner::Octree(runner) => runner.run(run, budget),
        };
        if let Ok(mut slot) = self.0.lock() {
            *slot = Some(runner);
        }
        outcome
    }
}

impl AnyRunner {
    fn new(rule: &Rule) -> Self {
        match rule.dimensions() {
            Dimensions::Two => Self::Quadtree(Box::new(Runner::new(rule))),
            Dimensions::Three => Self::Octree(Box::new(Runner::new(rule))),
        }
    }

    fn memory(&self) -> u64 {
        match self {
            Self::Quadtree(runner) => runner.memory(),
            Self::Octree(runner) => runner.memory(),
        }
    }

    fn rule(&self) -> &Rule {
        match self {
            Self::Quadtree(runner) => &runner.rule,
            Self::Octree(runner) => &runner.rule,
        }
    }
}
