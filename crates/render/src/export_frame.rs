//! What an export of another size than the window's takes in.

use glam::{UVec2, Vec2};
use life::Bounds;
use session::editor::tools::Lens;

use crate::lens::WindowLens;

/// Space left beside cells that only just fit.
const MARGIN: f32 = 1.04;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ExportFrame {
    pub size: UVec2,
    /// The window's room for the world, in the export's pixels.
    pub room: Vec2,
}

impl ExportFrame {
    /// Its shorter side spans the view's, unless that would cut cells that the view shows whole.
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

    /// In the window's pixels. It has the view's centre.
    pub fn outline_size(&self, lens: &WindowLens) -> Vec2 {
        let scale = self.room.min_element() / lens.shot.room.min_element();
        self.size.as_vec2() / scale
    }
}

/// The size of the rectangle around the view's centre that holds a box, if that is before the eye.
fn span_of(cells: Bounds, lens: &WindowLens) -> Option<Vec2> {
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

#[cfg(test)]
mod tests {
    use scene::Look;

    use super::*;
    use crate::{Shot, pose_for_box};

    #[test]
    fn a_fitted_pattern_is_whole_in_an_export_of_any_shape() {
        for (sides, is_flat) in [
            ([300, 9, 1], true),
            ([9, 300, 1], true),
            ([200, 9, 9], false),
        ] {
            for window in [Vec2::new(964.0, 630.0), Vec2::new(390.0, 680.0)] {
                let cells = Bounds::centred(sides);
                let pose = pose_for_box(cells, is_flat, [0.62, 0.42], Look::default(), window);
                let lens = WindowLens {
                    shot: Shot::centred(pose, Look::default(), window),
                    is_flat,
                };
                for size in [
                    UVec2::new(400, 300),
                    UVec2::splat(480),
                    UVec2::new(1920, 1080),
                ] {
                    let frame = ExportFrame::new(size, &lens, Some(cells));
                    let shot = Shot::centred(pose, Look::default(), size.as_vec2());
                    let export = WindowLens {
                        shot: Shot {
                            room: frame.room,
                            ..shot
                        },
                        is_flat,
                    };
                    let span = span_of(cells, &export).unwrap();
                    assert!(
                        span.cmple(size.as_vec2()).all(),
                        "{sides:?} in {size}: {span}"
                    );
                    let share = span_of(cells, &lens).unwrap() / frame.outline_size(&lens);
                    assert!(
                        share.abs_diff_eq(span / size.as_vec2(), 1e-3),
                        "the outline misleads"
                    );
                }
            }
        }
    }
}
