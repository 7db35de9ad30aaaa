//! A jump of `2^exponent` generations, which can stop at any point and resume.
//!
//! The algorithm is HashLife's usual recursion, with two changes. Each call works on a batch of nodes, so that their
//! waits for memory overlap and the kernel's vectors are full. The calls are also kept as explicit frames, which the
//! garbage collector can see and a pause can keep.

use super::garbage_collector::{OutOfMemory, Roots};
use super::node_table::{Memo, UNKNOWN, WANTED};
use super::store::NodeStore;
use super::subdivision::Subdivision;
use crate::{EMPTY, NodeId, Nodes, Work};

/// A batch has at most about this many subnodes, which then stay in the CPU's cache.
const MAX_SUBNODES: usize = 432;

/// The memory limit allows a batch one subnode for this many bytes, since every frame keeps its
/// subnodes from being collected.
const BYTES_PER_SUBNODE: u64 = 10_000;

/// The work counted for one pass of the main loop, apart from its lookups.
const ITERATION: Work = Work::nanoseconds(60);

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    /// The frame's nodes have been chosen, and not yet split.
    #[default]
    Chosen,
    /// The frame waits for the results of the subnodes, which cover the first half of the generations.
    Subnodes,
    /// The frame waits for the results of the quadrants, which cover the second half, or all of a short jump.
    Quadrants,
}

/// A batch of nodes of one height whose results are being computed.
#[derive(Default)]
struct Frame {
    nodes: Vec<NodeId>,
    stage: Stage,
    /// The nodes, one level lower, whose results the frame waits for.
    awaited: Vec<NodeId>,
    /// Two indices into `awaited`. Nodes before the first have results, and nodes before the second
    /// will have them once the frame below is done.
    scanned: [usize; 2],
}

pub(super) struct Jump<const N: usize> {
    /// The height and id of the node that the jump starts from.
    root: (usize, NodeId),
    /// The jump is `2^exponent` generations long. The exponent is `None` until the jump has begun.
    exponent: Option<u32>,
    /// The frame for each height. The top frame has no nodes, and awaits the padded root.
    frames: Vec<Frame>,
    /// The height of the lowest frame in use.
    height: usize,
    keys: Vec<[NodeId; N]>,
    middles: Vec<NodeId>,
}

impl<const N: usize> Default for Jump<N> {
    fn default() -> Self {
        Self {
            root: (1, EMPTY),
            exponent: None,
            frames: Vec::new(),
            height: 0,
            keys: Vec::new(),
            middles: Vec::new(),
        }
    }
}

impl<const N: usize> Jump<N> {
    pub fn root(&self) -> (usize, NodeId) {
        self.root
    }

    pub fn start_from(&mut self, store: &mut NodeStore<N>, height: usize, root: NodeId) {
        self.abandon(store);
        self.root = (height, root);
    }

    /// Cancels the jump. The results found so far stay in the store.
    pub fn abandon(&mut self, store: &mut NodeStore<N>) {
        for (height, frame) in self.frames.iter().enumerate().skip(self.height) {
            for &id in &frame.nodes {
                store.table_mut(height).nodes[id as usize].memo = UNKNOWN;
            }
        }
        self.height = self.frames.len();
        self.exponent = None;
    }

    /// Estimates how many of the jump's generations are done, from how far each frame has got.
    pub fn generations_in_progress(&self, store: &NodeStore<N>) -> u64 {
        let Some(exponent) = self.exponent else {
            return 0;
        };
        let frames = self.frames.iter().enumerate().skip(self.height);
        let share = frames.fold(0.0, |below, (height, frame)| {
            let [done, begun] = frame.scanned.map(|count| count as f64);
            let share = (done + below * (begun - done)) / frame.awaited.len().max(1) as f64;
            match frame.stage {
                Stage::Chosen => 0.0,
                Stage::Subnodes => share / 2.0,
                Stage::Quadrants if is_at_full_speed(store, height, exponent) => 0.5 + share / 2.0,
                Stage::Quadrants => share,
            }
        });
        ((share * f64::from(exponent).exp2()) as u64).min((1 << exponent) - 1)
    }

    /// Works until the store's work reaches `budget`. Returns the height and id of the result, once
    /// the jump is complete.
    pub fn run(
        &mut self,
        store: &mut NodeStore<N>,
        exponent: u32,
        budget: Work,
    ) -> Result<Option<(usize, NodeId)>, OutOfMemory> {
        if self.exponent != Some(exponent) {
            self.begin(store, exponent);
        }
        let subnodes = MAX_SUBNODES.min((store.max_bytes / BYTES_PER_SUBNODE) as usize);
        let batch = subnodes.div_ceil(Subdivision::<N>::SUBNODES).max(1);
        loop {
            store.work += ITERATION;
            let height = self.height;
            let stage = self.frames[height].stage;
            match stage {
                Stage::Chosen if height == 1 => self.step_leaves(store, exponent)?,
                Stage::Chosen => self.split(store, exponent)?,
                _ if self.choose_batch(store, exponent, batch) => self.height -= 1,
                _ if height + 1 == self.frames.len() => {
                    let padded = self.frames[height].awaited[0];
                    let result = store.table(height - 1).nodes[padded as usize].result;
                    return Ok(Some((height - 2, result)));
                }
                Stage::Subnodes => self.regroup(store)?,
                Stage::Quadrants => self.join(store, exponent)?,
            }
            if store.work >= budget {
                return Ok(None);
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
            children = store.children(height, root).to_vec();
        }
        self.exponent = Some(exponent);
        self.height = height + 1;
        self.frames.resize_with(height + 1, Frame::default);
        self.frames.push(Frame {
            stage: Stage::Quadrants,
            awaited: vec![root],
            ..Frame::default()
        });
    }

    /// Passes the frame below some awaited nodes that lack their results. Returns whether there were any.
    fn choose_batch(&mut self, store: &mut NodeStore<N>, exponent: u32, batch: usize) -> bool {
        let memo = memo_for(store, self.height - 1, exponent);
        let nodes = &mut store.table_mut(self.height - 1).nodes;
        let (lower, upper) = self.frames.split_at_mut(self.height);
        let below = &mut lower[self.height - 1];
        let frame = &mut upper[0];
        // The empty node's result is always known.
        nodes[EMPTY as usize].memo = memo;
        below.nodes.clear();
        below.nodes.resize(batch, EMPTY);
        let mut chosen = 0;
        let mut scanned = frame.scanned[1];
        // Whether a result is known cannot be predicted, so nothing here branches on it.
        while let (Some(&id), Some(place)) =
            (frame.awaited.get(scanned), below.nodes.get_mut(chosen))
        {
            let node = &mut nodes[id as usize];
            let is_known = node.memo == memo;
            *place = id;
            chosen += usize::from(!is_known & (node.memo != WANTED));
            node.is_reused |= is_known | (node.memo == WANTED);
            node.memo = if is_known { memo } else { WANTED };
            scanned += 1;
        }
        frame.scanned = [frame.scanned[1], scanned];
        below.nodes.truncate(chosen);
        below.awaited.clear();
        below.stage = Stage::Chosen;
        chosen > 0
    }

    fn step_leaves(&mut self, store: &mut NodeStore<N>, exponent: u32) -> Result<(), OutOfMemory> {
        store.make_room(0, &[self.frames[1].nodes.len()], self)?;
        let nodes = &store.table(1).nodes;
        let blocks = self.frames[1].nodes.iter();
        self.keys.clear();
        self.keys
            .extend(blocks.map(|&id| nodes[id as usize].children));
        let memo = memo_for(store, 1, exponent);
        self.middles.clear();
        store.step_leaves(&self.keys, 1 << (memo - 1), &mut self.middles);
        self.finish_frame(store, memo);
        Ok(())
    }

    /// Splits the frame's nodes into their overlapping subnodes.
    fn split(&mut self, store: &mut NodeStore<N>, exponent: u32) -> Result<(), OutOfMemory> {
        let height = self.height;
        let subnodes = self.frames[height].nodes.len() * Subdivision::<N>::SUBNODES;
        let is_long = is_at_full_speed(store, height, exponent);
        store.make_room(
            height - 2,
            &[if is_long { 0 } else { subnodes }, subnodes],
            self,
        )?;
        let frame = &mut self.frames[height];
        let nodes = &store.table(height).nodes;
        let lower = &store.table(height - 1).nodes;
        frame.awaited.extend(
            frame
                .nodes
                .iter()
                .flat_map(|&id| nodes[id as usize].children),
        );
        for &child in &frame.awaited {
            lower[child as usize].prefetch();
        }
        self.keys.clear();
        for children in frame.awaited.as_chunks::<N>().0 {
            let grid = children.map(|child| lower[child as usize].children);
            let windows = &Subdivision::<N>::CHILDREN_OF_SUBNODES[N..Subdivision::<N>::SUBNODES];
            let key = |window: &[usize; N]| window.map(|place| grid.as_flattened()[place]);
            self.keys.extend(windows.iter().map(key));
        }
        if is_long {
            store.add_branches(height - 1, &self.keys, &mut frame.awaited);
            frame.stage = Stage::Subnodes;
            frame.scanned = [0; 2];
        } else {
            let own = frame.awaited.iter().map(|&id| lower[id as usize].children);
            self.keys.splice(..0, own);
            self.take_middles_now(store);
            self.await_quadrants(store);
        }
        Ok(())
    }

    /// Takes the middles of the subnodes without stepping them, since a short jump has no first half.
    fn take_middles_now(&mut self, store: &mut NodeStore<N>) {
        self.middles.clear();
        if self.height == 2 {
            return store.step_leaves(&self.keys, 0, &mut self.middles);
        }
        let nodes = &store.table(self.height - 2).nodes;
        for key in &mut self.keys {
            *key = std::array::from_fn(|place| nodes[key[place] as usize].children[N - 1 - place]);
        }
        store.add_branches(self.height - 2, &self.keys, &mut self.middles);
    }

    fn regroup(&mut self, store: &mut NodeStore<N>) -> Result<(), OutOfMemory> {
        let quadrants = self.frames[self.height].nodes.len() * N;
        store.make_room(self.height - 1, &[quadrants], self)?;
        let lower = &store.table(self.height - 1).nodes;
        let subnodes = self.frames[self.height].awaited.iter();
        self.middles.clear();
        self.middles
            .extend(subnodes.map(|&id| lower[id as usize].result));
        self.await_quadrants(store);
        Ok(())
    }

    /// Assembles the quadrants from `middles`, which has the middles of every node's children and
    /// then of its other subnodes.
    fn await_quadrants(&mut self, store: &mut NodeStore<N>) {
        let frame = &mut self.frames[self.height];
        let (own, others) = self.middles.split_at(frame.nodes.len() * N);
        let others = others.chunks_exact(Subdivision::<N>::SUBNODES - N);
        self.keys.clear();
        for (own, others) in own.as_chunks::<N>().0.iter().zip(others) {
            let middle = |subnode: usize| match subnode.checked_sub(N) {
                Some(other) => others[other],
                None => own[subnode],
            };
            self.keys.extend(
                Subdivision::<N>::SUBNODES_OF_QUADRANTS.map(|subnodes| subnodes.map(middle)),
            );
        }
        frame.awaited.clear();
        store.add_branches(self.height - 1, &self.keys, &mut frame.awaited);
        frame.stage = Stage::Quadrants;
        frame.scanned = [0; 2];
    }

    fn join(&mut self, store: &mut NodeStore<N>, exponent: u32) -> Result<(), OutOfMemory> {
        let height = self.height;
        store.make_room(height - 1, &[self.frames[height].nodes.len()], self)?;
        let lower = &store.table(height - 1).nodes;
        let quadrants = self.frames[height].awaited.as_chunks::<N>().0.iter();
        self.keys.clear();
        self.keys
            .extend(quadrants.map(|ids| ids.map(|id| lower[id as usize].result)));
        self.middles.clear();
        store.add_branches(height - 1, &self.keys, &mut self.middles);
        self.finish_frame(store, memo_for(store, height, exponent));
        Ok(())
    }

    /// Stores `middles` as the results of the frame's nodes, and returns to the frame above.
    fn finish_frame(&mut self, store: &mut NodeStore<N>, memo: Memo) {
        let nodes = &mut store.table_mut(self.height).nodes;
        for (&id, &result) in self.frames[self.height].nodes.iter().zip(&self.middles) {
            let node = &mut nodes[id as usize];
            node.result = result;
            node.memo = memo;
        }
        self.height += 1;
    }
}

impl<const N: usize> Roots for Jump<N> {
    fn visit(&mut self, mut visit: impl FnMut(usize, &mut NodeId)) {
        visit(self.root.0, &mut self.root.1);
        for (height, frame) in self.frames.iter_mut().enumerate().skip(self.height) {
            for id in &mut frame.nodes {
                visit(height, id);
            }
            for id in &mut frame.awaited {
                visit(height - 1, id);
            }
        }
    }
}

/// Whether the jump is at least as long as a node of this height can look ahead.
fn is_at_full_speed<const N: usize>(store: &NodeStore<N>, height: usize, exponent: u32) -> bool {
    store.shape().level(height) - 2 <= exponent
}

fn memo_for<const N: usize>(store: &NodeStore<N>, height: usize, exponent: u32) -> Memo {
    (store.shape().level(height) - 2).min(exponent) as Memo + 1
}
