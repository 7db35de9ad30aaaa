//! Identifying patterns, checked against published answers.

use life::testing::soup_world;
use life::{Dimensions, Edges, Limits, Position, Topology, Universe};
use scene::{Class, Preset};

use super::{identify, preset, report};
use crate::{Identity, Kind, catalogue, object};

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
fn every_library_pattern_is_what_its_class_says() {
    for Preset {
        name, class, scene, ..
    } in Preset::all()
        .iter()
        .filter(|preset| preset.scene.soup().is_none())
    {
        let expected = match class {
            _ if name == "Diehard" => Kind::Dies,
            _ if name == "XOR gate" => Kind::Settles,
            Class::Lettering | Class::Circuit => Kind::Settles,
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
fn a_verdict_is_never_a_guess() {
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
        let mut universe = object::infinite_world_of(entry.rule, &[]).unwrap();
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
