//! Identification and the census, checked against published answers and the naive step.

mod edges;
mod symmetries;

use life::testing::soup_world;
use life::{
    Dimensions, Edges, Limits, Pattern, Position, Rule, Soup, SoupExtent, Topology, Universe,
    reference,
};
use scene::{Class, Preset, Scene};

use crate::census::counter::{Census, Tally, add_to};
use crate::search::rules::RuleSearch;
use crate::*;

fn identify(universe: Universe, max_generations: u64) -> Identity {
    report(universe, max_generations).identity
}

fn report(universe: Universe, max_generations: u64) -> Report {
    let mut identifier = Identifier::new(universe, max_generations).unwrap();
    std::iter::repeat_with(|| identifier.work())
        .flatten()
        .next()
        .unwrap()
}

fn preset(name: &str, topology: Option<Topology>) -> Universe {
    let scene = &Preset::find(name).unwrap().scene;
    Scene {
        topology: topology.unwrap_or(scene.topology),
        ..scene.clone()
    }
    .build(Limits::default())
    .unwrap()
}

fn with(mut universe: Universe, name: &str, place: Position) -> Universe {
    universe
        .insert(
            &preset(name, None)
                .pattern()
                .unwrap()
                .translated(place)
                .unwrap(),
        )
        .unwrap();
    universe
}

#[test]
fn every_library_pattern_is_what_its_shelf_says() {
    for Preset {
        name, class, scene, ..
    } in Preset::all()
        .iter()
        .filter(|preset| preset.scene.soup().is_none())
    {
        let expected = match class {
            _ if name == "Diehard" => Kind::Dies,
            _ if name == "XOR gate" => Kind::Settles,
            Class::StillLife => Kind::StillLife,
            Class::Oscillator => Kind::Oscillator,
            Class::Spaceship | Class::SolidGlider => Kind::Spaceship,
            Class::Methuselah => Kind::Methuselah,
            Class::Gun | Class::LogicGate => Kind::Gun,
            _ => Kind::Growing,
        };
        let max_generations = if *class == Class::LogicGate {
            3000
        } else {
            30_000
        };
        assert_eq!(
            identify(scene.build(Limits::default()).unwrap(), max_generations).kind,
            expected,
            "{name}"
        );
    }
}

#[test]
fn published_ages_and_periods_come_out() {
    for (name, words) in [
        (
            "R-pentomino",
            "A methuselah: it settles after 1103 generations.",
        ),
        ("Acorn", "A methuselah: it settles after 5206 generations."),
        (
            "Rabbits",
            "A methuselah: it settles after 17331 generations.",
        ),
        ("Diehard", "It dies after 130 generations."),
        ("Gosper glider gun", "A gun with period 30."),
        ("Pulsar", "An oscillator with period 3."),
        (
            "Glider",
            "A spaceship with period 4: c/4 diagonal, moving by (1, 1).",
        ),
        (
            "Lightweight spaceship",
            "A spaceship with period 4: c/2 orthogonal, moving by (2, 0).",
        ),
    ] {
        assert_eq!(
            identify(preset(name, None), 30_000).in_words(Dimensions::Two),
            words
        );
    }
}

#[test]
fn it_does_not_guess() {
    assert_eq!(identify(preset("Acorn", None), 5000).kind, Kind::Unknown);
    assert_eq!(
        identify(soup_world("B2/S", [0; 3], 10, 0.3), 30_000).kind,
        Kind::Growing
    );
    // A glider on its way to a block looks settled for a long time, and is not.
    let doomed = identify(with(preset("Glider", None), "Block", [500, 500, 0]), 30_000);
    assert!(doomed.settles_at > Some(1980), "{doomed:?}");
    assert_eq!(
        identify(
            with(preset("Glider", None), "Block", [-500, 500, 0]),
            30_000
        )
        .settles_at,
        Some(0)
    );
    let walled = Topology::new(Dimensions::Two, [20; 3], Edges::Dead);
    assert_eq!(
        identify(preset("Glider", Some(walled)), 1000).kind,
        Kind::Settles
    );
}

#[test]
fn the_words_name_what_is_left_and_what_is_fired() {
    for (name, ending) in [
        (
            "R-pentomino",
            "It leaves 8 blocks, 6 gliders, 4 blinkers, 4 beehives, 1 boat and 2 other objects.",
        ),
        ("Gosper glider gun", "In each period it fires 1 glider."),
        ("Glider", "It is the glider, and its code is xq4_153."),
        ("Lightweight spaceship", "and its code is xq4_6frc."),
        ("Diehard", "It dies after 130 generations."),
    ] {
        let words = report(preset(name, None), 30_000).in_words(Dimensions::Two);
        assert!(words.ends_with(ending), "{words}");
    }
}

#[test]
fn names_are_only_for_life() {
    let highlife = preset("Glider", None).with_rule("B36/S23".parse().unwrap());
    let words = report(highlife.unwrap(), 100).in_words(Dimensions::Two);
    assert!(words.ends_with("). Its code is xq4_153."), "{words}");
}

#[test]
fn a_3d_object_is_in_the_catalogue_or_is_not() {
    let mut entries = catalogue::entries().iter();
    let entry = entries.find(|entry| entry.credit.is_some()).unwrap();
    let words = |places: &[Position]| {
        let mut universe = object::cycle::alone(entry.rule, &[]).unwrap();
        for &place in places {
            universe
                .insert(&entry.pattern().translated(place).unwrap())
                .unwrap();
        }
        report(universe, 100).in_words(Dimensions::Three)
    };
    let one = words(&[[5, 6, 7]]);
    assert!(one.contains("It is in Lifecube's catalogue"), "{one}");
    assert!(one.contains(entry.credit.unwrap()), "{one}");
    let pair = words(&[[0; 3], [30; 3]]);
    assert!(
        pair.ends_with("It is not in Lifecube's catalogue."),
        "{pair}"
    );
}

#[test]
fn a_world_with_walls_lists_what_it_leaves() {
    let walled = Topology::new(Dimensions::Two, [20; 3], Edges::Dead);
    let words = report(preset("Glider", Some(walled)), 1000).in_words(Dimensions::Two);
    assert!(words.ends_with("It leaves 1 block."), "{words}");
}

#[test]
fn a_gun_is_not_called_one_until_its_stream_is_clear() {
    let gun = || preset("Gosper glider gun", None);
    let aimed = || with(gun(), "Block", [2000, 2000, 0]);
    let mut later = aimed();
    later.advance(9000).unwrap();
    let mut unhindered = gun();
    unhindered.advance(9000).unwrap();
    let gliders_lost = unhindered.population().alive + 4 != later.population().alive;
    assert!(gliders_lost, "the block is in the way");
    assert_ne!(identify(aimed(), 3000).kind, Kind::Gun);
    let aside = with(gun(), "Block", [2000, -2000, 0]);
    assert_eq!(identify(aside, 3000), Identity::emitting(30, [0; 3]));
}

#[test]
fn a_stray_ship_does_not_lengthen_a_guns_period() {
    let gun = preset("Gosper glider gun", None);
    let world = with(gun, "Lightweight spaceship", [-200, -60, 0]);
    assert_eq!(identify(world, 3000), Identity::emitting(30, [0; 3]));
}

fn census(rule: &str, side: u32, density: f64) -> (Rule, Census) {
    let rule = rule.parse().unwrap();
    (
        rule,
        Census::new(
            rule,
            Soup {
                extent: SoupExtent::Side(side),
                density,
                seed: 1,
            }
            .into(),
        )
        .unwrap(),
    )
}

#[test]
fn the_census_of_life_has_the_published_leaders() {
    let tally = census("B3/S23", 16, 0.5).1.counter().count(0..150);
    let mut ranked: Vec<_> = tally.iter().collect();
    ranked.sort_by_key(|(_, sighting)| std::cmp::Reverse(sighting.count));
    let leaders: Vec<_> = ranked
        .iter()
        .take(4)
        .map(|(cells, sighting)| (cells.len(), sighting.identity.period.unwrap()))
        .collect();
    assert!(leaders[..2].contains(&(4, 1)), "{leaders:?}");
    assert!(leaders[..2].contains(&(3, 2)), "{leaders:?}");
    assert!(leaders[2..] == [(6, 1), (5, 4)], "{leaders:?}");
    assert_eq!(
        tally.keys().filter(|cells| cells.len() == 5).count(),
        2,
        "the boat and the glider, once each"
    );
}

#[test]
fn the_naive_step_confirms_every_object_and_parts_add_up_to_the_whole() {
    for (rule, side, density, soups) in [
        ("5-7/6/2", 30, 0.2, 200),
        ("4/4/5", 7, 0.3, 30),
        ("B2/S34H", 16, 0.5, 60),
    ] {
        let (rule, census) = census(rule, side, density);
        let tally = census.counter().count(0..soups);
        let mut joined = Tally::new();
        for (cells, sighting) in [1, 0]
            .into_iter()
            .flat_map(|first| census.counter().count((first..soups).step_by(2)))
        {
            add_to(&mut joined, cells, sighting);
        }
        assert!(tally.len() > 1, "{rule}");
        assert!(tally == joined, "{rule}");
        for (cells, sighting) in tally.into_iter().filter(|(cells, _)| !cells.is_empty()) {
            let start = Pattern::from_cells(cells).unwrap();
            let step = |pattern: Pattern, _| {
                reference::step(&rule, Topology::infinite(rule.dimensions()), &pattern)
            };
            let end = (0..sighting.identity.period.unwrap()).fold(start.clone(), step);
            assert_eq!(
                end,
                start.translated(sighting.identity.shift.unwrap()).unwrap(),
                "{rule}"
            );
        }
    }
}

#[test]
fn soups_that_explode_are_cut_off() {
    let tally = census("4-7/6-8/10", 20, 0.25).1.counter().count(0..3);
    assert_eq!(
        tally
            .values()
            .map(|sighting| (sighting.identity.kind, sighting.count))
            .collect::<Vec<_>>(),
        [(Kind::Unknown, 3)]
    );
}

#[test]
fn lively_rules_outscore_those_that_die_freeze_or_turn_to_noise() {
    let score = |rule: &str| {
        RuleSearch::new(Dimensions::Three, Some(rule.parse().unwrap()), 1)
            .try_item(0)
            .map_or(0.0, |find| find.score)
    };
    for dull in ["//2", "0-26//2", "1,3,5,7,9,11/1,3,5,7,9,11/2"] {
        assert!(score(dull) < 0.1, "{dull}");
    }
    for lively in ["4/4/5", "4-7/6-8/10", "9-26/5-7,12-13,15/5"] {
        assert!(score(lively) > 0.2, "{lively}");
    }
}
