//! Takes a tree through a number of generations, leap by leap.

use std::sync::{Arc, Weak};

use super::collecting::OutOfMemory;
use super::leap::Leap;
use super::store::Store;
use crate::life::{
    Bounds, EMPTY, InstructionSet, Limits, NodeId, Nodes, Rule, Shape, Tree, UniverseError, Work,
};

/// A longer leap could carry cells past the largest root.
const MAX_EXPONENT: u32 = Shape::MAX_LEVEL - 2;

/// What copying a kilobyte of a tree into the store, or out of it, counts for.
const KILOBYTE_COPIED: Work = Work::nanoseconds(1500);

/// A large tree is scattered if it takes this much for each cell. Few of its results are used twice, so the store
/// keeps to a few times its size for as long as it can.
const SCATTERED_BYTES_A_CELL: u64 = 100;
const LARGE_TREE_BYTES: u64 = 20_000_000;
const SCATTERED_STORE_TIMES: u64 = 7;

/// Where a world is, and how far it has to go.
pub(super) struct Course {
    pub tree: Arc<Tree>,
    pub left: u64,
    pub longest_exponent: u32,
    pub limits: Limits,
    pub instruction_set: InstructionSet,
}

impl Course {
    /// The low bits of what is left go first, so that the leaps only ever grow.
    pub fn next_exponent(left: u64, longest: u32) -> u32 {
        left.trailing_zeros().min(longest)
    }

    /// The store leaves room for the present tree, for the next one, and for collecting.
    fn store_bytes(&self) -> u64 {
        (self.limits.bytes() / 10 * 9).saturating_sub(3 * self.tree.memory())
    }
}

fn thrifty_bytes(tree: &Tree) -> Option<u64> {
    let bytes = tree.memory();
    let is_scattered = bytes > LARGE_TREE_BYTES
        && tree.population().saturated().total() < bytes / SCATTERED_BYTES_A_CELL;
    is_scattered.then_some(SCATTERED_STORE_TIMES * bytes)
}

pub(super) struct Outcome {
    pub work: Work,
    pub generations_in_hand: u64,
    pub error: Option<UniverseError>,
}

/// A node has `N` children.
pub(super) struct Runner<const N: usize> {
    pub rule: Rule,
    store: Store<N>,
    leap: Leap<N>,
    /// The tree that the leap starts from.
    resident: Weak<Tree>,
    /// A limit on the store that is lower than the world's own.
    thrifty_bytes: Option<u64>,
}

impl<const N: usize> Runner<N> {
    pub fn new(rule: &Rule) -> Self {
        Self {
            rule: *rule,
            store: Store::new(rule),
            leap: Leap::default(),
            resident: Weak::new(),
            thrifty_bytes: None,
        }
    }

    pub fn memory(&self) -> u64 {
        self.store.memory()
    }

    /// Moves `course` on by about `budget` of work.
    pub fn run(&mut self, course: &mut Course, budget: Work) -> Outcome {
        self.store.work = Work::NONE;
        self.store.instruction_set = course.instruction_set;
        if self.resident.as_ptr() != Arc::as_ptr(&course.tree) {
            self.thrifty_bytes = thrifty_bytes(&course.tree);
        }
        self.store.max_bytes = course
            .store_bytes()
            .min(self.thrifty_bytes.unwrap_or(u64::MAX));
        let mut left = course.left;
        let leapt = self.leap_on(course, &mut left, budget);
        let (height, root) = self.leap.root();
        let kept = self.keep(course, left, height, root);
        Outcome {
            work: self.store.work,
            generations_in_hand: self.leap.generations_in_hand(&self.store),
            error: kept.and(leapt).err(),
        }
    }

    /// `course` gets a new tree only where that has to be checked, since a tree takes a while to gather.
    fn leap_on(
        &mut self,
        course: &mut Course,
        left: &mut u64,
        budget: Work,
    ) -> Result<(), UniverseError> {
        while *left > 0 && self.store.work < budget {
            let exponent = Course::next_exponent(*left, course.longest_exponent);
            let leapt = self.leap_once(course, exponent, budget);
            let landed = match leapt {
                Ok(None) => break,
                Ok(Some((height, root))) => {
                    self.land(course, *left - (1 << exponent), height, root)
                }
                Err(OutOfMemory) if self.thrifty_bytes.take().is_some() => {
                    self.leap.abandon(&mut self.store);
                    self.store.max_bytes = course.store_bytes();
                    continue;
                }
                Err(OutOfMemory) => Err(course.limits.out_of_memory()),
            };
            match landed {
                Ok(()) => {
                    *left -= 1 << exponent;
                    let doubled = (exponent + 1).min(MAX_EXPONENT);
                    course.longest_exponent = course.longest_exponent.max(doubled);
                }
                Err(error) => {
                    self.leap.abandon(&mut self.store);
                    // A shorter leap holds less at once, and may end before the trouble begins.
                    course.longest_exponent = exponent.checked_sub(1).ok_or(error)?;
                }
            }
        }
        Ok(())
    }

    /// The height and the number of the result, unless the budget ran out first.
    fn leap_once(
        &mut self,
        course: &Course,
        exponent: u32,
        budget: Work,
    ) -> Result<Option<(usize, NodeId)>, OutOfMemory> {
        if self.resident.as_ptr() != Arc::as_ptr(&course.tree) {
            self.take_in(&course.tree)?;
        }
        self.leap.run(&mut self.store, exponent, budget)
    }

    fn take_in(&mut self, tree: &Arc<Tree>) -> Result<(), OutOfMemory> {
        self.resident = Weak::new();
        self.leap.start_from(&mut self.store, 1, EMPTY);
        let branches = (1..=tree.height()).map(|height| tree.branches(height).len());
        let counts: Vec<_> = [tree.leaves().len()].into_iter().chain(branches).collect();
        self.store.make_room(0, &counts, &mut self.leap)?;
        let root = tree.copy_into(&mut self.store, Store::add_leaf);
        self.leap.start_from(&mut self.store, tree.height(), root);
        self.resident = Arc::downgrade(tree);
        self.store.work += KILOBYTE_COPIED.times(tree.memory() / 1000);
        Ok(())
    }

    fn land(
        &mut self,
        course: &mut Course,
        left: u64,
        height: usize,
        root: NodeId,
    ) -> Result<(), UniverseError> {
        let (lowest, _) = self.store.trimmed(height, root);
        if self.store.shape().level(lowest) >= Shape::MAX_LEVEL {
            self.keep(course, left, height, root)?;
        }
        self.leap.start_from(&mut self.store, height, root);
        Ok(())
    }

    /// Makes a node the present of `course`, with this many generations left.
    fn keep(
        &mut self,
        course: &mut Course,
        left: u64,
        height: usize,
        root: NodeId,
    ) -> Result<(), UniverseError> {
        if left == course.left {
            return Ok(());
        }
        let is_in_space = |tree: &Tree| {
            let is_low = tree.shape().level(tree.height()) < Shape::MAX_LEVEL;
            is_low
                || tree
                    .bounds()
                    .is_none_or(|cells| Bounds::everywhere().holds(cells))
        };
        let tree = Tree::gather(&self.store, height, root)
            .filter(is_in_space)
            .ok_or(UniverseError::EdgeOfSpace)?;
        self.store.work += KILOBYTE_COPIED.times(tree.memory() / 1000);
        course.tree = Arc::new(tree);
        course.left = left;
        self.resident = Arc::downgrade(&course.tree);
        Ok(())
    }
}
