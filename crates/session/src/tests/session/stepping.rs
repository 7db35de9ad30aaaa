//! Stepping, publishing snapshots, and noticing that a world has died or repeats.

use super::*;

#[test]
fn nothing_is_published_while_the_world_is_unchanged() {
    let mut session = session("445");
    assert!(run(&mut session, []).0.is_some());
    assert!(
        run(&mut session, [Request::Stop, Request::StepBy(0)])
            .0
            .is_none()
    );
}

#[test]
fn steps_are_exact_and_play_gives_way_to_its_time() {
    let mut session = session("Pyroclastic");
    let steps = [1, 1, 1, -1, 1].map(Request::StepBy);
    assert_eq!(run(&mut session, steps).0.unwrap().generation, 3);
    let (snapshot, _) = run(
        &mut session,
        [Request::Play {
            generations: u32::MAX.into(),
            milliseconds: 0,
        }],
    );
    assert!((4..1_000_000).contains(&snapshot.unwrap().generation));
}

#[test]
fn death_and_repetition_are_noticed_with_the_true_period() {
    for (preset, stride, fate) in [
        ("Diehard", 50, Some(Fate::Empty)),
        ("Pulsar", 12, Some(Fate::Repeats { period: 3 })),
        ("Glider", 4, None),
    ] {
        let mut session = session(preset);
        let last = (0..4)
            .map(|_| run(&mut session, [Request::StepBy(stride)]).0.unwrap().fate)
            .last();
        assert_eq!(last, Some(fate), "{preset}");
    }
}
