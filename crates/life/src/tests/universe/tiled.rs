//! Compares the tiled engine with the naive step in worlds that take several regions, and across edits.

use super::*;
use crate::testing::any_rule_of_other_family;
use crate::{Cyclic, EngineChoice, Stencil};

fn patch_at(rule: &Rule, topology: Topology, centre: Position, seed: u64) -> Pattern {
    let around = Bounds::of_cell(centre).grown(rule.dimensions().margins(6));
    random_cells(around.intersection(topology.bounds()), rule.states(), seed)
}

proptest! {
    #![proptest_config(seeded(30))]

    /// The patches lie on a corner of the world, on a corner of four tiles, and inside a tile.
    #[test]
    fn distant_patches_and_edits_match_the_naive_step(
        rule in any_rule_of_other_family()
            .prop_filter("quick", |rule| rule.dimensions() == Two && rule.reach() <= 2),
        edges in any_edges(),
        seed: u64,
    ) {
        let topology = Topology::new(Two, [300, 275, 1], edges);
        let limits = Limits::default().with_engine(EngineChoice::Chunked);
        let mut universe = Universe::new(rule, topology, limits).unwrap();
        for centre in [[149, 137, 0], [106, 119, 0], [-70, -3, 0]] {
            universe.insert(&patch_at(&rule, topology, centre, seed)).unwrap();
            let mut expected = universe.pattern().unwrap();
            for _ in 0..2 {
                expected = reference::step(&rule, topology, &expected);
            }
            universe.advance(2).unwrap();
            prop_assert!(universe.pattern().unwrap() == expected, "{rule} in {topology}");
        }
    }
}

#[test]
fn cyclic_rules_match_the_naive_step_at_every_width_of_state_and_counter() {
    for (states, range, threshold) in [
        (2, 10, 221),
        (3, 7, 65),
        (4, 5, 32),
        (8, 4, 9),
        (9, 3, 5),
        (16, 2, 2),
        (17, 2, 3),
        (32, 1, 1),
        (33, 2, 1),
        (256, 3, 1),
    ] {
        let rule = Rule::from(Cyclic {
            dimensions: Two,
            range,
            threshold,
            states,
            stencil: Stencil::Moore,
        });
        let topology = Topology::new(Two, [70, 23, 1], Edges::Wrap);
        assert_matches_naive(
            rule,
            topology,
            random_cells(topology.bounds(), states, 1),
            2,
        );
    }
}

#[test]
fn dense_worlds_of_several_tiles_match_the_naive_step() {
    for (text, dimensions, sides) in [
        ("R1/T3/C10/Ncube", Three, [131, 66, 3]),
        ("R1/T1/C4/Noctahedron", Three, [5, 9, 140]),
        ("R2,C5,S3-9,B4-7", Two, [600, 130, 1]),
        ("WireWorld", Two, [270, 130, 1]),
    ] {
        let rule = Rule::parse(text, dimensions).unwrap();
        let topology = Topology::new(dimensions, sides, Edges::Wrap);
        let start = random_cells(topology.bounds(), rule.states(), 2);
        assert_matches_naive(rule, topology, start, 2);
    }
}

/// A range of 128 has counts that need 32 bits. The count of a cell near a solid square is the area of an overlap.
#[test]
fn counts_past_16_bits_are_exact() {
    let rule = "R128,C0,S66000-66048,B".parse().unwrap();
    let square = live_cells(Bounds::centred([259, 259, 1]).positions());
    for level in InstructionSet::available() {
        let mut universe = world(rule, Topology::infinite(Two), &square);
        universe.use_instruction_set(level);
        universe.step().unwrap();
        let middle = live_cells(Bounds::centred([3, 3, 1]).positions());
        assert!(universe.pattern().unwrap() == middle, "{}", level.name());
    }
}
