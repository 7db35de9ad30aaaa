//! Tests that a user's mistake loses nothing, and that the text on screen is true of the world shown.

use std::sync::Arc;

use bevy::input::keyboard::Key;
use bevy::prelude::*;
use life::Symmetry;
use life::testing::live_cells;
use scene::Edit;
use session::Request;
use session::editor::Command;

use super::driver::Driver;
use crate::app::action::{Action, SelectionAction, ShareAction, ToolAction};
use crate::app::input::Tools;
use crate::app::simulation::Simulation;
use crate::app::ui::UiState;

fn draw_block(x: i64) -> Action {
    let added = live_cells([[x, 0, 0], [x + 1, 0, 0], [x, 1, 0], [x + 1, 1, 0]]);
    Command::Edit(Arc::new(Edit { added, ..default() })).into()
}

#[test]
fn after_wrong_text_and_enter_the_correction_goes_to_the_field() {
    for (section, old, wrong) in [
        (None, "23/3/3", "B3/S2x"),
        (None, "23/3/3", "B9/S23"),
        (None, "23/3/3", "23/03/3"),
        (None, "23/3/3", "NoSuchTable"),
        (Some("World"), "1", "12x"),
        (Some("World"), "64 wide", "6o"),
        (Some("Colours"), "#ffc430", "#12345g"),
    ] {
        let mut app = Driver::start("Pulsar", "rule=B3/S23/C3");
        let colours = app.shot().look.palette.colours();
        let path = match section {
            Some("Colours") => vec!["Rule", "View", "Colours"],
            Some(section) => vec!["Rule", section],
            None => vec![],
        };
        for heading in path {
            app.click(heading);
        }
        app.replace_text(old, wrong);
        app.press(Key::Enter);
        app.type_text("c");
        assert_eq!(app.population().alive, 48, "{wrong}");
        assert!(!app.snapshot().can_undo, "{wrong}");
        assert!(app.context().text_edit_focused(), "{wrong}");
        app.press(Key::Escape);
        assert_eq!(app.shot().look.palette.colours(), colours, "{wrong}");
    }
}

#[test]
fn a_rule_of_the_other_dimensions_starts_its_world_on_a_click() {
    let mut app = Driver::start("Pulsar", "");
    app.replace_text("B3/S23", "B9/S2");
    app.click("Start a new 3D world with 2/9/2/M");
    assert_eq!(app.snapshot().rule.to_string(), "2/9/2/M");
    assert!(app.snapshot().is_user_work);
}

#[test]
fn a_click_on_symmetry_keeps_a_typed_seed() {
    for ends_with_enter in [true, false] {
        // At this density a soup lasts only by luck, so a search for a lasting one would change the seed.
        let mut app = Driver::start("445", "density=0.02");
        app.click("Rule");
        app.click("World");
        app.replace_text("35", "7");
        if ends_with_enter {
            app.press(Key::Enter);
        }
        app.click("Full");
        assert_eq!(app.snapshot().soup.symmetry, Symmetry::Full);
        assert_eq!(app.snapshot().soup.seed, 7);
    }
}

#[test]
fn reset_keeps_later_edits_as_the_slider_does() {
    let mut app = Driver::start("Blinker", "");
    app.act([Request::Seek(6).into(), draw_block(9)]);
    for _ in 0..2 {
        app.click("⏮");
        assert_eq!(app.population().alive, 3);
    }
    app.act([Request::Seek(6).into()]);
    assert_eq!(app.population().alive, 7);
}

#[test]
fn backspace_puts_away_a_pasted_pattern_and_leaves_its_original() {
    let mut app = Driver::start("Blinker", "");
    app.act([ToolAction::SelectAll.into()]);
    app.act([Action::selection(SelectionAction::Copy)]);
    app.act([Action::selection(SelectionAction::InsertCopied)]);
    for _ in 0..2 {
        app.press(Key::Backspace);
        assert_eq!(app.population().alive, 3);
        assert!(app.resource::<Tools>().toolbox.stamp.is_none());
    }
}

#[test]
fn a_link_that_is_pasted_into_a_world_gives_the_cells_that_it_shows() {
    let mut source = Driver::start("R-pentomino", "");
    source.act([Request::Seek(100).into()]);
    source.act([ShareAction::CopyLink.into()]);
    let text = source.text();
    let link = text.lines().find(|line| line.contains("#v=")).unwrap();
    let mut app = Driver::start("Blinker", "");
    app.act([
        Command::Clear.into(),
        ToolAction::InsertText(link.to_owned()).into(),
    ]);
    app.act([Action::selection(SelectionAction::Place)]);
    assert_eq!(app.population().alive, 121);
}

#[test]
fn an_identification_is_dismissed_when_an_edit_is_replayed_or_the_soup_changes() {
    for (request, stays) in [
        (Request::Seek(3), true),
        (Request::Seek(6), false),
        (Request::Reseed(1), false),
    ] {
        let mut app = Driver::start("Blinker", "");
        app.act([
            Request::Seek(6).into(),
            draw_block(9),
            Request::Seek(0).into(),
        ]);
        app.act([ToolAction::Identify.into()]);
        app.until("the answer", |app| {
            app.resource::<Simulation>().job().is_none()
        });
        app.settle();
        assert!(app.text().contains("oscillator with"), "{}", app.text());
        app.act([request.clone().into()]);
        assert_eq!(app.text().contains("oscillator with"), stays, "{request:?}");
    }
}

#[test]
fn the_link_dialog_closes_when_another_world_opens() {
    let mut app = Driver::start("Blinker", "");
    app.act([ShareAction::CopyLink.into()]);
    assert!(app.resource::<UiState>().dialog.is_some());
    app.act([Request::open_bytes("a.rle", b"2o$2o!".to_vec()).into()]);
    assert_eq!(app.resource::<UiState>().dialog, None);
}
