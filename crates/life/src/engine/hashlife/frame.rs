//! A call of HashLife's recursion, on a batch of nodes.

use super::node_table::MAX_KEYS;
use crate::{EMPTY, NodeId};

/// A batch has at most about this many subnodes, which then stay in the CPU's cache.
pub(super) const MAX_SUBNODES: usize = 432;
const MAX_BATCH: usize = MAX_SUBNODES / 9;
const _: () = assert!(MAX_SUBNODES <= MAX_KEYS);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    /// The frame's nodes have been chosen, and not yet split.
    Chosen,
    /// The frame waits for the results of the subnodes, which cover the first half of the generations.
    Subnodes,
    /// The frame waits for the results of the quadrants, which cover the second half, or all of a short jump.
    Quadrants,
}

/// A batch of nodes of one height whose results are being computed.
pub(super) struct Frame {
    pub stage: Stage,
    pub node_count: usize,
    pub awaited_count: usize,
    pub pending_count: usize,
    /// Two indices into `pending`. Nodes before the first have been seen to, and nodes before the second
    /// will have been once the frame below is done.
    pub scanned: [usize; 2],
    /// Whether the scan has passed over a node that the other worker claimed.
    pub has_deferred: bool,
    /// Whether this is the second scan, which takes on the other worker's nodes.
    pub is_rescanning: bool,
    pub nodes: [NodeId; MAX_BATCH],
    /// The nodes, one level lower, whose results the frame waits for.
    pub awaited: [NodeId; MAX_SUBNODES],
    /// The indices of the awaited nodes whose memos need attention.
    pub pending: [u16; MAX_KEYS],
}

impl Frame {
    pub const UNUSED: Self = Self {
        stage: Stage::Chosen,
        node_count: 0,
        awaited_count: 0,
        pending_count: 0,
        scanned: [0; 2],
        has_deferred: false,
        is_rescanning: false,
        nodes: [EMPTY; MAX_BATCH],
        awaited: [EMPTY; MAX_SUBNODES],
        pending: [0; MAX_KEYS],
    };

    #[inline(always)]
    pub fn nodes(&self) -> &[NodeId] {
        &self.nodes[..self.node_count]
    }

    #[inline(always)]
    pub fn wait_for(&mut self, count: usize, stage: Stage) {
        self.awaited_count = count;
        self.stage = stage;
        self.scanned = [0; 2];
        self.has_deferred = false;
        self.is_rescanning = false;
    }
}
