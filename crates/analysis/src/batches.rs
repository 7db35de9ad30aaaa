//! The numbered items of a census or a search: the seed of each, and running them in batches on many threads.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use rayon::ThreadPool;

/// A short run is cut into at least this many batches for each thread, so that all threads have work to the end.
const MIN_BATCHES_PER_THREAD: u64 = 8;
/// Workers wait once this many finished batches have not been collected, which bounds the memory in use.
const MAX_WAITING_BATCHES: usize = 256;

/// The seed of item `index` of a search. The seed depends only on the two arguments, however the search is sharded.
pub fn item_seed(search_seed: u64, index: u64) -> u64 {
    let base = Xoshiro256PlusPlus::seed_from_u64(search_seed).next_u64();
    // JSON readers that use doubles keep 53 bits.
    Xoshiro256PlusPlus::seed_from_u64(base.wrapping_add(index)).next_u64() >> 11
}

/// The items of one batch, in order.
pub type Items<'a> = &'a mut dyn Iterator<Item = u64>;

/// Runs a range of items in batches, on every thread of a pool.
pub struct BatchRunner<'a> {
    pub pool: &'a ThreadPool,
    pub items: Range<u64>,
    pub max_batch_size: u64,
    /// Asked before each item. Once the answer is true, the batches in progress are cut short and no more start.
    pub is_stopped: &'a (dyn Fn() -> bool + Sync),
}

impl BatchRunner<'_> {
    /// Makes a worker on each thread, and hands batches to the workers until none are left.
    ///
    /// `collect` runs on the calling thread, which must not belong to the pool. Batches reach it in the order in
    /// which they finish, each with the items that it covers. An error from `collect` ends the run.
    pub fn run<T: Send, W: FnMut(Items) -> T, E>(
        &self,
        new_worker: impl Fn() -> W + Sync,
        mut collect: impl FnMut(Range<u64>, T) -> Result<(), E>,
    ) -> Result<(), E> {
        let next = &AtomicU64::new(self.items.start);
        let new_worker = &new_worker;
        let batch_size = self.batch_size();
        let (sender, batches) = mpsc::sync_channel(MAX_WAITING_BATCHES);
        self.pool.in_place_scope(|scope| {
            scope.spawn_broadcast(move |_, _| {
                let mut worker = new_worker();
                while !(self.is_stopped)() {
                    let first = next.fetch_add(batch_size, Ordering::Relaxed);
                    let items = first..self.items.end.min(first + batch_size);
                    if items.is_empty() || sender.send(self.run_batch(items, &mut worker)).is_err()
                    {
                        break;
                    }
                }
            });
            batches
                .into_iter()
                .try_for_each(|(items, output)| collect(items, output))
        })
    }

    fn batch_size(&self) -> u64 {
        let items = self.items.end.saturating_sub(self.items.start);
        let batches = MIN_BATCHES_PER_THREAD * self.pool.current_num_threads() as u64;
        (items / batches).min(self.max_batch_size).max(1)
    }

    /// Returns the items that were run before any stop, and the worker's output for them.
    fn run_batch<T>(
        &self,
        items: Range<u64>,
        worker: &mut impl FnMut(Items) -> T,
    ) -> (Range<u64>, T) {
        let mut done = items.start..items.start;
        let wanted = items.take_while(|_| !(self.is_stopped)());
        let output = worker(&mut wanted.inspect(|item| done.end = item + 1));
        (done, output)
    }
}
