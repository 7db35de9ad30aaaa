mod history;

use std::time::Duration;

use proptest::prelude::*;

use super::picture::{Content, Framing, Method, PictureMaker};
use super::*;
use crate::life::{Bounds, Cell, Dimensions, Edges, Pattern, reference};
use crate::scene::{Draft, Preset};
use crate::testing::{live_cells, options, random_cells, seeded};

const BUDGET: Budget =
    Budget { world: Limits::megabytes(100), history_bytes: 1_000_000, model_bytes: 0 };

fn editor(preset: &str) -> Editor {
    Editor::new(Preset::find(preset).unwrap().story(), BUDGET).unwrap()
}

fn finish(timeline: &mut Timeline) {
    while timeline.has_work() {
        timeline.work(1000).unwrap();
    }
}

fn run(
    session: &mut Session,
    requests: impl IntoIterator<Item = Request>,
) -> (Option<Snapshot>, Vec<String>) {
    requests.into_iter().for_each(|request| session.push(request));
    let (mut last, mut problems) = (None, Vec::new());
    for event in session.turn(Duration::MAX) {
        match event {
            Event::Snapshot(snapshot) => last = Some(*snapshot),
            Event::Failed(problem) | Event::Halted(problem) => problems.push(problem),
            _ => {}
        }
    }
    (last, problems)
}

fn session(preset: &str) -> Session {
    Session::new(Preset::find(preset).unwrap().story(), BUDGET).unwrap().0
}

#[derive(Clone, Debug)]
enum Move {
    Seek(u64),
    Do(Command),
}

fn any_move() -> impl Strategy<Value = Move> {
    let patch = |seed| random_cells(Bounds::centred([5, 5, 1]), 2, seed);
    let rules = ["B3/S23", "B36/S23", "345/2/4", "23/36/7"]
        .map(|text| Rule::parse(text, Dimensions::Two).unwrap());
    prop_oneof![
        4 => (0u64..30).prop_map(Move::Seek),
        3 => any::<[u64; 2]>().prop_map(move |[a, b]| Move::Do(Command::Edit(Arc::new(Edit { erased: patch(a), added: patch(b) })))),
        1 => proptest::sample::select(rules.to_vec()).prop_map(|rule| Move::Do(Command::SetRule(rule))),
        1 => Just(Move::Do(Command::Clear)),
        3 => Just(Move::Do(Command::Undo)),
        2 => Just(Move::Do(Command::Redo)),
    ]
}

/// An editor with no keyframes and no kernel: it replays everything with the naive step.
#[derive(Clone)]
struct Model {
    rule: Rule,
    changes: Vec<(u64, Command)>,
    generation: u64,
}

impl Model {
    fn replay(&self, topology: Topology) -> (Rule, Pattern) {
        let (mut rule, mut cells) = (self.rule, Pattern::default());
        for generation in 0..=self.generation {
            if generation > 0 {
                cells = reference::step(&rule, topology, &cells);
            }
            for (_, command) in self.changes.iter().filter(|(at, _)| *at == generation) {
                let next: Vec<Cell> = match command {
                    Command::SetRule(new) => {
                        rule = *new;
                        cells.cells().filter(|cell| u16::from(cell.state) < rule.states()).collect()
                    }
                    Command::Edit(edit) => {
                        let is_kept = |cell: &Cell| {
                            edit.erased.cells().all(|erased| erased.position != cell.position)
                        };
                        cells.cells().filter(is_kept).chain(edit.added.cells()).collect()
                    }
                    _ => unreachable!(),
                };
                cells = Pattern::from_cells(next).unwrap();
            }
        }
        (rule, cells)
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_edits_steps_undos_and_rewinds_match_doing_it_from_the_start(
        moves in proptest::collection::vec(any_move(), 1..25),
        history_bytes in prop_oneof![Just(0), Just(1_000_000)],
    ) {
        let topology = Topology::new(Dimensions::Two, [12; 3], Edges::Wrap);
        let scene = Scene { rule: Rule::LIFE, topology, start: Start::Pattern(Arc::default()), generation: 0 };
        let mut editor = Editor::new(Story::new("", scene), Budget { history_bytes, ..BUDGET }).unwrap();
        let (mut model, mut undo, mut redo) = (Model { rule: Rule::LIFE, changes: Vec::new(), generation: 0 }, Vec::new(), Vec::new());
        for step in moves {
            match step.clone() {
                Move::Seek(generation) => editor.timeline.seek(generation).unwrap(),
                Move::Do(command) => _ = editor.apply(command).unwrap(),
            }
            finish(&mut editor.timeline);
            match step {
                Move::Seek(generation) => model.generation = generation,
                Move::Do(Command::Undo) => redo.extend(undo.pop().map(|earlier| std::mem::replace(&mut model, earlier))),
                Move::Do(Command::Redo) => undo.extend(redo.pop().map(|later| std::mem::replace(&mut model, later))),
                Move::Do(command) => {
                    let mut next = model.clone();
                    let is_change = if command == Command::Clear {
                        next = Model { rule: model.replay(topology).0, changes: Vec::new(), generation: 0 };
                        model.generation > 0 || !model.changes.is_empty()
                    } else {
                        next.changes.retain(|(at, _)| *at <= model.generation);
                        next.changes.push((model.generation, command));
                        next.replay(topology) != model.replay(topology)
                    };
                    if is_change {
                        undo.push(std::mem::replace(&mut model, next));
                        redo.clear();
                    }
                }
            }
            let universe = editor.timeline.universe();
            prop_assert_eq!((*universe.rule(), universe.pattern().unwrap()), model.replay(topology));
            prop_assert_eq!(universe.generation(), model.generation);
        }
    }
}

#[test]
fn keyframes_stay_in_budget_and_lead_to_the_same_cells() {
    let mut editor = editor("Pyroclastic");
    let reach = |editor: &mut Editor, generation| {
        editor.timeline.seek(generation).unwrap();
        let start = editor.timeline.universe().generation();
        finish(&mut editor.timeline);
        (start, editor.timeline.universe().pattern().unwrap())
    };
    let (_, first_time) = reach(&mut editor, 9000);
    reach(&mut editor, 14_000);
    assert!((1..=BUDGET.history_bytes).contains(&editor.timeline.keyframe_memory()));
    let (start, again) = reach(&mut editor, 9000);
    assert!(start > 0 && again == first_time);

    // Keyframes of the old future must not serve the new one.
    reach(&mut editor, 100);
    editor.apply(Command::SetRule("//2/M".parse().unwrap())).unwrap();
    assert_eq!(reach(&mut editor, 13_000).1, Pattern::default());
}

#[test]
fn reset_keeps_the_drawing_and_the_rule() {
    let mut editor = editor("Life");
    let (drawing, rule) =
        (live_cells([[0, 0, 0], [1, 0, 0], [2, 0, 0]]), "B36/S23".parse().unwrap());
    editor.apply(Command::Clear).unwrap();
    editor
        .apply(Command::Edit(Arc::new(Edit { added: drawing.clone(), ..Edit::default() })))
        .unwrap();
    editor.timeline.request(7).unwrap();
    finish(&mut editor.timeline);
    editor.apply(Command::SetRule(rule)).unwrap();
    editor.apply(Command::Reset).unwrap();
    let universe = editor.timeline.universe();
    assert_eq!(
        (universe.generation(), *universe.rule(), universe.pattern()),
        (0, rule, Ok(drawing))
    );
}

#[test]
fn undo_brings_back_the_soup_of_a_cleared_world() {
    let mut editor = editor("Coral");
    let soup = editor.soup();
    editor.apply(Command::Clear).unwrap();
    editor.apply(Command::Open(Box::new(Preset::find("Crystal").unwrap().story()))).unwrap();
    assert_ne!(editor.soup(), soup);
    editor.apply(Command::Undo).unwrap();
    assert_eq!(editor.soup(), soup);
}

#[test]
fn a_refused_command_or_file_leaves_the_world_as_it_was() {
    let mut session = session("445");
    let (before, _) = run(&mut session, [Request::StepBy(3)]);
    let too_large = Command::SetTopology(Topology::new(Dimensions::Three, [5000; 3], Edges::Wrap));
    let broken =
        Request::OpenBytes { name: "a.rle".to_owned(), bytes: b"x = 1, y = 1\n?".to_vec() };
    let (after, problems) =
        run(&mut session, [Request::Apply(too_large), broken, Request::Frame(Framing::default())]);
    assert!(
        problems[0].contains("too large") && problems[1].starts_with("Cannot open a.rle: line 2"),
        "{problems:?}"
    );
    let (before, after) = (before.unwrap(), after.unwrap());
    assert_eq!((after.generation, after.population, after.can_undo), (3, before.population, false));
}

#[test]
fn a_question_that_fails_does_not_halt_the_world() {
    // Without its walls the full box needs more chunks than it does with them.
    let story = Draft::default().complete(&options("rule=4/4/5 size=64 soup=full")).unwrap();
    let mut session =
        Session::new(story, Budget { world: BUDGET.world.with_cells_in_3d(1 << 18), ..BUDGET })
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
        [Request::Identify(None)].into_iter().chain(edit).for_each(|request| session.push(request));
        let events = session.turn(Duration::MAX);
        assert_eq!(events.iter().any(|event| matches!(event, Event::Answered(_))), is_answered);
    }
}

#[test]
fn nothing_is_published_while_the_world_is_unchanged() {
    let mut session = session("445");
    assert!(run(&mut session, []).0.is_some());
    assert!(run(&mut session, [Request::Stop, Request::StepBy(0)]).0.is_none());
}

#[test]
fn steps_are_exact_and_play_gives_way_to_its_time() {
    let mut session = session("Pyroclastic");
    let steps = [1, 1, 1, -1, 1].map(Request::StepBy);
    assert_eq!(run(&mut session, steps).0.unwrap().generation, 3);
    let (snapshot, _) =
        run(&mut session, [Request::Play { generations: u32::MAX.into(), time: Duration::ZERO }]);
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
        let last =
            (0..4).map(|_| run(&mut session, [Request::StepBy(stride)]).0.unwrap().fate).last();
        assert_eq!(last, Some(fate), "{preset}");
    }
}

#[test]
fn the_tower_stacks_generations_whichever_way_they_were_reached() {
    let (mut editor, mut maker) = (editor("Glider"), PictureMaker::new(BUDGET.world));
    for (generation, floors) in [(0, 1), (7, 8), (8, 9), (500, 96), (20, 21)] {
        editor.timeline.seek(generation).unwrap();
        finish(&mut editor.timeline);
        let picture =
            maker.make(&editor.timeline, &Framing { tower: true, ..Framing::default() }).unwrap();
        let Content::Cubes { cubes, .. } = &picture.content else {
            panic!("a small tower is drawn with cubes")
        };
        assert_eq!((picture.cells.unwrap().sides()[1], cubes.len() as i64), (floors, 5 * floors));
    }
}

#[test]
fn a_tower_with_no_room_for_all_its_cells_says_so() {
    let editor = editor("Life");
    for (cells_in_3d, is_partial) in [(1 << 27, false), (1 << 16, true)] {
        let mut maker = PictureMaker::new(BUDGET.world.with_cells_in_3d(cells_in_3d));
        let picture = maker.make(&editor.timeline, &Framing { tower: true, ..Framing::default() });
        assert_eq!(picture.unwrap().is_partial, is_partial);
    }
}

#[test]
fn shadows_give_way_to_cubes_where_rays_would_miss_cells() {
    for (apart, has_rays) in [(1000, true), (30_000, false)] {
        let cells = live_cells([[0; 3], [apart, 0, 0]]);
        let draft = Draft::of_pattern(cells, Some(Dimensions::Three), Default::default());
        let editor = Editor::new(draft.complete(&options("edges=infinite")).unwrap(), BUDGET);
        let framing = Framing { method: Method::Rays, ..Framing::default() };
        let picture = PictureMaker::new(BUDGET.world).make(&editor.unwrap().timeline, &framing);
        match picture.unwrap().content {
            Content::Cubes { cubes, .. } => assert!(!has_rays && cubes.len() == 2),
            Content::Volume(volume) => assert!(has_rays && volume.is_whole),
            Content::Flat(_) => panic!("the world is 3D"),
        }
    }
}
