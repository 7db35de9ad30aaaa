//! Commands, undo and rewinding.

use std::sync::Arc;

use life::testing::{live_cells, random_cells, seeded};
use life::{Bounds, Cell, Dimensions, Edges, Pattern, Rule, Topology, reference};
use proptest::prelude::*;
use scene::{Edit, Preset, Scene, Start, Story};

use crate::editor::{Command, Editor, MemoryBudget};
use crate::testing::{BUDGET, editor, finish};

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
        3 => any::<[u64; 2]>().prop_map(move |[a, b]| Move::Do(Command::Edit(Arc::new(Edit { erased: patch(a), added: patch(b), turn_number: None })))),
        1 => proptest::sample::select(rules.to_vec()).prop_map(|rule| Move::Do(Command::SetRule(rule))),
        1 => Just(Move::Do(Command::Clear)),
        3 => Just(Move::Do(Command::Undo)),
        2 => Just(Move::Do(Command::Redo)),
    ]
}

/// A model of the editor with no keyframes and no engine, which replays everything with the naive step.
#[derive(Clone)]
struct Model {
    rule: Rule,
    changes: Vec<(u64, Command)>,
    generation: u64,
}

impl Model {
    fn replay(&self, topology: Topology) -> (Rule, Pattern) {
        let mut rule = self.rule;
        let mut cells = Pattern::default();
        for generation in 0..=self.generation {
            if generation > 0 {
                cells = reference::step(&rule, topology, &cells);
            }
            for (_, command) in self.changes.iter().filter(|(at, _)| *at == generation) {
                let next: Vec<Cell> = match command {
                    Command::SetRule(new) => {
                        rule = *new;
                        cells
                            .cells()
                            .filter(|cell| u16::from(cell.state) < rule.states())
                            .collect()
                    }
                    Command::Edit(edit) => {
                        let is_kept = |cell: &Cell| {
                            edit.erased
                                .cells()
                                .all(|erased| erased.position != cell.position)
                        };
                        cells
                            .cells()
                            .filter(is_kept)
                            .chain(edit.added.cells())
                            .collect()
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
        let scene = Scene { rule: Rule::LIFE, topology, start: Start::Pattern(Arc::default()), generation: 0, inside: None };
        let mut editor = Editor::new(Story::new("", scene), MemoryBudget { history_bytes, ..BUDGET }).unwrap();
        let mut model = Model { rule: Rule::LIFE, changes: Vec::new(), generation: 0 };
        let mut undo = Vec::new();
        let mut redo = Vec::new();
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
            let universe = editor.timeline.finish_generation().universe;
            let (rule, cells) = model.replay(topology);
            prop_assert_eq!(*universe.rule(), rule);
            prop_assert_eq!(universe.pattern().unwrap(), cells);
            prop_assert_eq!(universe.generation(), model.generation);
        }
    }
}

#[test]
fn keyframes_stay_in_budget_and_lead_to_the_same_cells() {
    let mut editor = editor("Pyroclastic");
    let reach = |editor: &mut Editor, generation| {
        editor.timeline.seek(generation).unwrap();
        let start = editor.timeline.generation();
        finish(&mut editor.timeline);
        (
            start,
            editor
                .timeline
                .finish_generation()
                .universe
                .pattern()
                .unwrap(),
        )
    };
    let (_, first_time) = reach(&mut editor, 9000);
    reach(&mut editor, 14_000);
    assert!((1..=BUDGET.history_bytes).contains(&editor.timeline.keyframe_memory()));
    let (start, again) = reach(&mut editor, 9000);
    assert!(start > 0);
    assert!(again == first_time);

    // Keyframes from before the rule changed must not be used after it.
    reach(&mut editor, 100);
    editor
        .apply(Command::SetRule("//2/M".parse().unwrap()))
        .unwrap();
    assert_eq!(reach(&mut editor, 13_000).1, Pattern::default());
}

#[test]
fn reset_keeps_the_drawing_and_the_rule() {
    let mut editor = editor("Life");
    let drawing = live_cells([[0, 0, 0], [1, 0, 0], [2, 0, 0]]);
    let rule = "B36/S23".parse().unwrap();
    editor.apply(Command::Clear).unwrap();
    editor
        .apply(Command::Edit(Arc::new(Edit {
            added: drawing.clone(),
            ..Edit::default()
        })))
        .unwrap();
    editor.timeline.request(7).unwrap();
    finish(&mut editor.timeline);
    editor.apply(Command::SetRule(rule)).unwrap();
    editor.apply(Command::Reset).unwrap();
    let universe = editor.timeline.finish_generation().universe;
    assert_eq!(universe.generation(), 0);
    assert_eq!(*universe.rule(), rule);
    assert_eq!(universe.pattern(), Ok(drawing));
}

#[test]
fn undo_brings_back_the_soup_of_a_cleared_world() {
    let mut editor = editor("Coral");
    let soup = editor.soup();
    editor.apply(Command::Clear).unwrap();
    editor
        .apply(Command::Open(Box::new(
            Preset::find("Crystal").unwrap().story(),
        )))
        .unwrap();
    assert_ne!(editor.soup(), soup);
    editor.apply(Command::Undo).unwrap();
    assert_eq!(editor.soup(), soup);
}
