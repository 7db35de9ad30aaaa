//! Parses one option of a world from its name and its text, for the command line, Python and the tests alike.

use std::str::FromStr;

use borsh::{BorshDeserialize, BorshSerialize};
use life::{DensityError, Dimensions, Edges, SoupExtent, Symmetry, parse_density};

/// An option that the user gave. A list of options collects into [`Options`](crate::Options).
#[derive(Clone, Debug, PartialEq)]
pub enum WorldOption {
    /// The rule's text, which is parsed only once the world's dimensions are known.
    Rule(String),
    Dimensions(Dimensions),
    Size(Size),
    Edges(Edges),
    Soup(SoupExtent),
    Density(f64),
    Seed(u64),
    Symmetry(Symmetry),
    Table(TableKind),
    Entry(String),
    Voxels(u32),
}

/// The most cells along a side of a mesh or of solid letters.
pub const MAX_VOXELS: u32 = 2048;

/// Why an option cannot be parsed. Most variants hold the text that was given.
#[derive(Debug, thiserror::Error)]
pub enum OptionError {
    #[error("there is no option {0:?}")]
    UnknownName(String),
    #[error(
        "a size is one to three sides from 1 to {most}, as in 60, 200x100 or 64x32x16, not {0:?}",
        most = u32::MAX
    )]
    Size(String),
    #[error(transparent)]
    Density(#[from] DensityError),
    #[error("a seed is a whole number from 0 to 2^64 - 1, not {0:?}")]
    Seed(String),
    #[error("a symmetry is none, mirror, rotate or full, not {0:?}")]
    Symmetry(String),
    #[error("a table is a list or a matrix, not {0:?}")]
    Table(String),
    #[error("the number of voxels is from 1 to {MAX_VOXELS}, not {0:?}")]
    Voxels(String),
    /// The message for bad dimensions, edges or a soup's side. The released API makes those parse errors `String`s.
    #[error("{0}")]
    Library(String),
}

impl WorldOption {
    /// Parses the option called `name`, such as `size`, from text such as `60x60x60`.
    pub fn parse(name: &str, text: &str) -> Result<Self, OptionError> {
        Ok(match name {
            "rule" => Self::Rule(text.to_owned()),
            "dimensions" => Self::Dimensions(text.parse().map_err(OptionError::Library)?),
            "size" => Self::Size(text.parse()?),
            "edges" => Self::Edges(text.parse().map_err(OptionError::Library)?),
            "soup" => Self::Soup(text.parse().map_err(OptionError::Library)?),
            "density" => Self::Density(parse_density(text)?),
            "seed" => Self::Seed(parse_or(text, OptionError::Seed)?),
            "symmetry" => Self::Symmetry(parse_or(text, OptionError::Symmetry)?),
            "table" => Self::Table(parse_or(text, OptionError::Table)?),
            "entry" => Self::Entry(text.to_owned()),
            "voxels" => match text.parse() {
                Ok(cells @ 1..=MAX_VOXELS) => Self::Voxels(cells),
                _ => return Err(OptionError::Voxels(text.to_owned())),
            },
            _ => return Err(OptionError::UnknownName(name.to_owned())),
        })
    }
}

fn parse_or<T: FromStr>(text: &str, error: fn(String) -> OptionError) -> Result<T, OptionError> {
    text.parse().map_err(|_| error(text.to_owned()))
}

/// The size of a world, written as `60`, `200x100` or `64x32x16`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub sides: [u32; 3],
    /// The dimensions that the size implies. `None` if one side was given for all axes.
    pub dimensions: Option<Dimensions>,
}

impl FromStr for Size {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<Self, OptionError> {
        let sides = text
            .split(['x', 'X', '×'])
            .map(|side| side.trim().parse().ok().filter(|&side| side > 0));
        match sides.collect::<Option<Vec<u32>>>().as_deref() {
            Some(&[side]) => Ok(Self {
                sides: [side; 3],
                dimensions: None,
            }),
            Some(&[x, y]) => Ok(Self {
                sides: [x, y, 1],
                dimensions: Some(Dimensions::Two),
            }),
            Some(&[x, y, z]) => Ok(Self {
                sides: [x, y, z],
                dimensions: Some(Dimensions::Three),
            }),
            _ => Err(OptionError::Size(text.to_owned())),
        }
    }
}

/// The two ways to read a table of numbers, such as a CSV file.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    BorshSerialize,
    BorshDeserialize,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum TableKind {
    /// Each row is one cell's coordinates.
    List,
    /// Each field is the state of the cell at that row and column.
    Matrix,
}
