//! The nodes that each stage of a frame makes: its subnodes, its quadrants and its result.

use super::{Pause, Worker};
use crate::engine::hashlife::frame::Stage;
use crate::engine::hashlife::memo::Memo;
use crate::engine::hashlife::node_table::NodeSize;
use crate::engine::hashlife::store::{Branches, NodeStore, paired};
use crate::engine::hashlife::subdivision::Subdivision;
use crate::{EMPTY, NodeId, Work};

/// The work counted for finding or adding one node in a table of `nodes`. A larger table misses the
/// CPU's caches more often.
#[inline(always)]
fn lookup_among(nodes: usize) -> Work {
    Work::nanoseconds(12 + 3 * u64::from((nodes / 4096).max(1).ilog2()))
}

impl<const N: usize> Worker<N> {
    const BRANCH: NodeSize = NodeStore::<N>::BRANCH;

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

    pub(super) fn step_leaves(&mut self, store: &NodeStore<N>) -> Result<(), Pause> {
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
    pub(super) fn split(&mut self, store: &NodeStore<N>) -> Result<(), Pause> {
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
    pub(super) fn regroup(&mut self, store: &NodeStore<N>) -> Result<(), Pause> {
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
    pub(super) fn join(&mut self, store: &NodeStore<N>) -> Result<(), Pause> {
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
