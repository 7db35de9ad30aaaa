//! One thread's part of a jump: HashLife's usual recursion, with two changes.
//!
//! Each call works on a batch of nodes, so that their waits for memory overlap and the kernel's vectors are full. The
//! calls are also kept as explicit frames, which the garbage collector can see and a pause can keep.
//!
//! Two workers both start at the root, and claim the nodes that they compute. A worker passes over the other's nodes
//! at first. If some are still unfinished afterwards it takes those on too, and finds unclaimed work within them, so
//! neither worker ever waits.

mod stages;

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::frame::{Frame, MAX_SUBNODES, Stage};
use super::kernel::small_leaves::TableStepper;
use super::memo::Memo;
use super::node_table::{Lookups, MAX_KEYS};
use super::sharing::Tally;
use super::store::NodeStore;
use super::subdivision::Subdivision;
use crate::{EMPTY, NodeId, Work};

/// The memory limit allows a batch one subnode for this many bytes, since every frame keeps its
/// subnodes from being collected.
const BYTES_PER_SUBNODE: u64 = 10_000;

/// The work counted for one pass of the main loop, apart from its lookups.
const ITERATION: Work = Work::nanoseconds(40);

/// Why a worker has stopped.
pub(super) enum Pause {
    /// The jump's result is known. These are its height in the store and its id.
    Done(usize, NodeId),
    /// The tables at this height and the next need room for so many more nodes.
    NeedsRoom(usize, [usize; 2]),
    /// The budget is spent, or the other worker has stopped.
    Interrupted,
}

/// The alignment keeps two workers' fields out of each other's cache lines.
#[repr(align(128))]
pub(super) struct Worker<const N: usize> {
    /// The work done in the last call to [`Self::run`].
    pub work: Work,
    pub tally: Tally,
    claim: Memo,
    exponent: u32,
    /// The frame for each height. The top frame has no nodes, and awaits the padded root.
    frames: Vec<Frame>,
    /// The height of the lowest frame in use, and of the top frame.
    height: usize,
    top: usize,
    /// For each height, the ids that this worker has reserved for new nodes.
    spare_ids: Vec<Range<NodeId>>,
    lookups: Lookups,
    table_stepper: TableStepper,
    keys: [u64; 4 * MAX_SUBNODES],
    new_leaves: Vec<u64>,
    blocks: Vec<[NodeId; N]>,
    middles: [NodeId; MAX_SUBNODES],
}

impl<const N: usize> Worker<N> {
    const SUBNODES: usize = Subdivision::<N>::SUBNODES;

    pub fn new(thread: u8) -> Self {
        Self {
            work: Work::NONE,
            tally: Tally::default(),
            claim: Memo::claimed_by(thread),
            exponent: 0,
            frames: Vec::new(),
            height: 0,
            top: 0,
            spare_ids: Vec::new(),
            lookups: Lookups::NEW,
            table_stepper: TableStepper::default(),
            keys: [0; 4 * MAX_SUBNODES],
            new_leaves: Vec::new(),
            blocks: Vec::new(),
            middles: [EMPTY; MAX_SUBNODES],
        }
    }

    /// Starts on the result of `root`, which is at `height` in the store.
    pub fn begin(&mut self, height: usize, root: NodeId, exponent: u32) {
        self.exponent = exponent;
        self.top = height + 1;
        self.height = self.top;
        if self.frames.len() <= self.top {
            self.frames.resize_with(self.top + 1, || Frame::UNUSED);
            self.spare_ids.resize(self.top + 1, 0..0);
        }
        let frame = &mut self.frames[self.top];
        frame.node_count = 0;
        frame.awaited[0] = root;
        frame.wait_for(1, Stage::Quadrants);
        frame.pending[0] = 0;
        frame.pending_count = usize::from(root != EMPTY);
    }

    fn heights_in_use(&self) -> Range<usize> {
        self.height..if self.top == 0 { 0 } else { self.top + 1 }
    }

    /// Gives up the worker's claims.
    pub fn abandon(&mut self, store: &NodeStore<N>) {
        for height in self.heights_in_use() {
            for &id in self.frames[height].nodes() {
                Memo::UNKNOWN.replace(self.claim, store.branches(height).memo_word(id));
            }
        }
        self.top = 0;
    }

    /// Calls `visit` with the height and id of each node that the worker still needs.
    pub fn visit_nodes(&mut self, visit: &mut impl FnMut(usize, &mut NodeId)) {
        for height in self.heights_in_use() {
            let frame = &mut self.frames[height];
            for id in &mut frame.nodes[..frame.node_count] {
                visit(height, id);
            }
            for id in &mut frame.awaited[..frame.awaited_count] {
                visit(height - 1, id);
            }
        }
    }

    pub fn release_spare_ids(&mut self) {
        self.spare_ids.fill(0..0);
    }

    /// Estimates the share of the jump that is done, from how far each frame has got.
    pub fn share_done(&self, store: &NodeStore<N>) -> f64 {
        self.heights_in_use().fold(0.0, |below, height| {
            let frame = &self.frames[height];
            let [done, begun] = frame.scanned.map(|count| count as f64);
            let share = (done + below * (begun - done)) / frame.pending_count.max(1) as f64;
            let share = if frame.is_rescanning && frame.awaited_count > 1 {
                1.0
            } else {
                share
            };
            match frame.stage {
                Stage::Chosen => 0.0,
                Stage::Subnodes => share / 2.0,
                Stage::Quadrants if store.full_exponent(height) <= self.exponent => {
                    0.5 + share / 2.0
                }
                Stage::Quadrants => share,
            }
        })
    }

    /// Works until there is a reason to pause. Workers that run together share `must_stop`, and stop together.
    pub fn run(
        &mut self,
        store: &NodeStore<N>,
        budget: Work,
        must_stop: Option<&AtomicBool>,
    ) -> Pause {
        self.work = Work::NONE;
        self.lookups.is_shared = must_stop.is_some();
        let subnodes = MAX_SUBNODES.min((store.max_bytes / BYTES_PER_SUBNODE) as usize);
        let batch = subnodes.div_ceil(Self::SUBNODES).max(1);
        let pause = loop {
            self.work += ITERATION;
            if let Err(pause) = self.advance(store, batch) {
                break pause;
            }
            if self.work >= budget || must_stop.is_some_and(|flag| flag.load(Relaxed)) {
                break Pause::Interrupted;
            }
        };
        if let Some(flag) = must_stop {
            flag.store(true, Relaxed);
        }
        pause
    }

    /// Takes the lowest frame one stage on.
    #[inline(always)]
    fn advance(&mut self, store: &NodeStore<N>, batch: usize) -> Result<(), Pause> {
        let height = self.height;
        let stage = self.frames[height].stage;
        match stage {
            Stage::Chosen if height == 1 => self.step_leaves(store),
            Stage::Chosen => self.split(store),
            _ if self.choose_batch(store, batch) => {
                self.height -= 1;
                Ok(())
            }
            _ if self.frames[height].has_deferred => {
                let frame = &mut self.frames[height];
                frame.wait_for(frame.awaited_count, stage);
                frame.is_rescanning = true;
                Ok(())
            }
            _ if height == self.top => {
                let root = store
                    .branches(height - 1)
                    .memo(self.frames[height].awaited[0]);
                Err(Pause::Done(height - 2, root.result()))
            }
            Stage::Subnodes => self.regroup(store),
            Stage::Quadrants => self.join(store),
        }
    }

    /// Lists the awaited nodes that are pending. Most are empty, or are known and marked as reused already.
    #[inline(always)]
    fn list_pending(&mut self, store: &NodeStore<N>) {
        let exponent = store.full_exponent(self.height - 1).min(self.exponent);
        let lower = store.branches(self.height - 1);
        let frame = &mut self.frames[self.height];
        let mut count = 0;
        for (index, &id) in (0..).zip(&frame.awaited[..frame.awaited_count]) {
            frame.pending[count % MAX_KEYS] = index;
            count += usize::from(!lower.memo(id).is_known_and_reused(exponent) & (id != EMPTY));
        }
        frame.pending_count = count;
    }

    /// Claims some awaited nodes that lack their results, for the frame below. Returns whether there were any.
    #[inline(always)]
    fn choose_batch(&mut self, store: &NodeStore<N>, batch: usize) -> bool {
        let exponent = store.full_exponent(self.height - 1).min(self.exponent);
        let lower = store.branches(self.height - 1);
        let [.., below, frame] = &mut self.frames[..=self.height] else {
            unreachable!("a frame that waits is above the leaves");
        };
        let claim = self.claim;
        let pending = &frame.pending[..frame.pending_count];
        let places = &mut below.nodes[..batch];
        let mut scanned = frame.scanned[1];
        let mut chosen = 0;
        while let (Some(&index), Some(place)) = (pending.get(scanned), places.get_mut(chosen)) {
            let id = frame.awaited[usize::from(index)];
            let word = lower.memo_word(id);
            let old = Memo::load(word);
            let is_known = old.is_known(exponent);
            // Whether a result is known cannot be predicted, so a lone worker does not branch on it.
            let new = select_unpredictable(is_known, old.reused(), claim);
            if old.is_claimed_by_other(claim) && !frame.is_rescanning {
                frame.has_deferred = true;
                scanned += 1;
                continue;
            } else if !self.lookups.is_shared {
                new.store(word);
            } else if new != old && !new.replace(old, word) {
                continue;
            }
            *place = id;
            chosen += usize::from(!is_known & (old != claim));
            scanned += 1;
        }
        frame.scanned = [frame.scanned[1], scanned];
        self.tally.batches += u64::from(chosen > 0);
        self.tally.nodes += chosen as u64;
        self.tally.repeated += if frame.is_rescanning {
            chosen as u64
        } else {
            0
        };
        below.node_count = chosen;
        below.wait_for(0, Stage::Chosen);
        chosen > 0
    }
}
