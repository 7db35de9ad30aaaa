//! What a branch node remembers of its result, in one word that threads read and write whole.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Release};

use crate::NodeId;

/// The low half is the node's result, which is a node one level lower. The next byte is 0 while the result is unknown,
/// `n + 1` when it is `2^n` generations ahead, and [`CLAIMED`] plus 0 or 1 while that thread is computing it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Memo(u64);

const CLAIMED: u8 = 128;

/// Set once the result has been asked for again since the last collection.
const REUSED: u64 = 1 << 40;

impl Memo {
    pub const UNKNOWN: Self = Self(0);

    #[inline(always)]
    pub fn known(result: NodeId, exponent: u32) -> Self {
        Self(u64::from(result) | u64::from(exponent + 1) << 32)
    }

    #[inline(always)]
    pub fn claimed_by(thread: u8) -> Self {
        Self(u64::from(CLAIMED + thread) << 32)
    }

    #[inline(always)]
    pub fn load(word: &AtomicU64) -> Self {
        Self(word.load(Acquire))
    }

    #[inline(always)]
    pub fn store(self, word: &AtomicU64) {
        word.store(self.0, Release);
    }

    /// Stores the memo if `word` still holds `old`, and returns whether it did.
    #[inline(always)]
    pub fn replace(self, old: Self, word: &AtomicU64) -> bool {
        word.compare_exchange(old.0, self.0, Release, Acquire)
            .is_ok()
    }

    #[inline(always)]
    pub fn result(self) -> NodeId {
        self.0 as NodeId
    }

    /// Whether the result is known, and is `2^exponent` generations ahead.
    #[inline(always)]
    pub fn is_known(self, exponent: u32) -> bool {
        (self.0 >> 32) as u8 == exponent as u8 + 1
    }

    #[inline(always)]
    pub fn is_known_and_reused(self, exponent: u32) -> bool {
        self.0 >> 32 == Self::known(0, exponent).reused().0 >> 32
    }

    #[inline(always)]
    pub fn is_claimed_by_other(self, own_claim: Self) -> bool {
        self.0 == own_claim.0 ^ 1 << 32
    }

    pub fn is_reused(self) -> bool {
        self.0 & REUSED != 0
    }

    #[inline(always)]
    pub fn reused(self) -> Self {
        Self(self.0 | REUSED)
    }

    /// The memo after a collection, which gave its result this new ID.
    pub fn renumbered(self, result: NodeId) -> Self {
        Self(self.0 >> 32 << 32 & !REUSED | u64::from(result))
    }
}
