//! The requests that a session takes, and the events that it answers with.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use formats::PrintOptions;
use life::{Bounds, Pattern, Rule, SoupRecipe};
use scene::{Edit, Presentation, TableAmbiguity, View};

use crate::editor::Command;
use crate::picture::Framing;
use crate::{
    Answer, Autosave, Behaviour, Capture, CensusReport, Failure, File, Forecast, Frames,
    JobProgress, SavedFile, ShapeUse, Snapshot,
};

#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum Request {
    Apply(Command),
    /// Changes the rule to the rule table of this name, which is looked up in the search path.
    SetTable(String),
    /// Opens the cells of a 2D world as one layer of a new world, under this 3D rule.
    Lift(Rule),
    /// Opens files that arrived together: the first pattern, with any rule tables among the others.
    Open(Vec<File>),
    /// Goes back to an opened world that is still remembered, or else opens `otherwise` or the start-up preset.
    Return {
        world_id: Option<u64>,
        otherwise: Option<File>,
    },
    OpenText(String),
    /// Offers solid letters as a shape, as opening a mesh offers that.
    OfferLetters(String),
    /// Offers the last shape again, with this many voxels.
    ResizeShape(u32),
    UseShape(ShapeUse),
    /// Cancels every file that has been sent and has yet to replace the world.
    StopOpening,
    /// `Reseed`, `Regrow` and `SetSoup` apply the command of the same name, with the first seed from theirs
    /// upward whose soup survives. A preset that lists its own seeds regrows from those.
    Reseed(u64),
    Regrow(u64),
    SetSoup(SoupRecipe),
    /// Moves by exactly this many generations, after those already asked for.
    StepBy(i64),
    Seek(u64),
    /// Steps up to this many generations, and stops early once the time is up.
    Play {
        generations: u64,
        milliseconds: u32,
    },
    Stop,
    Frame(Framing),
    /// Encodes the world as a file. `destination` comes back with the bytes, and its extension picks the format.
    Save {
        destination: String,
        view: View,
        printing: PrintOptions,
    },
    /// Exports the coming generations as one file, in a job. The world itself stays where it is.
    Animate {
        destination: String,
        view: View,
        frames: Frames,
    },
    /// Asks for an autosave, which is made only if one is due. Work is also saved unasked before anything replaces it.
    Autosave(View),
    /// Identifies the cells in a box, or else the whole world.
    /// Identifying and the searches are jobs, which run beside the world one at a time.
    Identify(Option<Bounds>),
    Surprise {
        seed: u64,
    },
    Relatives {
        seed: u64,
    },
    StopJob,
    /// Starts a census of the present rule, or resumes one that was stopped. The census ends when the rule changes.
    FindObjects {
        seed: u64,
    },
    StopFinding,
    /// Asks for the period and lanes of a held pattern. `number` comes back with the answer.
    Behaviour {
        number: u64,
        pattern: Pattern,
    },
    /// Asks what placing `pattern` will lead to, once `removal` has taken away any cells that are being moved.
    Forecast {
        number: u64,
        removal: Arc<Edit>,
        pattern: Pattern,
    },
    Link(View),
    Capture {
        framing: Framing,
        view: View,
    },
}

impl Request {
    #[cfg(any(test, feature = "testing"))]
    pub fn open_bytes(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self::Open(vec![File::new(name, bytes)])
    }

    /// The size of the files or the text that the request asks to open.
    pub fn file_bytes(&self) -> Option<usize> {
        match self {
            Self::Open(files) => Some(files.iter().map(|file| file.bytes.len()).sum()),
            Self::OpenText(text) => Some(text.len()),
            _ => None,
        }
    }

    /// Whether the request names the generation to be at, which playing would move on from.
    pub fn sets_generation(&self) -> bool {
        matches!(self, Self::StepBy(_) | Self::Seek(_) | Self::Stop)
    }

    pub fn may_change_cells(&self) -> bool {
        let is_move = matches!(self, Self::StepBy(_) | Self::Seek(_) | Self::Play { .. });
        is_move || self.may_replace_settings()
    }

    /// Whether the request may change the rule, the topology or the soup.
    pub fn may_replace_settings(&self) -> bool {
        matches!(
            self,
            Self::Apply(_)
                | Self::SetTable(_)
                | Self::Lift(_)
                | Self::Open(_)
                | Self::Return { .. }
                | Self::OpenText(_)
                | Self::UseShape(_)
                | Self::Reseed(_)
                | Self::Regrow(_)
                | Self::SetSoup(_)
        )
    }
}

#[derive(BorshSerialize, BorshDeserialize)]
pub enum Event {
    Snapshot(Arc<Snapshot>),
    /// The next snapshot is of another world, which came with this view and this show.
    Opened(Option<View>, Presentation),
    /// The world just opened should wait to be played.
    Pause,
    /// The next snapshot is of this world with other sides or edges.
    Resized,
    /// The next snapshot starts a new run of generations.
    Restarted,
    /// The world is still stepping toward a generation that was asked for exactly.
    CatchingUp {
        target: u64,
        /// The share of the way that is done, from 0 to 1.
        share: f32,
    },
    /// The session has handled this many requests in all, and has no work left.
    Idle {
        handled: u64,
    },
    /// The progress of the running job, or `None` once there is no job.
    JobProgress(Option<JobProgress>),
    Answered(Answer),
    /// The results of the background census so far. Each report replaces the one before.
    Found(CensusReport),
    /// The answer to the [`Request::Behaviour`] with this number.
    Behaviour(u64, Behaviour),
    /// The answer to the [`Request::Forecast`] with this number, or `None` if nothing can be said.
    Forecast(u64, Option<Forecast>),
    Autosave(Autosave),
    /// An autosave has been opened, and further work on it is saved to this slot.
    Restored {
        slot: usize,
        world_id: u64,
        file: File,
    },
    Notice(String),
    /// A rule table could be read in two ways. The request reopens the table the other way.
    Doubt(TableAmbiguity, Request),
    Failed(Failure),
    /// The world cannot step any further. The cells are left intact.
    Halted(Failure),
    Saved(SavedFile),
    /// The world as the fragment of a link, or why it cannot be one.
    Link(Result<String, Failure>),
    /// The answer to every [`Request::Capture`], with `None` if the capture failed.
    Captured(Option<Capture>),
}

impl Event {
    /// Whether the next snapshot does not follow on from the last.
    pub fn starts_afresh(&self) -> bool {
        matches!(self, Self::Opened(..) | Self::Resized | Self::Restarted)
    }
}
