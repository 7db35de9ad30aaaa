//! Downloads and the file chooser.

use std::io;
use std::path::PathBuf;

use super::page;
use crate::app::action::Action;
use crate::app::platform::Courier;
use crate::app::ui::Toast;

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
    notices: Vec<String>,
    courier: &Courier,
) {
    let (name, mut bytes) = (unused_name(stem, extension), Vec::new());
    match encode(&mut bytes) {
        Ok(()) => save(name, bytes, notices, courier),
        Err(error) => {
            courier.send(Action::Tell(Toast::error(format!("Cannot save {name}: {error}."))))
        }
    }
}

// With no file system, the panels never ask for these three.

pub fn would_overwrite(_: &str) -> bool {
    false
}

pub fn open_path(_: PathBuf, _: &Courier) {}

pub fn choose_destination(_: &str, _: &Courier) {}
