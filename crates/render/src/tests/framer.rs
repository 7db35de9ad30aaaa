use glam::Vec2;
use life::Bounds;
use life::testing::seeded;
use proptest::prelude::*;
use scene::Look;
use session::editor::tools::Lens;

use crate::{Framer, Shot, WindowLens};

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_box_fills_the_picture_and_sits_in_its_middle(
        sides in [12i64..300, 12i64..300, 12i64..300],
        angles in [-3f32..3.0, -1.5f32..1.5],
        size in [300f32..2000.0, 300f32..2000.0],
        lens in 24u16..200,
        isometric: bool,
    ) {
        let bounds = Bounds::centred(sides);
        let look = Look { lens, isometric, ..Look::default() };
        let size = Vec2::from(size);
        let mut framer = Framer::new(bounds, angles, look, size);
        framer.add_boxes([bounds], 0.0);
        let lens = WindowLens { shot: Shot::centred(framer.still_pose(), look, size), is_flat: false };
        let corners = (0..8).map(|corner| {
            let within = [0, 1, 2].map(|axis| ((corner >> axis & 1) * sides[axis]) as f32);
            Vec2::from(lens.pixel(bounds.min, within).unwrap()) / size
        });
        let low = corners.clone().fold(Vec2::MAX, Vec2::min);
        let high = corners.fold(Vec2::MIN, Vec2::max);
        prop_assert!(low.min_element() > 0.05 && high.max_element() < 0.95, "{low} {high}");
        prop_assert!((high - low).max_element() > 0.85, "{low} {high}");
        prop_assert!(low.midpoint(high).abs_diff_eq(Vec2::splat(0.5), 0.02), "{low} {high}");
    }
}
