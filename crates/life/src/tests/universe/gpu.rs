//! Holds the gpu engine to the chunked one, which is held to the naive step.

use std::sync::LazyLock;

use super::*;
use crate::testing::card::{card_with, new_card, new_device};
use crate::{Card, CardDevice, EngineChoice, Stepper};

static CARD: LazyLock<&Card> = LazyLock::new(new_card);

fn on(card: &'static Card, engine: EngineChoice) -> Limits {
    Limits::default().with_engine(engine).with_card(Some(card))
}

/// The same random cells within `limits`, and on the processor.
fn twins(rule: Rule, topology: Topology, limits: Limits, seed: u64) -> [Universe; 2] {
    let start = random_cells(topology.bounds(), rule.states(), seed);
    [limits, Limits::default()].map(|limits| {
        let mut universe = Universe::new(rule, topology, limits).unwrap();
        universe.insert(&start).unwrap();
        universe
    })
}

fn boiling_twins(limits: Limits) -> [Universe; 2] {
    let topology = Topology::new(Three, [70, 20, 9], Edges::Wrap);
    let mut worlds = twins("4-7/3-8/4".parse().unwrap(), topology, limits, 3);
    advance_both(&mut worlds, 1);
    assert!(worlds[1].population().alive > 100);
    worlds
}

fn advance_both(worlds: &mut [Universe; 2], generations: u64) {
    for world in worlds {
        world.advance(generations).unwrap();
    }
}

#[track_caller]
fn assert_alike([ours, theirs]: &[Universe; 2], engine: EngineChoice) {
    let context = format!(
        "{} in {} at {}",
        ours.rule(),
        ours.topology(),
        ours.generation()
    );
    assert_eq!(ours.engine(), engine, "{context}");
    assert_eq!(ours.population(), theirs.population(), "{context}");
    assert_eq!(ours.bounds(), theirs.bounds(), "{context}");
    assert!(
        ours.pattern().unwrap() == theirs.pattern().unwrap(),
        "{context}"
    );
    assert_eq!(
        ours.cells().fingerprint(),
        theirs.cells().fingerprint(),
        "{context}"
    );
}

fn any_side() -> impl Strategy<Value = u32> {
    proptest::sample::select(vec![1, 2, 3, 31, 32, 33, 63, 64, 65, 97, 130])
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    #[ignore = "needs a graphics driver"]
    fn any_rule_size_and_edge_gives_the_chunked_engines_cells(
        rule in prop_oneof![3 => any_dimensions_and_rule(), 1 => lively_rule()],
        mut sides in [any_side(), any_side(), any_side()],
        short_axis in 0usize..3,
        edges in any_edges(),
        seed: u64,
    ) {
        if rule.dimensions() == Three {
            sides[short_axis] = sides[short_axis] % 5 + 1;
        }
        let topology = Topology::new(rule.dimensions(), sides, edges);
        let mut worlds = twins(rule, topology, on(&CARD, EngineChoice::Gpu), seed);
        for generations in [1, 2, 3] {
            advance_both(&mut worlds, generations);
            assert_alike(&worlds, EngineChoice::Gpu);
        }
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_world_too_large_for_one_texture_is_split() {
    let limits = wgpu::Limits {
        max_texture_dimension_2d: 128,
        max_buffer_size: 1 << 17,
        ..Default::default()
    };
    let card = card_with(new_device(limits), [0.0; 2]);
    for (rule, sides, edges) in [
        ("4-7/3-8/10", [70, 5, 200], Edges::Wrap),
        ("2-5/3-4/40/E", [5, 70, 70], Edges::Dead),
        ("B3/S23", [70, 4200, 1], Edges::Wrap),
    ] {
        let rule: Rule = rule.parse().unwrap();
        let topology = Topology::new(rule.dimensions(), sides, edges);
        let mut worlds = twins(rule, topology, on(card, EngineChoice::Gpu), 5);
        advance_both(&mut worlds, 5);
        assert_alike(&worlds, EngineChoice::Gpu);
        assert!(worlds[0].on_card().unwrap().texture().is_none());
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn copies_edits_and_new_rules_leave_each_other_alone() {
    let mut worlds = boiling_twins(on(&CARD, EngineChoice::Gpu));
    let kept = worlds.clone();
    advance_both(&mut worlds, 6);
    let patch = live_cells(GLIDER);
    for world in &mut worlds {
        world.insert(&patch).unwrap();
        world.advance(2).unwrap();
        world.erase(&patch).unwrap();
        *world = world.with_rule("4-7/3-8/3".parse().unwrap()).unwrap();
        world.advance(3).unwrap();
    }
    assert_alike(&worlds, EngineChoice::Gpu);
    assert_alike(&kept, EngineChoice::Gpu);
    let [ours, theirs] = worlds;
    let mut copies = [ours.copy_in_memory(), theirs];
    advance_both(&mut copies, 2);
    assert_alike(&copies, EngineChoice::Chunked);
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_lost_device_loses_no_cells() {
    for steps_after in [0, 4] {
        let card = new_card();
        let mut worlds = boiling_twins(on(card, EngineChoice::Gpu));
        advance_both(&mut worlds, 7);
        card.device().unwrap().device.destroy();
        advance_both(&mut worlds, steps_after);
        assert_eq!(worlds[0].population(), worlds[1].population());
        advance_both(&mut worlds, 1);
        assert_alike(&worlds, EngineChoice::Chunked);
        let notes = card.take_notes();
        assert!(
            notes.len() == 1 && notes[0].contains("has stopped answering"),
            "{notes:?}"
        );
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_world_that_the_card_has_no_room_for_stays_on_the_processor() {
    let limits = wgpu::Limits {
        max_buffer_size: 1 << 12,
        ..Default::default()
    };
    let card = card_with(new_device(limits), [0.0; 2]);
    let mut worlds = boiling_twins(on(card, EngineChoice::Gpu));
    advance_both(&mut worlds, 3);
    assert_alike(&worlds, EngineChoice::Chunked);
    let notes = card.take_notes();
    assert!(
        notes.len() == 1 && notes[0].contains("has no room"),
        "{notes:?}"
    );
}

#[test]
#[ignore = "needs a graphics driver"]
fn the_memory_limit_is_named_when_it_keeps_a_world_from_the_card() {
    let card = new_card();
    let limits = on(card, EngineChoice::Gpu).with_bytes(18_000_000);
    let topology = Topology::new(Three, [256; 3], Edges::Wrap);
    let mut universe = Universe::new("4-7/6-8/17".parse().unwrap(), topology, limits).unwrap();
    universe.step().unwrap();
    assert_eq!(universe.engine(), EngineChoice::Chunked);
    assert!(card.take_notes()[0].contains("Lifecube's limit"));
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_card_that_refuses_the_shader_leaves_the_world_on_the_processor() {
    let limits = wgpu::Limits {
        max_compute_invocations_per_workgroup: 64,
        ..Default::default()
    };
    let card = card_with(new_device(limits), [0.0; 2]);
    assert_alike(
        &boiling_twins(on(card, EngineChoice::Gpu)),
        EngineChoice::Chunked,
    );
    assert!(card.take_notes()[0].contains("cannot run the step"));
}

#[test]
#[ignore = "needs a graphics driver"]
fn auto_takes_only_a_real_card_that_is_faster() {
    for (is_software, card_seconds, engine) in [
        (false, 0.001, EngineChoice::Gpu),
        (false, 0.2, EngineChoice::Chunked),
        (true, 0.001, EngineChoice::Chunked),
    ] {
        let device = CardDevice {
            is_software,
            ..new_device(wgpu::Limits::default())
        };
        let mut worlds = boiling_twins(on(
            card_with(device, [0.1, card_seconds]),
            EngineChoice::Auto,
        ));
        assert_eq!(worlds[0].engine(), EngineChoice::Chunked);
        for _ in 0..60 {
            advance_both(&mut worlds, 1);
        }
        assert_alike(&worlds, engine);
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn auto_takes_a_settled_world_back() {
    let device = CardDevice {
        is_software: false,
        ..new_device(wgpu::Limits::default())
    };
    let limits = on(card_with(device, [0.1, 0.001]), EngineChoice::Auto);
    let mut universe = Universe::new(
        Rule::LIFE,
        Topology::new(Two, [60, 60, 1], Edges::Dead),
        limits,
    )
    .unwrap();
    universe.insert(&live_cells(GLIDER)).unwrap();
    let mut stepper = Stepper::from(universe);
    for generation in 1..60 {
        stepper.work(generation, Work::UNLIMITED).unwrap();
    }
    assert_eq!(stepper.engine(), EngineChoice::Gpu);
    let mut universe = stepper.into_universe();
    universe.advance(1_000_000_000_000).unwrap();
    assert_eq!(universe.engine(), EngineChoice::Chunked);
    assert_eq!(universe.population().alive, 4);
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_picture_keeps_its_texture_until_the_device_is_replaced() {
    let card = new_card();
    let worlds = boiling_twins(on(card, EngineChoice::Gpu));
    let (texture, _) = worlds[0].on_card().unwrap().texture().unwrap();
    card.report(&crate::DeviceFailed.into());
    assert!(card.device().is_none());
    assert!(texture.view().is_some());
    card.give_up();
    assert!(texture.view().is_none());
}
