//! Buttons, fields, menus and dialogs, used at a person's pace.

use crate::driver::{App, MIDDLE};
use crate::support::until;

const RULE_BOX: [i32; 2] = [200, 95];
const STEP_BUTTON: [i32; 2] = [153, 700];
const FILE_MENU: [i32; 2] = [1030, 20];

#[test]
fn typing_a_rule_triggers_no_shortcut_and_a_bad_one_changes_nothing() {
    let app = App::start("");
    app.keys("space 0 ctrl+c");
    let alive = app.state()["alive"].clone();
    for (text, rule) in [("4/99/5/cmo", "4/4/5/M"), ("4-7/6-8/9/c", "4-7/6-8/9/C")] {
        app.click(RULE_BOX);
        app.still_pixels();
        app.keys("ctrl+a");
        app.still_pixels();
        app.xdotool(&format!("type {text}"));
        app.keys("Return");
        app.still_pixels();
        let state = app.state();
        assert_eq!(
            (&state["rule"], &state["generation"], &state["alive"]),
            (&rule.into(), &0.into(), &alive)
        );
    }
}

#[test]
fn a_button_takes_clicks_after_a_rest_however_long_they_are_held() {
    let app = App::start("--preset blinker");
    app.keys("space 0");
    app.xdotool(&format!("mousemove {} {}", STEP_BUTTON[0], STEP_BUTTON[1]));
    for seconds_held in [0.2, 0.2, 1.5] {
        app.xdotool(&format!("sleep 2 mousedown 1 sleep {seconds_held} mouseup 1"));
    }
    assert_eq!(app.state()["generation"], 3);
}

#[test]
fn a_message_after_a_rest_stays_long_enough_to_read() {
    let app = App::start("--preset glider-4555");
    app.keys("space");
    let plain = app.still_pixels();
    // The rest is longer than the message lasts. T has only a message for a 3D world.
    app.xdotool("sleep 6 key t sleep 1.5");
    assert!(app.pixels() != plain);
    until("the message to go", || (app.pixels() == plain).then_some(()));
}

#[test]
fn escape_cancels_a_typed_number_and_enter_applies_it() {
    let (size_box, seed_box) = ([103, 172], [160, 268]);
    let app = App::start("--preset coral");
    app.keys("space 0 m");
    // The Rule section folds away, and the World section opens.
    for header in [[60, 64], [60, 108]] {
        app.click(header);
        app.still_pixels();
    }
    for (field, ending, size, generation) in [
        (size_box, "Escape", "60,60,60", 1),
        (seed_box, "Escape", "60,60,60", 1),
        (size_box, "Return", "40,40,40", 0),
    ] {
        app.click(field);
        for keys in ["4 0", ending] {
            app.still_pixels();
            app.keys(keys);
        }
        app.still_pixels();
        assert_eq!(app.link_field("size"), size);
        assert_eq!(app.state()["generation"], generation);
    }
}

#[test]
fn what_is_typed_in_a_dialog_goes_to_its_field_and_never_to_the_world() {
    let (csv_choice, open_text, open_as_world) = ([430, 415], [1060, 84], [480, 478]);
    let app = App::start("--preset glider-4555");
    app.keys("space 0 ctrl+s");
    app.still_pixels();
    app.click(csv_choice);
    app.still_pixels();
    app.keys("c o i l Return");
    until("the file", || app.folder.path("coil.csv").exists().then_some(()));
    assert_eq!(app.folder.cells("coil.csv"), app.folder.cells("--preset glider-4555"));

    for place in [FILE_MENU, open_text] {
        app.click(place);
        app.still_pixels();
    }
    app.xdotool("type ob5o!");
    app.still_pixels();
    app.click(open_as_world);
    app.still_pixels();
    assert_eq!(app.state()["alive"], 6);
}

#[test]
fn the_click_that_closes_a_menu_draws_nothing() {
    let app = App::start("--preset glider");
    app.keys("space c d");
    for (place, alive) in [(FILE_MENU, 0), (MIDDLE, 0), (MIDDLE, 1)] {
        app.click(place);
        app.still_pixels();
        assert_eq!(app.state()["alive"], alive);
    }
}
