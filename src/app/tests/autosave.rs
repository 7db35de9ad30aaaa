//! Several windows that share one storage folder.

use std::path::Path;

use super::driver::Driver;
use crate::app::action::{Action, LookAction};
use crate::app::camera::CurrentLook;
use crate::editor::Command;
use crate::scene::{Background, Look, Palette};
use crate::storage::Storage;

/// A blinker with this many cells drawn beside it.
fn drawing_in(folder: &Path, cells: i64) -> Driver {
    let mut app = Driver::start_in(folder, "Blinker");
    app.type_text("d");
    app.drag(&[app.middle_of([0, 5]), app.middle_of([cells - 1, 5])]);
    app
}

/// The buttons that offer a world, from the top down.
fn offers(app: &Driver) -> Vec<String> {
    let mut buttons = app.widgets();
    buttons.retain(|widget| widget.text.starts_with("Restore"));
    buttons.sort_by(|a, b| a.area.min.y.total_cmp(&b.area.min.y));
    buttons.into_iter().map(|widget| widget.text).collect()
}

fn restore(app: &mut Driver, cells: u64) {
    let start = format!("Restore Blinker\n{cells} cells, ");
    let button = offers(app)
        .into_iter()
        .find(|text| text.starts_with(&start))
        .unwrap();
    assert!(button.ends_with(" ago"), "{button}");
    app.click(&button);
    assert_eq!(app.population().alive, cells);
}

#[test]
fn two_windows_each_keep_their_drawing() {
    let folder = tempfile::tempdir().unwrap();
    drop([drawing_in(folder.path(), 2), drawing_in(folder.path(), 4)]);
    for _ in 0..2 {
        let mut app = Driver::start_in(folder.path(), "Block");
        assert_eq!(offers(&app).len(), 2);
        restore(&mut app, 5);
        restore(&mut app, 7);
    }
}

#[test]
fn no_thanks_in_one_window_leaves_the_drawing_of_another() {
    let folder = tempfile::tempdir().unwrap();
    drop(drawing_in(folder.path(), 2));
    let open = drawing_in(folder.path(), 4);
    let mut other = Driver::start_in(folder.path(), "Block");
    assert_eq!(other.messages(), "Blinker was kept, with 5 cells.");
    other.click("No thanks");
    drop([open, other]);
    assert_eq!(
        Driver::start_in(folder.path(), "Block").messages(),
        "Blinker was kept, with 7 cells."
    );
}

#[test]
fn the_first_releases_autosaves_are_offered_and_open_whole() {
    let folder = tempfile::tempdir().unwrap();
    let world = include_str!("../../../tests/fixtures/v1/world.ron");
    let link = include_str!("../../../tests/fixtures/v1/link.txt");
    let cells = include_str!("../../../tests/fixtures/v1/cells.csv")
        .lines()
        .count() as u64
        - 1;
    std::fs::write(folder.path().join("autosave"), world).unwrap();
    std::fs::write(
        folder.path().join("autosave-older"),
        link.split_once('#').unwrap().1,
    )
    .unwrap();
    let mut app = Driver::start_in(folder.path(), "Block");
    for _ in 0..2 {
        app.click(&offers(&app)[0]);
        assert_eq!(app.population().total(), cells);
        app.act([Action::command(Command::Undo)]);
    }
    assert_eq!(offers(&app), [""; 0]);
}

#[test]
fn only_the_newest_ten_offers_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    for cells in 1..=12 {
        let text = crate::formats::KeptWorld::stamped("3o!", cells, cells);
        std::fs::write(folder.path().join(format!("autosave-{cells}")), text).unwrap();
    }
    let offers = offers(&Driver::start_in(folder.path(), "Block"));
    assert!(offers[0].contains("\n12 cells"), "{offers:?}");
    assert!(offers[9].contains("\n3 cells"), "{offers:?}");
    assert_eq!(folder.path().read_dir().unwrap().count(), 10);
}

#[test]
fn two_windows_each_keep_the_setting_that_they_changed() {
    let folder = tempfile::tempdir().unwrap();
    let [mut first, mut second] = [(); 2].map(|()| Driver::start_in(folder.path(), "Block"));
    first.act([LookAction::Choose(Look {
        palette: Palette::Ice,
        ..Look::default()
    })
    .into()]);
    second.act([LookAction::Choose(Look {
        background: Background::Dusk,
        ..Look::default()
    })
    .into()]);
    let look = Driver::start_in(folder.path(), "Block")
        .resource::<CurrentLook>()
        .0;
    assert_eq!(look.palette, Palette::Ice);
    assert_eq!(look.background, Background::Dusk);
}

fn choose_ice_palette(app: &mut Driver) {
    app.resize(bevy::math::vec2(1280.0, 1400.0));
    for button in ["Rule", "View", "Colours", "Ice"] {
        app.click(button);
    }
    assert_eq!(app.shot().look.palette, Palette::Ice);
}

#[test]
fn a_chosen_palette_is_there_at_the_next_start() {
    let folder = tempfile::tempdir().unwrap();
    choose_ice_palette(&mut Driver::start_in(folder.path(), "Block"));
    assert_eq!(
        Driver::start_in(folder.path(), "Beehive")
            .shot()
            .look
            .palette,
        Palette::Ice
    );
}

#[test]
fn what_is_stored_and_cannot_be_read_is_never_lost() {
    let damaged = "(version: 1, title: ";
    let newer = "(version: 2, brightness: 3)";
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    std::fs::write(folder.path().join("autosave"), damaged).unwrap();
    std::fs::write(folder.path().join("settings.ron"), newer).unwrap();
    let story = crate::formats::read(b"3o!", "mine.rle", &Default::default()).unwrap();
    let mut app = Driver::open(
        story,
        Storage {
            folder: Some(folder.path().to_owned()),
        },
    );
    choose_ice_palette(&mut app);
    drop(app);
    assert_eq!(read("autosave.damaged"), damaged);
    assert_eq!(read("settings.ron"), newer);
    assert!(
        Driver::start_in(folder.path(), "Block")
            .messages()
            .contains("mine.rle was kept")
    );
}

#[test]
fn a_storage_that_refuses_is_reported_once() {
    let warning = "not being saved automatically";
    let mut app = Driver::start("Blinker", "");
    app.type_text("d");
    app.drag(&[app.middle_of([0, 5])]);
    assert!(app.messages().contains(warning));
    app.run_until_asleep();
    app.drag(&[app.middle_of([0, 7])]);
    assert!(!app.messages().contains(warning));
}
