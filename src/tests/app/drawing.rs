//! Tests the choice of quality for a moving picture, and the refinement of a resting one.

use std::time::Duration;

use render::Strip;

use crate::app::render_sync::quality::{Quality, QualityGovernor};
use crate::app::render_sync::refinement::Refinement;

/// The fraction of two minutes spent at each quality, on a device with these frame times.
fn shares(milliseconds: [u64; 5]) -> [f32; 5] {
    let mut governor = QualityGovernor::default();
    let mut seconds = [0.0; 5];
    while seconds.iter().sum::<f32>() < 120.0 {
        let frame = Duration::from_millis(milliseconds[governor.quality as usize]);
        seconds[governor.quality as usize] += frame.as_secs_f32();
        governor.record_frame(frame);
    }
    seconds.map(|seconds| seconds / 120.0)
}

#[test]
fn the_governor_settles_on_the_best_quality_that_keeps_up() {
    assert!(shares([16; 5])[0] > 0.95);
    assert!(shares([60, 16, 16, 16, 16])[1] > 0.95);
    assert!(shares([400, 120, 60, 16, 16])[3] > 0.95);
    assert!(shares([900, 500, 500, 200, 100])[4] > 0.95);
}

#[test]
fn one_slow_frame_does_not_lower_the_quality() {
    let mut governor = QualityGovernor::default();
    governor.record_frame(Duration::from_secs(5));
    assert_eq!(governor.quality, Quality::OneRay);
}

#[test]
fn every_row_of_every_pass_is_drawn_once_and_in_order_at_any_pace() {
    for milliseconds in [5, 80, 900] {
        let mut refinement = Refinement::new(77, 30);
        let mut drawn = Vec::new();
        while !refinement.is_done() {
            for Strip { pass, rows } in refinement.next_strips(Duration::from_millis(milliseconds))
            {
                assert!(rows.end <= 77);
                drawn.extend(rows.map(|row| 77 * pass + row));
            }
        }
        assert_eq!(drawn, Vec::from_iter(0..77 * 30));
    }
}
