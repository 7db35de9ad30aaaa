//! Jumps over repeats, compared with stepping through every generation and with known answers.

use super::*;
use crate::testing::any_rule_of_other_family;
use crate::{Axis, EngineChoice, Twist};

/// Steps in runs that are too short to be watched for repeats.
fn stepped_through(mut universe: Universe, generations: u64) -> Universe {
    let target = universe.generation() + generations;
    while universe.generation() < target {
        let left = target - universe.generation();
        universe.advance(left.min(200)).unwrap();
    }
    universe
}

/// Advances to `target`, and fails if that takes more work than a few million steps would.
fn jumped(universe: Universe, target: u64) -> Universe {
    let mut stepper = Stepper::from(universe);
    for _ in 0..2000 {
        stepper.work(target, Work::microseconds(1001)).unwrap();
    }
    assert_eq!(stepper.generation(), target);
    stepper.into_universe()
}

fn any_twist() -> impl Strategy<Value = Option<Twist>> {
    let axis = || prop_oneof![Just(Axis::X), Just(Axis::Y)];
    prop_oneof![
        4 => Just(None),
        1 => (axis(), -3..4).prop_map(|(axis, by)| Some(Twist::Shift { axis, by })),
        1 => (axis(), any::<bool>()).prop_map(|(axis, is_shifted)| Some(Twist::Klein { axis, is_shifted })),
        1 => Just(Some(Twist::CrossSurface)),
    ]
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_long_run_gives_the_cells_of_many_short_ones(
        rule in prop_oneof![any_dimensions_and_rule(), lively_rule(), any_rule_of_other_family()],
        sides in [2u32..8, 2u32..7, 1u32..4],
        edges in any_edges(),
        twist in any_twist(),
        generations in 3000u64..5000,
        seed: u64,
    ) {
        let twist = twist.filter(|_| rule.reach() == 1);
        let topology = Topology::new(rule.dimensions(), sides, edges).with_twist(twist);
        prop_assume!(Universe::check_rule_suits(rule, topology).is_ok());
        let start = world(rule, topology, &random_cells(topology.bounds(), rule.states(), seed));
        let mut long = start.clone();
        long.advance(generations).unwrap();
        prop_assert!(long.pattern() == stepped_through(start, generations).pattern(), "{rule} in {topology}");
    }
}

/// Where a glider's cells are after `4 * moves` generations.
fn glider_after(topology: Topology, moves: i64) -> Pattern {
    live_cells(GLIDER.map(|cell| topology.wrap(add(cell, [moves, moves, 0])).unwrap()))
}

#[test]
fn a_glider_is_jumped_round_a_torus_and_along_a_tube() {
    for sides in [
        [1000, 999, 1],
        [70, 65, 1],
        [9, 130, 1],
        [0, 50, 1],
        [50, 0, 1],
    ] {
        let topology = Topology::new(Two, sides, Edges::Wrap);
        let glider = world(Rule::LIFE, topology, &live_cells(GLIDER));
        // One of these runs ends with the glider across each edge.
        for moves in [10i64.pow(15), 10i64.pow(15) + 499, 10i64.pow(15) + 1234] {
            let later = jumped(glider.clone(), 4 * moves as u64);
            assert_eq!(
                later.pattern().unwrap(),
                glider_after(topology, moves),
                "{topology}"
            );
        }
    }
}

#[test]
fn a_glider_on_a_klein_bottle_is_back_after_two_laps() {
    let klein = Twist::Klein {
        axis: Axis::X,
        is_shifted: false,
    };
    let topology = Topology::new(Two, [30, 30, 1], Edges::Wrap).with_twist(Some(klein));
    let glider = world(Rule::LIFE, topology, &live_cells(GLIDER));
    let later = jumped(glider.clone(), 240 * 10u64.pow(12) + 100);
    assert_eq!(later.pattern(), stepped_through(glider, 100).pattern());
}

#[test]
fn a_ship_under_a_range_rule_is_jumped_and_stops_at_the_edge_of_space() {
    let plane = Topology::infinite(Two);
    // The neighbours are two cells away, so this is Life at twice the size.
    let rule: Rule = "R2,C2,S2-3,B3,NW1010100000100010000010101".parse().unwrap();
    let doubled =
        |moves: i64| live_cells(GLIDER.map(|[x, y, _]| [2 * (x + moves), 2 * (y + moves), 0]));
    assert!(!EngineChoice::Hashlife.can_run(&rule, plane));
    let glider = world(rule, plane, &doubled(0));
    let mut later = jumped(glider, 4 * 10u64.pow(17));
    assert_eq!(later.pattern().unwrap(), doubled(10i64.pow(17)));
    let error = later.advance(10u64.pow(19));
    assert_eq!(error, Err(UniverseError::EdgeOfSpace));
    assert!(later.generation().abs_diff(4 * 10u64.pow(18)) < 100_000);
    assert_eq!(later.population().alive, 5);
}

#[test]
fn a_glider_is_not_jumped_through_a_dead_edge() {
    let topology = Topology::new(Two, [4000, 4000, 1], Edges::Dead);
    let later = jumped(
        world(Rule::LIFE, topology, &live_cells(GLIDER)),
        10u64.pow(12),
    );
    assert_eq!(later.population().alive, 4);
}

#[test]
fn an_edit_ends_a_known_cycle() {
    let topology = Topology::new(Two, [40, 40, 1], Edges::Wrap);
    let mut universe = jumped(
        world(Rule::LIFE, topology, &live_cells(GLIDER)),
        160_000_000,
    );
    let block = [[10, 10, 0], [11, 10, 0], [10, 11, 0], [11, 11, 0]];
    universe.insert(&live_cells(block)).unwrap();
    let expected = stepped_through(universe.clone(), 20_000);
    universe.advance(20_000).unwrap();
    assert_eq!(universe.pattern(), expected.pattern());
    assert_ne!(universe.population().alive, 9);
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn a_hash_is_the_same_wherever_the_cells_lie(shift in [-200i64..200, -200i64..200, -20i64..20], seed: u64) {
        let space = Topology::infinite(Three);
        let hash = |cells: &Pattern, origin| {
            let universe = world("4/4/5".parse().unwrap(), space, cells);
            universe.cells().planes(Crop::none()).unwrap().hash_from(origin)
        };
        let cells = random_cells(Bounds::centred([70, 5, 3]), 5, seed);
        prop_assert_eq!(hash(&cells.translated(shift).unwrap(), shift), hash(&cells, [0; 3]));
        prop_assert_ne!(hash(&cells.translated([64, 0, 0]).unwrap(), [0; 3]), hash(&cells, [0; 3]));
    }
}
