//! Whether moving boxes meet, checked against every pair.

use life::testing::seeded;
use proptest::prelude::*;

use crate::object::envelope::{BoxTree, Envelope, Track, boxes_meet};

fn any_boxes() -> impl Strategy<Value = Vec<Envelope>> {
    let span = || (-90.0..90.0, 0.0..4.0).prop_map(|(low, side): (f64, f64)| [low, low + side]);
    prop::collection::vec([span(), span(), span()], 1..30)
}

#[test]
fn tracks_cross_only_ahead_and_where_the_other_has_been() {
    let track = |x: f64, y: f64, [dx, dy]: [f64; 2]| Track {
        start: [[x, x + 2.0], [y, y + 2.0], [0.0; 2]],
        velocity: [dx, dy, 0.0],
    };
    let east = track(0.0, 0.0, [0.5, 0.0]);
    let crosses = |other, head_start| east.crosses(&other, head_start, 2);
    let from_afar = track(50.0, -500.0, [0.0, 0.5]);
    assert!(crosses(from_afar, f64::INFINITY));
    assert!(crosses(from_afar, 1000.0));
    assert!(!crosses(from_afar, 800.0));
    assert!(!crosses(track(-50.0, -500.0, [0.0, 0.5]), f64::INFINITY));
    assert!(!crosses(track(50.0, 10.0, [0.0, 0.5]), f64::INFINITY));
    assert!(crosses(track(90.0, 4.0, [0.2, 0.0]), 0.0));
    assert!(!crosses(track(90.0, 5.0, [0.2, 0.0]), f64::INFINITY));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn box_trees_meet_exactly_when_some_pair_does(
        ours in any_boxes(),
        theirs in any_boxes(),
        steps in [-2i8..3, -2i8..3, -2i8..3],
    ) {
        let velocity = steps.map(|cells| f64::from(cells) / 4.0);
        let by_pairs = ours.iter().any(|a| theirs.iter().any(|b| boxes_meet(a, b, velocity, 2)));
        let by_trees = BoxTree::new(ours).will_meet(&BoxTree::new(theirs), velocity, 2);
        prop_assert_eq!(by_trees, by_pairs);
    }
}
