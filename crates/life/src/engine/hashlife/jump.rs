//! A jump of `2^exponent` generations, which can stop at any point and resume.
//!
//! One [`Worker`] takes a small jump, and two share a large one. They stop whenever the store has to grow.

use std::sync::atomic::AtomicBool;

use super::garbage_collector::{OutOfMemory, Roots};
use super::sharing::Sharing;
use super::store::NodeStore;
use super::worker::{Pause, Worker};
use crate::{EMPTY, NodeId, Nodes, Work};

/// The most work between two reviews of whether to use the second thread.
const SLICE: Work = Work::milliseconds(2);

pub(super) struct Jump<const N: usize> {
    /// The work done since the runner last reset this count. A second thread's work is not counted.
    pub work: Work,
    /// The height in a tree, and the id, of the node that the jump starts from.
    root: (usize, NodeId),
    tree_leaf_height: usize,
    /// The jump is `2^exponent` generations long. The exponent is `None` until the jump has begun.
    exponent: Option<u32>,
    workers: [Worker<N>; 2],
    sharing: Sharing,
}

impl<const N: usize> Jump<N> {
    pub fn new(store: &NodeStore<N>) -> Self {
        Self {
            work: Work::NONE,
            root: (1, EMPTY),
            tree_leaf_height: store.tree_leaf_height,
            exponent: None,
            workers: [0, 1].map(Worker::new),
            sharing: Sharing::default(),
        }
    }

    pub fn root(&self) -> (usize, NodeId) {
        self.root
    }

    pub fn start_from(&mut self, store: &NodeStore<N>, height: usize, root: NodeId) {
        self.abandon(store);
        self.root = (height, root);
    }

    /// Cancels the jump. The results found so far stay in the store.
    pub fn abandon(&mut self, store: &NodeStore<N>) {
        for worker in &mut self.workers {
            worker.abandon(store);
        }
        self.exponent = None;
    }

    /// Estimates how many of the jump's generations are done.
    pub fn generations_in_progress(&self, store: &NodeStore<N>) -> u64 {
        self.exponent.map_or(0, |exponent| {
            let share = self.workers[0].share_done(store);
            ((share * f64::from(exponent).exp2()) as u64).min((1 << exponent) - 1)
        })
    }

    /// Works until [`Self::work`] reaches `budget`. Returns the height and id of the result, once the jump is complete.
    pub fn run(
        &mut self,
        store: &mut NodeStore<N>,
        exponent: u32,
        budget: Work,
    ) -> Result<Option<(usize, NodeId)>, OutOfMemory> {
        if self.exponent != Some(exponent) {
            self.begin(store, exponent);
        }
        loop {
            let [first, second] = &mut self.workers;
            self.sharing.review([&mut first.tally, &mut second.tally]);
            let is_shared = self.sharing.is_on() && rayon::current_num_threads() > 1;
            let slice = SLICE.min(budget - self.work);
            let must_stop = AtomicBool::new(false);
            let pauses = if is_shared {
                rayon::join(
                    || first.run(store, slice, Some(&must_stop)),
                    || second.run(store, slice, Some(&must_stop)),
                )
            } else {
                (first.run(store, slice, None), Pause::Interrupted)
            };
            self.work += first.work;
            match pauses {
                (Pause::Done(height, result), _) | (_, Pause::Done(height, result)) => {
                    return Ok(Some((height - self.tree_leaf_height, result)));
                }
                (Pause::NeedsRoom(lowest, more), _) | (_, Pause::NeedsRoom(lowest, more)) => {
                    store.make_room(lowest, &more, self, is_shared)?;
                }
                _ if self.work >= budget => return Ok(None),
                _ => {}
            }
        }
    }

    /// Pads the root until no cell can leave its result.
    fn begin(&mut self, store: &mut NodeStore<N>, exponent: u32) {
        self.abandon(store);
        let (lowest, mut children) = store.trimmed(self.root.0, self.root.1);
        let mut height = lowest;
        let mut root = EMPTY;
        while height < lowest + 2 || store.shape().level(height) < exponent + 3 {
            root = store.padded(height, &children);
            height += 1;
            children = store.children(height, root).collect();
        }
        self.exponent = Some(exponent);
        for worker in &mut self.workers {
            worker.begin(height + self.tree_leaf_height, root, exponent);
        }
    }
}

impl<const N: usize> Roots for Jump<N> {
    fn visit(&mut self, mut visit: impl FnMut(usize, &mut NodeId)) {
        visit(self.root.0 + self.tree_leaf_height, &mut self.root.1);
        for worker in &mut self.workers {
            worker.visit_nodes(&mut visit);
        }
    }

    fn note_collection(&mut self, work: Work) {
        self.work += work;
        for worker in &mut self.workers {
            worker.release_spare_ids();
        }
    }
}
