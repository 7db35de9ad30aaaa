//! Everything that a user can do, and the keys for it. Tooltips and the help panel are drawn from this table.

use bevy::prelude::*;

use super::camera::Gesture;
use super::screenshot::Order;
use super::simulation::Speed;
use super::tools::{Handling, Stroke};
use super::ui::{Dialog, Toast};
use crate::editor::Command;
use crate::editor::lab::{Plane, Tool, Turn};
use crate::formats::Printing;
use crate::scene::Look;

#[derive(Message, Clone, Debug, PartialEq)]
pub enum Action {
    TogglePlay,
    Step,
    StepBack,
    Seek(u64),
    StopCatchingUp,
    SetSpeed(Speed),
    Faster,
    Slower,

    Reseed,
    Apply(Command),
    PreviousPreset,
    NextPreset,
    OpenPreset(usize),
    /// What is stored, apart from the names that other windows are writing.
    FoundStored(Vec<String>),
    /// Takes one of the worlds kept from last time.
    Restore(usize),
    /// Saves one of them as a file without opening it, in case it is what ended that run.
    SaveOffer(usize),
    DeclineToRestore,

    TakeUp(Tool),
    SetPlane {
        plane: Plane,
        ignores_cubes: bool,
    },
    Handle(Handling),
    InsertText(String),
    OpenText(String),
    Identify,
    Surprise,
    MoreLikeThis,
    StopJob,
    DismissAnswer,

    ChooseFile,
    Paste,
    Pasted(String),
    OpenBytes {
        name: String,
        bytes: Vec<u8>,
    },
    OpenPath(String),
    ChooseDestination(String),
    Save(String),
    CopyLink,
    /// Whether the last copy reached the clipboard.
    Copied(bool),
    /// Changes where links point, and copies a new one.
    SetSite(String),
    Screenshot,
    Export(Order),
    SaveUnderNewName {
        extension: &'static str,
        printing: Printing,
    },
    CancelExport,

    Recentre,
    Fit,
    /// Zooms in on a small 2D pattern, until a cell is this many physical pixels wide.
    Magnify(f32),
    Move(Gesture),
    Stroke(Stroke),
    SetLook(Look),
    ToggleFlatShading,
    ToggleAutoOrbit,
    ToggleFollow,
    ToggleTower,

    TogglePanel,
    Toggle(Dialog),
    Close,
    Tell(Toast),
}

pub struct Shortcut {
    /// As they are shown: a character, or one of the names in `input.rs`, after any `Ctrl+` and `Shift+`.
    pub keys: &'static [&'static str],
    pub action: Action,
    pub description: &'static str,
}

const fn shortcut(
    keys: &'static [&'static str],
    action: Action,
    description: &'static str,
) -> Shortcut {
    Shortcut { keys, action, description }
}

pub static SHORTCUTS: &[Shortcut] = &[
    shortcut(&["Space", "V"], Action::TogglePlay, "Play or pause"),
    shortcut(&["M"], Action::Step, "Forward one generation"),
    shortcut(&["N"], Action::StepBack, "Back one generation"),
    shortcut(&["0"], Action::Apply(Command::Reset), "Reset to generation 0"),
    shortcut(&["+", "="], Action::Faster, "Faster"),
    shortcut(&["-"], Action::Slower, "Slower"),
    shortcut(&["O"], Action::Reseed, "Reseed with a new soup"),
    shortcut(&["C"], Action::Apply(Command::Clear), "Clear the world"),
    shortcut(&["Left"], Action::PreviousPreset, "Previous preset"),
    shortcut(&["Right"], Action::NextPreset, "Next preset"),
    shortcut(&["R"], Action::Recentre, "Recentre the camera"),
    shortcut(&["Z"], Action::Fit, "Zoom to fit the cells"),
    shortcut(&["G"], Action::ToggleFollow, "Follow the cells"),
    shortcut(&["A"], Action::ToggleAutoOrbit, "Orbit slowly"),
    shortcut(&["F"], Action::ToggleFlatShading, "Flat shading"),
    shortcut(&["T"], Action::ToggleTower, "Stack a 2D world's past into a tower"),
    shortcut(&["D"], Action::TakeUp(Tool::Draw), "Draw cells"),
    shortcut(&["E"], Action::TakeUp(Tool::Erase), "Erase cells"),
    shortcut(&["B"], Action::TakeUp(Tool::Select), "Select a box"),
    shortcut(&["W"], Action::TakeUp(Tool::Inspect), "Ask why a cell lives or dies"),
    shortcut(&["Q"], Action::Handle(Handling::Turn(Turn::Rotate(2))), "Turn the selection"),
    shortcut(&["Ctrl+C"], Action::Handle(Handling::Copy), "Copy the selection"),
    shortcut(&["Ctrl+X"], Action::Handle(Handling::Cut), "Cut the selection"),
    shortcut(&["Delete"], Action::Handle(Handling::Delete), "Clear the selection"),
    shortcut(&["I"], Action::Identify, "Identify the selection or the world"),
    shortcut(&["U"], Action::Surprise, "Find a lively new rule"),
    shortcut(&["S"], Action::Screenshot, "Save a screenshot"),
    shortcut(&["X"], Action::Toggle(Dialog::Export), "Export a picture, a film or a model"),
    shortcut(&["L"], Action::CopyLink, "Copy a link to this world"),
    shortcut(&["Ctrl+O"], Action::ChooseFile, "Open a file"),
    shortcut(&["Ctrl+S"], Action::Toggle(Dialog::Save), "Save the world"),
    shortcut(&["Ctrl+V"], Action::Paste, "Paste a pattern or a link"),
    shortcut(&["Ctrl+Z"], Action::Apply(Command::Undo), "Undo"),
    shortcut(&["Ctrl+Y", "Ctrl+Shift+Z"], Action::Apply(Command::Redo), "Redo"),
    shortcut(&["P"], Action::TogglePanel, "Show or hide the controls"),
    shortcut(&["H", "?"], Action::Toggle(Dialog::Help), "Help"),
    shortcut(&["Esc"], Action::Close, "Close, or cancel"),
];

impl Action {
    pub fn for_key(key: &str) -> Option<&'static Self> {
        SHORTCUTS
            .iter()
            .find(|shortcut| shortcut.keys.contains(&key))
            .map(|shortcut| &shortcut.action)
    }

    /// What it does and its keys, if it has any.
    pub fn tooltip(&self) -> Option<String> {
        let shortcut = SHORTCUTS.iter().find(|shortcut| shortcut.action == *self)?;
        Some(format!("{} ({})", shortcut.description, shortcut.keys.join(" or ")))
    }

    /// Whether holding its key repeats it.
    pub fn repeats(&self) -> bool {
        matches!(
            self,
            Self::Step
                | Self::StepBack
                | Self::Faster
                | Self::Slower
                | Self::Apply(Command::Undo | Command::Redo)
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_has_two_meanings() {
        for shortcut in SHORTCUTS {
            assert!(
                shortcut.keys.iter().all(|key| Action::for_key(key) == Some(&shortcut.action)),
                "{:?}",
                shortcut.keys
            );
        }
    }
}
