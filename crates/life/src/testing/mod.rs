//! Seeded inputs that the unit tests share.

mod families;

#[cfg(feature = "gpu")]
pub mod gpu;

pub use families::any_rule_of_other_family;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::{
    Bounds, Cell, Dimensions, Edges, Limits, Pattern, Position, Rule, Soup, SoupExtent, Topology,
    Universe,
};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// A totalistic rule with any counts, any neighbourhood, and 2 to 256 states.
pub fn any_rule(dimensions: Dimensions) -> impl Strategy<Value = Rule> {
    let (neighbourhoods, comma): (&[(&str, u32)], _) = match dimensions {
        Dimensions::Two => (&[("", 8), ("V", 4), ("H", 6)], ""),
        Dimensions::Three => (
            &[
                ("/M", 26),
                ("/M", 26),
                ("/N", 6),
                ("/E", 12),
                ("/C", 8),
                ("/H", 12),
            ],
            ",",
        ),
    };
    let states = prop_oneof![Just(2u16), 3u16..10, 10u16..=256];
    (
        any::<[u32; 2]>(),
        states,
        proptest::sample::select(neighbourhoods),
    )
        .prop_map(move |(lists, states, (suffix, most))| {
            let [survive, birth] = lists.map(|bits| {
                let counts = (0..=most).filter(|count| bits >> count & 1 == 1);
                counts
                    .map(|count| count.to_string())
                    .collect::<Vec<_>>()
                    .join(comma)
            });
            Rule::parse(&format!("{survive}/{birth}/{states}{suffix}"), dimensions).unwrap()
        })
}

pub fn live_cells(positions: impl IntoIterator<Item = Position>) -> Pattern {
    Pattern::from_cells(positions.into_iter().map(Cell::alive)).unwrap()
}

/// Live cells at a density that the seed picks, and a few in any state.
pub fn random_cells(Bounds { min, max }: Bounds, states: u16, seed: u64) -> Pattern {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let density = random.random_range(0.1..0.95);
    let places = (min[2]..=max[2]).flat_map(|z| {
        (min[1]..=max[1]).flat_map(move |y| (min[0]..=max[0]).map(move |x| [x, y, z]))
    });
    let cells = places.map(|position| {
        let is_any = random.random_bool(0.1);
        Cell {
            position,
            state: if is_any {
                random.random_range(0..states) as u8
            } else {
                random.random_bool(density).into()
            },
        }
    });
    Pattern::from_cells(cells).unwrap()
}

/// A soup with seed 1 in a wrapping world. A side of 0 is infinite.
pub fn soup_world(rule: &str, sides: [u32; 3], soup_side: u32, density: f64) -> Universe {
    let rule: Rule = rule.parse().unwrap();
    let topology = Topology::new(rule.dimensions(), sides, Edges::Wrap);
    let mut universe = Universe::new(rule, topology, Limits::default()).unwrap();
    universe
        .sow(Soup {
            extent: SoupExtent::Side(soup_side),
            density,
            seed: 1,
        })
        .unwrap();
    universe
}

/// The cells of a 2D preset that lists them, in an infinite world.
pub fn preset(name: &str, limits: Limits) -> Universe {
    #[derive(serde::Deserialize)]
    enum Start {
        Cells(Vec<Position>),
    }
    #[derive(serde::Deserialize)]
    struct Preset {
        name: String,
        rule: String,
        start: Start,
    }
    let preset = crate::PRESET_FILES
        .iter()
        .filter_map(|(_, text)| ron::from_str::<Preset>(text).ok())
        .find(|preset| preset.name.eq_ignore_ascii_case(name))
        .unwrap();
    let Start::Cells(cells) = preset.start;
    let plane = Topology::infinite(Dimensions::Two);
    let mut universe = Universe::new(preset.rule.parse().unwrap(), plane, limits).unwrap();
    universe.insert(&live_cells(cells)).unwrap();
    universe
}
