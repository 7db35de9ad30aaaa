mod history;

use std::sync::Arc;
use std::time::Duration;

use super::*;
use crate::editor::{Budget, Command};
use crate::life::{Bounds, Dimensions, Edges, Topology};
use crate::picture::Framing;
use crate::scene::{Draft, Preset};
use crate::testing::{BUDGET, options};

fn run(
    session: &mut Session,
    requests: impl IntoIterator<Item = Request>,
) -> (Option<Snapshot>, Vec<String>) {
    for request in requests {
        session.push(request);
    }
    let mut last = None;
    let mut problems = Vec::new();
    for event in session.turn(Duration::MAX) {
        match event {
            Event::Snapshot(snapshot) => last = Some(Arc::unwrap_or_clone(snapshot)),
            Event::Failed(problem) | Event::Halted(problem) => problems.push(problem),
            _ => {}
        }
    }
    (last, problems)
}

fn session(preset: &str) -> Session {
    Session::new(Preset::find(preset).unwrap().story(), BUDGET)
        .unwrap()
        .0
}

#[test]
fn a_refused_command_or_file_leaves_the_world_as_it_was() {
    let mut session = session("445");
    let (before, _) = run(&mut session, [Request::StepBy(3)]);
    let too_large = Command::SetTopology(Topology::new(Dimensions::Three, [5000; 3], Edges::Wrap));
    let broken = Request::open_bytes("a.rle", b"x = 1, y = 1\n?".to_vec());
    let (after, problems) = run(
        &mut session,
        [
            Request::Apply(too_large),
            broken,
            Request::Frame(Framing::default()),
        ],
    );
    assert!(problems[0].contains("too large"), "{problems:?}");
    assert!(
        problems[1].starts_with("Cannot open a.rle: line 2"),
        "{problems:?}"
    );
    let before = before.unwrap();
    let after = after.unwrap();
    assert_eq!(after.generation, 3);
    assert_eq!(after.population, before.population);
    assert!(!after.can_undo);
}

#[test]
fn a_question_that_fails_does_not_halt_the_world() {
    // Without its walls the full box needs more chunks than it does with them.
    let story = Draft::default()
        .complete(&options("rule=4/4/5 size=64 soup=full"))
        .unwrap();
    let mut session = Session::new(
        story,
        Budget {
            world: BUDGET.world.with_cells_in_3d(1 << 18),
            ..BUDGET
        },
    )
    .unwrap()
    .0;
    session.push(Request::Identify(Some(Bounds::centred([64; 3]))));
    let events = session.turn(Duration::MAX);
    assert!(events.iter().any(
        |event| matches!(event, Event::Failed(problem) if problem.starts_with("Cannot identify"))
    ));
    assert!(!events.iter().any(|event| matches!(event, Event::Halted(_))));
}

#[test]
fn a_question_is_dropped_when_its_cells_change() {
    for (edit, is_answered) in [(None, true), (Some(Request::Apply(Command::Clear)), false)] {
        let mut session = session("glider");
        for request in [Request::Identify(None)].into_iter().chain(edit) {
            session.push(request);
        }
        let events = session.turn(Duration::MAX);
        assert_eq!(
            events
                .iter()
                .any(|event| matches!(event, Event::Answered(_))),
            is_answered
        );
    }
}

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
            time: Duration::ZERO,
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
