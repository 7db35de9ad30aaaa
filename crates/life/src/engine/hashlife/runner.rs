//! Takes a tree through a number of generations, jump by jump.

use std::sync::{Arc, Weak};

use super::garbage_collector::OutOfMemory;
use super::jump::Jump;
use super::store::NodeStore;
use crate::{
    Bounds, EMPTY, InstructionSet, Limits, NodeId, Nodes, Rule, Tree, TreeShape, UniverseError,
    Work,
};

/// The exponent of the longest jump. A longer jump could carry cells past the largest root.
const MAX_EXPONENT: u32 = TreeShape::MAX_LEVEL - 2;

/// The work counted for copying a kilobyte of a tree into the store, or out of it.
const KILOBYTE_COPIED: Work = Work::nanoseconds(1500);

/// A large tree counts as scattered if it takes this many bytes for each cell. Few results of such a tree are used
/// twice, so the store keeps to a few times the tree's size for as long as it can.
const SCATTERED_BYTES_PER_CELL: u64 = 100;
const LARGE_TREE_BYTES: u64 = 20_000_000;
const SCATTERED_STORE_FACTOR: u64 = 7;

/// A world's current tree, and how many generations it has left to go.
pub(super) struct Run {
    pub tree: Arc<Tree>,
    pub left: u64,
    pub longest_exponent: u32,
    pub limits: Limits,
    pub instruction_set: InstructionSet,
}

impl Run {
    /// Returns `k` for the next jump of `2^k` generations. The lowest set bit of `left` goes first, so jumps only grow.
    pub fn next_exponent(left: u64, longest: u32) -> u32 {
        left.trailing_zeros().min(longest)
    }

    /// The store's share of the memory, which leaves room for the current tree, the next tree and
    /// the garbage collector.
    fn store_bytes(&self) -> u64 {
        (self.limits.bytes() / 10 * 9).saturating_sub(3 * self.tree.memory())
    }
}

fn scattered_limit(tree: &Tree) -> Option<u64> {
    let bytes = tree.memory();
    let is_scattered = bytes > LARGE_TREE_BYTES
        && tree.population().saturated().total() < bytes / SCATTERED_BYTES_PER_CELL;
    is_scattered.then_some(SCATTERED_STORE_FACTOR * bytes)
}

pub(super) struct Outcome {
    pub work: Work,
    pub generations_in_progress: u64,
    pub error: Option<UniverseError>,
}

/// Runs jumps on a store whose nodes have `N` children: 4 in 2D and 8 in 3D.
pub(super) struct Runner<const N: usize> {
    pub rule: Rule,
    store: NodeStore<N>,
    jump: Jump<N>,
    /// The tree that has been copied into the store, and that the jump starts from.
    resident: Weak<Tree>,
    /// A lower memory limit for the store while the tree is scattered. Running out of memory lifts the limit.
    scattered_limit: Option<u64>,
}

impl<const N: usize> Runner<N> {
    pub fn new(rule: &Rule) -> Self {
        let store = NodeStore::new(rule);
        Self {
            rule: *rule,
            jump: Jump::new(&store),
            store,
            resident: Weak::new(),
            scattered_limit: None,
        }
    }

    pub fn memory(&self) -> u64 {
        self.store.memory()
    }

    /// Advances `run` by about `budget` of work.
    pub fn run(&mut self, run: &mut Run, budget: Work) -> Outcome {
        self.jump.work = Work::NONE;
        self.store.instruction_set = run.instruction_set;
        if self.resident.as_ptr() != Arc::as_ptr(&run.tree) {
            self.scattered_limit = scattered_limit(&run.tree);
        }
        self.store.max_bytes = run
            .store_bytes()
            .min(self.scattered_limit.unwrap_or(u64::MAX));
        let mut left = run.left;
        let jumped = self.jump_repeatedly(run, &mut left, budget);
        let (height, root) = self.jump.root();
        let kept = self.copy_out(run, left, height, root);
        Outcome {
            work: self.jump.work,
            generations_in_progress: self.jump.generations_in_progress(&self.store),
            error: kept.and(jumped).err(),
        }
    }

    /// Takes jumps until the budget is spent. Copying a tree out is slow, so `run` gets a new tree
    /// only where the edge of space has to be checked.
    fn jump_repeatedly(
        &mut self,
        run: &mut Run,
        left: &mut u64,
        budget: Work,
    ) -> Result<(), UniverseError> {
        while *left > 0 && self.jump.work < budget {
            let exponent = Run::next_exponent(*left, run.longest_exponent);
            let jumped = self.jump_once(run, exponent, budget);
            let finished = match jumped {
                Ok(None) => break,
                Ok(Some((height, root))) => {
                    self.finish_jump(run, *left - (1 << exponent), height, root)
                }
                Err(OutOfMemory) if self.scattered_limit.take().is_some() => {
                    self.jump.abandon(&self.store);
                    self.store.max_bytes = run.store_bytes();
                    continue;
                }
                Err(OutOfMemory) => Err(run.limits.out_of_memory()),
            };
            match finished {
                Ok(()) => {
                    *left -= 1 << exponent;
                    let doubled = (exponent + 1).min(MAX_EXPONENT);
                    run.longest_exponent = run.longest_exponent.max(doubled);
                }
                Err(error) => {
                    self.jump.abandon(&self.store);
                    // A shorter jump holds fewer nodes at once, and may end before the error would occur.
                    run.longest_exponent = exponent.checked_sub(1).ok_or(error)?;
                }
            }
        }
        Ok(())
    }

    /// Returns the height and id of the jump's result, or `None` if the budget ran out first.
    fn jump_once(
        &mut self,
        run: &Run,
        exponent: u32,
        budget: Work,
    ) -> Result<Option<(usize, NodeId)>, OutOfMemory> {
        if self.resident.as_ptr() != Arc::as_ptr(&run.tree) {
            self.copy_in(&run.tree)?;
        }
        self.jump.run(&mut self.store, exponent, budget)
    }

    fn copy_in(&mut self, tree: &Arc<Tree>) -> Result<(), OutOfMemory> {
        self.resident = Weak::new();
        self.jump.start_from(&self.store, 1, EMPTY);
        let branches = (1..=tree.height()).map(|height| tree.branches(height).len());
        // Few of the small leaves within a tree's leaves are distinct, so their tables grow as they are filled.
        let counts: Vec<_> = [tree.leaves().len()].into_iter().chain(branches).collect();
        let lowest = self.store.tree_leaf_height;
        self.store
            .make_room(lowest, &counts, &mut self.jump, false)?;
        let root = tree.copy_into(&mut self.store, NodeStore::add_leaf);
        self.jump.start_from(&self.store, tree.height(), root);
        self.resident = Arc::downgrade(tree);
        self.jump.work += KILOBYTE_COPIED.times(tree.memory() / 1000);
        Ok(())
    }

    fn finish_jump(
        &mut self,
        run: &mut Run,
        left: u64,
        height: usize,
        root: NodeId,
    ) -> Result<(), UniverseError> {
        let (lowest, _) = self.store.trimmed(height, root);
        if self.store.shape().level(lowest) >= TreeShape::MAX_LEVEL {
            self.copy_out(run, left, height, root)?;
        }
        self.jump.start_from(&self.store, height, root);
        Ok(())
    }

    /// Copies a node out of the store as the current tree of `run`, with `left` generations to go.
    fn copy_out(
        &mut self,
        run: &mut Run,
        left: u64,
        height: usize,
        root: NodeId,
    ) -> Result<(), UniverseError> {
        if left == run.left {
            return Ok(());
        }
        let is_in_space = |tree: &Tree| {
            let is_low = tree.shape().level(tree.height()) < TreeShape::MAX_LEVEL;
            is_low
                || tree
                    .bounds()
                    .is_none_or(|cells| Bounds::everywhere().contains_box(cells))
        };
        let tree = Tree::gather(&self.store, height, root)
            .filter(is_in_space)
            .ok_or(UniverseError::EdgeOfSpace)?;
        self.jump.work += KILOBYTE_COPIED.times(tree.memory() / 1000);
        run.tree = Arc::new(tree);
        run.left = left;
        self.resident = Arc::downgrade(&run.tree);
        Ok(())
    }
}
