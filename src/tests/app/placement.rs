//! Tests exact placing: nudges, Select all, and the coordinates that are shown.

use bevy::input::keyboard::Key;
use bevy::prelude::*;
use life::{Position, add};

use super::driver::Driver;
use crate::app::action::{Action, Arrow, ToolAction};
use crate::app::input::Tools;
use crate::app::input::tools::arrows::nearest_steps;
use crate::app::simulation::Playback;

fn select_all(app: &mut Driver) {
    app.with_control(|app| app.type_text("a"));
}

fn moved(cells: &[Position], by: Position) -> Vec<Position> {
    cells.iter().map(|&cell| add(cell, by)).collect()
}

fn hold_domino(app: &mut Driver) {
    app.act([ToolAction::InsertText("2o!".to_owned()).into()]);
}

#[test]
fn arrows_nudge_a_selection_and_change_the_preset_only_without_a_tool() {
    let mut app = Driver::start("Blinker", "");
    select_all(&mut app);
    app.find("Selected: 3 × 1, 3 cells");
    let blinker = app.cells();
    for key in [Key::ArrowRight, Key::ArrowRight, Key::ArrowUp, Key::PageUp] {
        app.press(key);
    }
    assert_eq!(app.cells(), moved(&blinker, [2, -1, 0]));
    app.find("From (1, -1) to (3, -1)");
    app.click("Undo");
    assert_eq!(app.cells(), moved(&blinker, [2, 0, 0]));
    app.find("From (1, 0) to (3, 0)");
    app.press(Key::Escape);
    app.press(Key::ArrowRight);
    assert_eq!(app.snapshot().title.text(), "Blinker");
    app.press(Key::Escape);
    app.press(Key::ArrowRight);
    assert_ne!(app.snapshot().title.text(), "Blinker");
}

#[test]
fn in_3d_three_pairs_of_keys_reach_the_three_axes() {
    let mut app = Driver::start("Glider 4555", "");
    select_all(&mut app);
    app.find("Selected: 4 × 3 × 2, 10 cells");
    for (key, step) in [
        (Key::ArrowLeft, [-1, 0, 0]),
        (Key::ArrowUp, [0, 1, 0]),
        (Key::PageDown, [0, 0, 1]),
    ] {
        let before = app.cells();
        app.press(key);
        assert_eq!(app.cells(), moved(&before, step));
    }
}

#[test]
fn an_arrow_in_the_frame_of_select_all_nudges_a_world_that_was_playing() {
    let mut app = Driver::start_playing("Block");
    app.run_for(0.5);
    app.act([ToolAction::SelectAll.into(), Action::arrow(Arrow::Right)]);
    assert_eq!(app.snapshot().title.text(), "Block");
    assert!(app.snapshot().can_undo);
    assert!(!app.resource::<Playback>().is_playing());
}

#[test]
fn a_nudged_cell_passes_over_others_and_leaves_them() {
    let mut app = Driver::start("Blinker", "");
    app.type_text("b");
    app.drag(&[app.middle_of([-3, -1]), app.middle_of([-1, 1])]);
    app.find("Selected: 3 × 3, 1 cell");
    app.act([Arrow::Right; 4].map(Action::arrow));
    assert_eq!(app.cells(), [[0, 0, 0], [1, 0, 0], [3, 0, 0]]);
    app.find("Selected: 3 × 3, 1 cell");
}

#[test]
fn a_nudge_stops_at_the_edge_of_the_world() {
    let mut app = Driver::start("Blinker", "size=5 edges=dead");
    select_all(&mut app);
    app.act([Arrow::Right; 3].map(Action::arrow));
    assert_eq!(app.cells(), [[0, 0, 0], [1, 0, 0], [2, 0, 0]]);
    let refusal = "The selection is at the edge of the world.";
    assert!(
        app.messages().lines().any(|line| line == refusal),
        "{}",
        app.messages()
    );
}

#[test]
fn select_all_in_an_empty_world_says_so() {
    let mut app = Driver::start("Blinker", "");
    app.type_text("cb");
    app.click("Select all");
    assert_eq!(app.messages(), "There are no cells to select.");
}

#[test]
fn a_click_puts_a_nudged_pattern_where_it_is_shown() {
    let mut app = Driver::start("Blinker", "");
    app.type_text("c");
    hold_domino(&mut app);
    let pointer = app.middle_of([4, 4]);
    app.point_at(pointer);
    app.settle();
    app.find("From (3, 4) to (4, 4)");
    app.press(Key::ArrowDown);
    app.find("From (3, 5) to (4, 5)");
    app.drag(&[pointer + Vec2::X]);
    assert_eq!(app.cells(), [[3, 5, 0], [4, 5, 0]]);
}

#[test]
fn keys_alone_place_a_pattern_and_say_how_far_it_is_off_the_plane() {
    let mut app = Driver::start("Glider 4555", "");
    app.type_text("c");
    hold_domino(&mut app);
    app.find("Centred on the plane y = 0");
    let [x, _, z] = app.resource::<Tools>().toolbox.target.unwrap();
    app.press(Key::ArrowUp);
    app.press(Key::ArrowUp);
    app.find("Centred 2 off the plane y = 0");
    app.press(Key::Enter);
    assert_eq!(app.cells(), [[x - 1, 2, z], [x, 2, z]]);
}

#[test]
fn a_following_camera_keeps_still_while_cells_are_nudged() {
    let mut app = Driver::start("Glider 4555", "");
    app.type_text("g");
    select_all(&mut app);
    app.run_for(3.0);
    let cell = app.cells()[0];
    let before = app.pixel(cell, [0.5; 3]);
    for _ in 0..3 {
        app.press(Key::ArrowLeft);
    }
    app.run_for(3.0);
    assert!(app.pixel(cell, [0.5; 3]).distance(before) < 2.0);
}

fn steps_at(yaw: f32, pitch: f32) -> [Position; 3] {
    let turn = Quat::from_rotation_y(yaw) * Quat::from_rotation_x(-pitch);
    nearest_steps([Vec3::X, Vec3::Y, Vec3::NEG_Z].map(|axis| turn * axis))
}

#[test]
fn the_arrow_keys_turn_with_the_camera() {
    assert_eq!(steps_at(0.6, 0.4), [[1, 0, 0], [0, 1, 0], [0, 0, -1]]);
    assert_eq!(steps_at(1.5, 0.4), [[0, 0, -1], [0, 1, 0], [-1, 0, 0]]);
    assert_eq!(steps_at(0.0, 1.5), [[1, 0, 0], [0, 0, -1], [0, -1, 0]]);
}
