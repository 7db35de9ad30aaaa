//! Version numbers that tell a reader whether a chunk has changed.

use std::sync::atomic::{AtomicU64, Ordering};

/// A version of a chunk's cells. Chunks with equal keys and revisions have equal cells, even in copies of a world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision(u64);

/// Each thread reserves this many revision numbers at a time, so that threads do not contend for the counter.
const RUN: u64 = 1 << 20;

impl Revision {
    #[inline]
    pub fn fresh() -> Self {
        static NEXT_RUN: AtomicU64 = AtomicU64::new(RUN);
        thread_local! {
            static NEXT: std::cell::Cell<u64> = const { std::cell::Cell::new(0) };
        }
        let mut number = NEXT.get();
        if number.is_multiple_of(RUN) {
            number = NEXT_RUN.fetch_add(RUN, Ordering::Relaxed);
        }
        NEXT.set(number + 1);
        Self(number)
    }
}
