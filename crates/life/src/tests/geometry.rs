//! Orientations, and the symmetries of soups.

use std::collections::HashSet;

use crate::{Axis, Dimensions, Orientation, Symmetry};

#[test]
fn a_quarter_turn_is_right_handed_and_a_reflection_negates_one_axis() {
    for (axis, turned, reflected) in [
        (Axis::X, [1, -3, 2], [-1, 2, 3]),
        (Axis::Y, [3, 2, -1], [1, -2, 3]),
        (Axis::Z, [-2, 1, 3], [1, 2, -3]),
    ] {
        assert_eq!(Orientation::quarter_turn(axis).apply([1, 2, 3]), turned);
        assert_eq!(Orientation::reflection(axis).apply([1, 2, 3]), reflected);
        assert_eq!(
            Orientation::quarter_turn(axis).keeps_plane(),
            axis == Axis::Z
        );
        assert!(Orientation::reflection(axis).keeps_plane());
    }
}

#[test]
fn orientations_combine_in_the_order_given() {
    let [first, second] = [Axis::X, Axis::Y].map(Orientation::quarter_turn);
    let one_by_one = second.apply(first.apply([1, 2, 3]));
    assert_eq!(first.then(second).apply([1, 2, 3]), one_by_one);
    assert_ne!(second.then(first).apply([1, 2, 3]), one_by_one);
}

#[test]
fn a_square_has_eight_orientations() {
    let images = Orientation::all_of_square().map(|it| it.apply([1, 2, 0]));
    assert_eq!(HashSet::from(images).len(), 8);
}

#[test]
fn a_cell_has_as_many_images_as_the_group_has_members() {
    for (symmetry, in_2d, in_3d) in [
        (Symmetry::None, 1, 1),
        (Symmetry::Mirror, 2, 2),
        (Symmetry::Rotate, 4, 4),
        (Symmetry::Full, 8, 48),
    ] {
        for (dimensions, cell, count) in [
            (Dimensions::Two, [1, -5, 0], in_2d),
            (Dimensions::Three, [1, -5, 8], in_3d),
        ] {
            for side in [20, 21] {
                let centred = symmetry.about_centre(dimensions, side);
                let images = centred.images(cell);
                assert_eq!(images.len(), count);
                let first = images.iter().min_by_key(|&&[x, y, z]| [z, y, x]);
                for &image in &images {
                    assert_eq!(Some(&centred.first_image(image)), first);
                }
            }
        }
    }
}
