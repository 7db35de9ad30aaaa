//! One thread's part of a jump: HashLife's usual recursion, with two changes.
//!
//! Each call works on a batch of nodes, so that their waits for memory overlap and the kernel's vectors are full. The
//! calls are also kept as explicit frames, which the garbage collector can see and a pause can keep.
//!
//! Two workers both start at the root, and claim the nodes that they compute. A worker passes over the other's nodes
//! at first. If some are still unfinished afterwards it takes those on too, and finds unclaimed work within them, so
//! neither worker ever waits.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::frame::{Frame, MAX_SUBNODES, Stage};
use super::kernel::small_leaves::TableStepper;
use super::memo::Memo;
use super::node_table::{Lookups, MAX_KEYS, NodeSize};
use super::sharing::Tally;
use super::store::{Branches, NodeStore, paired};
use super::subdivision::Subdivision;
use crate::{EMPTY, NodeId, Work};

/// The memory limit allows a batch one subnode for this many bytes, since every frame keeps its
/// subnodes from being collected.
const BYTES_PER_SUBNODE: u64 = 10_000;

/// The work counted for one pass of the main loop, apart from its lookups.
const ITERATION: Work = Work::nanoseconds(40);

/// The work counted for finding or adding one node in a table of `nodes`. A larger table misses the
/// CPU's caches more often.
#[inline(always)]
fn lookup_among(nodes: usize) -> Work {
    Work::nanoseconds(12 + 3 * u64::from((nodes / 4096).max(1).ilog2()))
}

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
    const BRANCH: NodeSize = NodeStore::<N>::BRANCH;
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

    /// Reserves ids for new nodes at the height `lowest` and the next.
    #[inline(always)]
    fn reserve(
        &mut self,
        store: &NodeStore<N>,
        lowest: usize,
        counts: [usize; 2],
    ) -> Result<(), Pause> {
        for (height, count) in (lowest..).zip(counts) {
            if count > 0 && !store.tables[height].reserve(&mut self.spare_ids[height], count) {
                return Err(Pause::NeedsRoom(lowest, counts));
            }
        }
        Ok(())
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

    fn step_leaves(&mut self, store: &NodeStore<N>) -> Result<(), Pause> {
        self.reserve(store, 0, [self.frames[1].node_count, 0])?;
        let blocks = store.branches(1);
        self.blocks.clear();
        self.blocks
            .extend(self.frames[1].nodes().iter().map(|&id| blocks.children(id)));
        self.step_blocks(store, 1 << store.full_exponent(1).min(self.exponent));
        self.finish_frame(store);
        Ok(())
    }

    /// Steps `blocks` of leaves, and puts the ids of their middles in `middles`.
    fn step_blocks(&mut self, store: &NodeStore<N>, generations: u32) {
        let leaves = &store.tables[0];
        let nodes = leaves.nodes(leaves.size);
        for &id in self.blocks.as_flattened() {
            nodes.prefetch(id);
        }
        let words = self.blocks.len() * leaves.size.key;
        self.new_leaves.resize(words.max(self.new_leaves.len()), 0);
        let keys = &mut self.new_leaves[..words];
        let (spare, ids) = (
            &mut self.spare_ids[0],
            &mut self.middles[..self.blocks.len()],
        );
        store.kernel.step(
            store.instruction_set,
            leaves,
            &self.blocks,
            generations,
            &mut self.table_stepper,
            keys,
        );
        // The usual sizes are constants here, which unrolls the loops over a leaf's words.
        match leaves.size.key {
            2 => leaves.add_all(NodeSize::of_leaf(2), keys, spare, &mut self.lookups, ids),
            4 => leaves.add_all(NodeSize::of_leaf(4), keys, spare, &mut self.lookups, ids),
            _ => leaves.add_all(leaves.size, keys, spare, &mut self.lookups, ids),
        }
        let each = store.kernel.work(generations) + lookup_among(leaves.room()).times(2);
        self.work += each.times(self.blocks.len() as u64);
    }

    /// Finds or adds a branch at `height` for each of the first `count` of `keys`.
    #[inline(always)]
    fn add_branches(&mut self, store: &NodeStore<N>, height: usize, count: usize, output: Output) {
        let ids = match output {
            Output::Awaited(first) => &mut self.frames[self.height].awaited[first..first + count],
            Output::Middles => &mut self.middles[..count],
        };
        let table = &store.tables[height];
        table.add_all(
            Self::BRANCH,
            &self.keys,
            &mut self.spare_ids[height],
            &mut self.lookups,
            ids,
        );
        self.work += lookup_among(table.room()).times(count as u64);
    }

    /// Splits the frame's nodes into their overlapping subnodes.
    #[inline(always)]
    fn split(&mut self, store: &NodeStore<N>) -> Result<(), Pause> {
        let height = self.height;
        let count = self.frames[height].node_count;
        let is_long = store.full_exponent(height) <= self.exponent;
        let subnodes = count * Self::SUBNODES;
        self.reserve(
            store,
            height - 2,
            [if is_long { 0 } else { subnodes }, subnodes],
        )?;
        let frame = &mut self.frames[height];
        let (own, lower) = (store.branches(height), store.branches(height - 1));
        let children = frame.awaited[..count * N].as_chunks_mut().0;
        for (&id, children) in frame.nodes.iter().zip(&mut *children) {
            *children = own.children(id);
            for child in *children {
                lower.prefetch(child);
            }
        }
        if !is_long {
            self.take_middles_now(store);
            self.await_quadrants(store);
            return Ok(());
        }
        let windows = &Subdivision::<N>::CHILDREN_OF_SUBNODES[N..Self::SUBNODES];
        for (children, keys) in children
            .iter()
            .zip(self.keys.chunks_exact_mut(windows.len() * N / 2))
        {
            let grid = grandchildren(lower, children);
            for (word, pair) in keys
                .iter_mut()
                .zip(windows.as_flattened().as_chunks::<2>().0)
            {
                *word = paired([grid.as_flattened()[pair[0]], grid.as_flattened()[pair[1]]]);
            }
        }
        frame.wait_for(subnodes, Stage::Subnodes);
        self.add_branches(
            store,
            height - 1,
            count * windows.len(),
            Output::Awaited(count * N),
        );
        self.list_pending(store);
        Ok(())
    }

    /// Takes the middles of the subnodes without stepping them, since a short jump has no first half.
    #[inline(never)]
    fn take_middles_now(&mut self, store: &NodeStore<N>) {
        let height = self.height;
        let lower = store.branches(height - 1);
        let frame = &self.frames[height];
        let children = &frame.awaited[..frame.node_count * N];
        self.blocks.clear();
        self.blocks
            .extend(children.iter().map(|&id| lower.children(id)));
        let windows = &Subdivision::<N>::CHILDREN_OF_SUBNODES[N..Self::SUBNODES];
        for children in children.as_chunks::<N>().0 {
            let grid = grandchildren(lower, children);
            let block = |window: &[usize; N]| window.map(|place| grid.as_flattened()[place]);
            self.blocks.extend(windows.iter().map(block));
        }
        if height == 2 {
            return self.step_blocks(store, 0);
        }
        let lowest = store.branches(height - 2);
        for &id in self.blocks.as_flattened() {
            lowest.prefetch(id);
        }
        for (block, key) in self.blocks.iter().zip(self.keys.chunks_exact_mut(N / 2)) {
            let inner = |place: usize| lowest.children(block[place])[N - 1 - place];
            for (pair, word) in key.iter_mut().enumerate() {
                *word = paired([inner(2 * pair), inner(2 * pair + 1)]);
            }
        }
        self.add_branches(store, height - 2, self.blocks.len(), Output::Middles);
    }

    #[inline(always)]
    fn regroup(&mut self, store: &NodeStore<N>) -> Result<(), Pause> {
        let height = self.height;
        self.reserve(store, height - 1, [self.frames[height].node_count * N, 0])?;
        let (frame, lower) = (&self.frames[height], store.branches(height - 1));
        for (middle, &id) in self
            .middles
            .iter_mut()
            .zip(&frame.awaited[..frame.awaited_count])
        {
            *middle = lower.memo(id).result();
        }
        self.await_quadrants(store);
        Ok(())
    }

    /// Assembles the quadrants from `middles`, which has the middles of every node's children and
    /// then of its other subnodes.
    fn await_quadrants(&mut self, store: &NodeStore<N>) {
        let frame = &mut self.frames[self.height];
        let count = frame.node_count * N;
        let (own, others) = self.middles.split_at(count);
        let middles = own
            .as_chunks::<N>()
            .0
            .iter()
            .zip(others.chunks_exact(Self::SUBNODES - N));
        for ((own, others), keys) in middles.zip(self.keys.chunks_exact_mut(N * N / 2)) {
            let middle = |subnode: usize| match subnode.checked_sub(N) {
                Some(other) => others[other],
                None => own[subnode],
            };
            let subnodes = Subdivision::<N>::SUBNODES_OF_QUADRANTS;
            for (word, pair) in keys
                .iter_mut()
                .zip(subnodes.as_flattened().as_chunks::<2>().0)
            {
                *word = paired([middle(pair[0]), middle(pair[1])]);
            }
        }
        frame.wait_for(count, Stage::Quadrants);
        self.add_branches(store, self.height - 1, count, Output::Awaited(0));
        self.list_pending(store);
    }

    #[inline(always)]
    fn join(&mut self, store: &NodeStore<N>) -> Result<(), Pause> {
        let height = self.height;
        let count = self.frames[height].node_count;
        self.reserve(store, height - 1, [count, 0])?;
        let lower = store.branches(height - 1);
        let pairs = self.frames[height].awaited[..count * N].as_chunks::<2>().0;
        for (word, &[first, second]) in self.keys.iter_mut().zip(pairs) {
            *word = paired([lower.memo(first).result(), lower.memo(second).result()]);
        }
        self.add_branches(store, height - 1, count, Output::Middles);
        self.finish_frame(store);
        Ok(())
    }

    /// Stores `middles` as the results of the frame's nodes, and returns to the frame above.
    #[inline(always)]
    fn finish_frame(&mut self, store: &NodeStore<N>) {
        let exponent = store.full_exponent(self.height).min(self.exponent);
        let own = store.branches(self.height);
        let nodes = self.frames[self.height].nodes();
        for (&id, &result) in nodes.iter().zip(&self.middles) {
            Memo::known(result, exponent).store(own.memo_word(id));
        }
        self.height += 1;
    }
}

/// Where the ids of some branches are put.
enum Output {
    /// Among the lowest frame's awaited nodes, from this index.
    Awaited(usize),
    Middles,
}

#[inline(always)]
fn grandchildren<const N: usize>(lower: Branches<N>, children: &[NodeId; N]) -> [[NodeId; N]; N] {
    let mut grid = [[EMPTY; N]; N];
    for (grandchildren, &child) in grid.iter_mut().zip(children) {
        *grandchildren = lower.children(child);
    }
    grid
}
