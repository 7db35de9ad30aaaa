//! Gosper's HashLife, in 2D and 3D: equal parts of space are stored once, and stepped once.
//!
//! A node of side `2^n` decides its middle half for `2^(n-2)` generations. That *result* is put
//! together from the results of smaller nodes, and remembered.

mod cache;
mod collecting;
mod kernel;
mod layer;
mod leap;
mod runner;
mod store;
mod windows;

use std::sync::Arc;

pub(super) use cache::Cache;

use crate::life::cells::Row;
use crate::life::{
    InstructionSet, Limits, Position, Rule, Shape, Tree, TreeBuilder, UniverseError, Work,
};
use runner::{Course, Outcome};

/// It starts with leaps of `2^4` generations, since shorter ones cost about as much.
const FIRST_EXPONENT: u32 = 4;

/// Only the present is its own, so a copy costs nothing. What it has learnt is in a [`Cache`].
#[derive(Clone)]
pub(super) struct Hashlife {
    rule: Rule,
    limits: Limits,
    instruction_set: InstructionSet,
    tree: Arc<Tree>,
    /// Of the longest leap that it may take next. Leaps double, so that each shows what the next will cost.
    longest_exponent: u32,
    /// How many generations of the leap in hand are as good as done.
    generations_in_hand: u64,
}

impl Hashlife {
    pub fn new(rule: &Rule, limits: Limits) -> Result<Self, UniverseError> {
        let empty = TreeBuilder::new(Shape {
            dimensions: rule.dimensions(),
            states: rule.states(),
        });
        Self::of_tree(rule, Arc::new(empty.finish()?), limits)
    }

    /// Cells in a state that the rule lacks are left out.
    pub fn of_tree(rule: &Rule, tree: Arc<Tree>, limits: Limits) -> Result<Self, UniverseError> {
        let tree = tree.in_states(rule.states())?;
        limits.check_bytes(tree.memory())?;
        Ok(Self {
            rule: *rule,
            limits,
            instruction_set: InstructionSet::best(),
            tree,
            longest_exponent: FIRST_EXPONENT,
            generations_in_hand: 0,
        })
    }

    pub fn tree(&self) -> &Arc<Tree> {
        &self.tree
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    pub fn generations_in_hand(&self) -> u64 {
        self.generations_in_hand
    }

    pub fn use_instruction_set(&mut self, instruction_set: InstructionSet) {
        self.instruction_set = instruction_set;
    }

    /// On an error, nothing changes.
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

    /// The generations of its next leap, when this many are left to go.
    pub fn next_leap(&self, left: u64) -> u64 {
        1 << Course::next_exponent(left, self.longest_exponent)
    }

    pub fn advance(
        &mut self,
        cache: &Cache,
        generation: &mut u64,
        target: u64,
        budget: Work,
    ) -> Result<Work, UniverseError> {
        let mut course = Course {
            tree: self.tree.clone(),
            left: target - *generation,
            longest_exponent: self.longest_exponent,
            limits: self.limits,
            instruction_set: self.instruction_set,
        };
        let Outcome {
            work,
            generations_in_hand,
            error,
        } = cache.run(&self.rule, &mut course, budget);
        *generation = target - course.left;
        self.tree = course.tree;
        self.longest_exponent = course.longest_exponent;
        self.generations_in_hand = generations_in_hand;
        error.map_or(Ok(work), Err)
    }
}
