//! Tests that every control is on screen, and the world has room, at any size from a small phone's up.

use bevy::prelude::*;
use life::Axis;
use scene::{Cut, Look};
use session::editor::tools::Tool;

use crate::app::action::{
    Action, CameraAction, Dialog, LessonAction, LinkOutcome, LookAction, PanelAction,
    SelectionAction, ToolAction,
};
use crate::app::camera::Viewport;
use crate::app::ui::UiState;
use crate::tests::app::driver::Driver;
use crate::tests::app::driver::widgets::Widget;

/// The sizes to test: phones either way up, and both sides of each width and height at which the layout changes.
fn sizes() -> impl Iterator<Item = Vec2> {
    let widths = [
        320, 360, 390, 430, 479, 480, 520, 560, 600, 640, 700, 740, 759, 760, 900, 1280,
    ];
    let heights = [320, 360, 430, 499, 500, 568, 844];
    let all = widths
        .into_iter()
        .flat_map(move |width| heights.map(|height| uvec2(width, height)));
    all.filter(|size| size.x >= 480 || size.y >= 568)
        .map(|size| size.as_vec2())
}

/// Checks the layout at every size. `prepare` runs at each, since a change of layout opens or closes the controls.
fn sweep(app: &mut Driver, state: &str, expected: &[&str], prepare: impl Fn(&mut Driver)) {
    let mut faults = Vec::new();
    for size in sizes() {
        app.resize(size);
        prepare(app);
        let found = faults_at(app, size, expected);
        faults.extend(
            found
                .into_iter()
                .map(|fault| format!("{state} at {size}: {fault}")),
        );
    }
    let first = faults[..faults.len().min(12)].join("\n");
    assert!(
        faults.is_empty(),
        "{} faults, such as:\n{first}",
        faults.len()
    );
}

fn faults_at(app: &Driver, size: Vec2, expected: &[&str]) -> Vec<String> {
    let mut controls = app.widgets();
    controls.retain(|widget| widget.is_control);
    // A control that is too wide causes more faults by covering the scroll bar, so the widest are listed first.
    controls.sort_by(|a, b| b.area.max.x.total_cmp(&a.area.max.x));
    let mut faults = Vec::new();
    for text in ["☰", "⏵", "⏮", "+1", "Reseed", "Clear"]
        .iter()
        .chain(expected)
    {
        if !controls.iter().any(|control| control.text == *text) {
            faults.push(format!("there is no {text:?}"));
        }
    }
    for Widget {
        text,
        area,
        shown,
        is_in_scroll_area,
        ..
    } in &controls
    {
        let is_whole_across = shown.min.x <= area.min.x + 0.5 && shown.max.x >= area.max.x - 0.5;
        let is_whole_down = shown.min.y <= area.min.y + 0.5 && shown.max.y >= area.max.y - 0.5;
        let is_on_screen = area.min.x >= 0.0 && area.max.x <= size.x && shown.max.y <= size.y;
        if !is_whole_across || !(is_whole_down || *is_in_scroll_area) || !is_on_screen {
            faults.push(format!("{text:?} at {area:?} is cut to {shown:?}"));
        }
    }
    // A dialog is allowed to cover other controls.
    if app
        .resource::<UiState>()
        .dialog
        .as_ref()
        .is_some_and(|dialog| *dialog != Dialog::Export)
    {
        return faults;
    }
    for (index, a) in controls.iter().enumerate() {
        for b in &controls[..index] {
            if a.shown.intersect(b.shown).size().min_element() > 1.0 {
                faults.push(format!("{:?} and {:?} overlap", a.text, b.text));
            }
        }
    }
    // The Export panel draws the world smaller, to fit the export's frame in.
    let least = if app.resource::<UiState>().dialog.is_some() {
        80.0
    } else {
        120.0
    };
    let world = app.resource::<Viewport>().0.size();
    if world.min_element() < least {
        faults.push(format!("the world has only {world}"));
    }
    faults
}

#[test]
fn the_bars_fit() {
    sweep(
        &mut Driver::start("Blinker", ""),
        "2D",
        &["Tools", "Tower", "Fit", "Recentre"],
        |_| {},
    );
}

#[test]
fn the_controls_fit() {
    for (preset, size) in [("Blinker", "size=1000"), ("Coral", "size=100x110x120")] {
        let mut app = Driver::start(preset, size);
        let cut = Some(Cut {
            axis: Axis::X,
            at: -40,
            is_slice: false,
        });
        app.act([LookAction::Choose(Look { cut, ..default() }).into()]);
        app.resize(Vec2::new(1280.0, 2000.0));
        for section in [
            "Population",
            "View",
            "Projector",
            "Lens",
            "Light",
            "Colours",
            "World",
        ] {
            // A 2D world has no Lens section.
            if section != "Lens" || preset == "Coral" {
                app.click(section);
            }
        }
        sweep(
            &mut app,
            preset,
            &["Surprise me", "Infinite", "Follow", "Fit"],
            |app| {
                if !app.text().contains("Surprise me") {
                    app.act([PanelAction::ToggleControls.into()]);
                }
            },
        );
    }
}

#[test]
fn the_tools_fit() {
    let bar = ["Draw", "Inspect", "Identify", "Undo", "Redo", "Done", "Fit"];
    let mut app = Driver::start("Glider 4555", "");
    for tool in [Tool::Draw, Tool::Inspect, Tool::Select] {
        app.act([ToolAction::SelectTool(tool).into()]);
        sweep(&mut app, &format!("{tool:?}"), &bar, |_| {});
    }
    app.drag(&[Vec2::new(600.0, 200.0), Vec2::new(1100.0, 700.0)]);
    sweep(&mut app, "a selection", &["Copy", "Flip z"], |_| {});
    app.act([Action::selection(SelectionAction::Move)]);
    sweep(&mut app, "a move", &["Cancel"], |_| {});
}

#[test]
fn a_lesson_fits() {
    let mut app = Driver::start("Blinker", "");
    app.act([LessonAction::Start(2).into()]);
    sweep(&mut app, "a lesson", &["Show me", "Back", "🗙"], |_| {});
}

#[test]
fn on_a_low_screen_the_tools_leave_the_world_its_height() {
    let mut app = Driver::start("Blinker", "");
    app.resize(Vec2::new(740.0, 360.0));
    app.type_text("d");
    let world = app.resource::<Viewport>().0.size();
    assert!(world.x > 400.0, "{world}");
    assert!(world.y > 240.0, "{world}");
}

#[test]
fn the_dialogs_fit() {
    let mut app = Driver::start("Coral", "");
    for dialog in [
        Dialog::Help,
        Dialog::Gallery,
        Dialog::Open,
        Dialog::Save,
        Dialog::Link(LinkOutcome::Made("x".repeat(300))),
    ] {
        app.act([Action::dialog(dialog.clone())]);
        sweep(&mut app, &format!("{dialog:.20?}"), &["🗙"], |_| {});
    }
    app.act([Action::dialog(Dialog::Export)]);
    for (product, button) in [
        ("Picture", "Save PNG"),
        ("Film", "Record GIF"),
        ("Model", "Save .vox"),
    ] {
        app.click(product);
        sweep(&mut app, product, &["🗙", button], |_| {});
    }
}

#[test]
fn the_pages_of_objects_fit() {
    let mut app = Driver::start("Blinker", "");
    app.type_text("k");
    app.click("Catalogue");
    sweep(&mut app, "the catalogue", &["🗙", "Size ⏷"], |_| {});
    app.click("Find objects");
    app.click("Stop");
    sweep(&mut app, "the finds", &["🗙", "Look further"], |_| {});
}

#[test]
fn export_shows_its_whole_frame_and_its_button() {
    let mut app = Driver::start("Gosper glider gun", "");
    app.act([CameraAction::Fit.into(), Action::dialog(Dialog::Export)]);
    for size in [vec2(1280.0, 720.0), vec2(390.0, 844.0), vec2(568.0, 320.0)] {
        app.resize(size);
        app.click("Model");
        let room = app.resource::<Viewport>().0.size();
        app.click("Picture");
        let shown = app.resource::<Viewport>().0.size();
        let frame = vec2(16.0 / 9.0, 1.0) * shown.min_element();
        assert!(frame.cmplt(room).all(), "a frame of {frame} in {room}");
        let button = app
            .widgets()
            .into_iter()
            .find(|widget| widget.text == "Save PNG")
            .unwrap();
        assert_eq!(button.shown, button.area, "at {size}");
    }
}

#[test]
fn many_autosave_offers_fit() {
    let folder = tempfile::tempdir().unwrap();
    for number in 0..10 {
        let pattern = "#N A pattern with a very long name indeed\n3o!";
        let text = formats::AutosaveFile::stamped(pattern, number, 12_345_678);
        std::fs::write(folder.path().join(format!("autosave-{number}")), text).unwrap();
    }
    let mut app = Driver::start_in(folder.path(), "Coral");
    sweep(&mut app, "offers", &["Close"], |_| {});
    app.act([Action::dialog(Dialog::Recent)]);
    sweep(&mut app, "recent", &["Delete"], |_| {});
}
