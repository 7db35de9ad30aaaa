use crate::engine::selector::EngineSelector;
use crate::{Rule, Work};

/// Returns the bytes that an attempt's tree may take, after ten generations that began with
/// 1000 cells in 5000 bytes.
fn room(population: u64, generations_left: u64) -> Option<u64> {
    let mut selector = EngineSelector::new(&Rule::LIFE);
    assert!(selector.evaluate(1000, 5000, generations_left).is_none());
    selector.record_chunked(Work::milliseconds(10), 0.45, 10);
    let attempt = selector.evaluate(population, 5000, generations_left);
    attempt.map(|attempt| attempt.room)
}

#[test]
fn a_steady_pattern_is_tried_at_once_and_a_thinning_soup_is_not() {
    assert_eq!(room(1010, 10_000), Some(u64::MAX));
    assert_eq!(room(400, 10_000), None);
}

#[test]
fn a_short_run_tries_only_a_growing_pattern_with_a_small_tree() {
    assert_eq!(room(990, 100), None);
    assert_eq!(room(3000, 100), Some(500));
}
