//! Tests autosaves and settings, with several windows that share one storage folder.

use std::path::Path;
use std::sync::Arc;

use formats::AutosaveFile;
use life::testing::live_cells;
use scene::{Background, Edit, Look, Palette};
use session::Request;
use session::editor::Command;
use session::storage::{Autosaves, Storage};

use super::driver::Driver;
use crate::app::action::{Action, LookAction};
use crate::app::camera::CurrentLook;

/// Opens a blinker and draws this many cells beside it.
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

/// The entries of File > Recent, from the top down. The dialog stays open.
fn recent(app: &mut Driver) -> Vec<String> {
    app.click("File");
    app.click("Recent…");
    let mut buttons = app.widgets();
    buttons.retain(|widget| widget.is_control && widget.text.contains('\n'));
    buttons.sort_by(|a, b| a.area.min.y.total_cmp(&b.area.min.y));
    buttons.into_iter().map(|widget| widget.text).collect()
}

/// The population of every autosave, the newest first.
fn kept_cells(folder: &Path) -> Vec<u64> {
    let mut kept = Autosaves::new(Storage {
        folder: Some(folder.to_owned()),
    });
    assert!(kept.list().is_empty());
    let entries = kept.recent().iter();
    entries.map(|entry| entry.world.cells.unwrap()).collect()
}

fn restore(app: &mut Driver, cells: u64) {
    let start = format!("Blinker\n{cells} cells, ");
    let entries = recent(app);
    let button = entries
        .iter()
        .find(|text| text.starts_with(&start))
        .unwrap();
    assert!(button.ends_with(" ago, B3/S23"), "{button}");
    app.click(button);
    assert_eq!(app.population().alive, cells);
}

fn draw_cell(app: &mut Driver, x: i64) {
    let added = live_cells([[x, 9, 0]]);
    app.act([Command::Edit(Arc::new(Edit {
        added,
        ..Edit::default()
    }))
    .into()]);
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
fn two_windows_that_go_on_from_one_drawing_each_keep_their_own() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = drawing_in(folder.path(), 2);
    let mut second = Driver::start_in(folder.path(), "Block");
    assert_eq!(offers(&second), [""; 0]);
    restore(&mut second, 5);
    draw_cell(&mut second, 0);
    assert_eq!(kept_cells(folder.path()), [6]);
    draw_cell(&mut first, 2);
    draw_cell(&mut first, 4);
    assert_eq!(kept_cells(folder.path()), [7, 6]);
}

#[test]
fn a_double_click_on_restore_or_on_delete_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    drop([drawing_in(folder.path(), 2), drawing_in(folder.path(), 4)]);
    let mut app = Driver::start_in(folder.path(), "Block");
    let last = app.find(&offers(&app)[1])[0].center();
    app.drag(&[last]);
    app.drag(&[last]);
    assert_eq!(app.population().alive, 5);
    recent(&mut app);
    let delete = app.find("Delete")[0].center();
    app.drag(&[delete]);
    assert_eq!(kept_cells(folder.path()), [5]);
    app.drag(&[delete]);
    assert_eq!(kept_cells(folder.path()), [7, 5]);
}

#[test]
fn closed_offers_stay_in_recent_and_are_made_again_only_after_more_work() {
    let folder = tempfile::tempdir().unwrap();
    drop(drawing_in(folder.path(), 2));
    Driver::start_in(folder.path(), "Block").click("Close");
    let mut app = Driver::start_in(folder.path(), "Block");
    assert_eq!(offers(&app), [""; 0]);
    restore(&mut app, 5);
    draw_cell(&mut app, 0);
    drop(app);
    let offer = Driver::start_in(folder.path(), "Block").messages();
    assert_eq!(offer, "Blinker was kept, with 6 cells.");
}

#[test]
fn what_is_erased_can_be_got_back_after_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = drawing_in(folder.path(), 6);
    app.type_text("e");
    app.drag(&[app.middle_of([0, 5]), app.middle_of([1, 5])]);
    assert_eq!(kept_cells(folder.path()), [7]);
    app.with_control(|app| app.type_text("a"));
    app.press(bevy::input::keyboard::Key::Delete);
    assert_eq!(kept_cells(folder.path()), [0, 7]);
    drop(app);

    let mut app = Driver::start_in(folder.path(), "Block");
    restore(&mut app, 7);
    for cells in [9, 3, 4] {
        app.act([Command::Undo.into()]);
        assert_eq!(app.population().alive, cells);
    }
    app.act([Command::Redo.into()]);
    draw_cell(&mut app, 0);
    assert!(kept_cells(folder.path()).contains(&7));
}

#[test]
fn an_unedited_world_is_not_autosaved() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = Driver::start_in(folder.path(), "445");
    let link = include_str!("../../../tests/fixtures/v1/link.txt");
    for request in [
        Request::Reseed(5),
        Request::OpenText(link.to_owned()),
        Request::OpenText("xq4_153".to_owned()),
        Request::open_bytes("a.rle", b"3o!".to_vec()),
        Request::Apply(Command::Reset),
        Request::Apply(Command::Clear),
        Request::Apply(Command::Undo),
    ] {
        app.act([request.into(), Action::STEP]);
    }
    assert_eq!(recent(&mut app), [""; 0]);
}

#[test]
fn successive_edits_to_one_world_take_few_autosaves() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = Driver::start_in(folder.path(), "Blinker");
    for x in 0..6 {
        draw_cell(&mut app, 4 * x);
        draw_cell(&mut app, 4 * x + 2);
        app.act([Command::Undo.into()]);
    }
    let mut kept = kept_cells(folder.path());
    kept.sort_unstable();
    assert_eq!(kept, [9, 10]);

    let folder = tempfile::tempdir().unwrap();
    let mut app = Driver::start_in(folder.path(), "445");
    app.act([Command::SetRule("4/4/6".parse().unwrap()).into()]);
    for seed in 0..4 {
        app.act([Command::Reseed(seed).into()]);
    }
    assert_eq!(kept_cells(folder.path()), [app.population().total()]);
}

#[test]
fn the_autosaves_of_every_release_are_offered_and_open_whole() {
    let world = include_str!("../../../tests/fixtures/v1/world.ron");
    let link = include_str!("../../../tests/fixtures/v1/link.txt");
    let link = link.split_once('#').unwrap().1;
    let cells = include_str!("../../../tests/fixtures/v1/cells.csv")
        .lines()
        .count() as u64
        - 1;
    for (name, text, cells) in [
        ("autosave", world, cells),
        ("autosave-older", link, cells),
        ("autosave-1f", &AutosaveFile::stamped(link, 7, cells), cells),
        (
            "autosave-2f",
            include_str!("../../../tests/fixtures/v1-additions/autosave"),
            3,
        ),
    ] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(name), text).unwrap();
        let mut app = Driver::start_in(folder.path(), "Block");
        app.click(&offers(&app)[0]);
        assert_eq!(app.population().total(), cells, "{name}");
        assert_eq!(
            std::fs::read_to_string(folder.path().join(name)).unwrap(),
            text
        );
    }
}

#[test]
fn the_card_has_the_newest_three_and_recent_has_them_all() {
    let folder = tempfile::tempdir().unwrap();
    for cells in 1..=12 {
        let text = AutosaveFile::stamped("3o!", cells, cells);
        std::fs::write(folder.path().join(format!("autosave-{cells}")), text).unwrap();
    }
    let mut app = Driver::start_in(folder.path(), "Block");
    let offers = offers(&app);
    assert_eq!(offers.len(), 3);
    assert!(offers[0].contains("\n12 cells"), "{offers:?}");
    assert_eq!(recent(&mut app).len(), 12);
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
    let story = formats::read(b"3o!", "mine.rle", &Default::default()).unwrap();
    let mut app = Driver::open(
        story,
        Storage {
            folder: Some(folder.path().to_owned()),
        },
    );
    draw_cell(&mut app, 0);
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
fn a_failing_storage_is_reported_once_for_each_autosave_slot() {
    let warning = "not being saved automatically";
    let mut app = Driver::start("Blinker", "");
    app.type_text("d");
    app.drag(&[app.middle_of([0, 5])]);
    assert!(app.messages().contains(warning));
    app.run_until_asleep();
    app.drag(&[app.middle_of([0, 7])]);
    assert!(!app.messages().contains(warning));
    app.act([Command::Clear.into()]);
    draw_cell(&mut app, 0);
    assert!(app.messages().contains(warning));
}
