//! A set of cells, apart from any rule or world.
//!
//! A pattern is packed to about a bit a cell, so that it can hold whatever a world can.

mod builder;
mod error;
mod packed;
mod pieces;
mod strip;

use std::fmt;

pub use builder::PatternBuilder;
pub use error::PatternError;
use packed::Packed;
pub use pieces::{Contact, Pieces};
use strip::STRIP;
pub use strip::Strip;

use crate::wire::serialize_as;
use crate::{Bounds, Cell, MAX_COORDINATE, Population, Position, add};

/// A set of non-empty cells.
///
/// ```
/// # use lifecube_life as lifecube;
/// use lifecube::{Cell, Pattern};
///
/// let pattern = Pattern::from_cells([Cell::alive([0, 0, 0]), Cell { position: [4, 1, 0], state: 2 }])?;
/// assert_eq!(pattern.population().fading, 1);
/// assert_eq!(pattern.bounds().map(|bounds| bounds.sides()), Some([5, 2, 1]));
/// # Ok::<(), lifecube::PatternError>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
#[warn(missing_docs)]
pub struct Pattern(Packed);

#[warn(missing_docs)]
impl Pattern {
    /// Collects cells in any order. Of two at one position, the later one stays.
    pub fn from_cells(cells: impl IntoIterator<Item = Cell>) -> Result<Self, PatternError> {
        let mut builder = PatternBuilder::default();
        for cell in cells {
            builder.push_run(cell.position, 1, cell.state)?;
        }
        Ok(builder.finish())
    }

    /// The cells, ordered by z, then y, then x.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.strips().flat_map(Strip::cells)
    }

    /// The smallest box that holds every cell, unless there are none.
    pub fn bounds(&self) -> Option<Bounds> {
        self.0.bounds
    }

    /// How many cells there are.
    pub fn population(&self) -> Population {
        self.0.population
    }
}

#[doc(hidden)]
impl Pattern {
    /// The pattern's rows of up to 64 cells, in reading order: the first position of each, and its states along x.
    pub fn rows(&self) -> impl Iterator<Item = (Position, [u8; STRIP])> + '_ {
        self.strips().map(|strip| (strip.start, strip.states()))
    }

    /// The number of [`Self::rows`], which measures the cost of writing the pattern into a world.
    pub fn row_count(&self) -> u64 {
        self.0.strip_count
    }

    pub fn is_empty(&self) -> bool {
        self.0.bounds.is_none()
    }

    pub fn memory(&self) -> u64 {
        self.0.bytes.len() as u64
    }

    pub fn highest_state(&self) -> u8 {
        self.0.highest_state
    }

    pub fn translated(&self, by: Position) -> Result<Self, PatternError> {
        let Some(Bounds { min, max }) = self.0.bounds else {
            return Ok(Self::default());
        };
        let is_in_reach = |axis: usize| {
            min[axis].saturating_add(by[axis]) >= -MAX_COORDINATE
                && max[axis].saturating_add(by[axis]) <= MAX_COORDINATE
        };
        if !(0..3).all(is_in_reach) {
            return Err(PatternError::TooFar);
        }
        let bounds = Bounds {
            min: add(min, by),
            max: add(max, by),
        };
        Ok(Self(Packed {
            first_cell: add(self.0.first_cell, by),
            bounds: Some(bounds),
            ..self.0.clone()
        }))
    }

    /// The pattern with each y negated. In 2D y grows downward and in 3D it grows upward, so this keeps a picture upright.
    pub fn flipped_in_y(&self) -> Result<Self, PatternError> {
        let mut builder = PatternBuilder::default();
        builder.check_room(self.row_count())?;
        for ([x, y, z], states) in self.rows() {
            builder.push_row([x, -y, z], &states)?;
        }
        Ok(builder.finish())
    }

    pub fn strips(&self) -> impl Iterator<Item = Strip> + '_ {
        self.0.strips()
    }
}

impl PatternBuilder {
    pub fn finish(self) -> Pattern {
        Pattern(self.into_packed())
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.cells()).finish()
    }
}

serialize_as!(Pattern, Packed, |pattern| pattern.0.clone(), |packed| Ok(
    Self(packed)
));
