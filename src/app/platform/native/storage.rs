//! Reads and writes the user's files, off the frame's path.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use crate::app::action::Action;
use crate::app::platform::Courier;
use crate::app::ui::Toast;
use crate::files::{self, AtomicFile};

static SAVES: Mutex<Vec<JoinHandle<()>>> = Mutex::new(Vec::new());

pub(super) fn in_background(
    courier: &Courier,
    work: impl FnOnce() -> Option<Action> + Send + 'static,
) -> JoinHandle<()> {
    let courier = courier.clone();
    thread::spawn(move || work().into_iter().for_each(|action| courier.send(action)))
}

fn save_in_background(courier: &Courier, save: impl FnOnce() -> Action + Send + 'static) {
    let mut saves = SAVES.lock().unwrap_or_else(PoisonError::into_inner);
    saves.retain(|save| !save.is_finished());
    saves.push(in_background(courier, || Some(save())));
}

/// Closing the window must not cut a save short.
pub(super) fn finish_saves() {
    let mut saves = SAVES.lock().unwrap_or_else(PoisonError::into_inner);
    // A thread that failed has printed why.
    saves.drain(..).for_each(|save| _ = save.join());
}

pub fn open_path(path: PathBuf, courier: &Courier) {
    in_background(courier, move || Some(opening(&path)));
}

pub(super) fn opening(path: &Path) -> Action {
    match files::read(path) {
        Ok(bytes) => Action::OpenBytes { name: files::name_of(path), bytes },
        Err(error) => {
            Action::Tell(Toast::error(format!("Cannot open {}: {error}.", path.display())))
        }
    }
}

pub fn would_overwrite(destination: &str) -> bool {
    Path::new(destination).exists()
}

pub fn save(destination: String, bytes: Vec<u8>, notices: Vec<String>, courier: &Courier) {
    save_in_background(courier, move || write(Path::new(&destination), &bytes, &notices));
}

/// A name in the working folder, with a number added if it is taken.
pub fn unused_name(stem: &str, extension: &str) -> String {
    let name = |number| {
        if number == 1 {
            format!("{stem}.{extension}")
        } else {
            format!("{stem}-{number}.{extension}")
        }
    };
    (1..u64::MAX).map(name).find(|name| !would_overwrite(name)).unwrap_or_default()
}

pub fn save_under_new_name(
    stem: &str,
    extension: &'static str,
    encode: impl FnOnce(&mut Vec<u8>) -> io::Result<()> + Send + 'static,
    notices: Vec<String>,
    courier: &Courier,
) {
    static NAMING: Mutex<()> = Mutex::new(());
    let stem = stem.to_owned();
    save_in_background(courier, move || {
        let mut bytes = Vec::new();
        if let Err(error) = encode(&mut bytes) {
            return Action::Tell(Toast::error(format!("Cannot save {stem}.{extension}: {error}.")));
        }
        let _one_at_a_time = NAMING.lock();
        write(Path::new(&unused_name(&stem, extension)), &bytes, &notices)
    });
}

fn write(path: &Path, bytes: &[u8], notices: &[String]) -> Action {
    let written = AtomicFile::save(path, bytes);
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    Action::Tell(match written {
        Ok(()) => {
            Toast::note([&[format!("Saved {}", path.display())], notices].concat().join("\n"))
        }
        Err(error) => Toast::error(format!("Cannot save {}: {error}.", path.display())),
    })
}
