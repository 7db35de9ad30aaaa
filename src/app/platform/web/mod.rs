//! The browser.

mod page;
mod worker;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy::render::error_handler::{RenderErrorHandler, RenderErrorPolicy};
use bevy::window::RequestRedraw;
use bevy_egui::EguiClipboard;
pub use page::{address as site_address, read_autosave};
use wasm_bindgen::closure::Closure;
pub use worker::Worker;

use super::Courier;
use crate::app::action::Action;
use crate::app::input::KeyboardOwner;
use crate::app::simulation::Simulation;
use crate::app::ui::{Panels, Toast};
use crate::editor::{Answer, Budget, Session, Snapshot};
use crate::formats::link;
use crate::life::Limits;
use crate::scene::{Options, Preset};

pub const HAS_FILE_SYSTEM: bool = false;

/// Making a soup and listing cubes are not sliced, so these limits also keep those short.
fn budget() -> Budget {
    Budget {
        world: Limits::megabytes(200).with_cells_in_3d(1 << 24),
        history_bytes: 100_000_000,
        model_bytes: 200_000_000,
    }
}

/// Starts the app in the page, on the world in the address if there is one.
pub fn main() -> ExitCode {
    if page::has_failed() {
        return ExitCode::FAILURE;
    }
    let from_link = |fragment: String| {
        anyhow::Ok(Session::new(link::read(&fragment, &Options::default())?, budget())?)
    };
    let linked =
        Some(page::fragment()).filter(|fragment| !fragment.is_empty()).map(from_link).transpose();
    let problem =
        linked.as_ref().err().map(|error| Toast::error(format!("Cannot open the link: {error}.")));
    let Ok((session, snapshot)) = linked
        .ok()
        .flatten()
        .map_or_else(|| Session::new(Preset::start_up().story(), budget()), Ok)
    else {
        return ExitCode::FAILURE;
    };
    let mut app = crate::app::build(session, snapshot);
    app.world_mut().write_message_batch(problem.map(Action::Tell));
    let log_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        page::fail("Lifecube has stopped on a fault. Reload to go on.");
        log_panic(panic);
    }));
    app.run();
    ExitCode::SUCCESS
}

pub fn window() -> Window {
    // The page cancels only the events that it must, so the browser keeps its shortcuts.
    Window {
        canvas: Some("#world".to_owned()),
        fit_canvas_to_parent: true,
        prevent_default_event_handling: false,
        ..default()
    }
}

pub(super) fn connect(app: &mut App) {
    let courier = app.world().resource::<Courier>().clone();
    let receiver = Closure::<dyn Fn(String, String, Vec<u8>)>::new(
        move |kind: String, name, bytes: Vec<u8>| {
            courier.send(match kind.as_str() {
                "file" => Action::OpenBytes { name, bytes },
                "link" => Action::OpenBytes {
                    name: "the link".to_owned(),
                    bytes: [b"https://#", &bytes[..]].concat(),
                },
                "paste" => Action::Pasted(String::from_utf8_lossy(&bytes).into_owned()),
                _ => Action::Tell(Toast::error(String::from_utf8_lossy(&bytes))),
            });
        },
    );
    page::connect(&receiver);
    receiver.forget();
    app.add_systems(Last, update_page).insert_resource(RenderErrorHandler(|_, _, _| {
        page::fail("Lifecube's graphics have failed. Reload to go on.");
        RenderErrorPolicy::StopRendering
    }));
}

fn update_page(
    frames: Res<FrameCount>,
    simulation: Res<Simulation>,
    panels: Res<Panels>,
    keyboard: Res<KeyboardOwner>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    // The first frames only lay out the panels.
    const FIRST_SHOWN: u32 = 3;
    if frames.0 < FIRST_SHOWN {
        redraw.write(RequestRedraw);
    } else if frames.0 == FIRST_SHOWN {
        page::reveal();
    }
    page::describe(&description(&simulation, &panels), *keyboard == KeyboardOwner::TextBox);
}

/// What the canvas shows, for screen readers.
fn description(simulation: &Simulation, panels: &Panels) -> String {
    let Snapshot { title, rule, generation, population, .. } = &simulation.snapshot;
    let pace = match (simulation.is_playing, simulation.is_busy()) {
        (true, _) => "Playing",
        (false, true) => "Working",
        (false, false) => "Paused",
    };
    let answer = if let Some(Answer::Identity(words)) = &panels.answer {
        format!(" {words}")
    } else {
        String::new()
    };
    format!(
        "{title}, under {rule}. Generation {generation}: {} alive, {} fading. {pace}.{answer}",
        population.alive, population.fading
    )
}

pub fn choose_file(_: &Courier) {
    page::choose_file();
}

pub fn save(destination: String, bytes: Vec<u8>, notices: Vec<String>, courier: &Courier) {
    page::download(&destination, &bytes);
    courier.send(Action::Tell(Toast::note(
        [vec![format!("Downloaded {destination}")], notices].concat().join("\n"),
    )));
}

/// The browser numbers a name that is taken.
pub fn unused_name(stem: &str, extension: &str) -> String {
    format!("{stem}.{extension}")
}

pub fn save_under_new_name(
    stem: &str,
    extension: &str,
    encode: impl FnOnce(&mut Vec<u8>) -> io::Result<()>,
    courier: &Courier,
) {
    let (name, mut bytes) = (unused_name(stem, extension), Vec::new());
    match encode(&mut bytes) {
        Ok(()) => save(name, bytes, Vec::new(), courier),
        Err(error) => {
            courier.send(Action::Tell(Toast::error(format!("Cannot save {name}: {error}."))))
        }
    }
}

pub fn write_autosave(text: &str) -> io::Result<()> {
    if page::write_autosave(text) {
        Ok(())
    } else {
        Err(io::Error::other("the browser's storage is full or forbidden"))
    }
}

pub fn copy(_: &mut EguiClipboard, text: &str) {
    page::copy(text);
}

// The page's own paste event brings the text, to the world and to text boxes alike.

pub fn clipboard_text(_: &mut EguiClipboard) -> Option<String> {
    None
}

pub fn paste(_: &mut EguiClipboard, _: &Courier) {}

// With no file system, the panels never ask for these three.

pub fn would_overwrite(_: &str) -> bool {
    false
}

pub fn open_path(_: PathBuf, _: &Courier) {}

pub fn choose_destination(_: &str, _: &Courier) {}
