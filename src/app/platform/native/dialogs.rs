//! The system's file dialogs.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use bevy::tasks::block_on;
use rfd::AsyncFileDialog;

use super::files::{in_background, open_action};
use crate::app::action::{Action, Dialog, FileAction, Toast};
use crate::app::platform::ActionSender;

/// A dialog that fails to open looks like a cancelled one, except that no user cancels this quickly.
const TOO_SOON_TO_CANCEL: Duration = Duration::from_millis(600);

pub fn choose_file(sender: &ActionSender) {
    let dialog = || {
        AsyncFileDialog::new()
            .set_title("Open a pattern or a world")
            .pick_files()
    };
    show_dialog(
        dialog,
        |files| open_action(&Vec::from_iter(files.iter().map(PathBuf::from))),
        Action::dialog(Dialog::Open),
        sender,
    );
}

pub fn choose_destination(name: &str, sender: &ActionSender) {
    let name = name.to_owned();
    let dialog = || {
        AsyncFileDialog::new()
            .set_title("Save")
            .set_file_name(name)
            .save_file()
    };
    let fallback =
        Toast::error("This desktop has no file dialog. Type the folder before the name instead.")
            .into();
    show_dialog(
        dialog,
        |file| FileAction::Save(file.path().to_string_lossy().into_owned()).into(),
        fallback,
        sender,
    );
}

/// Shows a dialog from a background thread. On macOS, creating a dialog waits for the main thread, which is itself
/// waiting for the calling system.
pub fn show_dialog<Chosen: 'static, Answer: Future<Output = Option<Chosen>>>(
    dialog: impl FnOnce() -> Answer + Send + 'static,
    chosen: fn(Chosen) -> Action,
    fallback: Action,
    sender: &ActionSender,
) {
    let began = Instant::now();
    in_background(sender, move || {
        block_on(dialog())
            .map(chosen)
            .or((began.elapsed() < TOO_SOON_TO_CANCEL).then_some(fallback))
    });
}
