//! Tests fields, lists, dialogs and keys.

use bevy::input::keyboard::Key;
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use formats::link;
use life::{Edges, Rule};
use scene::{Palette, Preset};
use session::Request;

use crate::app::action::{Action, Dialog};
use crate::app::camera::CurrentLook;
use crate::app::input::KeyboardOwner;
use crate::app::platform::AcceptsDrops;
use crate::app::ui::UiState;
use crate::tests::app::driver::Driver;

#[test]
fn a_refused_rule_leaves_the_panel_on_the_one_that_runs() {
    let mut app = Driver::start("Pulsar", "rule=B3/S23/C3");
    let rule = app.snapshot().rule;
    let birth_on_0 = app.find("0")[1];
    app.drag(&[birth_on_0.center()]);
    assert!(app.messages().contains("birth on 0"));
    assert_eq!(app.snapshot().rule, rule);
    app.find("23/3/3");

    app.replace_text("23/3/3", "23/03/3");
    app.press(Key::Enter);
    assert_eq!(app.snapshot().rule, rule);
    app.find("23/03/3");
    app.press(Key::Escape);
    app.find("23/3/3");
}

#[test]
fn invalid_text_and_its_error_are_cleared_by_a_change_of_preset() {
    let mut app = Driver::start("Blinker", "");
    let lines = app.widgets().len();
    app.replace_text("B3/S23", "B3/S2x");
    app.press(Key::Enter);
    assert_eq!(app.widgets().len(), lines + 1);
    app.click("⏵");
    assert_eq!(app.snapshot().rule, Rule::LIFE);
    app.find("B3/S23");
    assert_eq!(app.widgets().len(), lines);
}

#[test]
fn a_count_takes_the_click_that_ends_the_typing_of_a_rule() {
    let mut app = Driver::start("Blinker", "");
    let birth_on_8 = app.find("8")[1];
    app.replace_text("B3/S23", "B36/S23");
    assert_eq!(app.find("8")[1], birth_on_8);
    app.drag(&[birth_on_8.center()]);
    assert_eq!(app.snapshot().rule.to_string(), "B368/S23");
}

#[test]
fn any_open_menu_keeps_its_keys_from_the_world_and_escape_closes_only_it() {
    let mut app = Driver::start("Blinker", "");
    app.type_text("d");
    for menu in ["Blinker", "File", "Insert", "All 8 neighbours"] {
        app.click(menu);
        app.type_text("c");
        app.press(Key::Escape);
        assert_eq!(app.cells().len(), 3, "{menu}");
    }
}

#[test]
fn a_size_comes_back_after_infinite() {
    let mut app = Driver::start("Coral", "size=14");
    for button in ["Rule", "World", "Infinite", "Wrap"] {
        app.click(button);
    }
    assert_eq!(app.snapshot().topology.edges(), Edges::Wrap);
    assert_eq!(app.snapshot().topology.sides(), [14; 3]);
}

#[test]
fn a_soup_has_neither_the_name_nor_the_description_of_the_pattern_before_it() {
    let description = &Preset::find("Pulsar").unwrap().description;
    let mut app = Driver::start("Pulsar", "");
    assert!(app.text().contains(description));
    app.click("Reseed");
    assert!(!app.text().contains(description));
    assert!(!app.text().contains("Pulsar"));
    app.click("⏵");
    assert_eq!(app.snapshot().title.text(), "Toad");
}

#[test]
fn a_links_look_applies_even_if_it_has_no_camera() {
    let body = "v=1&d=2&rule=B3/S23&edges=infinite&soup=9,0.5,1&gen=0&look=ice,flat";
    let mut app = Driver::start("Coral", "");
    app.act([Request::OpenText(format!("{body}&sum={}", link::checksum(body))).into()]);
    let look = app.resource::<CurrentLook>().0;
    assert_eq!(look.palette, Palette::Ice);
    assert!(look.flat_shading);
    assert!(Rect::new(400.0, 100.0, 1200.0, 620.0).contains(app.middle_of([4, 4])));
}

#[test]
fn shortcuts_work_on_russian_and_greek_layouts_and_follow_a_latin_one() {
    let mut app = Driver::start("Blinker", "");
    let russian_m = "ь";
    let greek_m = "μ";
    let azerty_m = "m";
    for (letter, place) in [
        (russian_m, KeyCode::KeyM),
        (greek_m, KeyCode::KeyM),
        (azerty_m, KeyCode::Semicolon),
    ] {
        app.press_at(Key::Character(letter.into()), place);
    }
    // AZERTY has a comma in the place of M.
    app.press_at(Key::Character(",".into()), KeyCode::KeyM);
    assert_eq!(app.snapshot().generation, 3);
    app.with_control(|app| app.press_at(Key::Character("ы".into()), KeyCode::KeyS));
    assert_eq!(app.resource::<UiState>().dialog, Some(Dialog::Save));
}

#[test]
fn after_a_touch_the_keys_still_save_under_the_name_typed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("m.rle3");
    let mut app = Driver::start("Coral", "");
    for phase in [TouchPhase::Started, TouchPhase::Ended] {
        app.touch(0, phase, Vec2::new(800.0, 400.0));
    }
    app.with_control(|app| app.type_text("s"));
    app.type_text(path.to_str().unwrap());
    app.press(Key::Enter);
    app.until("the save", |app| app.messages().contains("Saved"));
    assert!(
        std::fs::read_to_string(path)
            .unwrap()
            .starts_with("3D version=1")
    );
}

#[test]
fn the_open_dialog_invites_a_drop_only_where_one_works() {
    let mut app = Driver::start("Blinker", "");
    app.act([Action::dialog(Dialog::Open)]);
    for accepts_drops in [true, false] {
        app.set(AcceptsDrops(accepts_drops));
        assert_eq!(app.text().contains("drop one"), accepts_drops);
    }
}

#[test]
fn an_export_is_the_first_thing_that_escape_ends() {
    let mut app = Driver::start("Blinker", "");
    app.type_text("dx");
    app.click("Film");
    app.click("Record GIF");
    app.find("Exporting");
    app.press(Key::Escape);
    assert!(!app.text().contains("Exporting"));
    app.find("Done");
}

#[test]
fn escape_cancels_a_typed_number_and_enter_applies_it() {
    let size_box = vec2(103.0, 172.0);
    let seed_box = vec2(160.0, 300.0);
    let mut app = Driver::start("Coral", "");
    app.type_text("m");
    // The Rule section folds away, and the World section opens.
    app.click("Rule");
    app.click("World");
    for (field, ending, side, generation) in [
        (size_box, Key::Escape, 60, 1),
        (seed_box, Key::Escape, 60, 1),
        (size_box, Key::Enter, 40, 0),
    ] {
        app.drag(&[field]);
        assert_eq!(app.resource::<KeyboardOwner>(), &KeyboardOwner::TextBox);
        app.type_text("40");
        app.press(ending);
        assert_eq!(app.snapshot().topology.sides(), [side; 3]);
        assert_eq!(app.snapshot().generation, generation);
    }
}

#[test]
fn typing_a_rule_triggers_no_shortcut_and_a_bad_one_changes_nothing() {
    let mut app = Driver::start("445", "");
    app.with_control(|app| app.type_text("c"));
    let alive = app.population().alive;
    let mut shown = "4/4/5/M";
    for (text, rule) in [("4/99/5/cmo", "4/4/5/M"), ("4-7/6-8/9/c", "4-7/6-8/9/C")] {
        app.replace_text(shown, text);
        app.press(Key::Enter);
        shown = text;
        assert_eq!(app.snapshot().rule.to_string(), rule);
        assert_eq!(app.snapshot().generation, 0);
        assert_eq!(app.population().alive, alive);
    }
}

#[test]
fn what_is_typed_in_a_dialog_goes_to_its_field_and_never_to_the_world() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = Driver::start("Glider 4555", "");
    app.with_control(|app| app.type_text("s"));
    app.click(".csv: a list of cells, for scripts");
    app.type_text(folder.path().join("coil").to_str().unwrap());
    app.press(Key::Enter);
    app.until("the save", |app| app.messages().contains("Saved"));
    let glider = Preset::find("Glider 4555")
        .unwrap()
        .scene
        .build(default())
        .unwrap();
    let saved = std::fs::read(folder.path().join("coil.csv")).unwrap();
    assert_eq!(saved, crate::encode(&glider, "csv").unwrap());

    app.click("File");
    app.click("Open text…");
    app.type_text("ob5o!");
    app.click("Open as a world");
    assert_eq!(app.population().alive, 6);
}

#[test]
fn the_click_that_closes_a_menu_draws_nothing() {
    let mut app = Driver::start("Glider", "");
    app.type_text("cd");
    let middle = app.middle_of([0, 0]);
    for (place, alive) in [(app.find("File")[0].center(), 0), (middle, 0), (middle, 1)] {
        app.drag(&[place]);
        assert_eq!(app.population().alive, alive);
    }
}
