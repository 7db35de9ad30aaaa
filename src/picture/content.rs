//! A finished picture.

use super::raster::Raster;
use super::volume::Volume;
use super::{Cube, Outline};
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
    /// Of the cells that it shows. A flat or empty picture has none.
    pub outline: Option<Outline>,
    /// The walls to draw, with 0 for an axis that has none.
    pub walls: [u32; 3],
    pub states: u16,
    /// The tone at the far end of the palette, or 0 if its cells have none.
    pub last_tone: u8,
    /// It holds the generation before too, and can be drawn at any point between the two.
    pub has_motion: bool,
    /// States are ages of a 2D world's generations, not stages of fading.
    pub is_tower: bool,
    /// There was no room for some of the cells that it should show.
    pub is_partial: bool,
}

impl Picture {
    pub fn is_flat(&self) -> bool {
        matches!(self.content, Content::Flat(_))
    }

    pub fn is_volume(&self) -> bool {
        matches!(self.content, Content::Volume(_))
    }

    /// The cell that its places are counted from.
    pub fn origin(&self) -> Position {
        match &self.content {
            Content::Cubes { origin, .. } => *origin,
            Content::Volume(volume) => volume.first_cell,
            Content::Flat(raster) => {
                let [x, y] = raster.window.first_cell;
                [x, y, 0]
            }
        }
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
