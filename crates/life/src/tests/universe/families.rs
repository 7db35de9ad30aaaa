//! Compares non-totalistic, range, cyclic and table rules, and twisted edges, with the naive step.

use super::*;
use crate::testing::{any_rule_of_other_family, preset};
use crate::{Axis, EngineChoice, Stepper, Twist};

fn cells_in(rule: &Rule, topology: Topology, corner: i64, seed: u64) -> Pattern {
    let side = if rule.dimensions() == Two { 24 } else { 7 };
    let patch = Bounds {
        min: [corner, corner, -3],
        max: [corner + side, corner + side, 3],
    };
    let near_edge = |axis: usize| match i64::from(topology.sides()[axis]) {
        0 => [patch.min[axis], patch.max[axis]],
        side => [-(side / 2), (-(side / 2) + 24).min((side - 1) / 2)],
    };
    let [min, max] = [0, 1].map(|end| [0, 1, 2].map(|axis| near_edge(axis)[end]));
    random_cells(Bounds { min, max }, rule.states(), seed)
}

fn any_twist() -> impl Strategy<Value = Twist> {
    let axis = || prop::sample::select(&[Axis::X, Axis::Y][..]);
    prop_oneof![
        (axis(), -70..70).prop_map(|(axis, by)| Twist::Shift { axis, by }),
        (axis(), any::<bool>()).prop_map(|(axis, is_shifted)| Twist::Klein { axis, is_shifted }),
        Just(Twist::CrossSurface),
        Just(Twist::Sphere),
    ]
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_family_matches_the_naive_step(
        rule in any_rule_of_other_family(),
        width in prop::sample::select(&[0, 0, 1, 5, 64, 65, 130][..]),
        height in prop::sample::select(&[0, 3, 20, 70][..]),
        depth in prop::sample::select(&[0, 2, 35][..]),
        edges in prop::sample::select(&[Edges::Wrap, Edges::Wrap, Edges::Dead, Edges::Infinite][..]),
        corner in 15i64..35,
        seed: u64,
    ) {
        let is_slow = rule.reach() > 5 || rule.dimensions() == Three;
        let sides = [width, if is_slow { height.min(3) } else { height }, depth];
        let mut topology = Topology::new(rule.dimensions(), sides, edges);
        if !topology.is_bounded() && (rule.fills_empty_space() || rule.reach() > 5) {
            topology = Topology::new(rule.dimensions(), [66, 9, 3], Edges::Wrap);
        }
        assert_matches_naive(rule, topology, cells_in(&rule, topology, corner, seed), if is_slow { 2 } else { 5 });
    }

    #[test]
    fn twisted_edges_match_the_naive_step(
        rule in prop_oneof![any_rule(Two), any_rule_of_other_family()]
            .prop_filter("touching", |rule| rule.reach() == 1 && rule.dimensions() == Two),
        twist in any_twist(),
        side in prop::sample::select(&[1, 6, 9, 70][..]),
        seed: u64,
    ) {
        let height = if twist == Twist::Sphere { side } else { 8 };
        let topology = Topology::new(Two, [side, height, 1], Edges::Wrap).with_twist(Some(twist));
        assert_matches_naive(rule, topology, cells_in(&rule, topology, 0, seed), 5);
    }

    #[test]
    fn hashlife_matches_the_chunked_engine_on_every_instruction_set(
        rule in any_rule_of_other_family().prop_filter("it runs in a tree", |rule| {
            rule.allows_infinite_world() && EngineChoice::Hashlife.can_run(rule, Topology::infinite(rule.dimensions()))
        }),
        generations in 1u64..40,
        seed: u64,
    ) {
        let topology = Topology::infinite(rule.dimensions());
        let start = cells_in(&rule, topology, -9, seed);
        let after = |engine, level| {
            let mut universe = Universe::new(rule, topology, Limits::default().with_engine(engine)).unwrap();
            universe.use_instruction_set(level);
            universe.insert(&start).unwrap();
            universe.advance(generations).unwrap();
            assert_eq!(universe.engine(), engine);
            universe.pattern().unwrap()
        };
        let expected = after(EngineChoice::Chunked, InstructionSet::best());
        for level in InstructionSet::available() {
            prop_assert!(after(EngineChoice::Hashlife, level) == expected, "{rule} on {}", level.name());
        }
    }
}

/// The reference runs on a torus that nothing has time to cross, which therefore behaves like the infinite plane.
#[test]
fn birth_on_zero_on_the_plane_is_the_true_pattern_with_an_empty_background() {
    for text in [
        "B013568/S01",
        "B0123478/S01234678",
        "B0124-k/S1c25",
        "B01/S2V",
        "R2,C2,S3-9,B0-4",
        "R2,C2,S9-24,B0-7,12-20",
    ] {
        let rule = Rule::parse(text, Two).unwrap();
        let torus = Topology::new(Two, [70; 3], Edges::Wrap);
        let inverse = |cells: &Pattern| {
            let filled: std::collections::HashSet<_> =
                cells.cells().map(|cell| cell.position).collect();
            live_cells(
                torus
                    .bounds()
                    .positions()
                    .filter(|place| !filled.contains(place)),
            )
        };
        let start = random_cells(Bounds::centred([12, 12, 1]), 2, 4);
        let mut plane = world(rule, Topology::infinite(Two), &start);
        let mut truth = if rule.alternates(plane.topology()) {
            start
        } else {
            inverse(&start)
        };
        for _ in 0..7 {
            plane.step().unwrap();
            truth = reference::step(&rule, torus, &truth);
            let is_full = truth.population().alive > 70 * 70 / 2;
            assert!(
                plane.pattern().unwrap()
                    == if is_full {
                        inverse(&truth)
                    } else {
                        truth.clone()
                    },
                "{text}"
            );
        }
    }
}

#[test]
fn a_range_rule_gives_the_same_cells_in_slices_and_through_an_edit_inside_a_generation() {
    let mut whole = soup_world("R5,C0,M1,S34..58,B34..45,NM", [600, 600, 1], 600, 0.5);
    let mut sliced = Stepper::from(whole.clone());
    let block = live_cells(Bounds::centred([9, 9, 1]).positions());
    sliced.work(5, Work::LEAST).unwrap();
    assert_eq!(sliced.generation(), 0);
    for universe in [&mut whole, sliced.settle()] {
        universe.insert(&block).unwrap();
    }
    whole.advance(5).unwrap();
    while sliced.generation() < 5 {
        sliced.work(5, Work::LEAST).unwrap();
    }
    assert!(sliced.settle().pattern() == whole.pattern());
}

#[test]
fn a_growing_range_rule_stops_whole_at_its_limit_and_a_bug_leaves_no_chunks_behind() {
    let rule = "R3,C0,S,B2-3".parse().unwrap();
    let mut limited = Universe::new(rule, Topology::infinite(Two), Limits::megabytes(1)).unwrap();
    limited.insert(&live_cells(GLIDER)).unwrap();
    let error = limited.advance(100_000).unwrap_err();
    assert!(error.to_string().ends_with("1 MB of memory"), "{error}");
    let mut free = world(rule, Topology::infinite(Two), &live_cells(GLIDER));
    free.advance(limited.generation()).unwrap();
    assert!(free.pattern() == limited.pattern());

    let mut bug = preset("Bosco's bug", Limits::default());
    bug.advance(3000).unwrap();
    assert!(
        bug.bounds()
            .unwrap()
            .min
            .iter()
            .any(|place| place.abs() > 1000)
    );
    assert!(bug.memory() < 12_000, "{}", bug.memory());
}

/// The ant's highway moves two cells along each axis in 104 steps, and gains twelve cells.
#[test]
fn langtons_ant_builds_its_highway() {
    let ant = Pattern::from_cells([Cell {
        position: [0; 3],
        state: 2,
    }])
    .unwrap();
    let mut universe = world(
        "Langton's ant".parse().unwrap(),
        Topology::infinite(Two),
        &ant,
    );
    universe.advance(20_000).unwrap();
    let before = (
        universe.population().alive,
        universe.bounds().unwrap().sides(),
    );
    universe.advance(104 * 1000).unwrap();
    assert_eq!(universe.population().alive, before.0 + 12_000);
    assert_eq!(
        universe.bounds().unwrap().sides(),
        add(before.1, [2000, 2000, 0])
    );
}
