//! Reads and writes the user's files on background threads.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use formats::picture_file;
use image::RgbaImage;
use scene::RuleSearchPath;
use session::storage::disk::{self, AtomicFile, Mp4File, RuleFolders};
use session::{File, Request, SavedFile};

use crate::app::action::{Action, Toast};
use crate::app::platform::ActionSender;

static SAVES: Mutex<Vec<JoinHandle<()>>> = Mutex::new(Vec::new());

pub(super) fn in_background(
    sender: &ActionSender,
    work: impl FnOnce() -> Option<Action> + Send + 'static,
) -> JoinHandle<()> {
    let sender = sender.clone();
    thread::spawn(move || {
        if let Some(action) = work() {
            sender.send(action);
        }
    })
}

fn save_in_background(sender: &ActionSender, save: impl FnOnce() -> Action + Send + 'static) {
    let mut saves = SAVES.lock().unwrap_or_else(PoisonError::into_inner);
    saves.retain(|save| !save.is_finished());
    saves.push(in_background(sender, || Some(save())));
}

/// Waits for the saves in progress, so that closing the window cannot cut one short.
pub fn finish_saves() {
    let mut saves = SAVES.lock().unwrap_or_else(PoisonError::into_inner);
    for save in saves.drain(..) {
        // A thread that panicked has already printed why.
        let _ = save.join();
    }
}

pub fn open_paths(paths: Vec<PathBuf>, sender: &ActionSender) {
    in_background(sender, move || Some(open_action(&paths)));
}

#[derive(Debug, thiserror::Error)]
#[error("Cannot open {}: {cause}.", path.display())]
struct OpenError {
    path: PathBuf,
    cause: io::Error,
}

/// Reads files, and returns the action that opens them together or reports the first that cannot be read.
pub(super) fn open_action(paths: &[PathBuf]) -> Action {
    let read = |path: &PathBuf| match disk::read(path) {
        Ok(bytes) => Ok(File {
            search_path: RuleSearchPath::default().with_first(RuleFolders::beside(path)),
            ..File::new(disk::name_of(path), bytes)
        }),
        Err(cause) => Err(OpenError {
            path: path.clone(),
            cause,
        }),
    };
    match paths.iter().map(read).collect::<Result<_, OpenError>>() {
        Ok(files) => Request::Open(files).into(),
        Err(error) => Toast::error(error.to_string()).into(),
    }
}

pub fn would_overwrite(destination: &str) -> bool {
    Path::new(destination).exists()
}

pub fn save(file: SavedFile, sender: &ActionSender) {
    save_in_background(sender, move || {
        write(Path::new(&file.destination), &file.bytes, &file.notices)
    });
}

/// A file name in the working folder, with a number added if the name is taken.
pub fn unused_name(stem: &str, extension: &str) -> String {
    let name = |number| {
        if number == 1 {
            format!("{stem}.{extension}")
        } else {
            format!("{stem}-{number}.{extension}")
        }
    };
    (1..u64::MAX)
        .map(name)
        .find(|name| !would_overwrite(name))
        .unwrap_or_default()
}

pub fn save_picture(
    stem: &str,
    image: RgbaImage,
    link: Option<String>,
    notices: Vec<String>,
    sender: &ActionSender,
) {
    let size = image.dimensions().into();
    let encode = move |out: &mut Vec<u8>| picture_file::write(out, size, &image, link.as_deref());
    save_under_new_name(stem, "png", encode, notices, sender);
}

pub fn save_gif(stem: &str, bytes: Vec<u8>, notices: Vec<String>, sender: &ActionSender) {
    let encode = move |out: &mut Vec<u8>| io::Write::write_all(out, &bytes);
    save_under_new_name(stem, "gif", encode, notices, sender);
}

fn save_under_new_name(
    stem: &str,
    extension: &'static str,
    encode: impl FnOnce(&mut Vec<u8>) -> io::Result<()> + Send + 'static,
    notices: Vec<String>,
    sender: &ActionSender,
) {
    static NAMING: Mutex<()> = Mutex::new(());
    let stem = stem.to_owned();
    save_in_background(sender, move || {
        let mut bytes = Vec::new();
        if let Err(error) = encode(&mut bytes) {
            return Toast::error(format!("Cannot save {stem}.{extension}: {error}.")).into();
        }
        let _one_at_a_time = NAMING.lock();
        write(Path::new(&unused_name(&stem, extension)), &bytes, &notices)
    });
}

/// An MP4 that is being recorded under an unused name.
pub struct Mp4Film {
    file: Mp4File,
    name: String,
}

impl Mp4Film {
    pub fn start(stem: &str, size: [u32; 2], frames_per_second: u16) -> anyhow::Result<Self> {
        let name = unused_name(stem, "mp4");
        let file = Mp4File::create(Path::new(&name), size, frames_per_second)?;
        Ok(Self { file, name })
    }

    pub fn add(&mut self, pixels: &[u8]) -> anyhow::Result<()> {
        Ok(self.file.add(pixels)?)
    }

    pub fn save(self, notices: Vec<String>, sender: &ActionSender) {
        save_in_background(sender, move || {
            report(Path::new(&self.name), self.file.finish(), &notices)
        });
    }
}

fn write(path: &Path, bytes: &[u8], notices: &[String]) -> Action {
    report(path, AtomicFile::save(path, bytes), notices)
}

fn report(path: &Path, written: Result<(), impl std::fmt::Display>, notices: &[String]) -> Action {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let toast = match written {
        Ok(()) => Toast::note(
            [&[format!("Saved {}", path.display())], notices]
                .concat()
                .join("\n"),
        ),
        Err(error) => Toast::error(format!("Cannot save {}: {error}.", path.display())),
    };
    toast.into()
}
