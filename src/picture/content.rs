//! A finished picture.

use borsh::{BorshDeserialize, BorshSerialize};

use super::raster::Raster;
use super::volume::Volume;
use super::{Cube, Outline};
use crate::life::wire::{read_block, write_block};
use crate::life::{Bounds, Layout, Position, Rule};

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub enum Content {
    Cubes {
        origin: Position,
        #[borsh(serialize_with = "write_block", deserialize_with = "read_block")]
        cubes: Vec<Cube>,
    },
    Volume(Volume),
    Flat(Raster),
}

/// How much of its world a 3D picture holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Extent {
    /// All of a world that is small enough for any camera.
    Small,
    /// All of one whose picture depends on the camera's [`Sight`](super::Sight).
    Vast,
    /// Only the part of such a world that is in sight.
    Excerpt,
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Picture {
    pub content: Content,
    pub extent: Extent,
    /// The places of a 3D picture's content and outline count cubes of `2^zoom_out` cells a side.
    pub zoom_out: u32,
    /// The box around its world's cells.
    pub cells: Option<Bounds>,
    /// Of the cells that it shows. A flat or empty picture has none.
    pub outline: Option<Outline>,
    /// The walls to draw, with 0 for an axis that has none.
    pub walls: [u32; 3],
    pub states: u16,
    /// The one whose states its cells are in. A tower has none.
    pub rule: Option<Rule>,
    /// The tone at the far end of the palette, or 0 if its cells have none.
    pub last_tone: u8,
    /// It holds the generation before too, and can be drawn at any point between the two.
    pub has_motion: bool,
    /// States are ages of a 2D world's generations, not stages of fading.
    pub is_tower: bool,
    /// There was no room for some of the cells that it should show.
    pub is_partial: bool,
    /// It is a tower of only the middle of a vast world.
    pub is_cropped: bool,
}

impl Picture {
    /// One that stands still and is whole, with no cells or outline yet.
    pub(super) fn plain(content: Content, layout: &Layout) -> Self {
        Self {
            content,
            extent: Extent::Small,
            zoom_out: 0,
            cells: None,
            outline: None,
            walls: layout.topology.sides(),
            states: layout.states,
            rule: None,
            last_tone: 0,
            has_motion: false,
            is_tower: false,
            is_partial: false,
            is_cropped: false,
        }
    }

    pub fn is_flat(&self) -> bool {
        matches!(self.content, Content::Flat(_))
    }

    pub fn is_volume(&self) -> bool {
        matches!(self.content, Content::Volume(_))
    }

    /// What a camera has to fit, in cells.
    pub fn shown_bounds(&self) -> Option<Bounds> {
        let outline = self.whole_outline();
        let shown = outline.map(|outline| outline.grid.bounds.magnified(self.zoom_out));
        shown.or(self.cells)
    }

    /// The same more closely: from any side, its furthest cell is in one of these.
    pub fn outer_boxes(&self) -> impl Iterator<Item = Bounds> {
        let blocks = self.whole_outline().into_iter().flat_map(Outline::row_ends);
        let world = self.cells.filter(|_| self.extent == Extent::Excerpt);
        blocks
            .map(|block| block.magnified(self.zoom_out))
            .chain(world)
    }

    fn whole_outline(&self) -> Option<&Outline> {
        let is_whole = self.extent != Extent::Excerpt;
        self.outline.as_ref().filter(|_| is_whole)
    }

    /// The cube or the cell that its places are counted from.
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
