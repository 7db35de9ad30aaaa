//! The errors of the drawing and selection tools.

use formats::FormatError;
use life::{PatternError, Rule, UniverseError};

/// A stroke, a stamp or a selection holds at most this many cells.
pub const MAX_CELLS: usize = 2_000_000;

/// Why a tool cannot do what was asked. Each message is whole sentences, ready to be shown.
#[derive(Debug, thiserror::Error)]
pub enum ToolError {
    #[error("The pattern has no cells.")]
    EmptyStamp,
    #[error(
        "The pattern has more than the limit of {MAX_CELLS} cells. Open it as a world of its own."
    )]
    LargeStamp,
    #[error("The pattern is 3D, and this world is 2D.")]
    SolidInPlane,
    #[error("The pattern is larger than the world. Turn it, or make the world larger.")]
    LargerThanWorld,
    #[error("Part of the pattern would lie outside the world. Place it further in.")]
    PartlyOutside,
    #[error("The pattern has cells in states that {0} lacks.")]
    MissingStates(Rule),
    #[error("The pattern does not fit: {0}.")]
    DoesNotFit(#[from] PatternError),
    #[error("Empty space comes alive under {0}, so a pattern cannot be stepped alone.")]
    NoPhases(Rule),
    #[error("The pattern is not known to repeat, so it has no phase before 0.")]
    NoEarlierPhase,
    #[error("The pattern has no cells left in that phase.")]
    EmptyPhase,
    #[error("The pattern is too large to step that far in hand.")]
    SlowPhase,
    #[error("Only a pattern in hand has a phase. Choose one from Insert, under Tools.")]
    NothingHeld,
    #[error("Nothing is selected. Take the Select tool, and drag around some cells.")]
    NoSelection,
    #[error("There are no cells in the selection.")]
    EmptySelection,
    #[error("The selection has more than the limit of {MAX_CELLS} cells.")]
    LargeSelection,
    #[error("The turned selection would reach outside the world.")]
    TurnedOutside,
    #[error("The selection is at the edge of the world.")]
    NudgedOutside,
    #[error("There are no cells to select.")]
    EmptyWorld,
    #[error("The cells are too small to point at. Zoom in to draw or erase.")]
    TooFarOut,
    #[error("Nothing has been copied.")]
    NothingCopied,
    #[error("That preset is a random soup, so it has no pattern to place.")]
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
