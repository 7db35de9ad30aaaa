//! Tests of palettes, and of laying styles over a look.

use crate::look::luminance;
use crate::{Look, Palette, Style, linear};

#[test]
fn a_change_of_look_lasts_as_long_as_its_field_says() {
    let changed = Look {
        high_quality: true,
        tower: true,
        states: Some("2".parse().unwrap()),
        follow: true,
        ..Look::default()
    };
    let saved = Style {
        shadows: Some(true),
        ..Style::default()
    };
    let carried_over = Style {
        tower: Some(true),
        ..saved
    };
    let changes = Style::of_changes(Look::default(), changed);
    assert_eq!(changes, carried_over);
    assert_eq!(changes.colours_and_light(), saved);
    assert_eq!(Style::default().over(changed), changed);
}

#[test]
fn a_palette_is_read_as_people_type_it() {
    let own = Palette::own([[255, 0, 170], [17, 34, 51], [0, 0, 0]]);
    for text in ["ff00aa,112233,000000", "#F0A, #123, #000", &own.to_string()] {
        assert_eq!(text.parse::<Palette>().unwrap(), own, "{text}");
    }
    for text in ["", "golden", "ff00a", "+f+f+f", "ééé", "111,222,333,444"] {
        assert!(text.parse::<Palette>().is_err(), "{text}");
    }
}

/// The matrices simulate missing red, green and blue cones, and are from Machado, Oliveira and Fernandes (2009).
#[test]
fn beacon_keeps_its_order_and_contrast_for_the_colour_blind() {
    for matrix in [
        [
            [0.152, 1.053, -0.205],
            [0.115, 0.786, 0.099],
            [-0.004, -0.048, 1.052],
        ],
        [
            [0.367, 0.861, -0.228],
            [0.280, 0.673, 0.047],
            [-0.012, 0.043, 0.969],
        ],
        [
            [1.256, -0.077, -0.179],
            [-0.078, 0.931, 0.148],
            [0.005, 0.691, 0.304],
        ],
    ] {
        let seen = |colour| {
            let [red, green, blue] = linear(colour);
            0.05 + luminance(
                matrix.map(|row: [f32; 3]| row[0] * red + row[1] * green + row[2] * blue),
            )
        };
        let [alive, young, old] = Palette::Beacon.colours().map(seen);
        assert!(alive > 3.0 * young && young > 2.0 * old);
        let ramp = Palette::Beacon.ramp().map(seen);
        assert!(ramp.windows(2).all(|pair| pair[0] > 1.5 * pair[1]));
    }
}
