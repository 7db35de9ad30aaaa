//! Downloads and the file chooser.

use std::io;
use std::path::PathBuf;

use super::page;
use crate::app::action::Toast;
use crate::app::platform::ActionSender;
use crate::session::SavedFile;

pub fn choose_file(_: &ActionSender) {
    page::choose_file();
}

pub fn save(file: SavedFile, sender: &ActionSender) {
    page::download(&file.destination, &file.bytes);
    let lines = [
        vec![format!("Downloaded {}", file.destination)],
        file.notices,
    ]
    .concat();
    sender.send(Toast::note(lines.join("\n")));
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
    sender: &ActionSender,
) {
    let name = unused_name(stem, extension);
    let mut bytes = Vec::new();
    match encode(&mut bytes) {
        Ok(()) => save(
            SavedFile {
                destination: name,
                bytes: bytes.into(),
                notices,
            },
            sender,
        ),
        Err(error) => sender.send(Toast::error(format!("Cannot save {name}: {error}."))),
    }
}

// With no file system, the panels never ask for the rest.

pub enum Mp4Film {}

impl Mp4Film {
    pub fn start(_: &str, _: [u32; 2], _: u16) -> anyhow::Result<Self> {
        anyhow::bail!("only the desktop app makes an MP4")
    }

    pub fn add(&mut self, _: &[u8]) -> anyhow::Result<()> {
        match *self {}
    }

    pub fn save(self, _: Vec<String>, _: &ActionSender) {}
}

pub fn would_overwrite(_: &str) -> bool {
    false
}

pub fn open_path(_: PathBuf, _: &ActionSender) {}

pub fn choose_destination(_: &str, _: &ActionSender) {}
