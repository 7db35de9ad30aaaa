//! The symmetries that a soup or a drawing can have.

use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

use crate::{Axis, Dimensions, Orientation, Position, add};

/// A symmetry about the centre of a box that is centred on the origin.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
    BorshSerialize,
    BorshDeserialize,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Symmetry {
    #[default]
    None,
    /// A reflection of x.
    Mirror,
    /// Quarter turns: about the y axis in 3D, and within the plane in 2D.
    Rotate,
    /// Every rotation and reflection of a cube, or of a square.
    Full,
}

impl Symmetry {
    pub fn is_none(&self) -> bool {
        *self == Self::None
    }

    /// The axes along which the symmetry moves cells. The box must be equally long on all of them.
    pub fn axes(self, dimensions: Dimensions) -> &'static [Axis] {
        match (self, dimensions) {
            (Self::None, _) => &[],
            (Self::Mirror, _) => &[Axis::X],
            (Self::Rotate | Self::Full, Dimensions::Two) => &[Axis::X, Axis::Y],
            (Self::Rotate, Dimensions::Three) => &[Axis::X, Axis::Z],
            (Self::Full, Dimensions::Three) => &Axis::ALL,
        }
    }

    /// The symmetry about the centre of a box whose side along x is `side`. Only the parity of `side` matters.
    pub fn about_centre(self, dimensions: Dimensions, side: i64) -> CentredSymmetry {
        CentredSymmetry {
            symmetry: self,
            axes: self.axes(dimensions),
            generators: self.generators(dimensions),
            opposite_of_zero: side % 2 - 1,
        }
    }

    /// The orientations whose combinations make up the symmetry.
    fn generators(self, dimensions: Dimensions) -> &'static [Orientation] {
        const MIRROR: Orientation = Orientation::reflection(Axis::X);
        const SWAP_XY: Orientation = Orientation::swap(Axis::X, Axis::Y);
        const SWAP_XZ: Orientation = Orientation::swap(Axis::X, Axis::Z);
        const TURN_IN_PLANE: Orientation = Orientation::quarter_turn(Axis::Z);
        const TURN_ABOUT_Y: Orientation = Orientation::quarter_turn(Axis::Y);
        match (self, dimensions) {
            (Self::None, _) => &[],
            (Self::Mirror, _) => &[MIRROR],
            (Self::Rotate, Dimensions::Two) => &[TURN_IN_PLANE],
            (Self::Rotate, Dimensions::Three) => &[TURN_ABOUT_Y],
            (Self::Full, Dimensions::Two) => &[SWAP_XY, MIRROR],
            (Self::Full, Dimensions::Three) => &[SWAP_XY, SWAP_XZ, MIRROR],
        }
    }
}

/// A [`Symmetry`] with its centre fixed, either in a cell or between cells.
#[derive(Clone, Copy)]
pub struct CentredSymmetry {
    symmetry: Symmetry,
    axes: &'static [Axis],
    generators: &'static [Orientation],
    /// The coordinate that a reflection takes 0 to: 0 if the centre is in a cell, and -1 if it is between cells.
    opposite_of_zero: i64,
}

impl CentredSymmetry {
    /// Applies `orientation` about the symmetry's centre, by shifting each axis that it negates.
    #[inline]
    fn apply(self, orientation: &Orientation, cell: Position) -> Position {
        let signs = orientation.apply([1; 3]);
        let shift = signs.map(|sign| if sign < 0 { self.opposite_of_zero } else { 0 });
        add(orientation.apply(cell), shift)
    }

    /// The cell and all its images, each once.
    pub fn images(self, cell: Position) -> Vec<Position> {
        let mut images = vec![cell];
        let mut done = 0;
        while let Some(&cell) = images.get(done) {
            for generator in self.generators {
                let image = self.apply(generator, cell);
                if !images.contains(&image) {
                    images.push(image);
                }
            }
            done += 1;
        }
        images
    }

    /// The image that comes first in reading order: by z, then y, then x.
    ///
    /// A soup calls this for every cell, so the mirrored symmetries take a shortcut that avoids listing 48 images.
    pub(crate) fn first_image(self, mut cell: Position) -> Position {
        let reading_order = |&[x, y, z]: &Position| [z, y, x];
        if self.symmetry == Symmetry::Rotate {
            let turned = |&cell: &Position| Some(self.apply(&self.generators[0], cell));
            let turns = std::iter::successors(Some(cell), turned);
            return turns.take(4).min_by_key(reading_order).unwrap_or(cell);
        }
        for &axis in self.axes {
            cell[axis] = cell[axis].min(self.opposite_of_zero - cell[axis]);
        }
        cell[..self.axes.len()].sort_unstable_by(|a, b| b.cmp(a));
        cell
    }
}
