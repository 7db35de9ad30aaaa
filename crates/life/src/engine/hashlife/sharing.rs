//! Decides when a second thread helps with a jump. It helps only where there is more to compute than one batch holds,
//! and elsewhere the two threads repeat each other's work.

/// The choice is reviewed each time that this many nodes have been computed.
const NODES_PER_REVIEW: u64 = 20_000;

/// Sharing is tried when an average batch has this many nodes.
const MIN_BATCH: u64 = 10;

/// Sharing stops when more than this percentage of the nodes were computed twice.
const MAX_REPEATED_PERCENT: u64 = 12;

const MAX_REVIEWS_SKIPPED: u32 = 64;

/// What a worker has computed since the last review.
#[derive(Default)]
pub(super) struct Tally {
    pub batches: u64,
    pub nodes: u64,
    /// The nodes that the other worker had claimed first.
    pub repeated: u64,
}

#[derive(Default)]
pub(super) struct Sharing {
    is_on: bool,
    /// The reviews to skip before the next try, and the number that were skipped before the last one.
    reviews_to_skip: u32,
    backoff: u32,
}

impl Sharing {
    pub fn is_on(&self) -> bool {
        self.is_on
    }

    /// Reviews the choice and clears the tallies, if they have enough nodes to judge by.
    pub fn review(&mut self, [first, second]: [&mut Tally; 2]) {
        let nodes = first.nodes + second.nodes;
        if nodes < NODES_PER_REVIEW {
            return;
        }
        let [first, second] = [first, second].map(std::mem::take);
        if !self.is_on {
            self.is_on = self.reviews_to_skip == 0 && first.nodes >= MIN_BATCH * first.batches;
            self.reviews_to_skip = self.reviews_to_skip.saturating_sub(1);
        } else if 100 * (first.repeated + second.repeated) > MAX_REPEATED_PERCENT * nodes {
            self.is_on = false;
            self.reviews_to_skip = self.backoff;
            self.backoff = (2 * self.backoff + 1).min(MAX_REVIEWS_SKIPPED);
        } else {
            self.backoff -= self.backoff.div_ceil(8);
        }
    }
}
