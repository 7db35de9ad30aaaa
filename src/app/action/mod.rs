//! Everything that a user can do. Keys, buttons, drops and links all emit an [`Action`].
//!
//! Actions are grouped into one enum for each plugin that handles them. To add an action, add a variant here and an
//! arm to that plugin's `handle_action`.

mod queue;
mod speed;

use std::sync::Arc;

use bevy::prelude::*;
use formats::PrintOptions;
use life::{Orientation, Pattern, Position, Symmetry};
pub(super) use queue::plugin;
pub use queue::{ActionQueue, BeforeAction, Dispatch};
use render::{ExportFrame, Film};
use scene::{Look, NamedLook, Style};
use session::editor::Command;
use session::editor::tools::{Plane, Tool};
use session::{Failure, Request};
pub use speed::Speed;

#[derive(Message, Clone, Debug, PartialEq, derive_more::From)]
#[allow(clippy::large_enum_variant, reason = "there are only a few a frame")]
pub enum Action {
    Session(SessionAction),
    Playback(PlaybackAction),
    World(WorldAction),
    Camera(CameraAction),
    Look(LookAction),
    Tool(ToolAction),
    Export(ExportAction),
    File(FileAction),
    Share(ShareAction),
    Recent(RecentAction),
    Settings(SettingsAction),
    Panel(PanelAction),
    Projector(ProjectorAction),
    Lesson(LessonAction),
    Toast(Toast),
}

/// A request that is forwarded to the session unchanged.
#[derive(Event, Clone, Debug, PartialEq)]
pub struct SessionAction(pub Request);

#[derive(Event, Clone, Debug, PartialEq)]
pub enum PlaybackAction {
    Play,
    Pause,
    Toggle,
    /// Stops playback from passing the given generation. `None` removes the limit.
    StopAt(Option<u64>),
    SetSpeed(Speed),
    Faster,
    Slower,
}

/// Replaces the world with a preset, a new soup or a rule found by search.
#[derive(Event, Clone, Debug, PartialEq)]
pub enum WorldAction {
    Reseed,
    Surprise,
    MoreLikeThis,
    FindObjects,
    PreviousPreset,
    NextPreset,
    OpenPreset(usize),
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum CameraAction {
    Recentre,
    Fit,
    /// Zooms in on a small 2D pattern, until a cell is this many physical pixels wide.
    Magnify(f32),
    /// Zooms out at once as far as following a growing world would ever take the camera, so that a film holds all the
    /// growth.
    ZoomOutForGrowth,
    /// Keeps the cells in view however far they travel, unless the user has moved the camera.
    KeepCellsInView,
    /// Moves the camera's focus to a cell, which the camera then orbits.
    Target(Position),
    Move(Gesture),
}

/// A movement of the mouse or fingers, in physical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// Orbits in 3D, and pans in 2D.
    Drag(Vec2),
    Pan(Vec2),
    Zoom {
        factor: f32,
        at: Vec2,
    },
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum LookAction {
    /// Sets the look. The fields that `Choose` or `ChooseNamed` changes override every later preset's look.
    Choose(Look),
    ChooseNamed(NamedLook),
    /// Forgets the user's choices, so that each preset brings its own look.
    FollowPresets,
    ToggleFlatShading,
    ToggleAutoOrbit,
    ToggleFollow,
    ToggleTower,
    HideTower,
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum ToolAction {
    SelectTool(Tool),
    /// Cancels one thing: the held pattern first, then the selection, then the tool.
    Cancel,
    SetPlane {
        plane: Plane,
        ignores_cubes: bool,
    },
    SetMirror(Symmetry),
    SetState(u8),
    Stroke(Stroke),
    Selection(SelectionAction),
    SelectAll,
    /// Nudges the selection or the held pattern. With no tool active, Left and Right change the preset.
    Arrow(Arrow),
    InsertText(String),
    InsertPattern(Arc<Pattern>),
    /// Pasted text, which is inserted if a tool is active and opened as a world otherwise.
    Pasted(String),
    Identify,
    /// Inspects a cell, as a click with the Inspect tool does.
    Inspect(Position),
    ToggleNextStep,
    ShowNextStep(bool),
}

/// Input from the left mouse button or one finger, in physical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stroke {
    /// The pointer moved with no button down. `None` means that it is not over the world.
    Hover(Option<Vec2>),
    Press(Vec2),
    Drag {
        from: Vec2,
        to: Vec2,
    },
    Release,
    /// Abandons the stroke, as when a second finger comes down to start a pinch.
    Cancel,
}

/// An operation on the selection or on the held pattern.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SelectionAction {
    Copy,
    Cut,
    Delete,
    Move,
    Turn(Orientation),
    Nudge(Arrow),
    /// Moves the held pattern's phase by this many generations.
    StepPhase(i64),
    Place,
    InsertCopied,
    InsertPreset(usize),
}

/// A direction relative to the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arrow {
    Left,
    Right,
    Up,
    Down,
    Away,
    Nearer,
}

impl Arrow {
    /// The action of this arrow key when there is nothing to nudge.
    pub fn fallback_action(self) -> Option<WorldAction> {
        match self {
            Self::Left => Some(WorldAction::PreviousPreset),
            Self::Right => Some(WorldAction::NextPreset),
            _ => None,
        }
    }
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum ExportAction {
    Screenshot,
    Start(ExportOptions),
    Cancel,
}

/// The picture or film to export. The default is a screenshot.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ExportOptions {
    /// The size and framing of the export. `None` uses the window's.
    pub frame: Option<ExportFrame>,
    pub is_transparent: bool,
    /// The samples per pixel for a path-traced look. `None` uses as many as the window shows.
    pub samples: Option<u32>,
    pub film: Option<FilmSettings>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FilmSettings {
    pub film: Film,
    pub frames_per_second: u16,
    /// True for an MP4, and false for a GIF.
    pub is_mp4: bool,
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum FileAction {
    ChooseFile,
    OpenPath(String),
    ChooseDestination(String),
    Save(String),
    SaveUnderNewName {
        extension: &'static str,
        printing: PrintOptions,
    },
    SaveAnimation {
        extension: &'static str,
        frames: session::Frames,
    },
}

/// An action on links or the clipboard.
#[derive(Event, Clone, Debug, PartialEq)]
pub enum ShareAction {
    CopyLink,
    CopyText(String),
    Paste,
}

/// An action on the autosaves, each identified by its name in storage.
#[derive(Event, Clone, Debug, PartialEq)]
pub enum RecentAction {
    /// The names found in storage at start-up, without those that other windows are writing to.
    Found(Vec<String>),
    Restore(String),
    /// Saves an autosave as a file without opening it, in case opening it is what crashed the last run.
    Save(String),
    Delete(String),
    Undelete(String),
    DismissOffers,
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum SettingsAction {
    /// Sets the site that links point to, and copies a new link.
    SetSite(String),
    AddToStyle(Style),
    ForgetStyle,
    SetSmoothMotion(bool),
    SetGrowsAgain(bool),
    /// Stops the named hint from ever being shown again.
    RetireHint(&'static str),
    /// The operating system or the browser has asked for reduced motion.
    ReduceMotion,
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum PanelAction {
    ToggleControls,
    Toggle(Dialog),
    /// Opens the gallery at its page of objects found by a census.
    ShowFoundObjects {
        /// Whether clicking an object inserts it into the world instead of opening it.
        inserts: bool,
    },
    /// Closes or cancels the topmost thing: a dialog, then a running job, then the active tool.
    Close,
    DismissAnswer,
    ShowLink(LinkOutcome),
    /// Whether the last copy reached the clipboard.
    Copied(bool),
    /// Shows a tool's error in place of the previous one. `None` clears the error once the tool has worked.
    ShowToolError(Option<Toast>),
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum ProjectorAction {
    LargerText,
    SmallerText,
    UsualText,
    ToggleFullScreen,
    ToggleBars,
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum LessonAction {
    Start(usize),
    Next,
    Back,
    RestartStep,
    /// Performs the step's task for the learner.
    ShowMe,
    Leave,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    Help,
    Gallery,
    GoTo,
    Open,
    Recent,
    Save,
    Export,
    Link(LinkOutcome),
}

#[derive(Clone, Debug, PartialEq)]
pub enum LinkOutcome {
    Made(String),
    Refused(Failure),
}

impl Action {
    pub const STEP: Self = Self::request(Request::StepBy(1));
    pub const STEP_BACK: Self = Self::request(Request::StepBy(-1));

    pub const fn request(request: Request) -> Self {
        Self::Session(SessionAction(request))
    }

    pub const fn command(command: Command) -> Self {
        Self::request(Request::Apply(command))
    }

    pub const fn selection(action: SelectionAction) -> Self {
        Self::Tool(ToolAction::Selection(action))
    }

    pub const fn arrow(arrow: Arrow) -> Self {
        Self::Tool(ToolAction::Arrow(arrow))
    }

    pub const fn dialog(dialog: Dialog) -> Self {
        Self::Panel(PanelAction::Toggle(dialog))
    }
}

impl From<Request> for Action {
    fn from(request: Request) -> Self {
        Self::request(request)
    }
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::command(command)
    }
}

impl From<Stroke> for Action {
    fn from(stroke: Stroke) -> Self {
        ToolAction::Stroke(stroke).into()
    }
}

impl From<Gesture> for Action {
    fn from(gesture: Gesture) -> Self {
        CameraAction::Move(gesture).into()
    }
}

/// A short message for the user.
#[derive(Event, Clone, Debug, PartialEq)]
pub struct Toast {
    pub text: String,
    pub is_error: bool,
    /// An optional button's label, and the request that it sends.
    pub button: Option<(String, Box<Request>)>,
}

impl Toast {
    pub fn note(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            is_error: false,
            button: None,
        }
    }

    pub fn error(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            is_error: true,
            button: None,
        }
    }
}
