//! Tests drawing, selecting and moving, with a mouse and with fingers.

use bevy::input::touch::TouchPhase::{Ended, Moved, Started};
use bevy::prelude::*;
use life::{Axis, Bounds, Orientation};
use session::Request;
use session::editor::Command;

use super::driver::Driver;
use crate::app::action::{Action, PlaybackAction, SelectionAction, ToolAction};
use crate::app::input::Tools;

fn select(app: &mut Driver, from: [i64; 2], to: [i64; 2]) {
    app.type_text("b");
    app.drag(&[app.middle_of(from), app.middle_of(to)]);
}

fn selection(app: &Driver) -> Bounds {
    app.resource::<Tools>()
        .toolbox
        .selection
        .as_ref()
        .unwrap()
        .bounds()
}

#[test]
fn a_click_on_any_face_adds_just_the_previewed_cube() {
    let mut app = Driver::start("Coral", "size=9 soup=1 density=1");
    app.type_text("d");
    // The last spot on each face is a hair from the face's edge.
    for axis in 0..3 {
        for spot in [0.5, 0.85, 0.995] {
            for wobble in [
                vec![],
                vec![Vec2::ZERO],
                vec![Vec2::X, Vec2::new(1.0, 1.0)],
                vec![-Vec2::Y],
            ] {
                let within = std::array::from_fn(|other| if other == axis { 1.0 } else { spot });
                let pressed = app.pixel([0; 3], within);
                app.point_at(pressed);
                app.settle();
                let previewed = app.resource::<Tools>().toolbox.target.unwrap();
                assert_eq!(previewed[axis], 1);
                let path = [Vec2::ZERO]
                    .into_iter()
                    .chain(wobble)
                    .map(|slip| pressed + slip);
                app.drag(&path.collect::<Vec<_>>());
                assert_eq!(app.cells(), [[0; 3], previewed]);
                app.click("Undo");
            }
        }
    }
}

#[test]
fn two_fingers_draw_nothing_wherever_one_of_them_lands() {
    let mut app = Driver::start("Blinker", "");
    app.resize(Vec2::new(390.0, 844.0));
    app.type_text("d");
    let card = app.find("Generation 0")[0].center();
    let bar = Vec2::new(385.0, 840.0);
    let world = Vec2::new(100.0, 500.0);
    for places in [[card, world], [world, card], [bar, world], [world, bar]] {
        for (phase, shift) in [(Started, 0.0), (Moved, 40.0), (Moved, 90.0), (Ended, 90.0)] {
            for (finger, place) in (0..).zip(places) {
                app.touch(finger, phase, place - Vec2::Y * shift);
            }
        }
        assert_eq!(app.cells().len(), 3, "{places:?}");
    }
    for phase in [Started, Ended] {
        app.touch(0, phase, world);
    }
    assert_eq!(app.cells().len(), 4);
}

#[test]
fn a_move_past_a_dead_edge_is_refused_and_stays_in_hand() {
    let mut app = Driver::start("Blinker", "size=12 edges=dead");
    select(&mut app, [-2, -1], [2, 1]);
    app.click("Move");
    for outside in [[9, 3], [5, 3]] {
        app.drag(&[app.middle_of(outside)]);
        assert!(app.messages().contains("outside the world"), "{outside:?}");
    }
    app.drag(&[app.middle_of([4, 3])]);
    assert!(!app.messages().contains("outside the world"));
    assert_eq!(app.cells(), [[3, 3, 0], [4, 3, 0], [5, 3, 0]]);
}

#[test]
fn a_move_ends_when_its_cells_change() {
    let rule = Command::SetRule("B36/S23".parse().unwrap());
    for action in [
        Action::STEP,
        PlaybackAction::Toggle.into(),
        Request::Seek(3).into(),
        Action::command(rule),
    ] {
        let mut app = Driver::start("Blinker", "");
        select(&mut app, [-2, -2], [2, 2]);
        app.click("Move");
        app.act([action.clone(), Request::Stop.into()]);
        assert!(
            app.messages().contains("The move was cancelled"),
            "{action:?}"
        );
        app.drag(&[app.middle_of([6, 6])]);
        assert_eq!(app.cells().len(), 3, "{action:?}");
    }
}

#[test]
fn work_on_a_selection_waits_for_the_step_or_the_turn_before_it() {
    let mut app = Driver::start("Glider", "");
    select(&mut app, [-4, -4], [4, 4]);
    let glider = app.cells();
    app.act(
        [Orientation::quarter_turn(Axis::Z); 4]
            .map(|turn| Action::selection(SelectionAction::Turn(turn))),
    );
    assert_eq!(app.cells(), glider);

    select(&mut app, [-4, -4], [4, 4]);
    app.act([Action::STEP, Action::selection(SelectionAction::Delete)]);
    assert_eq!(app.snapshot().generation, 1);
    assert_eq!(app.population().alive, 0);
}

#[test]
fn undo_and_redo_in_the_tool_bar_turn_the_box_with_its_cells() {
    let mut app = Driver::start("Blinker", "");
    select(&mut app, [-3, 0], [3, 0]);
    let lying = selection(&app);
    let upright = Bounds {
        min: [0, -1, 0],
        max: [0, 1, 0],
    };
    for (button, bounds) in [("Turn", upright), ("Undo", lying), ("Redo", upright)] {
        app.click(button);
        assert_eq!(selection(&app), bounds, "after {button}");
    }
}

#[test]
fn erasing_an_empty_cell_keeps_redo() {
    let mut app = Driver::start("Blinker", "");
    app.type_text("e");
    app.drag(&[app.middle_of([0, 0])]);
    app.click("Undo");
    app.drag(&[app.middle_of([5, 5])]);
    app.click("Redo");
    assert_eq!(app.cells().len(), 2);
}

#[test]
fn copying_an_empty_box_copies_nothing_and_says_so() {
    let mut app = Driver::start("Blinker", "");
    select(&mut app, [4, 4], [6, 6]);
    for button in ["Copy", "Cut"] {
        app.click(button);
        assert_eq!(app.messages(), "There are no cells in the selection.");
        assert_eq!(app.resource::<Tools>().copied, None);
    }
}

#[test]
fn a_pasted_pattern_says_which_cells_its_rule_cannot_hold() {
    let mut app = Driver::start("Blinker", "");
    app.act([ToolAction::InsertText("x = 3, y = 1, rule = /2/3\nABA!".to_owned()).into()]);
    assert!(
        app.messages().ends_with("lacks are left out: 1."),
        "{}",
        app.messages()
    );
    app.drag(&[app.middle_of([0, 5])]);
    assert_eq!(app.cells()[3..], [[-1, 5, 0], [1, 5, 0]]);
}

#[test]
fn mirrored_drawing_and_erasing_act_on_every_image_as_one_edit() {
    let mut app = Driver::start("Life", "soup=4 density=0 symmetry=full");
    app.type_text("d");
    app.click("Symmetry");
    app.click("Rotate");
    app.drag(&[app.middle_of([3, 1])]);
    let mut cells = app.cells();
    cells.sort();
    assert_eq!(cells, [[-4, -2, 0], [-2, 3, 0], [1, -4, 0], [3, 1, 0]]);
    app.type_text("e");
    app.drag(&[app.middle_of([-2, 3])]);
    assert!(app.cells().is_empty());
    app.act([Command::Undo.into()]);
    assert_eq!(app.cells().len(), 4);
}

#[test]
fn a_flat_pattern_is_inserted_upright_in_3d() {
    let letter_l = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 2, 0]];
    let placed = |app: &mut Driver, action: Action| {
        app.act([Request::OpenText("3D\nx=0 y=0 z=0\nb!".to_owned()).into()]);
        app.act([action]);
        app.act([Action::selection(SelectionAction::Place)]);
        let cells = app.cells();
        Vec::from_iter(cells.iter().map(|&cell| life::subtract(cell, cells[0])))
    };
    let mut app = Driver::start("Blinker", "");
    for text in [
        "#.\n#.\n##",
        "x = 2, y = 3, rule = WireWorld\no$o$2o!",
        "x,y\n0,0\n1,0\n0,1\n0,2",
    ] {
        let insert = ToolAction::InsertText(text.to_owned());
        assert_eq!(placed(&mut app, insert.into()), letter_l, "{text}");
    }
    app.act([Request::OpenText("o$o$2o!".to_owned()).into()]);
    select(&mut app, [-1, -1], [2, 3]);
    app.act([Action::selection(SelectionAction::Copy)]);
    let insert = Action::selection(SelectionAction::InsertCopied);
    assert_eq!(placed(&mut app, insert), letter_l);
}
