//! Tests what the keys do, and that actions in one frame keep their order.

use bevy::input::keyboard::Key;
use bevy::prelude::*;
use scene::Preset;
use session::Request;
use session::editor::tools::Tool;

use super::driver::Driver;
use crate::app::action::{Action, LookAction, Stroke, ToolAction, WorldAction};
use crate::app::simulation::{Playback, Simulation};

#[test]
fn a_stroke_a_step_and_a_change_of_tool_in_one_frame_keep_their_order() {
    let mut app = Driver::start("Block", "");
    app.type_text("d");
    let from = app.middle_of([5, 5]);
    let to = app.middle_of([7, 5]);
    app.act([
        Stroke::Press(from).into(),
        Stroke::Drag { from, to }.into(),
        Stroke::Release.into(),
        Action::STEP,
        ToolAction::SelectTool(Tool::Erase).into(),
    ]);
    assert_eq!(app.cells()[4..], [[6, 4, 0], [6, 5, 0], [6, 6, 0]]);
}

#[test]
fn a_tool_and_the_tower_in_one_frame_end_with_the_later() {
    let draw = Action::from(ToolAction::SelectTool(Tool::Draw));
    let tower = Action::from(LookAction::ToggleTower);
    let mut app = Driver::start("Glider", "");
    app.act([tower.clone(), draw.clone()]);
    assert!(!app.shot().look.tower);
    app.act([tower.clone(), draw, tower]);
    assert!(app.shot().look.tower);
}

#[test]
fn presets_flipped_faster_than_they_open_are_all_counted() {
    let mut app = Driver::start("445", "");
    let mut flips = vec![Action::from(WorldAction::NextPreset); 11];
    flips.push(WorldAction::PreviousPreset.into());
    app.act(flips);
    assert_eq!(app.snapshot().title.text(), Preset::all()[10].name);
}

#[test]
fn escape_ends_a_dialog_then_a_catch_up_then_the_tool() {
    // A world that repeated would be jumped, and would end the catch-up by itself.
    let mut app = Driver::start("Seeds", "size=200 edges=wrap soup=full");
    app.type_text("dh");
    let is_catching_up = |app: &Driver| app.resource::<Simulation>().catching_up_to().is_some();
    let close = || [Action::for_key("Esc").unwrap().clone()];
    app.act_without_waiting([Request::Seek(u64::MAX / 2).into()]);
    app.until("the catch-up", is_catching_up);
    app.act_without_waiting(close());
    assert!(is_catching_up(&app));
    app.act(close());
    assert!(!is_catching_up(&app));
    assert!(!app.text().contains("What am I looking at?"));
    app.find("Done");
    app.act(close());
    assert!(!app.text().contains("Done"));
}

#[test]
fn stepping_by_hand_taking_a_tool_and_exporting_each_pause() {
    for key in ["m", "n", "d", "x"] {
        let mut app = Driver::start_playing("Glider");
        assert!(app.resource::<Playback>().is_playing());
        app.type_text(key);
        assert!(!app.resource::<Playback>().is_playing(), "{key}");
    }
}

#[test]
fn the_timeline_is_dragged_back_to_the_first_generation() {
    let mut app = Driver::start_playing("445");
    app.type_text("d");
    let first_cells = Preset::start_up().scene.build(default()).unwrap().pattern();
    app.press(Key::Space);
    app.run_for(1.0);
    assert!(app.snapshot().generation > 5);
    app.drag(&[vec2(900.0, 700.0), vec2(200.0, 700.0)]);
    assert_eq!(app.snapshot().generation, 0);
    assert!(app.snapshot().cells.as_ref().unwrap().pattern() == first_cells);
}

#[test]
fn surprise_me_brings_a_living_world_and_undo_the_old_one() {
    let mut app = Driver::start_playing("445");
    app.type_text("u");
    app.until("a new rule", |app| {
        app.snapshot().rule.to_string() != "4/4/5/M"
    });
    app.run_for(0.5);
    app.press(Key::Space);
    app.type_text("0");
    assert!(app.population().alive > 0);
    app.with_control(|app| app.type_text("zz"));
    assert_eq!(app.snapshot().rule.to_string(), "4/4/5/M");
}
