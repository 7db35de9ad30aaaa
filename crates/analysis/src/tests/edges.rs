//! Verdicts in worlds with edges, checked against the naive step.

use std::collections::BTreeSet;

use life::{
    Axis, Cell, Dimensions, Edges, Limits, Pattern, Position, Rule, Topology, Twist, Universe, add,
    reference,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{identify, preset, report};
use crate::{Code, Identity, Kind};

/// Rules and the codes of their ships.
/// The last two ships are one triangle each, which is born beside or below a live one.
const SHIPS: [(&str, &str); 6] = [
    ("B3/S23", "xq4_153"),
    ("B3/S23", "xq4_6frc"),
    ("B3/S23", "xq4_153w153"),
    ("B2/S/C3", "xq1_3_03"),
    ("R1,C2,S,B1,N@10L", "xq2_1"),
    ("R1,C2,S,B1,N@80L", "xq2_1"),
];

fn world(rule: Rule, topology: Topology, start: &Pattern) -> Universe {
    let mut universe = Universe::new(rule, topology, Limits::default()).unwrap();
    universe.insert(start).unwrap();
    universe
}

fn pattern_of(code: &str, rule: &Rule) -> Pattern {
    Pattern::from_cells(Code::parse(code).unwrap().cells(rule).unwrap()).unwrap()
}

fn random_topology(random: &mut Xoshiro256PlusPlus) -> Topology {
    let mut sides = [random.random_range(9..16), random.random_range(9..16), 1];
    let axis = *[Axis::X, Axis::Y].choose(random).unwrap();
    let by = random.random_range(-4..5);
    let is_shifted = random.random();
    let (edges, twist) = match random.random_range(0..9) {
        0 => (Edges::Wrap, Some(Twist::Shift { axis, by })),
        1 => (Edges::Wrap, Some(Twist::Klein { axis, is_shifted })),
        2 => (Edges::Wrap, Some(Twist::CrossSurface)),
        3 => {
            sides[1] = sides[0];
            (Edges::Wrap, Some(Twist::Sphere))
        }
        4 | 5 => (Edges::Dead, None),
        _ => (Edges::Wrap, None),
    };
    if twist.is_none() && random.random() {
        sides[axis] = 0;
    }
    Topology::new(Dimensions::Two, sides, edges).with_twist(twist)
}

/// Carries every cell one step at a time, over whatever edges are in its way.
fn carried(pattern: &Pattern, shift: Position, topology: Topology) -> Option<Pattern> {
    let carry = |mut cell: Cell| {
        for axis in Axis::ALL {
            let mut step = [0; 3];
            step[axis] = shift[axis].signum();
            for _ in 0..shift[axis].abs() {
                cell.position = topology.wrap(add(cell.position, step))?;
            }
        }
        Some(cell)
    };
    let cells: Option<Vec<_>> = pattern.cells().map(carry).collect();
    Pattern::from_cells(cells?).ok()
}

fn assert_true(identity: Identity, rule: Rule, topology: Topology, start: Pattern, limit: usize) {
    let case = format!("{identity:?} under {rule} in {topology:?} from {start:?}");
    let step = |pattern: &Pattern| Some(reference::step(&rule, topology, pattern));
    let mut history = std::iter::successors(Some(start.clone()), step);
    let period = identity.period.unwrap_or_default() as usize;
    let age = identity.settles_at.unwrap_or_default() as usize;
    match identity.kind {
        Kind::Dies => {
            let death = history
                .take(limit + 1)
                .position(|it| it == Pattern::default());
            assert_eq!(death, Some(age), "{case}");
        }
        Kind::StillLife | Kind::Oscillator => {
            let back = history.skip(1).take(period).position(|it| it == start);
            assert_eq!(back, Some(period - 1), "{case}");
        }
        Kind::Spaceship => {
            let shift = identity.shift.unwrap();
            assert!(shift.iter().all(|it| it.abs() <= period as i64), "{case}");
            let mut expected = start;
            for found in history.step_by(period).skip(1).take(35) {
                expected = carried(&expected, shift, topology).expect(&case);
                assert_eq!(found, expected, "{case}");
            }
        }
        Kind::Settles | Kind::Methuselah => {
            let before = history.nth(age - 1).unwrap();
            let settled = history.next().unwrap();
            let mut last = settled.clone();
            for pattern in history.take(limit) {
                if pattern == settled {
                    assert_ne!(last, before, "it settles sooner: {case}");
                    return;
                }
                last = pattern;
            }
            panic!("it never repeats: {case}");
        }
        Kind::Gun | Kind::Puffer => panic!("nothing can leave for good: {case}"),
        Kind::Growing | Kind::Unknown => {}
    }
}

#[test]
fn every_verdict_on_every_kind_of_edge_is_what_plain_stepping_shows() {
    const LIMIT: usize = 400;
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let mut kinds = BTreeSet::new();
    for _ in 0..300 {
        let (rule, code) = *SHIPS.choose(random).unwrap();
        let rule: Rule = rule.parse().unwrap();
        let topology = random_topology(random);
        let place = [random.random_range(-4..3), random.random_range(-4..3), 0];
        let ship = pattern_of(code, &rule).translated([-4, -4, 0]).unwrap();
        let start = carried(&ship, add(place, [4, 4, 0]), topology).unwrap_or(ship);
        let identity = identify(world(rule, topology, &start), LIMIT as u64);
        kinds.insert(identity.kind);
        assert_true(identity, rule, topology, start, LIMIT);
    }
    for kind in [Kind::Dies, Kind::Oscillator, Kind::Spaceship, Kind::Settles] {
        assert!(kinds.contains(&kind), "{kind:?}");
    }
}

#[test]
fn a_glider_is_a_spaceship_only_where_it_can_fly_for_ever() {
    let glider = pattern_of("xq4_153", &Rule::LIFE);
    let glider = glider.translated([-1, -1, 0]).unwrap();
    let verdict = |sides, twist| {
        let topology = Topology::new(Dimensions::Two, sides, Edges::Wrap).with_twist(twist);
        identify(world(Rule::LIFE, topology, &glider), 1000)
    };
    let shift = Twist::Shift {
        axis: Axis::X,
        by: 7,
    };
    for (sides, twist) in [
        ([21, 30, 1], None),
        ([21, 0, 1], None),
        ([21, 30, 1], Some(shift)),
    ] {
        assert_eq!(verdict(sides, twist).kind, Kind::Spaceship, "{sides:?}");
    }
    let crossed = verdict([21, 30, 1], Some(Twist::CrossSurface));
    assert_eq!(crossed.kind, Kind::Dies);
    assert_eq!(crossed.settles_at, Some(297));
}

#[test]
fn triangles_in_a_box_get_the_code_that_they_have_on_the_plane() {
    // Each triangle needs one neighbour, so any pair that touches is a still life.
    let rule: Rule = "R1,C2,S1,B,NL".parse().unwrap();
    let pair = pattern_of("xs2_3", &rule);
    let code = |topology, pattern| report(world(rule, topology, pattern), 9).code.unwrap();
    let plane = Topology::infinite(Dimensions::Two);
    // The corner of this box is on a triangle that points the other way.
    let walled = Topology::new(Dimensions::Two, [10, 12, 1], Edges::Dead);
    let beside = pair.translated([1, 0, 0]).unwrap();
    assert_ne!(code(plane, &pair), code(plane, &beside));
    assert_eq!(code(walled, &pair), code(plane, &beside));
}

#[test]
fn a_ship_that_goes_over_a_wrapping_edge_has_its_own_period_and_speed() {
    let torus = Topology::new(Dimensions::Two, [12; 3], Edges::Wrap);
    let glider = pattern_of("xq4_153", &Rule::LIFE);
    let plane = Topology::infinite(Dimensions::Two);
    let expected = identify(world(Rule::LIFE, plane, &glider), 100);
    for place in [[3, -6, 0], [3, 0, 0], [0, -6, 0]] {
        let start = glider.translated(place).unwrap();
        assert_eq!(
            identify(world(Rule::LIFE, torus, &start), 100),
            expected,
            "{place:?}"
        );
    }
    // The long-haul ship flies three quarters of the way round its world in one period.
    let long_haul = identify(preset("Long-haul ship", None), 200);
    assert_eq!(long_haul, Identity::repeating(36, [0, 0, -36]));
}
