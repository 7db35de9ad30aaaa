//! The actions, one kind for each plugin that carries them out.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Speed, Toast};
use crate::editor::Command;
use crate::editor::tools::{Plane, Tool, Turn};
use crate::formats::Printing;
use crate::life::{Pattern, Position, Symmetry};
use crate::render::{ExportFrame, Film};
use crate::scene::{Look, NamedLook, Style};
use crate::session::Request;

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
    Tell(Toast),
}

/// It goes to the session as it is.
#[derive(Event, Clone, Debug, PartialEq)]
pub struct SessionAction(pub Request);

#[derive(Event, Clone, Debug, PartialEq)]
pub enum PlaybackAction {
    Play,
    Pause,
    Toggle,
    /// Playing does not pass this generation.
    StopAt(Option<u64>),
    SetSpeed(Speed),
    Faster,
    Slower,
}

/// Other worlds to go to.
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
    /// If it has been backing away from a growing world, it goes back at once as far as it would. A film needs that.
    MakeRoomToGrow,
    /// Unless the user has moved it, it keeps the cells in sight from now on, however far they go.
    KeepUp,
    /// Looks at a cell, and circles it from then on.
    Target(Position),
    Move(Gesture),
}

/// A move of the pointer or the fingers, in physical pixels.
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
    /// What the user changes by these two overrules every preset's look.
    Choose(Look),
    ChooseNamed(NamedLook),
    /// Forgets those choices.
    FollowPresets,
    ToggleFlatShading,
    ToggleAutoOrbit,
    ToggleFollow,
    ToggleTower,
    HideTower,
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum ToolAction {
    TakeUp(Tool),
    /// Drops the innermost thing in hand.
    BackOut,
    SetPlane {
        plane: Plane,
        ignores_cubes: bool,
    },
    SetMirror(Symmetry),
    SetState(u8),
    Stroke(Stroke),
    Selection(SelectionAction),
    SelectAll,
    /// It nudges what is selected or in hand. With neither, it may change the preset.
    Arrow(Arrow),
    InsertText(String),
    InsertPattern(Arc<Pattern>),
    /// It is inserted if a tool is in hand, and opened if not.
    Pasted(String),
    Identify,
    /// Inspects a cell, as a click on it does.
    Inspect(Position),
    ToggleNextStep,
    ShowNextStep(bool),
}

/// What the left button or one finger does, in physical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stroke {
    /// `None` is away from the world.
    Hover(Option<Vec2>),
    Press(Vec2),
    Drag {
        from: Vec2,
        to: Vec2,
    },
    Release,
    /// A second finger came down, so the first meant no stroke.
    Cancel,
}

/// What can be done with the selection or the stamp.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SelectionAction {
    Copy,
    Cut,
    Delete,
    Move,
    Turn(Turn),
    Nudge(Arrow),
    PutDown,
    InsertCopied,
    InsertPreset(usize),
}

/// A direction as it is seen on the screen.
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
    /// What its key does when there is nothing to nudge.
    pub fn other_meaning(self) -> Option<WorldAction> {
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
    Start(ExportOrder),
    Cancel,
}

/// What to make. A screenshot is the default.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ExportOrder {
    /// The window's, unless given.
    pub frame: Option<ExportFrame>,
    pub is_transparent: bool,
    /// For a traced look. As many as the window shows, unless given.
    pub samples: Option<u32>,
    pub film: Option<FilmOrder>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FilmOrder {
    pub film: Film,
    pub frames_per_second: u16,
    /// Or else a GIF.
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
        printing: Printing,
    },
}

/// Links and the clipboard.
#[derive(Event, Clone, Debug, PartialEq)]
pub enum ShareAction {
    CopyLink,
    CopyText(String),
    Paste,
}

/// The autosaves, each by the name that it is stored under.
#[derive(Event, Clone, Debug, PartialEq)]
pub enum RecentAction {
    /// What is stored at the start, apart from the names that other windows are writing.
    Found(Vec<String>),
    Restore(String),
    /// Saves one as a file without opening it, in case it is what ended that run.
    Save(String),
    Delete(String),
    Undelete(String),
    DismissOffers,
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum SettingsAction {
    /// Changes where links point, and copies a new one.
    SetSite(String),
    AddToStyle(Style),
    ForgetStyle,
    SetSmoothMotion(bool),
    SetGrowsAgain(bool),
    /// The hint of this name is never shown again.
    RetireHint(&'static str),
    /// The system asks for it.
    ReduceMotion,
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum PanelAction {
    ToggleControls,
    Toggle(Dialog),
    /// Opens the gallery at the objects that a census finds.
    ShowFinds {
        /// A click then puts one in hand, and does not open it.
        inserts: bool,
    },
    /// Ends one thing, the topmost first.
    Close,
    DismissAnswer,
    ShowLink(LinkOutcome),
    /// Whether the last copy reached the clipboard.
    Copied(bool),
    /// What a tool refused, or `None` once it has worked. Each replaces the one before.
    ShowRefusal(Option<String>),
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
    SetUpAgain,
    /// Does what the step asks for.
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
    Refused { problem: String },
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
