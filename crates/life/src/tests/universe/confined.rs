//! Compares confined worlds, ages and counts of neighbours with the naive step.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::*;
use crate::testing::any_rule_of_other_family;
use crate::{Family, NeighbourCounter, Tones, Twist};

fn masked(pattern: &Pattern, shape: &Pattern) -> Pattern {
    let allowed: HashSet<_> = shape.cells().map(|cell| cell.position).collect();
    Pattern::from_cells(
        pattern
            .cells()
            .filter(|cell| allowed.contains(&cell.position)),
    )
    .unwrap()
}

/// Any rule, in a bounded world that may span chunks, be a slab or be twisted.
fn any_bounded_world() -> impl Strategy<Value = (Rule, Topology)> {
    let rule = prop_oneof![
        lively_rule(),
        any_dimensions_and_rule(),
        any_rule_of_other_family()
    ];
    let sides =
        prop::sample::select(&[[70, 9, 3], [9, 70, 3], [5, 4, 40], [12, 12, 12], [66, 1, 9]][..]);
    let twist = prop::option::weighted(0.3, Just(Twist::CrossSurface));
    (
        rule.prop_filter("quick", |rule| rule.reach() <= 3),
        sides,
        any_edges(),
        twist,
    )
        .prop_map(|(rule, sides, edges, twist)| {
            let topology = Topology::new(rule.dimensions(), sides, edges);
            (
                rule,
                topology.with_twist(twist.filter(|_| rule.reach() == 1)),
            )
        })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_confined_world_matches_the_naive_step_with_its_outside_emptied(
        (rule, topology) in any_bounded_world(),
        seed: u64,
        generations_at_once in 1u64..4,
    ) {
        // The shape reaches past the world, as it does after the world was made smaller.
        let shape = random_cells(topology.bounds().grown([2, 1, 0]), 3, seed ^ 1);
        let start = random_cells(topology.bounds(), rule.states(), seed);
        let mut universe = world(rule, topology, &start);
        universe.confine(Arc::new(shape.clone())).unwrap();
        let mut expected = masked(&start, &shape);
        for round in 0..4 {
            if round == 2 {
                universe = universe.with_rule(rule).unwrap();
                universe.insert(&start).unwrap();
                let both = Pattern::from_cells(expected.cells().chain(start.cells())).unwrap();
                expected = masked(&both, &shape);
            }
            prop_assert_eq!(universe.pattern().unwrap(), expected.clone());
            let target = universe.generation() + generations_at_once;
            let mut stepper = Stepper::from(universe);
            while stepper.generation() < target {
                stepper.work(target, Work::LEAST).unwrap();
                if round == 1 {
                    stepper.settle();
                }
            }
            universe = stepper.into_universe();
            for _ in 0..generations_at_once {
                expected = masked(&reference::step(&rule, topology, &expected), &shape);
            }
        }
        prop_assert_eq!(universe.pattern().unwrap(), expected);
    }

    #[test]
    fn neighbours_are_counted_as_the_rule_counts_them((rule, topology) in any_bounded_world(), seed: u64) {
        let universe = world(rule, topology, &random_cells(topology.bounds(), rule.states(), seed));
        let planes = universe.cells().planes(Crop::none()).unwrap();
        let states: HashMap<_, _> = universe.pattern().unwrap().cells().map(|it| (it.position, it.state)).collect();
        let counts = NeighbourCounter::new(&rule).count(&planes, topology.bounds());
        for (position, count) in topology.bounds().positions().zip(counts) {
            let state_at = |offset| topology.wrap(add(position, offset)).and_then(|it| states.get(&it).copied()).unwrap_or(0);
            let is_flipped = topology.is_flipped(position);
            let expected: i32 = match rule.family() {
                Family::Range(rule) => rule.neighbours(is_flipped).map(|(offset, weight)| weight * rule.state_weight(state_at(offset))).sum(),
                _ => rule.neighbours(is_flipped).into_iter().map(|offset| i32::from(state_at(offset) == 1)).sum(),
            };
            prop_assert_eq!(count, expected, "at {:?}", position);
        }
    }
}

#[test]
fn a_long_run_inside_a_shape_jumps_to_the_cells_that_stepping_gives() {
    let topology = Topology::new(Two, [140, 140, 1], Edges::Wrap);
    let ring = topology
        .bounds()
        .positions()
        .filter(|[x, y, _]| (400..4500).contains(&(x * x + y * y)));
    let mut stepped = world(Rule::LIFE, topology, &random_cells(topology.bounds(), 2, 4));
    stepped.confine(Arc::new(live_cells(ring))).unwrap();
    let mut jumped = stepped.clone();
    for _ in 0..6000 {
        stepped.step().unwrap();
    }
    jumped.advance(6_000_000_000_000).unwrap();
    assert!(stepped.population().alive > 0);
    assert_eq!(jumped.pattern(), stepped.pattern());
}

#[test]
fn an_infinite_world_cannot_be_confined() {
    let refusal = life(GLIDER).confine(Arc::new(live_cells(GLIDER)));
    assert_eq!(refusal, Err(UniverseError::EndlessConfinement));
}

#[test]
fn ages_count_the_generations_in_a_row_until_their_bits_are_full() {
    let mut universe = soup_world("B3/S23", [100, 70, 1], 70, 0.4);
    let region = universe.topology().bounds().grown([3, 3, 0]);
    let mut ages = Tones::default();
    let mut expected = vec![0_u8; region.volume()];
    for _ in 0..300 {
        let planes = universe.cells().planes(Crop::none()).unwrap();
        ages.grow_older(&planes, 8);
        for (age, state) in expected.iter_mut().zip(planes.states_in(region)) {
            *age = age.saturating_add(1) * state;
        }
        assert_eq!(ages.in_box(&planes.layout, region), expected);
        universe.step().unwrap();
    }
    assert!(expected.contains(&u8::MAX));
}
