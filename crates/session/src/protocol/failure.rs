//! The error that a session sends to its user interface.

use std::error::Error;
use std::fmt;

use borsh::{BorshDeserialize, BorshSerialize};
use life::{Rule, with_separators};

/// Something that a session could not do. The message is one or two whole sentences.
#[derive(Clone, Debug, PartialEq, thiserror::Error, BorshSerialize, BorshDeserialize)]
#[error("{attempt}: {cause}.{}", if *needs_table { " Open or drop that file next." } else { "" })]
pub struct Failure {
    pub attempt: Attempt,
    /// The message of the underlying error. The error itself cannot cross from a browser's worker to its page.
    pub cause: String,
    /// Whether a pattern lacks its rule table, and will open once that arrives.
    pub needs_table: bool,
}

/// What a session was trying to do when it failed.
#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum Attempt {
    Command,
    Step { generation: u64 },
    OpenFile { name: String },
    OpenText,
    OpenLink,
    Save { destination: String },
    MakeLink,
    MakePicture,
    IdentifyWorld,
    IdentifySelection,
    Census { rule: Rule },
}

impl Failure {
    pub fn new(attempt: Attempt, cause: impl Error) -> Self {
        Self {
            attempt,
            cause: cause.to_string(),
            needs_table: false,
        }
    }
}

/// Writes the words that come before the cause in a [`Failure`]'s message.
impl fmt::Display for Attempt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Command => f.write_str("That cannot be done"),
            Self::Step { generation } => {
                write!(f, "Stopped at generation {}", with_separators(*generation))
            }
            Self::OpenFile { name } => write!(f, "Cannot open {name}"),
            Self::OpenText => f.write_str("Cannot open the pasted text"),
            Self::OpenLink => f.write_str("Cannot open the link"),
            Self::Save { destination } => write!(f, "Cannot save {destination}"),
            Self::MakeLink => f.write_str("Cannot make a link"),
            Self::MakePicture => f.write_str("Cannot make the picture"),
            Self::IdentifyWorld => f.write_str("Cannot identify the world"),
            Self::IdentifySelection => f.write_str("Cannot identify the selection"),
            Self::Census { rule } => write!(
                f,
                "Objects are looked for in an infinite world, where {rule} cannot run"
            ),
        }
    }
}
