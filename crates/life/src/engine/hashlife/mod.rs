//! Gosper's HashLife, in 2D and 3D: equal parts of space are stored once, and stepped once.
//!
//! A node of side `2^n` determines its middle half for `2^(n-2)` generations. The middle at that time is the node's
//! *result*, which is assembled from the results of smaller nodes and memoized.

mod cache;
mod frame;
mod garbage_collector;
mod jump;
mod kernel;
mod memo;
mod node_table;
mod runner;
mod sharing;
mod store;
mod subdivision;
mod worker;

use std::sync::Arc;

pub(super) use cache::Cache;
use runner::{Outcome, Run};

use crate::cells::Row;
use crate::{
    InstructionSet, Limits, Position, Rule, Tree, TreeBuilder, TreeShape, UniverseError, Work,
};

/// The first jumps are `2^5` generations long, since shorter jumps cost about as much.
const FIRST_EXPONENT: u32 = 5;

/// A world that HashLife runs. A copy is cheap, since the tree is shared and the memoized results are in a [`Cache`].
#[derive(Clone)]
pub(super) struct Hashlife {
    rule: Rule,
    limits: Limits,
    instruction_set: InstructionSet,
    tree: Arc<Tree>,
    /// The exponent of the longest jump allowed next. Jumps double in length, so that each predicts
    /// the cost of the next.
    longest_exponent: u32,
    /// An estimate of how many generations of the unfinished jump are done.
    generations_in_progress: u64,
}

impl Hashlife {
    pub fn new(rule: &Rule, limits: Limits) -> Result<Self, UniverseError> {
        let empty = TreeBuilder::new(TreeShape {
            dimensions: rule.dimensions(),
            states: rule.states(),
        });
        Self::of_tree(rule, Arc::new(empty.finish()?), limits)
    }

    /// Starts from `tree`, leaving out the cells in states that the rule lacks.
    pub fn of_tree(rule: &Rule, tree: Arc<Tree>, limits: Limits) -> Result<Self, UniverseError> {
        let tree = tree.in_states(rule.states())?;
        limits.check_bytes(tree.memory())?;
        Ok(Self {
            rule: *rule,
            limits,
            instruction_set: InstructionSet::best(),
            tree,
            longest_exponent: FIRST_EXPONENT,
            generations_in_progress: 0,
        })
    }

    pub fn tree(&self) -> &Arc<Tree> {
        &self.tree
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    pub fn generations_in_progress(&self) -> u64 {
        self.generations_in_progress
    }

    pub fn use_instruction_set(&mut self, instruction_set: InstructionSet) {
        self.instruction_set = instruction_set;
    }

    /// Writes rows of cells into the tree. An error leaves the tree unchanged.
    pub fn write(
        &mut self,
        rows: impl Iterator<Item = (Position, Row)>,
    ) -> Result<(), UniverseError> {
        let mut rows = rows.peekable();
        if rows.peek().is_some() {
            let mut builder = TreeBuilder::from_tree(&self.tree, self.rule.states());
            builder.write(rows, self.limits)?;
            self.tree = Arc::new(builder.finish()?);
        }
        Ok(())
    }

    /// The length of the next jump, when `left` generations remain.
    pub fn next_jump(&self, left: u64) -> u64 {
        1 << Run::next_exponent(left, self.longest_exponent)
    }

    pub fn advance(
        &mut self,
        cache: &Cache,
        generation: &mut u64,
        target: u64,
        budget: Work,
    ) -> Result<Work, UniverseError> {
        let mut run = Run {
            tree: self.tree.clone(),
            left: target - *generation,
            longest_exponent: self.longest_exponent,
            limits: self.limits,
            instruction_set: self.instruction_set,
        };
        let Outcome {
            work,
            generations_in_progress,
            error,
        } = cache.run(&self.rule, &mut run, budget);
        *generation = target - run.left;
        self.tree = run.tree;
        self.longest_exponent = run.longest_exponent;
        self.generations_in_progress = generations_in_progress;
        error.map_or(Ok(work), Err)
    }
}
