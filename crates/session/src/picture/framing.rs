//! What a picture is asked to show.

use borsh::{BorshDeserialize, BorshSerialize};
use life::Position;
use scene::{Cut, Shape, StateFilter};

use super::{RasterWindow, Tone};

/// A 3D picture of single cells holds the cells within this distance of the cell nearest to its focus.
pub const REACH: i64 = 1 << 15;

/// How a 3D world is to be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum DrawMethod {
    Cheapest,
    /// Marches rays through a volume. Shadows need a volume, which has every cell and not only the visible ones.
    Rays,
    Cubes,
}

/// The part of a vast 3D world that the camera sees, and how finely.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct VisibleRegion {
    pub centre: Position,
    /// A cube stands for `2^zoom_out` cells a side.
    pub zoom_out: u32,
}

impl VisibleRegion {
    /// The most cubes across the view. The view always spans over half as many.
    const CUBES: f32 = 160.0;

    /// The centre snaps to this many cubes, so that most panning needs no new picture.
    const SNAP: i64 = 32;

    /// Makes the region for a view that is `span` cells across at `focus`.
    pub fn new(focus: Position, span: f32) -> Self {
        let zoom_out = (span / Self::CUBES).log2().ceil().clamp(0.0, 55.0) as u32;
        let snap = Self::SNAP << zoom_out;
        Self {
            centre: focus.map(|place| (place + snap / 2).div_euclid(snap) * snap),
            zoom_out,
        }
    }
}

/// What the camera needs a picture of.
#[derive(Clone, Copy, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Framing {
    /// Roughly where the camera looks.
    pub focus: Position,
    /// The part of a 2D world that the camera sees from above.
    pub window: RasterWindow,
    /// The visible part of a vast 3D world. With `None`, the world is shown whole.
    pub visible_region: Option<VisibleRegion>,
    pub tower: bool,
    pub method: DrawMethod,
    /// The shape of a 3D world's cells. A round one needs [`DrawMethod::Rays`].
    pub shape: Shape,
    pub cut: Option<Cut>,
    pub states: StateFilter,
    pub tone: Option<Tone>,
    /// Whether to include the previous generation, for animation. A world that is too large leaves it out.
    pub has_motion: bool,
    /// Whether the editing tools need the world's cells beside the picture.
    pub needs_cells: bool,
    pub needs_next_step: bool,
}

impl Default for Framing {
    fn default() -> Self {
        Self {
            focus: [0; 3],
            window: RasterWindow {
                first_cell: [0; 2],
                texels: [1; 2],
                zoom_out: 0,
            },
            visible_region: None,
            tower: false,
            method: DrawMethod::Cheapest,
            shape: Shape::Cubes,
            cut: None,
            states: StateFilter::default(),
            tone: None,
            has_motion: false,
            needs_cells: false,
            needs_next_step: false,
        }
    }
}
