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

    /// Orientations that reach every image of a cell, if each in turn is applied to all the images so far.
    fn generators(self, dimensions: Dimensions) -> &'static [Orientation] {
        const FLIP_X: Orientation = Orientation::reflection(Axis::X);
        const FLIP_Y: Orientation = Orientation::reflection(Axis::Y);
        const FLIP_Z: Orientation = Orientation::reflection(Axis::Z);
        const SWAP_XY: Orientation = Orientation::swap(Axis::X, Axis::Y);
        const SWAP_XZ: Orientation = Orientation::swap(Axis::X, Axis::Z);
        const TURN_IN_PLANE: Orientation = Orientation::quarter_turn(Axis::Z);
        const TURN_ABOUT_Y: Orientation = Orientation::quarter_turn(Axis::Y);
        match (self, dimensions) {
            (Self::None, _) => &[],
            (Self::Mirror, _) => &[FLIP_X],
            (Self::Rotate, Dimensions::Two) => &[TURN_IN_PLANE; 3],
            (Self::Rotate, Dimensions::Three) => &[TURN_ABOUT_Y; 3],
            (Self::Full, Dimensions::Two) => &[SWAP_XY, FLIP_X, FLIP_Y],
            (Self::Full, Dimensions::Three) => &[SWAP_XY, SWAP_XZ, SWAP_XY, FLIP_X, FLIP_Y, FLIP_Z],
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
    /// Orientations that reach every image of a cell, if each in turn is applied to all the images so far.
    pub(crate) fn generators(self) -> &'static [Orientation] {
        self.generators
    }

    /// Applies `orientation` about the symmetry's centre, by shifting each axis that it negates.
    #[inline]
    pub(crate) fn apply(self, orientation: &Orientation, cell: Position) -> Position {
        let signs = orientation.apply([1; 3]);
        let shift = signs.map(|sign| if sign < 0 { self.opposite_of_zero } else { 0 });
        add(orientation.apply(cell), shift)
    }

    /// The cell and all its images, each once.
    pub fn images(self, cell: Position) -> Vec<Position> {
        let mut images = vec![cell];
        for generator in self.generators {
            for index in 0..images.len() {
                let image = self.apply(generator, images[index]);
                if !images.contains(&image) {
                    images.push(image);
                }
            }
        }
        images
    }

    /// A mask of those of the 64 cells along x from `start` that are their own [`Self::first_image`].
    pub(crate) fn first_images_from(self, start @ [x, y, z]: Position) -> u64 {
        let middle = self.opposite_of_zero;
        let (low, high) = match (self.symmetry, self.axes) {
            _ if self.is_past_firsts(start) => return 0,
            (Symmetry::Mirror, _) => (x, middle),
            (Symmetry::Rotate, &[_, axis]) => {
                (start[axis], start[axis].max(middle - start[axis] - 1))
            }
            (Symmetry::Full, [_, _, _]) if z > y => return 0,
            (Symmetry::Full, _) => (y, middle),
            _ => return u64::MAX,
        };
        let from = |place: i64| u64::MAX.unbounded_shl((place - x).clamp(0, 64) as u32);
        from(low) & !from(high + 1)
    }

    /// Whether `cell` is past the middle of the last axis that the symmetry moves, other than x.
    /// Neither the cell nor any after it in reading order is then a first image.
    pub(crate) fn is_past_firsts(self, cell: Position) -> bool {
        matches!(self.axes, &[_, .., axis] if cell[axis] > self.opposite_of_zero)
    }

    /// The image that comes first in reading order: by z, then y, then x.
    ///
    /// A census calls this for every cell of a soup, so the mirrored symmetries take a shortcut that avoids listing 48 images.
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
