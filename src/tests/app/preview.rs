//! Tests the held pattern's phase keys and its forecast.

use bevy::input::keyboard::Key;
use life::Position;

use super::driver::Driver;
use crate::app::action::{Action, SelectionAction, ToolAction};

const GLIDER: &str = "bo$2bo$3o!";

fn hold(app: &mut Driver, text: &str) {
    app.act([ToolAction::InsertText(text.to_owned()).into()]);
}

fn wait_for(app: &mut Driver, text: &str) {
    app.run_for(0.3);
    app.until(text, |app| app.text().contains(text));
}

fn shape(cells: Vec<Position>) -> Vec<Position> {
    cells
        .iter()
        .map(|&cell| life::subtract(cell, cells[0]))
        .collect()
}

#[test]
fn keys_and_buttons_change_the_phase_that_is_placed() {
    let mut app = Driver::start("Block", "");
    app.type_text("c");
    hold(&mut app, GLIDER);
    app.type_text("[");
    wait_for(&mut app, "Phase 3 of 4");
    app.type_text("]]");
    wait_for(&mut app, "Phase 1 of 4");
    app.click("Phase +");
    app.type_text("qqqq");
    wait_for(&mut app, "Phase 2 of 4");
    app.press(Key::Enter);
    let placed = shape(app.cells());
    app.type_text("c");
    hold(&mut app, GLIDER);
    app.act([
        Action::selection(SelectionAction::Place),
        Action::STEP,
        Action::STEP,
    ]);
    assert_eq!(placed, shape(app.cells()));
}

#[test]
fn the_forecast_follows_the_pattern_and_the_world() {
    let mut app = Driver::start("Block", "");
    hold(&mut app, "2o$2o!");
    wait_for(&mut app, "It lands on other cells.");
    for _ in 0..6 {
        app.press(Key::ArrowRight);
    }
    wait_for(
        &mut app,
        "It meets no other cells within 1,000 generations.",
    );
    for _ in 0..6 {
        app.press(Key::ArrowLeft);
    }
    wait_for(&mut app, "It lands on other cells.");
    app.type_text("c");
    wait_for(&mut app, "It meets no other cells");
    app.run_until_asleep();
}
