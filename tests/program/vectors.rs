//! Checks, through the public API, populations that several independent programs agree on.

use lifecube::{Cell, Dimensions, Edges, Limits, Pattern, Population, Topology, Universe};

/// Returns output number `index + 1` of the SplitMix64 generator, started from state 0.
fn splitmix64(index: u64) -> u64 {
    let mixed = (index + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    mixed ^ mixed >> 31
}

#[test]
fn soups_on_a_wrapping_cube_reach_the_known_populations() {
    for (rule, side, percent, generation, alive, fading) in [
        ("4/4/5", 64i64, 20, 100, 547, 1443),
        ("4-7/6-8/10", 64, 25, 100, 21_856, 69_265),
        ("4/4/2", 64, 20, 100, 43_263, 0),
        ("4-7/6-8/2", 64, 25, 100, 75_990, 0),
        ("4/4/5", 256, 20, 3, 1_945_958, 7_026_614),
        ("4-7/6-8/10", 256, 25, 100, 1_315_331, 4_420_045),
    ] {
        let indices = (0..side.pow(3)).filter(|&index| splitmix64(index as u64) % 100 < percent);
        let cells = indices.map(|index| {
            Cell::alive(
                [index, index / side, index / side / side].map(|place| place % side - side / 2),
            )
        });
        let topology = Topology::new(Dimensions::Three, [side as u32; 3], Edges::Wrap);
        let mut universe =
            Universe::new(rule.parse().unwrap(), topology, Limits::default()).unwrap();
        universe
            .insert(&Pattern::from_cells(cells).unwrap())
            .unwrap();
        universe.advance(generation).unwrap();
        assert_eq!(
            universe.population(),
            Population { alive, fading },
            "{rule} at side {side}"
        );
    }
}
