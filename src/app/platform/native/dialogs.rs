//! The system's file dialogs.

use std::time::{Duration, Instant};

use bevy::tasks::block_on;
use rfd::{AsyncFileDialog, FileHandle};

use super::storage::{in_background, opening};
use crate::app::action::Action;
use crate::app::platform::Courier;
use crate::app::ui::{Dialog, Toast};

/// A dialog that cannot open looks like one that was cancelled, except that nobody cancels this fast.
const TOO_SOON_TO_CANCEL: Duration = Duration::from_millis(600);

pub fn choose_file(courier: &Courier) {
    let dialog = AsyncFileDialog::new().set_title("Open a pattern or a world").pick_file();
    ask(dialog, |file| opening(file.path()), Action::Toggle(Dialog::Open), courier);
}

pub fn choose_destination(name: &str, courier: &Courier) {
    let dialog = AsyncFileDialog::new().set_title("Save").set_file_name(name).save_file();
    let fallback = Action::Tell(Toast::error(
        "This desktop has no file dialog. Type the folder before the name instead.",
    ));
    ask(dialog, |file| Action::Save(file.path().to_string_lossy().into_owned()), fallback, courier);
}

fn ask(
    dialog: impl Future<Output = Option<FileHandle>> + Send + 'static,
    chosen: fn(FileHandle) -> Action,
    fallback: Action,
    courier: &Courier,
) {
    let began = Instant::now();
    in_background(courier, move || {
        block_on(dialog).map(chosen).or((began.elapsed() < TOO_SOON_TO_CANCEL).then_some(fallback))
    });
}
