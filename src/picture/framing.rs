//! What a picture is asked to show.

use super::{RasterWindow, Tone};
use crate::life::Position;
use crate::scene::Cut;

/// A 3D picture holds the cells within this distance of those nearest to its focus.
pub const REACH: i64 = 1 << 15;

/// How a 3D world is to be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Cheapest,
    /// Shadows need this, since it has every cell and not only the visible ones.
    Rays,
    Cubes,
}

/// What the camera needs a picture of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    /// Roughly where it looks.
    pub focus: Position,
    /// The part of a 2D world that it sees from above.
    pub window: RasterWindow,
    pub tower: bool,
    pub method: Method,
    pub cut: Option<Cut>,
    pub hides_fading: bool,
    pub tone: Option<Tone>,
    /// A world that is not too large then brings the generation that it grows out of.
    pub has_motion: bool,
    /// The tools need the world itself beside its picture.
    pub needs_cells: bool,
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
            tower: false,
            method: Method::Cheapest,
            cut: None,
            hides_fading: false,
            tone: None,
            has_motion: false,
            needs_cells: false,
        }
    }
}
