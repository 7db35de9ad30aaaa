//! Tests the catalogue and Find objects, in the gallery and in the Insert menu.

use bevy::input::keyboard::Key;
use session::editor::Command;

use crate::app::action::{Dialog, ToolAction};
use crate::app::simulation::{FoundObjects, Object};
use crate::app::ui::UiState;
use crate::tests::app::driver::Driver;

/// The code of Bays's glider under 4555. The next constant is the tile of Conway's glider.
const SOLID_GLIDER: &str = "xq4_66-996";
const FLAT_GLIDER: &str = "Glider. Period 4, 5 cells";

fn tiles(app: &Driver) -> Vec<String> {
    let mut widgets = app.widgets();
    widgets.retain(|widget| widget.is_control && widget.area.height() > 80.0);
    widgets.into_iter().map(|widget| widget.text).collect()
}

fn catalogue() -> Driver {
    let mut app = Driver::start("Blinker", "");
    app.type_text("k");
    app.click("Catalogue");
    app
}

fn is_finding(app: &Driver) -> bool {
    app.resource::<FoundObjects>().progress().is_some()
}

fn wait_for_glider(app: &mut Driver) {
    app.until("a glider", |app| app.text().contains(FLAT_GLIDER));
    app.click("Stop");
}

#[test]
fn a_click_opens_a_ship_with_the_camera_following_and_the_gallery_keeps_its_place() {
    let mut app = catalogue();
    app.type_text(SOLID_GLIDER);
    app.click("c/4 diagonal ship. Period 4, 10 cells");
    assert_eq!(app.snapshot().rule.to_string(), "4-5/5/2/M");
    app.find("Found by Carter Bays.");
    app.find("Copy code");
    app.run_for(12.0);
    let ship = app.snapshot().picture.cells.unwrap().centre();
    assert!(ship[0].abs() > 10, "{ship:?}");
    let off_centre = app.pixel(ship, [0.5; 3]).distance(app.shot().centre);
    assert!(off_centre < 120.0, "{off_centre}");

    app.type_text("k");
    app.find(SOLID_GLIDER);
    app.press(Key::Escape);
    app.press(Key::ArrowRight);
    app.type_text("k");
    app.find("Start here");
}

#[test]
fn only_the_tiles_in_sight_are_made_and_end_reaches_the_last() {
    let mut app = catalogue();
    assert!((12..=36).contains(&tiles(&app).len()));
    app.press(Key::End);
    let last = Object::catalogue().last().unwrap();
    app.find(&format!("{}. {}", last.name(), last.period_and_size()));
    app.press(Key::Enter);
    assert_eq!(app.snapshot().rule, last.rule);
}

#[test]
fn the_menus_narrow_the_catalogue_and_escape_closes_only_a_menu() {
    let mut app = catalogue();
    app.click("Period ⏷");
    app.click("Period 4");
    app.click("Size ⏷");
    app.click("Up to 10 cells");
    let is_wanted = |object: &&Object| object.period == 4 && object.cells() <= 10;
    let wanted = Object::catalogue().iter().filter(is_wanted).count();
    app.find(&format!("  {wanted} objects"));
    assert!(tiles(&app).iter().all(|tile| tile.contains("Period 4,")));
    app.click("Speed ⏷");
    app.press(Key::Escape);
    assert_eq!(app.resource::<UiState>().dialog, Some(Dialog::Gallery));
}

#[test]
fn a_typed_rule_finds_a_ship_that_is_listed_under_another() {
    let mut app = catalogue();
    app.type_text("4-5,26/5/2/M c/4 period 4");
    assert!(tiles(&app).contains(&"c/4 diagonal ship. Period 4, 10 cells".to_owned()));
    assert!(tiles(&app).iter().all(|tile| tile.starts_with("c/4 ")));
}

#[test]
fn the_keys_alone_reach_the_catalogue_and_its_menus() {
    let mut app = Driver::start("Glider 4555", "");
    app.type_text("k");
    // Tab moves three pages on, and then past the five page buttons and the close button.
    for _ in 0..3 + 7 {
        app.press(Key::Tab);
    }
    // The menu itself takes the first Tab, and "Any rule" the second.
    for key in [Key::Enter, Key::Tab, Key::Tab, Key::Tab, Key::Enter] {
        app.press(key);
    }
    app.find("4-5/5/2/M ⏷");
    app.press(Key::ArrowRight);
    app.press(Key::Enter);
    assert!(app.snapshot().title.text().ends_with("ship"));
}

#[test]
fn insert_offers_only_what_works_under_the_present_rule() {
    let mut app = Driver::start("Glider 4555", "");
    app.type_text("cd");
    app.click("Insert");
    let glider = "c/4 diagonal ship, period 4, 10 cells";
    app.click(glider);
    app.press(Key::Enter);
    assert_eq!(app.population().alive, 10);
    app.act([Command::SetRule("4-5/6/2/M".parse().unwrap()).into()]);
    app.click("Insert");
    assert!(!app.text().contains(glider));
}

#[test]
fn find_objects_fills_the_gallery_and_a_click_opens_a_find() {
    let mut app = Driver::start("Blinker", "");
    app.type_text("k");
    app.click("Find objects");
    wait_for_glider(&mut app);
    assert!(!is_finding(&app));
    app.click(FLAT_GLIDER);
    assert_eq!(app.population().alive, 5);
    app.find("xq4_153");
}

#[test]
fn a_find_can_be_inserted() {
    let mut app = Driver::start("Blinker", "");
    app.type_text("d");
    app.click("Insert");
    app.click("Find objects…");
    wait_for_glider(&mut app);
    app.click(FLAT_GLIDER);
    app.drag(&[app.middle_of([6, 6])]);
    assert_eq!(app.population().alive, 3 + 5);
}

#[test]
fn a_census_continues_after_the_gallery_closes_until_the_rule_changes() {
    let mut app = Driver::start("Blinker", "");
    app.type_text("k");
    app.click("Find objects");
    app.until("a glider", |app| app.text().contains(FLAT_GLIDER));
    app.press(Key::Escape);
    app.find("Show");
    app.act([Command::SetRule("B/S".parse().unwrap()).into()]);
    app.until("its end", |app| !is_finding(app));
    app.type_text("k");
    app.click("Find objects");
    app.until("the reason", |app| app.text().contains("The soups die out"));
    assert_eq!(tiles(&app), [""; 0]);
    app.press(Key::Escape);
    app.press(Key::Escape);
    assert!(!is_finding(&app));
}

#[test]
fn a_pasted_code_is_opened_or_with_a_tool_inserted() {
    let mut app = Driver::start("Coral", "");
    app.act([ToolAction::Pasted("xq4_153\n".to_owned()).into()]);
    assert_eq!(app.population().alive, 5);
    app.act([Command::SetRule("B36/S23".parse().unwrap()).into()]);
    app.type_text("cd");
    app.act([ToolAction::Pasted("xs4_33".to_owned()).into()]);
    app.press(Key::Enter);
    assert_eq!(app.population().alive, 4);
    assert_eq!(app.snapshot().rule.to_string(), "B36/S23");
}

#[test]
fn a_name_finds_only_the_object_that_has_it() {
    let mut app = Driver::start("Blinker", "");
    app.type_text("k");
    app.click("Find objects");
    wait_for_glider(&mut app);
    assert!(tiles(&app).len() > 1);
    app.type_text("glider");
    assert_eq!(tiles(&app), [FLAT_GLIDER]);
}

#[test]
fn a_menu_comes_back_in_front_of_the_gallery() {
    let mut app = catalogue();
    for menu in ["Speed ⏷", "Size ⏷"] {
        app.click_quickly(menu);
        app.press(Key::Escape);
    }
    app.click_quickly("Speed ⏷");
    let place = app.find("Any speed")[0].center();
    let layer = app.context().layer_id_at(place.to_array().into()).unwrap();
    assert_ne!(layer.id, "gallery".into());
}
