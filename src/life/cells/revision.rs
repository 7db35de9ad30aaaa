//! Tells a reader that a chunk is as it last saw it.

use std::sync::atomic::{AtomicU64, Ordering};

/// Where chunks with one key have one revision, they hold the same cells, even in copies of a world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Revision(u64);

/// Each thread takes its numbers in runs of this many, so that threads do not wait for each other.
const RUN: u64 = 1 << 20;

impl Revision {
    #[inline]
    pub(in crate::life) fn fresh() -> Self {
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
