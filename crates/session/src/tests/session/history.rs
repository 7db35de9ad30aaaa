//! What a session keeps: the future of a rewound world, redo, names, sides and the graph.

use formats::{AutosaveFile, PrintOptions, link};
use life::testing::live_cells;
use life::{Axis, Pattern, Rule, Soup};
use scene::{Cut, Edit, Look, Options, View};

use super::*;

fn events(session: &mut Session, requests: impl IntoIterator<Item = Request>) -> Vec<Event> {
    for request in requests {
        session.push(request);
    }
    session.turn(Duration::MAX)
}

fn snapshot(session: &mut Session, requests: impl IntoIterator<Item = Request>) -> Snapshot {
    let redraw = Request::Frame(Framing::default());
    let (snapshot, problems) = run(session, requests.into_iter().chain([redraw]));
    assert_eq!(problems, [""; 0]);
    snapshot.unwrap()
}

/// Sends each request once the one before it is done, and returns the last snapshot.
fn after_each(session: &mut Session, requests: impl IntoIterator<Item = Request>) -> Snapshot {
    requests
        .into_iter()
        .map(|request| snapshot(session, [request]))
        .last()
        .unwrap()
}

fn edit(added: Pattern, erased: Pattern) -> Request {
    Request::Apply(Command::Edit(Arc::new(Edit {
        added,
        erased,
        turn_number: None,
    })))
}

fn draw_block(x: i64) -> Request {
    edit(
        live_cells([[x, 9, 0], [x + 1, 9, 0], [x, 10, 0], [x + 1, 10, 0]]),
        Pattern::default(),
    )
}

fn saved(session: &mut Session, name: &str, view: View) -> (Vec<u8>, Vec<String>) {
    let save = Request::Save {
        destination: name.to_owned(),
        view,
        printing: PrintOptions::default(),
    };
    let file = events(session, [save])
        .into_iter()
        .find_map(|event| match event {
            Event::Saved(file) => Some((file.bytes.to_vec(), file.notices)),
            _ => None,
        });
    file.unwrap()
}

fn only_text(events: Vec<Event>) -> String {
    let text = events.into_iter().find_map(|event| match event {
        Event::Link(link) => link.ok(),
        Event::Autosave(autosave) => autosave.text,
        Event::Notice(notice) => Some(notice),
        _ => None,
    });
    text.unwrap_or_default()
}

fn reopened(bytes: &[u8]) -> Session {
    let story = formats::read(bytes, "", &Options::default()).unwrap();
    Session::new(story, BUDGET).unwrap().0
}

/// A blinker, with blocks drawn at generations 27 and 31, that shows generation 20.
fn rewound_blinker() -> Session {
    let mut session = session("Blinker");
    let steps = [
        Request::Seek(27),
        draw_block(9),
        Request::Seek(31),
        draw_block(19),
    ];
    after_each(&mut session, steps.into_iter().chain([Request::Seek(20)]));
    session
}

#[test]
fn looking_back_loses_no_edit_from_a_file_a_link_or_the_autosave() {
    let mut session = rewound_blinker();
    let autosave = only_text(events(&mut session, [Request::Autosave(view())]));
    assert_eq!(AutosaveFile::read(&autosave).unwrap().cells, Some(3));
    let link = only_text(events(&mut session, [Request::Link(view())]));
    for bytes in [
        saved(&mut session, "a.ron", view()).0,
        autosave.into(),
        link.into(),
    ] {
        let mut session = reopened(&bytes);
        let opened = snapshot(&mut session, []);
        assert_eq!(opened.generation, 20);
        assert_eq!(opened.furthest_generation, 31);
        for (generation, alive) in [(26, 3), (27, 7), (31, 11), (20, 3)] {
            assert_eq!(
                snapshot(&mut session, [Request::Seek(generation)])
                    .population
                    .saturated()
                    .alive,
                alive
            );
        }
    }
}

#[test]
fn the_autosave_of_a_world_too_large_for_its_cells_keeps_later_edits_too() {
    let story = Draft::default().complete(&options("rule=B3/S23 size=1000 soup=full density=0.5"));
    let mut session = Session::new(story.unwrap(), BUDGET).unwrap().0;
    after_each(
        &mut session,
        [Request::Seek(2), draw_block(9), Request::Seek(0)],
    );
    let autosave = only_text(events(&mut session, [Request::Autosave(view())]));
    assert!(autosave.len() < 1000, "{autosave}");
    let expected = snapshot(&mut session, [Request::Seek(3)]).population;
    let mut restored = reopened(autosave.as_bytes());
    assert_eq!(snapshot(&mut restored, []).generation, 0);
    assert_eq!(
        snapshot(&mut restored, [Request::Seek(3)]).population,
        expected
    );
}

#[test]
fn an_edit_in_the_past_says_that_it_drops_the_later_ones() {
    let mut session = rewound_blinker();
    events(&mut session, [Request::Autosave(view())]);
    let notice = only_text(events(&mut session, [draw_block(29)]));
    assert_eq!(notice, "Undo brings your later edits back.");
}

#[test]
fn a_link_made_while_catching_up_names_the_generation_asked_for() {
    let mut session = session("Glider");
    let requests = [
        Request::Seek(30_000_000),
        Request::Link(view()),
        Request::Stop,
    ];
    let link = only_text(events(&mut session, requests));
    assert_eq!(link::read(&link).unwrap().generation, 30_000_000);
}

#[test]
fn a_command_that_changes_nothing_keeps_redo_and_adds_no_undo() {
    let middle = || live_cells([[0, 0, 0]]);
    for request in [
        edit(Pattern::default(), live_cells([[7, 7, 0]])),
        edit(middle(), Pattern::default()),
        edit(middle(), middle()),
        Request::Apply(Command::SetRule(Rule::LIFE)),
        Request::Apply(Command::Reset),
        Request::Apply(Command::SetTopology(Topology::infinite(Dimensions::Two))),
    ] {
        let mut session = session("Blinker");
        let steps = [
            draw_block(9),
            Request::Apply(Command::Undo),
            request.clone(),
        ];
        let after = after_each(&mut session, steps);
        assert!(after.can_redo, "{request:?}");
        assert!(!after.can_undo, "{request:?}");
    }
}

#[test]
fn a_patterns_name_goes_with_its_cells_and_a_rules_name_stays() {
    use Command::{Clear, Reseed, Undo};
    for (preset, commands, title) in [
        ("Pulsar", vec![Reseed(2)], "Soup"),
        (
            "Pulsar",
            vec![Command::SetSoup(Soup::default().into())],
            "Soup",
        ),
        ("Pulsar", vec![Clear], "Drawing"),
        ("Pulsar", vec![Reseed(2), Undo], "Pulsar"),
        ("Coral", vec![Clear, Reseed(2)], "Coral"),
    ] {
        let last = after_each(
            &mut session(preset),
            commands.into_iter().map(Request::Apply),
        );
        assert_eq!(last.title.text(), title);
    }
    let replaced = Preset::find("Pulsar")
        .unwrap()
        .draft()
        .complete(&options("soup=9"));
    assert_eq!(replaced.unwrap().title, "Soup");
}

#[test]
fn a_world_remembers_its_sides_while_it_is_infinite() {
    let shape = |edges| Topology::new(Dimensions::Three, [14, 15, 16], edges);
    let reshape = |edges| Request::Apply(Command::SetTopology(shape(edges)));
    let mut session = session("445");
    let infinite = after_each(
        &mut session,
        [reshape(Edges::Wrap), reshape(Edges::Infinite)],
    );
    assert_eq!(infinite.sides, [14, 15, 16]);
    let other = Command::Open(Box::new(Preset::find("Glider").unwrap().story()));
    assert_eq!(
        snapshot(&mut session, [Request::Apply(other)]).sides[..2],
        [256; 2]
    );
}

#[test]
fn the_graph_outlasts_a_jump_and_an_undo_and_is_always_true() {
    let mut session = session("R-pentomino");
    let played = after_each(&mut session, (0..30).map(|_| Request::StepBy(1))).graph;
    assert_eq!(played.len(), 31);
    for generation in [0, 25, 10] {
        assert_eq!(
            snapshot(&mut session, [Request::Seek(generation)]).graph,
            played
        );
    }
    let edited = snapshot(&mut session, [draw_block(19)]).graph;
    assert_eq!(edited[..10], played[..10]);
    assert_eq!(edited.len(), 11);
    assert_eq!(edited[10].alive, played[10].alive + 4.0);
    let steps = [Command::Undo, Command::Clear, Command::Undo].map(Request::Apply);
    assert_eq!(after_each(&mut session, steps).graph, played);
}

#[test]
fn a_model_has_the_cells_that_are_shown_and_says_so() {
    let story = Draft::default().complete(&options("rule=4/4/5 size=6 soup=full density=1"));
    let budget = MemoryBudget {
        model_bytes: 1_000_000,
        ..BUDGET
    };
    let mut session = Session::new(story.unwrap(), budget).unwrap().0;
    let slice = Some(Cut {
        axis: Axis::Y,
        at: 0,
        is_slice: true,
    });
    for (cut, cells, is_noted) in [(None, 216, false), (slice, 36, true)] {
        let view = View {
            pose: None,
            look: Look {
                cut,
                ..Look::default()
            },
        };
        let (bytes, notices) = saved(&mut session, "a.vox", view);
        assert_eq!(
            snapshot(&mut reopened(&bytes), [])
                .population
                .saturated()
                .alive,
            cells
        );
        assert_eq!(
            notices.concat().contains("only the cells that are shown"),
            is_noted
        );
    }
}
