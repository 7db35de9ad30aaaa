//! Checks the chunked engine on twisted, crowded, large and awkwardly shaped worlds.

use super::*;
use crate::{Axis, EngineChoice, Twist};

fn naive_steps(rule: Rule, topology: Topology, start: Pattern, generations: u64) -> Pattern {
    (0..generations).fold(start, |cells, _| reference::step(&rule, topology, &cells))
}

fn twists() -> Vec<Twist> {
    let along = |axis| {
        let shifts = [1, -5, 67].map(|by| Twist::Shift { axis, by });
        let kleins = [false, true].map(|is_shifted| Twist::Klein { axis, is_shifted });
        shifts.into_iter().chain(kleins)
    };
    let others = [Twist::CrossSurface, Twist::Sphere];
    along(Axis::X).chain(along(Axis::Y)).chain(others).collect()
}

fn twisted([width, height]: [u32; 2], twist: Twist) -> Topology {
    Topology::new(Two, [width, height, 1], Edges::Wrap).with_twist(Some(twist))
}

#[test]
fn twisted_edges_match_the_naive_step() {
    let rules = [
        "B3/S23",
        "345/2/4",
        "B2-a3/S12",
        "B2e3/S1c23/C3",
        "B2/S34H",
        "B013/S2",
    ];
    let sizes = [[1, 1], [2, 2], [1, 70], [64, 64], [66, 66], [130, 3]];
    for (index, twist) in twists().into_iter().enumerate() {
        for (place, sides) in sizes.into_iter().enumerate() {
            for rule in [0, 1].map(|turn| rules[(index + place + 3 * turn) % rules.len()]) {
                let (rule, topology): (Rule, _) = (rule.parse().unwrap(), twisted(sides, twist));
                let start = random_cells(topology.bounds(), rule.states(), index as u64);
                assert_matches_naive(rule, topology, start, 3);
            }
        }
    }
}

/// The chunks beyond each edge are missing or asleep when a glider reaches them.
#[test]
fn gliders_wake_the_chunks_across_a_twist() {
    // One glider leaves by the southern edge, and one by the western.
    let southward = GLIDER.map(|[x, y, _]| [x - 30, y + 62, 0]);
    let westward = GLIDER.map(|[x, y, _]| [-x - 62, -y - 20, 0]);
    for twist in twists() {
        let start = live_cells(southward.into_iter().chain(westward));
        assert_matches_naive(Rule::LIFE, twisted([134, 134], twist), start, 20);
    }
}

#[test]
fn a_long_twisted_border_takes_turns_with_the_ghosts() {
    let topology = twisted([64 * 400, 2], Twist::CrossSurface);
    let start = random_cells(topology.bounds(), 2, 1);
    let mut universe = world("B36/S125".parse().unwrap(), topology, &start);
    universe.advance(2).unwrap();
    assert!(universe.pattern().unwrap() == naive_steps(*universe.rule(), topology, start, 2));
}

/// Edits land in untracked generations and just before a tracked one, and the soup grows into new chunks.
#[test]
fn crowded_worlds_match_the_naive_step() {
    let sphere = twisted([130, 130], Twist::Sphere);
    let torus = Topology::new(Two, [128, 192, 1], Edges::Wrap);
    let tube = Topology::new(Two, [0, 64, 1], Edges::Wrap);
    for (topology, side) in [(sphere, 130), (torus, 192), (tube, 440)] {
        let limits = Limits::default().with_engine(EngineChoice::Chunked);
        let mut universe = Universe::new(Rule::LIFE, topology, limits).unwrap();
        let soup = Soup {
            extent: SoupExtent::Side(side),
            density: 0.4,
            seed: 1,
        };
        universe.sow(soup).unwrap();
        for generations in [7, 24, 1, 36] {
            universe.insert(&live_cells(GLIDER)).unwrap();
            let expected = naive_steps(
                Rule::LIFE,
                topology,
                universe.pattern().unwrap(),
                generations,
            );
            universe.advance(generations).unwrap();
            assert!(universe.pattern().unwrap() == expected, "{topology}");
        }
    }
}

#[test]
fn slabs_on_edge_take_edits_between_steps() {
    for rule in ["4-7/6-8/10", "0-2/0,3/2/N", "3-6/3/3/H"] {
        let rule: Rule = rule.parse().unwrap();
        for (sides, edges) in [
            ([2, 66, 70], Edges::Wrap),
            ([67, 3, 100], Edges::Dead),
            ([1, 5, 130], Edges::Wrap),
        ] {
            let topology = Topology::new(Three, sides, edges);
            let mut expected = random_cells(topology.bounds(), rule.states(), 3);
            let mut universe = world(rule, topology, &expected);
            for generations in [1, 2] {
                universe.advance(generations).unwrap();
                expected = naive_steps(rule, topology, expected, generations);
                assert!(
                    universe.clone().pattern().unwrap() == expected,
                    "{rule} in {topology}"
                );
                let line = live_cells((-30..30).map(|z| [0, 0, z]));
                universe.insert(&line).unwrap();
                expected = Pattern::from_cells(expected.cells().chain(line.cells())).unwrap();
            }
        }
    }
}

#[test]
fn narrow_chunks_match_the_naive_step() {
    for (sides, edges) in [
        ([65, 9, 35], Edges::Wrap),
        ([66, 65, 8], Edges::Wrap),
        ([67, 20, 13], Edges::Dead),
    ] {
        for rule in ["4-7/6-8/10", "9-20/7-13/2"] {
            let (rule, topology): (Rule, _) =
                (rule.parse().unwrap(), Topology::new(Three, sides, edges));
            assert_matches_naive(
                rule,
                topology,
                random_cells(topology.bounds(), rule.states(), 5),
                2,
            );
        }
    }
}

/// The worlds are too large for the naive step, so the measure is a generation at a time.
#[test]
fn a_wavefront_gives_the_cells_of_single_steps() {
    let one_thread = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap();
    for (rule, sides, edges) in [
        ("4-7/6-8/200", [129, 130, 400], Edges::Wrap),
        ("0-3/0,2/2/N", [130, 129, 1900], Edges::Dead),
    ] {
        let topology = Topology::new(Three, sides, edges);
        let mut single = Universe::new(rule.parse().unwrap(), topology, Limits::default()).unwrap();
        let soup = Soup {
            extent: SoupExtent::Full,
            ..Soup::default()
        };
        single.sow(soup).unwrap();
        let mut fronted = Stepper::from(single.clone());
        for generations in [8, 3] {
            (0..generations).for_each(|_| single.step().unwrap());
            let target = single.generation();
            one_thread
                .install(|| fronted.work(target, Work::UNLIMITED))
                .unwrap();
        }
        single.step().unwrap();
        let fronted = fronted.settle();
        fronted.step().unwrap();
        let [single, fronted] =
            [&single, fronted].map(|world| world.cells().planes(Crop::none()).unwrap());
        assert!(single.has_same_cells(&fronted), "{rule}");
    }
}
