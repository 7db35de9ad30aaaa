//! Identification and rule searches, which run beside the world.

use super::*;

#[test]
fn an_identification_that_fails_does_not_halt_the_world() {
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
        |event| matches!(event, Event::Failed(problem) if problem.to_string().starts_with("Cannot identify"))
    ));
    assert!(!events.iter().any(|event| matches!(event, Event::Halted(_))));
}

#[test]
fn an_identification_is_dropped_when_its_cells_change() {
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
