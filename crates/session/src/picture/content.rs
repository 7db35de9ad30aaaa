//! A finished picture.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use life::wire::{read_block, write_block};
use life::{Bounds, Layout, Position, Rule};
use scene::{Shape, stage};

use super::raster::Raster;
use super::volume::{SmoothVolume, Volume};
use super::{Cube, Outline};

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
pub enum Coverage {
    /// The picture holds the whole world, which is small enough for any camera.
    Small,
    /// The picture holds the whole world, at a scale that depends on the camera's
    /// [`VisibleRegion`](super::VisibleRegion).
    Vast,
    /// The picture holds only the visible part of a vast world.
    Excerpt,
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Picture {
    pub content: Content,
    pub coverage: Coverage,
    /// Positions in a 3D picture's content and outline are measured in cubes of `2^zoom_out` cells a side.
    pub zoom_out: u32,
    /// The bounding box of the world's cells.
    pub cells: Option<Bounds>,
    /// The rough shape of the cells shown. A 2D or empty picture has no outline.
    pub outline: Option<Outline>,
    /// The sides of the walls to draw, with 0 for an unbounded axis.
    pub walls: [u32; 3],
    pub states: u16,
    /// The rule that gives the cells' states their meaning. A tower has no rule.
    pub rule: Option<Rule>,
    /// The tone (age or neighbour count) at the far end of the palette, or 0 if the cells have no tones.
    pub last_tone: u8,
    /// Whether the picture holds the previous generation too, and can be drawn at any point between the two.
    pub has_motion: bool,
    /// Whether the picture is a tower, whose states are the ages of a 2D world's generations and not stages of fading.
    pub is_tower: bool,
    /// Whether some cells were left out for lack of room.
    pub is_partial: bool,
    /// Whether the picture is a tower of only the middle of a vast world.
    pub is_cropped: bool,
    /// The shape that the cells are drawn in. Only a volume has round shapes.
    pub shape: Shape,
    /// The field of the smooth shape.
    pub smooth: Option<Arc<SmoothVolume>>,
    /// Whether the cells are cubes only because the world is too large for the shape that was asked for.
    pub lacks_shape: bool,
}

impl Picture {
    /// Makes a still, complete picture, with no bounding box or outline yet.
    pub(super) fn plain(content: Content, layout: &Layout) -> Self {
        Self {
            content,
            coverage: Coverage::Small,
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
            shape: Shape::Cubes,
            smooth: None,
            lacks_shape: false,
        }
    }

    /// Gives a 3D picture a round shape, if it can have that one.
    pub(super) fn in_shape(
        mut self,
        shape: Shape,
        smooth: impl FnOnce() -> Option<SmoothVolume>,
    ) -> Self {
        if shape == Shape::Smooth && self.is_volume() {
            self.smooth = smooth().map(Arc::new);
        }
        if self.smooth.is_some() || (shape == Shape::Spheres && self.is_volume()) {
            self.shape = shape;
        }
        self.lacks_shape = self.shape != shape && self.cells.is_some();
        self
    }

    pub fn is_flat(&self) -> bool {
        matches!(self.content, Content::Flat(_))
    }

    pub fn is_volume(&self) -> bool {
        matches!(self.content, Content::Volume(_))
    }

    /// The bounding box that a camera has to fit, in cells.
    pub fn shown_bounds(&self) -> Option<Bounds> {
        let outline = self.whole_outline();
        let shown = outline.map(|outline| outline.grid.bounds.magnified(self.zoom_out));
        shown.or(self.cells)
    }

    /// A tighter fit than [`Self::shown_bounds`]: from any direction, the furthest cell is in one of these boxes.
    pub fn outer_boxes(&self) -> impl Iterator<Item = Bounds> {
        let blocks = self.whole_outline().into_iter().flat_map(Outline::row_ends);
        let world = self.cells.filter(|_| self.coverage == Coverage::Excerpt);
        blocks
            .map(|block| block.magnified(self.zoom_out))
            .chain(world)
    }

    fn whole_outline(&self) -> Option<&Outline> {
        let is_whole = self.coverage != Coverage::Excerpt;
        self.outline.as_ref().filter(|_| is_whole)
    }

    /// The cube or cell that the picture's positions are measured from.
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

    /// The box between the walls on bounded axes, and around the cells on the other axes.
    pub fn stage(&self) -> Bounds {
        stage(self.walls, self.cells)
    }
}
