mod atomic_file;
mod deep_time;
mod editor;
mod finding;
#[cfg(feature = "gpu")]
mod gpu;
mod history;
mod rule_description;
mod sending;

use std::sync::Arc;
use std::time::Duration;

use life::{Bounds, Dimensions, Edges, Topology};
use scene::testing::options;
use scene::{Draft, Preset};

use crate::editor::{Command, MemoryBudget};
use crate::picture::Framing;
use crate::testing::BUDGET;
use crate::*;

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
fn a_file_that_is_stopped_before_or_after_it_is_read_leaves_the_world() {
    let file = || Request::open_bytes("a.rle", b"3o!".to_vec());
    for is_read in [false, true] {
        let mut session = session("445");
        run(&mut session, []);
        session.push(file());
        if is_read {
            session.work().unwrap();
        }
        let redraw = Request::Frame(Framing::default());
        let (after, _) = run(&mut session, [Request::StopOpening, redraw]);
        assert_eq!(after.unwrap().title.text(), "445");
        let (later, _) = run(&mut session, [Request::StopOpening, file()]);
        assert_eq!(later.unwrap().title.text(), "a.rle");
    }
}

#[test]
fn a_question_that_fails_does_not_halt_the_world() {
    // Without its walls the full box needs more chunks than it does with them.
    let story = Draft::default()
        .complete(&options("rule=4/4/5 size=64 soup=full"))
        .unwrap();
    let mut session = Session::new(
        story,
        MemoryBudget {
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

#[test]
fn a_dropped_table_opens_the_pattern_that_lacked_it_and_serves_later_ones() {
    let mut session = session("445");
    let pattern = |runs| {
        Request::open_bytes(
            "a.rle",
            format!("x = 0, y = 0, rule = Paint\n{runs}").into(),
        )
    };
    let table = "@RULE Paint\n@TABLE\nn_states:3\nneighborhood:oneDimensional\n1,0,0,2";
    let (_, problems) = run(&mut session, [pattern("3A!")]);
    assert!(problems[0].contains("Paint.rule"), "{problems:?}");
    for (request, cells) in [
        (Request::open_bytes("Paint.rule", table.into()), 3u8),
        (pattern("5B!"), 5),
    ] {
        let (snapshot, problems) = run(&mut session, [request]);
        assert_eq!(problems, [""; 0]);
        assert_eq!(snapshot.unwrap().population.alive, cells.into());
    }
}

#[test]
fn a_pattern_meets_its_table_in_any_order_and_past_any_wrong_one() {
    let file = |name: &str, text: &str| File::new(name, text.into());
    let table = |name: &str| {
        let text =
            format!("@RULE {name}\n@TABLE\nn_states:3\nneighborhood:oneDimensional\n1,0,0,2");
        file(&format!("{name}.rule"), &text)
    };
    let pattern = || file("a.rle", "x = 0, y = 0, rule = Paint\n3A!");
    let broken = file("Paint.rule", "<html>Not found</html>");
    for drops in [
        vec![vec![pattern(), table("Paint")]],
        vec![vec![table("Other"), table("Paint"), pattern()]],
        vec![vec![pattern()], vec![table("Other")], vec![table("Paint")]],
        vec![vec![pattern()], vec![broken], vec![table("Paint")]],
        vec![
            vec![pattern(), table("Other")],
            vec![table("Other"), table("Paint")],
        ],
    ] {
        let (snapshot, _) = run(&mut session("445"), drops.into_iter().map(Request::Open));
        let snapshot = snapshot.unwrap();
        assert_eq!(snapshot.title.text(), "a.rle");
        assert_eq!(snapshot.rule.to_string(), "Paint");
    }
}

#[test]
fn opening_a_world_ends_the_search_for_a_surprise() {
    let mut session = session("445");
    session.push(Request::Surprise { seed: 3 });
    session.push(Request::OpenText("3o!".to_owned()));
    let events = session.turn(Duration::MAX);
    assert!(
        !events
            .iter()
            .any(|event| matches!(event, Event::Answered(_)))
    );
}

#[test]
fn a_surprise_for_someone_watching_a_range_rule_is_another() {
    let mut session = session("Bugs");
    session.push(Request::Surprise { seed: 3 });
    let surprise = session
        .turn(Duration::MAX)
        .into_iter()
        .find_map(|event| match event {
            Event::Answered(Answer::Surprise(story)) => Some(story.record.scene.rule),
            _ => None,
        });
    assert!(surprise.unwrap().reach() > 1);
}
