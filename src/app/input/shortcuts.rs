//! The keyboard shortcuts. To add a key, add a row to [`SHORTCUTS`]: tooltips and the help dialog read the same table.

use life::{Axis, Orientation};
use session::Request;
use session::editor::Command;
use session::editor::tools::Tool;

use crate::app::action::{
    Action, Arrow, CameraAction, Dialog, ExportAction, FileAction, LookAction, PanelAction,
    PlaybackAction, ProjectorAction, SelectionAction, SessionAction, ShareAction, ToolAction,
    WorldAction,
};

pub struct Shortcut {
    /// The keys as they are displayed: a character or a name from `key_name` in `keyboard.rs`, after any `Ctrl+`
    /// and `Shift+`.
    pub keys: &'static [&'static str],
    pub action: Action,
    pub description: &'static str,
}

const fn shortcut(
    keys: &'static [&'static str],
    action: Action,
    description: &'static str,
) -> Shortcut {
    Shortcut {
        keys,
        action,
        description,
    }
}

pub static SHORTCUTS: &[Shortcut] = &[
    shortcut(
        &["Space", "V"],
        Action::Playback(PlaybackAction::Toggle),
        "Play or pause",
    ),
    shortcut(&["M"], Action::STEP, "Forward one generation"),
    shortcut(&["N"], Action::STEP_BACK, "Back one generation"),
    shortcut(&["J"], Action::dialog(Dialog::GoTo), "Go to any generation"),
    shortcut(
        &["0"],
        Action::command(Command::Reset),
        "Reset to generation 0",
    ),
    shortcut(
        &["+", "="],
        Action::Playback(PlaybackAction::Faster),
        "Faster",
    ),
    shortcut(&["-"], Action::Playback(PlaybackAction::Slower), "Slower"),
    shortcut(
        &["O"],
        Action::World(WorldAction::Reseed),
        "Reseed with a new soup",
    ),
    shortcut(&["C"], Action::command(Command::Clear), "Clear the world"),
    shortcut(
        &["Left"],
        Action::arrow(Arrow::Left),
        "Previous preset, or nudge left",
    ),
    shortcut(
        &["Right"],
        Action::arrow(Arrow::Right),
        "Next preset, or nudge right",
    ),
    shortcut(
        &["R"],
        Action::Camera(CameraAction::Recentre),
        "Recentre the camera",
    ),
    shortcut(
        &["Z"],
        Action::Camera(CameraAction::Fit),
        "Zoom to fit the cells",
    ),
    shortcut(
        &["G"],
        Action::Look(LookAction::ToggleFollow),
        "Follow the cells",
    ),
    shortcut(
        &["A"],
        Action::Look(LookAction::ToggleAutoOrbit),
        "Orbit slowly",
    ),
    shortcut(
        &["F"],
        Action::Look(LookAction::ToggleFlatShading),
        "Flat shading",
    ),
    shortcut(
        &["T"],
        Action::Look(LookAction::ToggleTower),
        "Stack a 2D world's past into a tower",
    ),
    shortcut(
        &["D"],
        Action::Tool(ToolAction::SelectTool(Tool::Draw)),
        "Draw cells",
    ),
    shortcut(
        &["E"],
        Action::Tool(ToolAction::SelectTool(Tool::Erase)),
        "Erase cells",
    ),
    shortcut(
        &["B"],
        Action::Tool(ToolAction::SelectTool(Tool::Select)),
        "Select a box",
    ),
    shortcut(
        &["W"],
        Action::Tool(ToolAction::SelectTool(Tool::Inspect)),
        "Ask why a cell lives or dies",
    ),
    shortcut(
        &["Y"],
        Action::Tool(ToolAction::ToggleNextStep),
        "Mark the next births and deaths",
    ),
    shortcut(
        &["Q"],
        Action::selection(SelectionAction::Turn(Orientation::quarter_turn(Axis::Z))),
        "Turn the selection",
    ),
    shortcut(
        &["Ctrl+A"],
        Action::Tool(ToolAction::SelectAll),
        "Select all",
    ),
    shortcut(
        &["Up"],
        Action::arrow(Arrow::Up),
        "Nudge the selection or held pattern up",
    ),
    shortcut(
        &["Down"],
        Action::arrow(Arrow::Down),
        "Nudge the selection down",
    ),
    shortcut(
        &["Page Up"],
        Action::arrow(Arrow::Away),
        "Nudge the selection away, in 3D",
    ),
    shortcut(
        &["Page Down"],
        Action::arrow(Arrow::Nearer),
        "Nudge the selection nearer, in 3D",
    ),
    shortcut(
        &["]"],
        Action::selection(SelectionAction::StepPhase(1)),
        "Next phase of the held pattern",
    ),
    shortcut(
        &["["],
        Action::selection(SelectionAction::StepPhase(-1)),
        "Previous phase of the held pattern",
    ),
    shortcut(
        &["Enter"],
        Action::selection(SelectionAction::Place),
        "Put down the held pattern",
    ),
    shortcut(
        &["Ctrl+C"],
        Action::selection(SelectionAction::Copy),
        "Copy the selection",
    ),
    shortcut(
        &["Ctrl+X"],
        Action::selection(SelectionAction::Cut),
        "Cut the selection",
    ),
    shortcut(
        &["Delete"],
        Action::selection(SelectionAction::Delete),
        "Clear the selection",
    ),
    shortcut(
        &["I"],
        Action::Tool(ToolAction::Identify),
        "Identify the selection or the world",
    ),
    shortcut(
        &["K"],
        Action::dialog(Dialog::Gallery),
        "Open the gallery of presets",
    ),
    shortcut(
        &["U"],
        Action::World(WorldAction::Surprise),
        "Find a lively new rule",
    ),
    shortcut(
        &["S"],
        Action::Export(ExportAction::Screenshot),
        "Save a screenshot",
    ),
    shortcut(
        &["X"],
        Action::dialog(Dialog::Export),
        "Export a picture, a film or a model",
    ),
    shortcut(
        &["L"],
        Action::Share(ShareAction::CopyLink),
        "Copy a link to this world",
    ),
    shortcut(
        &["Ctrl+O"],
        Action::File(FileAction::ChooseFile),
        "Open a file",
    ),
    shortcut(&["Ctrl+S"], Action::dialog(Dialog::Save), "Save the world"),
    shortcut(
        &["Ctrl+V"],
        Action::Share(ShareAction::Paste),
        "Paste a pattern or a link",
    ),
    shortcut(&["Ctrl+Z"], Action::command(Command::Undo), "Undo"),
    shortcut(
        &["Ctrl+Y", "Ctrl+Shift+Z"],
        Action::command(Command::Redo),
        "Redo",
    ),
    shortcut(
        &["P"],
        Action::Panel(PanelAction::ToggleControls),
        "Show or hide the controls",
    ),
    shortcut(
        &["."],
        Action::Projector(ProjectorAction::ToggleBars),
        "Hide or show every bar",
    ),
    shortcut(
        &["F11"],
        Action::Projector(ProjectorAction::ToggleFullScreen),
        "Full screen",
    ),
    shortcut(
        &["Ctrl++", "Ctrl+="],
        Action::Projector(ProjectorAction::LargerText),
        "Larger text",
    ),
    shortcut(
        &["Ctrl+-"],
        Action::Projector(ProjectorAction::SmallerText),
        "Smaller text",
    ),
    shortcut(
        &["Ctrl+0"],
        Action::Projector(ProjectorAction::UsualText),
        "Text of the usual size",
    ),
    shortcut(&["H", "?"], Action::dialog(Dialog::Help), "Help"),
    shortcut(
        &["Esc"],
        Action::Panel(PanelAction::Close),
        "Close, or cancel",
    ),
];

impl Action {
    pub fn for_key(key: &str) -> Option<&'static Self> {
        SHORTCUTS
            .iter()
            .find(|shortcut| shortcut.keys.contains(&key))
            .map(|shortcut| &shortcut.action)
    }

    /// The action's description and keys, if it has a shortcut.
    pub fn tooltip(&self) -> Option<String> {
        let leads_here = |shortcut: &&Shortcut| match shortcut.action {
            Self::Tool(ToolAction::Arrow(arrow)) => {
                arrow.fallback_action().map(Self::World).as_ref() == Some(self)
            }
            _ => shortcut.action == *self,
        };
        let shortcut = SHORTCUTS.iter().find(leads_here)?;
        Some(format!(
            "{} ({})",
            shortcut.description,
            shortcut.keys.join(" or ")
        ))
    }

    /// The action to repeat while this action's key is held down, if any.
    pub fn repeated(&self) -> Option<Self> {
        match self {
            Self::Tool(ToolAction::Arrow(arrow)) => {
                Some(Self::selection(SelectionAction::Nudge(*arrow)))
            }
            Self::Playback(PlaybackAction::Faster | PlaybackAction::Slower)
            | Self::Tool(ToolAction::Selection(SelectionAction::StepPhase(_)))
            | Self::Session(SessionAction(
                Request::StepBy(_) | Request::Apply(Command::Undo | Command::Redo),
            )) => Some(self.clone()),
            _ => None,
        }
    }
}
