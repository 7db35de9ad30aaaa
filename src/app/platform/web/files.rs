//! Downloads and the file chooser.

use std::path::PathBuf;

use image::RgbaImage;
use session::SavedFile;

use super::page;
use crate::app::action::Toast;
use crate::app::platform::ActionSender;

pub fn choose_file(_: &ActionSender) {
    page::choose_file();
}

pub fn save(file: SavedFile, sender: &ActionSender) {
    page::download(&file.destination, &file.bytes);
    sender.send(Toast::note(report(&file.destination, file.notices)));
}

fn report(name: &str, notices: Vec<String>) -> String {
    [vec![format!("Downloaded {name}")], notices]
        .concat()
        .join("\n")
}

/// The name for a download. The browser itself adds a number to a name that is taken.
pub fn unused_name(stem: &str, extension: &str) -> String {
    format!("{stem}.{extension}")
}

pub fn save_picture(
    stem: &str,
    image: RgbaImage,
    link: Option<String>,
    notices: Vec<String>,
    _: &ActionSender,
) {
    let name = unused_name(stem, "png");
    let (width, height) = image.dimensions();
    page::download_picture(&name, width, height, &image, link, &report(&name, notices));
}

pub fn save_gif(stem: &str, bytes: Vec<u8>, notices: Vec<String>, sender: &ActionSender) {
    let file = SavedFile {
        destination: unused_name(stem, "gif"),
        bytes: bytes.into(),
        notices,
    };
    save(file, sender);
}

// The rest of this file is stubs: with no file system, the panels never call them.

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

pub fn open_paths(_: Vec<PathBuf>, _: &ActionSender) {}

pub fn choose_destination(_: &str, _: &ActionSender) {}
