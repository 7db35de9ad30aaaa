//! Decides how much of the view an export shows when its size differs from the window's.

use glam::{UVec2, Vec2};
use life::Bounds;
use session::editor::tools::Lens;

use crate::WindowLens;

/// The factor of spare space around cells that would only just fit.
const MARGIN: f32 = 1.04;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ExportFrame {
    pub size: UVec2,
    /// The size of the window's viewport, in the export's pixels.
    pub room: Vec2,
}

impl ExportFrame {
    /// Matches the export's shorter side to the view's, unless that would crop cells that the view shows whole.
    pub fn new(size: UVec2, lens: &WindowLens, cells: Option<Bounds>) -> Self {
        let room = lens.shot.room;
        let mut scale = size.as_vec2().min_element() / room.min_element();
        let span = cells.and_then(|cells| span_of(cells, lens));
        if let Some(span) = span.filter(|span| span.cmple(room).all()) {
            scale = scale.min((size.as_vec2() / (span * MARGIN)).min_element());
        }
        Self {
            size,
            room: room * scale,
        }
    }

    /// The size of the exported region in the window's pixels. The region is centred on the view.
    pub fn outline_size(&self, lens: &WindowLens) -> Vec2 {
        let scale = self.room.min_element() / lens.shot.room.min_element();
        self.size.as_vec2() / scale
    }
}

/// The size in pixels of the smallest rectangle, centred on the view, that holds a box. Returns `None` if part of the
/// box is behind the camera.
pub(crate) fn span_of(cells: Bounds, lens: &WindowLens) -> Option<Vec2> {
    let mut reach = Vec2::ZERO;
    for corner in 0..8 {
        let is_high = [1, 2, 4].map(|bit| corner & bit != 0);
        let cell =
            std::array::from_fn(|axis| if is_high[axis] { cells.max } else { cells.min }[axis]);
        let pixel = Vec2::from(lens.pixel(cell, is_high.map(f32::from))?);
        reach = reach.max((pixel - lens.shot.centre).abs());
    }
    Some(2.0 * reach)
}
