//! Running items in batches on many threads.

use std::sync::atomic::{AtomicU64, Ordering};

use rayon::ThreadPoolBuilder;

use crate::{BatchRunner, Items};

#[test]
fn each_item_runs_once_and_a_stopped_batch_reports_only_what_it_ran() {
    let pool = ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for (items, stop_after) in [(0..0, 1), (5..7, 99), (3..1000, 9999), (0..1000, 10)] {
        let started = AtomicU64::new(0);
        let runner = BatchRunner {
            pool: &pool,
            items: items.clone(),
            max_batch_size: 16,
            is_stopped: &|| started.load(Ordering::Relaxed) >= stop_after,
        };
        let worker = |items: Items| {
            Vec::from_iter(items.inspect(|_| _ = started.fetch_add(1, Ordering::Relaxed)))
        };
        let mut done = Vec::new();
        let outcome = runner.run(
            || worker,
            |covered, ran| {
                assert_eq!(Vec::from_iter(covered), ran);
                done.extend(ran);
                Ok::<_, ()>(())
            },
        );
        assert_eq!(outcome, Ok(()));
        done.sort_unstable();
        if stop_after < items.end {
            assert!((10..=12).contains(&done.len()), "{done:?}");
        } else {
            assert_eq!(done, Vec::from_iter(items));
        }
    }
}
