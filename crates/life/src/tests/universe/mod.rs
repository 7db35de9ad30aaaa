//! Tests of whole worlds, and the helpers that they share.

mod arrays;
mod bursts;
mod confined;
mod cycles;
mod engines;
mod families;
#[cfg(feature = "gpu")]
mod gpu;
mod layouts;
mod sparse;
mod stepping;
mod tiled;

use proptest::prelude::*;

use crate::Dimensions::{Three, Two};
use crate::testing::{any_rule, live_cells, random_cells, seeded, soup_world};
use crate::{
    Bounds, Cell, Cells, Crop, Dimensions, Edges, InstructionSet, Limits, Pattern, Population,
    Position, Rule, Soup, SoupExtent, StateSet, Stepper, Topology, Universe, UniverseError,
    VisibleCell, Work, add, reference,
};

const WIDTHS: [u32; 8] = [1, 2, 3, 60, 63, 64, 65, 130];
const GLIDER: [Position; 5] = [[1, 0, 0], [2, 1, 0], [0, 2, 0], [1, 2, 0], [2, 2, 0]];

fn world(rule: Rule, topology: Topology, start: &Pattern) -> Universe {
    let mut universe = Universe::new(rule, topology, Limits::default()).unwrap();
    universe.insert(start).unwrap();
    universe
}

fn life(cells: impl IntoIterator<Item = Position>) -> Universe {
    world(Rule::LIFE, Topology::infinite(Two), &live_cells(cells))
}

/// Steps on every instruction set beside the naive step, comparing every cell of every generation.
fn assert_matches_naive(rule: Rule, topology: Topology, start: Pattern, generations: u32) {
    let mut worlds: Vec<_> = InstructionSet::available()
        .into_iter()
        .map(|level| (level, world(rule, topology, &start)))
        .collect();
    let mut expected = start;
    for generation in 1..=generations {
        expected = reference::step(&rule, topology, &expected);
        for (level, universe) in &mut worlds {
            universe.use_instruction_set(*level);
            universe.step().unwrap();
            let is_same = universe.pattern().unwrap() == expected;
            assert!(
                is_same,
                "{rule} in {topology} on {} differs at generation {generation}",
                level.name()
            );
            assert_eq!(universe.cells().population(), expected.population());
            assert_eq!(universe.bounds(), expected.bounds());
        }
    }
}

fn any_edges() -> impl Strategy<Value = Edges> {
    prop_oneof![Just(Edges::Wrap), Just(Edges::Dead)]
}

fn any_dimensions_and_rule() -> impl Strategy<Value = Rule> {
    prop_oneof![1 => Just(Rule::LIFE), 2 => any_rule(Two), 4 => any_rule(Three)]
}

fn lively_rule() -> impl Strategy<Value = Rule> {
    let rules = [
        "B3/S23",
        "B36/S23",
        "345/2/4",
        "B2/S34H",
        "4/4/5",
        "5-7/6/2",
        "4-5/5/2",
        "3/3/2/H",
        "0-6/2/3/N",
    ];
    proptest::sample::select(rules.map(|text| text.parse().unwrap()).to_vec())
}
