//! The samples behind the population graph.

use life::ExactPopulation;

use crate::editor::history::population_log::{MAX_SAMPLES, PopulationLog, SHOWN};

fn log_of(visits: impl IntoIterator<Item = (u64, bool)>) -> PopulationLog {
    let mut log = PopulationLog::default();
    for (generation, has_jumped) in visits {
        log.note(generation, &ExactPopulation::default(), has_jumped);
    }
    log
}

#[test]
fn only_a_jump_over_unseen_generations_leaves_a_gap() {
    let log = log_of([
        (0, true),
        (10, false),
        (5, true),
        (11, true),
        (90, true),
        (50, true),
    ]);
    let gaps = log.around(0).iter().filter(|sample| sample.ends_gap);
    assert_eq!(
        gaps.map(|sample| sample.generation).collect::<Vec<_>>(),
        [50, 90]
    );
}

#[test]
fn a_long_run_keeps_its_present_whole_and_its_past_in_outline() {
    let log = log_of((0..=50_000).map(|generation| (generation, false)));
    assert!(log.samples.len() <= MAX_SAMPLES);
    assert_eq!(log.around(50_000)[0].generation, 50_001 - SHOWN as u64);
    assert_eq!(log.around(0).len(), SHOWN);
    assert!(
        log.samples
            .windows(2)
            .all(|pair| pair[1].generation - pair[0].generation < 500)
    );
}
