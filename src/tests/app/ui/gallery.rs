//! Tests the gallery, by keyboard and by mouse.

use bevy::input::keyboard::Key;
use scene::Preset;

use crate::app::ui::UiState;
use crate::tests::app::driver::Driver;

fn listed(app: &Driver) -> Vec<String> {
    let widgets = app
        .widgets()
        .into_iter()
        .filter(|widget| widget.is_control && widget.area.height() > 80.0);
    widgets.map(|widget| widget.text).collect()
}

#[test]
fn typing_searches_and_reaches_no_shortcut_and_enter_opens_the_best_match() {
    let mut app = Driver::start("Blinker", "");
    app.type_text("k");
    assert_eq!(listed(&app).len(), Preset::all().len());
    app.type_text("coral");
    assert_eq!(app.population().alive, 3);
    assert!(listed(&app).len() < 6);
    app.press(Key::Enter);
    assert_eq!(app.snapshot().title.text(), "Coral");
    app.type_text("c");
    assert_eq!(app.population().alive, 0);
}

#[test]
fn the_arrows_move_over_the_grid() {
    let mut app = Driver::start("Blinker", "");
    app.type_text("k");
    for key in [
        Key::Home,
        Key::ArrowRight,
        Key::ArrowRight,
        Key::ArrowDown,
        Key::ArrowLeft,
    ] {
        app.press(key);
    }
    let second = app.find(&Preset::all()[1].name)[0];
    let mut widgets = app.widgets();
    widgets.retain(|widget| {
        widget.area.height() > 80.0
            && widget.area.min.x == second.min.x
            && widget.area.min.y > second.min.y
    });
    let below = widgets
        .into_iter()
        .min_by(|a, b| a.area.min.y.total_cmp(&b.area.min.y));
    app.press(Key::Enter);
    assert_eq!(app.snapshot().title.text(), below.unwrap().text);
}

#[test]
fn tab_filters_by_dimensions_and_a_click_opens_a_tile() {
    let mut app = Driver::start("Blinker", "");
    app.type_text("kglider");
    let has = |app: &Driver, name: &str| listed(app).contains(&name.to_owned());
    assert!(has(&app, "Glider"));
    assert!(has(&app, "Glider 4555"));
    app.press(Key::Tab);
    assert!(!has(&app, "Glider"));
    assert!(has(&app, "Glider 4555"));
    app.press(Key::Tab);
    assert!(has(&app, "Glider"));
    assert!(!has(&app, "Glider 4555"));
    app.click("Gosper glider gun");
    assert_eq!(app.population().alive, 36);
    assert_eq!(app.resource::<UiState>().dialog, None);
}

#[test]
fn a_search_that_finds_nothing_says_so_and_opens_nothing() {
    let mut app = Driver::start("Blinker", "");
    app.type_text("kqqq");
    app.find("No preset matches.");
    for key in [Key::ArrowDown, Key::End, Key::Enter, Key::Escape] {
        app.press(key);
    }
    assert_eq!(app.snapshot().title.text(), "Blinker");
    assert_eq!(app.resource::<UiState>().dialog, None);
}
