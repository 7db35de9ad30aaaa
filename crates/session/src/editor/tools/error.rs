//! The errors of the drawing and selection tools.

use formats::FormatError;
use life::{PatternError, Rule, UniverseError};

/// A stroke, a stamp or a selection holds at most this many cells.
pub const MAX_CELLS: usize = 2_000_000;

/// Why a tool cannot do what was asked. Each message is whole sentences, ready to be shown.
#[derive(Debug, thiserror::Error)]
pub enum ToolError {
    #[error("There are no cells in it.")]
    EmptyStamp,
    #[error("It has more than the limit of {MAX_CELLS} cells. Open it as a world of its own.")]
    LargeStamp,
    #[error("It is a 3D pattern, and this world is 2D.")]
    SolidInPlane,
    #[error("It is larger than the world. Turn it, or make the world larger.")]
    LargerThanWorld,
    #[error("Some of its cells would lie outside the world. Put it down further in.")]
    PartlyOutside,
    #[error("It has cells in states that {0} lacks.")]
    MissingStates(Rule),
    #[error("It does not fit: {0}.")]
    DoesNotFit(#[from] PatternError),
    #[error("Nothing is selected. Take the Select tool, and drag around some cells.")]
    NoSelection,
    #[error("There are no cells in the selection.")]
    EmptySelection,
    #[error("The selection has more than the limit of {MAX_CELLS} cells.")]
    LargeSelection,
    #[error("Turned, the selection would reach outside the world.")]
    TurnedOutside,
    #[error("The selection is at the edge of the world.")]
    NudgedOutside,
    #[error("There are no cells to select.")]
    EmptyWorld,
    #[error("From so far out a pixel is many cells. Zoom in to draw or erase.")]
    TooFarOut,
    #[error("Nothing has been copied.")]
    NothingCopied,
    #[error("That preset is a soup.")]
    SoupPreset,
    #[error("That is a whole world, not a pattern. Put the tools away to open it.")]
    NotAPattern,
    #[error("That world takes too long to replay here. Open it, and copy its cells from there.")]
    LongReplay,
    #[error("Cannot insert the text: {0}.")]
    Unreadable(#[source] Box<FormatError>),
    #[error("Cannot copy the selection: {0}.")]
    Unwritable(#[source] Box<FormatError>),
    #[error("Cannot take the selection: {0}.")]
    World(#[from] UniverseError),
}
