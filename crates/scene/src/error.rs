//! The errors of describing a world.

use life::{Bounds, Dimensions, Edges, PatternError, Rule, RuleError, Topology, UniverseError};

use crate::world::GridError;
use crate::{MAX_VOXELS, SourceError};

/// Why options, a preset or a file do not describe a world.
#[derive(Debug, thiserror::Error)]
pub enum SceneError {
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error(transparent)]
    Pattern(#[from] PatternError),
    #[error(transparent)]
    World(#[from] UniverseError),

    #[error("{error}. {}", table_not_found(file, places))]
    MissingTable {
        error: RuleError,
        file: String,
        places: Vec<String>,
    },
    #[error("the rule table {file:?} {place} cannot be read: {cause}")]
    UnreadableTable {
        file: String,
        place: String,
        cause: SourceError,
    },
    #[error("there is no preset named {name:?}{}", suggestions(similar))]
    NoSuchPreset {
        name: String,
        similar: Vec<&'static str>,
    },

    #[error("the grid {suffix:?} {cause}")]
    Grid { suffix: String, cause: GridError },
    #[error(
        "a suffix such as {suffix:?} belongs to 2D rules: give a 3D world its size and edges separately"
    )]
    GridIn3d { suffix: String },
    #[error("the size is {size}, and the dimensions {asked}")]
    SizeAgainstDimensions { size: Dimensions, asked: Dimensions },
    #[error("the world is {world}, and the size is {size}")]
    SizeAgainstWorld { size: Dimensions, world: Dimensions },
    #[error("the rule {0} runs only in 2D, so a 3D world needs another rule")]
    RuleOnlyIn2d(Rule),
    #[error("{0}. Only a 2D world can hold them")]
    TooLargeToLift(UniverseError),
    #[error("an infinite world has no size")]
    InfiniteWithSize,
    #[error("{0} edges need a size, as in size: (60, 60, 60)")]
    EdgesWithoutSize(Edges),

    #[error("there are no letters in the text")]
    NoLetters,
    #[error("the text is longer than the limit of {0} letters")]
    TooManyLetters(usize),
    #[error("the font has no {0:?}. It has Latin, Greek and Cyrillic letters")]
    NoSuchLetter(char),
    #[error(
        "the letters would be {}x{}x{} cells, and the limit is {MAX_VOXELS} a side", .0[0], .0[1], .0[2]
    )]
    LettersTooLarge([i64; 3]),
    #[error("the shape to grow inside has no cells")]
    EmptyMask,
    #[error("the shape to grow inside is 3D, and the world is 2D")]
    SolidMaskIn2d,
    #[error(
        "the shape to grow inside is {}x{}x{} cells, and does not fit in a world of {}",
        sides[0], sides[1], sides[2], world.size_text()
    )]
    MaskDoesNotFit { sides: [i64; 3], world: Topology },

    #[error("a soup of side {side} does not fit in a world of {}", world.size_text())]
    SoupDoesNotFit { side: u32, world: Topology },
    #[error(
        "the pattern does not fit in a world of {}: it covers {}, counted from the centre",
        world.size_text(),
        ranges(cells, world.dimensions())
    )]
    PatternDoesNotFit { cells: Bounds, world: Topology },
    #[error("{0}. Only an infinite world can hold them")]
    NeedsInfiniteWorld(UniverseError),
    #[error(
        "under {rule}, an infinite world's background is alive at generation {generation}, \
         so the cells cannot move between an infinite world and one with edges"
    )]
    LiveBackground { rule: Rule, generation: u64 },
}

/// A sentence that names the missing file of a rule table, and the places that were searched for it.
fn table_not_found(file: &str, places: &[String]) -> String {
    let file = &file[..file.floor_char_boundary(120)];
    match places {
        [] => format!("A rule table of that name needs the file {file:?}"),
        _ => format!("No rule table {file:?} was found {}", places.join(", or ")),
    }
}

fn suggestions(names: &[&str]) -> String {
    let quoted: Vec<_> = names.iter().map(|name| format!("{name:?}")).collect();
    match names {
        [] => String::new(),
        _ => format!(": try {}", quoted.join(" or ")),
    }
}

/// Describes a bounding box, as in "x from 0 to 9, y from -2 to 2".
fn ranges(cells: &Bounds, dimensions: Dimensions) -> String {
    let range = |axis: usize| {
        let name = ["x", "y", "z"][axis];
        format!("{name} from {} to {}", cells.min[axis], cells.max[axis])
    };
    Vec::from_iter((0..dimensions.axes()).map(range)).join(", ")
}
