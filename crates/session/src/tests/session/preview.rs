//! Tests a held pattern's phases, lanes and forecast against really placing it and stepping.

use std::collections::BTreeSet;
use std::time::Duration;

use analysis::preview::{Fate, Forecaster, Loss, Outcome};
use life::testing::{any_rule, any_rule_of_other_family, live_cells, random_cells, seeded};
use life::{
    Axis, Bounds, Cell, Dimensions, Edges, Limits, Orientation, Pattern, Position, Rule, Topology,
    Twist, Universe, add, subtract,
};
use proptest::prelude::*;
use scene::{Preset, Scene, Story};

use crate::editor::tools::{Stamp, ToolError};
use crate::testing::BUDGET;
use crate::{Behaviour, Event, Forecast, Request, Session};

fn plane() -> Topology {
    Topology::infinite(Dimensions::Two)
}

fn held(preset: &str) -> (Stamp, Rule) {
    let scene = &Preset::find(preset).unwrap().scene;
    let stamp = Stamp::new(scene.pattern().unwrap(), scene.rule.dimensions()).unwrap();
    (stamp, scene.rule)
}

fn life(text: &str) -> Stamp {
    let rows = text.split('/').zip(0..);
    let cells =
        rows.flat_map(|(row, y)| row.match_indices('o').map(move |(x, _)| [x as i64, y, 0]));
    Stamp::new(&live_cells(cells), Dimensions::Two).unwrap()
}

fn glider() -> Stamp {
    life(".o./..o/ooo")
}

fn eater() -> Stamp {
    life("oo../o.o./..o./..oo")
}

fn world_of(rule: Rule, topology: Topology, stamps: &[(&Stamp, Position)]) -> Universe {
    let mut world = Universe::new(rule, topology, Limits::default()).unwrap();
    for (stamp, place) in stamps {
        let pattern = Pattern::from_cells(stamp.cells_at(*place)).unwrap();
        world.insert(&pattern).unwrap();
    }
    world
}

fn answers(world: &Universe, request: Option<Request>) -> Vec<Event> {
    let story = Story::new("", Scene::capture(world).unwrap());
    let (mut session, _) = Session::new(story, BUDGET).unwrap();
    session.push(request.unwrap());
    session.turn(Duration::MAX)
}

fn behaviour(stamp: &Stamp, rule: Rule) -> Behaviour {
    let world = world_of(rule, Topology::infinite(rule.dimensions()), &[]);
    match answers(&world, stamp.behaviour_request(7, rule)).pop() {
        Some(Event::Behaviour(7, behaviour)) => behaviour,
        _ => panic!("no behaviour"),
    }
}

fn forecast(world: &Universe, stamp: &Stamp, place: Position) -> Option<Forecast> {
    let events = answers(world, stamp.forecast_request(7, place, world.topology()));
    let answer = events.into_iter().find_map(|event| match event {
        Event::Forecast(7, forecast) => Some(forecast),
        _ => None,
    });
    answer.expect("every request is answered")
}

fn words(world: &Universe, stamp: &Stamp, place: Position) -> String {
    forecast(world, stamp, place).unwrap().words
}

fn cells(universe: &Universe) -> BTreeSet<Cell> {
    universe.pattern().unwrap().cells().collect()
}

#[test]
fn a_phase_is_the_pattern_stepped_in_place_and_wraps_round_the_period() {
    for (preset, period) in [
        ("Block", 1),
        ("Pulsar", 3),
        ("Glider", 4),
        ("Gosper glider gun", 30),
        ("Little gun", 22),
    ] {
        let (mut stamp, rule) = held(preset);
        assert_eq!(behaviour(&stamp, rule).period, Some(period), "{preset}");
        let start = stamp.clone();
        let mut world = world_of(
            rule,
            Topology::infinite(rule.dimensions()),
            &[(&stamp, [0; 3])],
        );
        for _ in 1..period {
            stamp.step(1, Some(period), rule).unwrap();
            world.step().unwrap();
            assert_eq!(
                BTreeSet::from_iter(stamp.cells_at([0; 3])),
                cells(&world),
                "{preset}"
            );
        }
        let last = stamp.clone();
        stamp.step(1, Some(period), rule).unwrap();
        assert_eq!(stamp.bounds_at([0; 3]), start.bounds_at([0; 3]), "{preset}");
        stamp.step(-1, Some(period), rule).unwrap();
        assert_eq!(stamp, last, "{preset}");
    }
}

#[test]
fn a_phase_that_cannot_be_reached_leaves_the_pattern_as_it_was() {
    let mut domino = life("oo");
    let before = domino.clone();
    let filling = "B0/S8".parse().unwrap();
    assert!(matches!(
        domino.step(1, None, Rule::LIFE),
        Err(ToolError::EmptyPhase)
    ));
    assert!(matches!(
        domino.step(-1, None, Rule::LIFE),
        Err(ToolError::NoEarlierPhase)
    ));
    assert!(matches!(
        domino.step(1, None, filling),
        Err(ToolError::NoPhases(_))
    ));
    assert_eq!(domino, before);
}

#[test]
fn every_ship_flies_along_a_lane_however_the_pattern_is_turned() {
    for (preset, count) in [
        ("Glider", 1),
        ("Glider 4555", 1),
        ("Gosper glider gun", 1),
        ("Little gun", 1),
        ("Two-way gun", 4),
        ("Pulsar", 0),
    ] {
        let (mut stamp, rule) = held(preset);
        for turn in [
            Orientation::quarter_turn(Axis::Z),
            Orientation::reflection(Axis::X),
        ] {
            stamp.turn(turn);
            let lanes = behaviour(&stamp, rule).lanes;
            assert_eq!(lanes.len(), count, "{preset}");
            let mut world = world_of(
                rule,
                Topology::infinite(rule.dimensions()),
                &[(&stamp, [0; 3])],
            );
            world.advance(400).unwrap();
            let home = stamp.bounds_at([0; 3]).grown([12; 3]);
            let away = Vec::from_iter(
                cells(&world)
                    .into_iter()
                    .filter(|cell| !home.contains(cell.position)),
            );
            assert_eq!(away.is_empty(), count == 0, "{preset}");
            let boxes = lanes.iter().flat_map(|lane| {
                let [min, max] = [0, 1].map(|end| lane.start.map(|ends| ends[end].round() as i64));
                let at = move |periods: i64| lane.shift.map(|cells| cells * periods);
                (0..400).map(move |periods| Bounds {
                    min: add(min, at(periods)),
                    max: add(max, at(periods)),
                })
            });
            let boxes = Vec::from_iter(boxes.map(|bounds| bounds.grown([1; 3])));
            for cell in away {
                assert!(
                    boxes.iter().any(|it| it.contains(cell.position)),
                    "{preset}: {cell:?}"
                );
            }
        }
    }
}

#[test]
fn forecasts_name_the_well_known_reactions_of_life() {
    let block = life("oo/oo");
    let one_glider = world_of(
        Rule::LIFE,
        plane(),
        &[(&glider(), [0; 3]), (&block, [-30, 0, 0])],
    );
    let one_eater = world_of(Rule::LIFE, plane(), &[(&eater(), [21, 21, 0])]);
    let all = |world: &Universe, stamp: &Stamp| {
        BTreeSet::from_iter((12..30).map(|x| words(world, stamp, [x, 21, 0])))
    };
    assert_eq!(
        words(&one_glider, &eater(), [21, 21, 0]),
        "It destroys 1 glider, and is unharmed."
    );
    assert_eq!(
        words(&one_eater, &glider(), [0; 3]),
        "It is eaten, and the world is as before."
    );
    assert_eq!(
        words(&one_eater, &eater(), [21, 21, 0]),
        "It changes nothing."
    );
    assert_eq!(
        words(&one_eater, &life("oo"), [0; 3]),
        "It dies by itself after 1 generation."
    );
    let blocks = all(&one_glider, &block);
    for sentence in [
        "It meets no other cells within 1,000 generations.",
        "It and 1 glider vanish.",
        "It destroys 1 glider, and is destroyed. That leaves 4 beehives.",
    ] {
        assert!(blocks.contains(sentence), "{sentence} {blocks:#?}");
    }
    let gun = world_of(
        Rule::LIFE,
        plane(),
        &[(&held("Gosper glider gun").0, [0; 3])],
    );
    let eaters = all(&gun, &eater());
    assert!(
        eaters.contains("It stops a stream, and is unharmed."),
        "{eaters:#?}"
    );
}

#[test]
fn the_second_gun_of_the_not_gate_stops_the_first_guns_stream() {
    let (mut first, rule) = held("Little gun");
    let mut second = first.clone();
    first.step(1, Some(22), rule).unwrap();
    second.turn(Orientation::quarter_turn(Axis::Y));
    let place = |stamp: &Stamp, corner| subtract(corner, stamp.bounds_at([0; 3]).min);
    let space = Topology::infinite(Dimensions::Three);
    let world = world_of(rule, space, &[(&first, place(&first, [-24, 0, 0]))]);
    assert_eq!(
        words(&world, &second, place(&second, [7, 0, 32])),
        "Its ships stop a stream, and are used up."
    );
    assert_eq!(
        words(&world, &second, place(&second, [7, 20, 32])),
        "It meets no other cells within 1,000 generations."
    );
}

#[test]
fn a_pattern_meets_what_lies_across_a_wrapping_edge_but_not_a_dead_one() {
    for (edges, meets) in [(Edges::Wrap, true), (Edges::Dead, false)] {
        let topology = Topology::new(Dimensions::Two, [40; 3], edges);
        let world = world_of(Rule::LIFE, topology, &[(&eater(), [-9, -9, 0])]);
        let forecast = forecast(&world, &glider(), [10, 10, 0]).unwrap();
        assert_eq!(forecast.contact.is_some(), meets);
        assert_eq!(forecast.words.starts_with("It is eaten"), meets);
    }
}

#[test]
fn there_is_no_forecast_in_a_huge_world_or_under_birth_on_zero() {
    let huge = life::testing::soup_world("B3/S23", [1000, 1000, 1], 1000, 0.3);
    assert_eq!(
        words(&huge, &glider(), [0; 3]),
        "The world is too large for a preview."
    );
    let filling = world_of("B0/S8".parse().unwrap(), plane(), &[]);
    assert_eq!(forecast(&filling, &glider(), [0; 3]), None);
}

fn any_topology(dimensions: Dimensions, choice: usize) -> Topology {
    let bounded = |edges| Topology::new(dimensions, [14, 12, 4], edges);
    match choice {
        0 => bounded(Edges::Dead),
        1 => bounded(Edges::Wrap),
        2 => bounded(Edges::Wrap).with_twist(Some(Twist::CrossSurface)),
        3 => Topology::new(dimensions, [0, 12, 4], Edges::Wrap),
        _ => Topology::infinite(dimensions),
    }
}

/// Steps the pattern, the world and both together, and checks each claim of `outcome` against their cells.
fn check(outcome: &Outcome, mut worlds: [Universe; 3]) {
    let contact = outcome.contact.map_or(u64::MAX, |it| it.generation);
    for generation in 0..=contact.min(outcome.generation) {
        let [pattern, world, both] = worlds.each_ref().map(cells);
        let is_sum = pattern.is_disjoint(&world) && &pattern | &world == both;
        assert_eq!(is_sum, generation < contact, "generation {generation}");
        if generation < contact.min(outcome.generation) {
            worlds.iter_mut().for_each(|it| it.step().unwrap());
        }
    }
    for world in &mut worlds {
        world
            .advance(outcome.generation - world.generation())
            .unwrap();
    }
    let [pattern, world, both] = worlds.each_ref().map(cells);
    match &outcome.fate {
        Fate::MeetsNothing => assert_eq!(outcome.contact, None),
        Fate::DiesAlone => assert!(pattern.is_empty()),
        Fate::ChangesNothing => assert_eq!(both, world),
        Fate::Unsettled => assert_ne!(both, world),
        Fate::Settled {
            pattern: own,
            world: other,
            products,
        } => {
            assert_eq!(*other == Loss::Nothing, world.is_subset(&both));
            assert!(*own != Loss::Nothing || pattern.is_subset(&both));
            assert!(products.is_some() || both.is_subset(&(&pattern | &world)));
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_forecast_agrees_with_placing_and_stepping(
        rule in prop_oneof![Just(Rule::LIFE), any_rule(Dimensions::Two), any_rule(Dimensions::Three), any_rule_of_other_family(), any_rule_of_other_family()],
        choice in 0..5_usize,
        seed: u64,
    ) {
        // Most random rules explode, which in an open world would use up the whole budget.
        let choice = if rule == Rule::LIFE { choice } else { choice % 3 };
        let topology = any_topology(rule.dimensions(), choice);
        prop_assume!(!rule.fills_empty_space() && Universe::check_rule_suits(rule, topology).is_ok());
        let depth = rule.dimensions().axes() as i64 - 1;
        let soup = |x, seed| random_cells(Bounds::of_sides([x, -2, 0], [4, 4, depth]), rule.states(), seed);
        let [pattern, other] = [soup(-6, seed), soup((seed % 6) as i64 - 3, !seed)];
        let worlds = [&[&pattern][..], &[&other], &[&other, &pattern]].map(|patterns| {
            let mut world = world_of(rule, topology, &[]);
            patterns.iter().for_each(|it| world.insert(it).unwrap());
            world
        });
        let mut forecaster = Forecaster::new(worlds[1].clone(), &pattern).unwrap();
        let outcome = std::iter::repeat_with(|| forecaster.work()).flatten().next();
        check(&outcome.flatten().unwrap(), worlds);
    }
}
