//! Tests hints, next-step marks, the projector and keyboard access.

use std::collections::HashSet;

use bevy::input::keyboard::Key;
use bevy::prelude::*;
use life::Axis;

use crate::app::action::{Action, Dialog, LessonAction, LinkOutcome};
use crate::app::camera::Viewport;
use crate::app::input::Tools;
use crate::app::ui::widgets::field_name;
use crate::tests::app::driver::Driver;

fn shows(app: &Driver, words: &str) -> bool {
    app.text().contains(words)
}

#[test]
fn each_hint_is_retired_once_it_is_followed() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = Driver::start_in(folder.path(), "445");
    assert!(shows(&app, "Drag to look"));
    // The rule is changed out of turn, before its hint has been shown.
    app.click("7");
    assert!(shows(&app, "Drag to look"));
    let under_hint = app.find("Drag to look around")[0].center();
    app.drag(&[under_hint, under_hint + vec2(30.0, 0.0)]);
    assert!(shows(&app, "the next preset"));
    app.click("⏵");
    assert!(shows(&app, "short lessons"));

    let mut later = Driver::start_in(folder.path(), "445");
    assert!(!shows(&later, "Drag to look"));
    assert!(shows(&later, "short lessons"));
    later.type_text("hh");
    assert!(!shows(&later, "short lessons"));
}

#[test]
fn the_next_step_is_counted_and_follows_steps_edits_and_undo() {
    let mut app = Driver::start("Blinker", "");
    app.type_text("y");
    assert!(shows(&app, "2 births\n"));
    assert!(shows(&app, "2 deaths\n"));
    app.type_text("md");
    app.drag(&[app.middle_of([6, 6])]);
    assert!(shows(&app, "3 deaths\n"));
    app.with_control(|app| app.type_text("z"));
    assert!(shows(&app, "2 deaths\n"));
    app.type_text("t");
    assert!(!shows(&app, "deaths"));
    app.type_text("ty");
    assert!(!shows(&app, "deaths"));
}

#[test]
fn inspect_picks_empty_cells_on_a_plane_that_moves() {
    let mut app = Driver::start("Glider 4555", "");
    app.type_text("w");
    assert!(shows(&app, "Plane only"));
    let lowest = app
        .cells()
        .into_iter()
        .min_by_key(|cell| cell[Axis::Y])
        .unwrap();
    let below = [lowest[0], lowest[1] - 1, lowest[2]];
    app.click("Plane only");
    for _ in below[1]..0 {
        app.click("−");
    }
    app.drag(&[app.pixel(below, [0.5; 3])]);
    assert_eq!(app.resource::<Tools>().toolbox.target, Some(below));
    let is_above = |cell: &&[i64; 3]| {
        cell[1] == lowest[1] && (0..3).all(|axis| cell[axis].abs_diff(below[axis]) <= 1)
    };
    let above = app.cells().iter().filter(is_above).count();
    assert!(shows(&app, &format!("{above} above, 0 level and 0 below")));
}

#[test]
fn larger_text_keeps_the_pointer_on_its_cell_and_stops_where_the_panels_would_not_fit() {
    let mut app = Driver::start("Blinker", "");
    let usual = app.resource::<Viewport>().0;
    app.with_control(|app| app.type_text("++"));
    assert_eq!(app.context().zoom_factor(), 1.3);
    assert!(app.resource::<Viewport>().0.min.x > 1.25 * usual.min.x);
    app.type_text("d");
    app.drag(&[app.middle_of([4, 3])]);
    assert!(app.cells().contains(&[4, 3, 0]));

    app.with_control(|app| app.type_text("++++++"));
    assert_eq!(app.context().zoom_factor(), 2.0);
    assert!(app.messages().contains("no room for larger text"));
    app.with_control(|app| app.type_text("0"));
    assert_eq!(app.context().zoom_factor(), 1.0);
}

#[test]
fn one_key_hides_every_bar_and_escape_brings_them_back() {
    let mut app = Driver::start("Blinker", "");
    app.type_text("d.m");
    assert!(!app.widgets().iter().any(|widget| widget.is_control));
    assert_eq!(app.resource::<Viewport>().0.size(), vec2(1280.0, 720.0));
    assert_eq!(app.snapshot().generation, 1);
    app.press(Key::Escape);
    assert!(shows(&app, "Reseed"));
    assert!(app.resource::<Tools>().is_active());
}

fn assert_tab_reaches_every_control(app: &mut Driver) {
    let mut controls = app.widgets();
    controls.retain(|widget| widget.is_control && widget.is_enabled);
    let mut reached = HashSet::new();
    for _ in 0..controls.len() + 30 {
        app.key_event(Key::Tab, KeyCode::Tab, bevy::input::ButtonState::Pressed);
        app.key_event(Key::Tab, KeyCode::Tab, bevy::input::ButtonState::Released);
        reached.extend(app.context().memory(|memory| memory.focused()));
    }
    controls.retain(|widget| !reached.contains(&widget.id));
    assert!(controls.is_empty(), "{controls:?}");
}

#[test]
fn tab_reaches_every_control() {
    for preset in ["445", "tlife", "Langton's ant"] {
        let mut app = Driver::start(preset, "");
        app.resize(vec2(1280.0, 2400.0));
        for section in ["View", "Projector", "Light", "Colours", "World"] {
            app.click(section);
        }
        app.type_text("d");
        assert_tab_reaches_every_control(&mut app);
    }
    let link = Dialog::Link(LinkOutcome::Made("https://example.org/#v=1".into()));
    let dialogs = [
        Dialog::Help,
        Dialog::Open,
        Dialog::Save,
        Dialog::Export,
        link,
    ]
    .map(Action::dialog);
    for action in dialogs.into_iter().chain([LessonAction::Start(0).into()]) {
        let mut app = Driver::start("Blinker", "");
        app.act([action]);
        assert_tab_reaches_every_control(&mut app);
    }
}

#[test]
fn each_field_has_a_name_for_a_phones_keyboard() {
    let mut app = Driver::start("445", "");
    app.click("World");
    for (text, name) in [("4/4/5/M", "Rule"), ("35", "Seed")] {
        app.click(text);
        assert_eq!(field_name::under_pointer(app.context()), name);
    }
}

#[test]
fn the_link_dialog_gives_a_frame_to_embed() {
    let mut app = Driver::start("Blinker", "");
    app.type_text("l");
    app.click("Embed");
    assert!(shows(
        &app,
        r#"<iframe src="http://127.0.0.1:8080/?embed#v=1&amp;"#
    ));
}
