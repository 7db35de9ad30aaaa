//! A finished picture.

use super::Cube;
use super::raster::Raster;
use super::volume::Volume;
use crate::life::{Bounds, Position};

pub enum Content {
    Cubes { origin: Position, cubes: Vec<Cube> },
    Volume(Volume),
    Flat(Raster),
}

pub struct Picture {
    pub content: Content,
    /// The box around its cells.
    pub cells: Option<Bounds>,
    /// The walls to draw, with 0 for an axis that has none.
    pub walls: [u32; 3],
    pub states: u16,
    /// States are ages of a 2D world's generations, not stages of fading.
    pub is_tower: bool,
    /// There was no room for some of the cells that it should show.
    pub is_partial: bool,
}

impl Picture {
    pub fn is_flat(&self) -> bool {
        matches!(self.content, Content::Flat(_))
    }

    /// The walls where there are any, and the cells on the other axes.
    pub fn stage(&self) -> Bounds {
        let cells = self.cells.unwrap_or(Bounds::centred([1; 3]));
        let walls = Bounds::centred(self.walls.map(i64::from));
        let side = |axis: usize| if self.walls[axis] == 0 { cells } else { walls };
        Bounds {
            min: std::array::from_fn(|axis| side(axis).min[axis]),
            max: std::array::from_fn(|axis| side(axis).max[axis]),
        }
    }
}
