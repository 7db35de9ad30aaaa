use glam::{UVec2, Vec2};
use life::Bounds;
use scene::Look;

use crate::export::frame::span_of;
use crate::{ExportFrame, Shot, WindowLens, pose_for_box};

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
