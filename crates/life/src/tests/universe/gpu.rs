//! Compares the gpu engine with the chunked engine, which other tests compare with the reference step.

use std::sync::LazyLock;

use super::*;
use crate::gpu::{DeviceHandles, GpuDevice, GpuError, GpuHost};
use crate::testing::gpu::{TestHost, new_device, new_gpu};
use crate::{EngineChoice, Stepper};

static GPU: LazyLock<GpuDevice> = LazyLock::new(new_gpu);

fn on(gpu: GpuDevice, engine: EngineChoice) -> Limits {
    Limits::default().with_engine(engine).with_gpu(Some(gpu))
}

/// Makes two worlds of the same random cells: the first under `limits`, and the second on the CPU.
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
        let mut worlds = twins(rule, topology, on(*GPU, EngineChoice::Gpu), seed);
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
    let host = TestHost::new(new_device(limits), [0.0; 2]);
    for (rule, sides, edges) in [
        ("4-7/3-8/10", [70, 5, 200], Edges::Wrap),
        ("2-5/3-4/40/E", [5, 70, 70], Edges::Dead),
        ("B3/S23", [70, 4200, 1], Edges::Wrap),
    ] {
        let rule: Rule = rule.parse().unwrap();
        let topology = Topology::new(rule.dimensions(), sides, edges);
        let mut worlds = twins(rule, topology, on(host.gpu(), EngineChoice::Gpu), 5);
        advance_both(&mut worlds, 5);
        assert_alike(&worlds, EngineChoice::Gpu);
        assert!(worlds[0].on_gpu().unwrap().texture().is_none());
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn copies_edits_and_new_rules_leave_each_other_alone() {
    let mut worlds = boiling_twins(on(*GPU, EngineChoice::Gpu));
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
        let host = TestHost::new(new_device(wgpu::Limits::default()), [0.0; 2]);
        let mut worlds = boiling_twins(on(host.gpu(), EngineChoice::Gpu));
        advance_both(&mut worlds, 7);
        host.handles().unwrap().device.destroy();
        advance_both(&mut worlds, steps_after);
        assert_eq!(worlds[0].population(), worlds[1].population());
        advance_both(&mut worlds, 1);
        assert_alike(&worlds, EngineChoice::Chunked);
        assert_eq!(host.errors(), [GpuError::Lost]);
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_world_that_the_gpu_has_no_room_for_stays_on_the_cpu() {
    let limits = wgpu::Limits {
        max_buffer_size: 1 << 12,
        ..Default::default()
    };
    let host = TestHost::new(new_device(limits), [0.0; 2]);
    let mut worlds = boiling_twins(on(host.gpu(), EngineChoice::Gpu));
    advance_both(&mut worlds, 3);
    assert_alike(&worlds, EngineChoice::Chunked);
    assert_eq!(host.errors(), [GpuError::OutOfMemory]);
}

#[test]
#[ignore = "needs a graphics driver"]
fn the_memory_limit_is_named_when_it_keeps_a_world_from_the_gpu() {
    let host = TestHost::new(new_device(wgpu::Limits::default()), [0.0; 2]);
    let limits = on(host.gpu(), EngineChoice::Gpu).with_bytes(18_000_000);
    let topology = Topology::new(Three, [256; 3], Edges::Wrap);
    let mut universe = Universe::new("4-7/6-8/17".parse().unwrap(), topology, limits).unwrap();
    universe.step().unwrap();
    assert_eq!(universe.engine(), EngineChoice::Chunked);
    assert_eq!(host.errors(), [GpuError::OverLimit]);
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_gpu_that_refuses_the_shader_leaves_the_world_on_the_cpu() {
    let limits = wgpu::Limits {
        max_compute_invocations_per_workgroup: 64,
        ..Default::default()
    };
    let host = TestHost::new(new_device(limits), [0.0; 2]);
    assert_alike(
        &boiling_twins(on(host.gpu(), EngineChoice::Gpu)),
        EngineChoice::Chunked,
    );
    assert_eq!(host.errors(), [GpuError::Refused]);
}

#[test]
#[ignore = "needs a graphics driver"]
fn auto_takes_only_a_real_gpu_that_is_faster() {
    for (is_software, gpu_seconds, engine) in [
        (false, 0.001, EngineChoice::Gpu),
        (false, 0.2, EngineChoice::Chunked),
        (true, 0.001, EngineChoice::Chunked),
    ] {
        let device = DeviceHandles {
            is_software,
            ..new_device(wgpu::Limits::default())
        };
        let mut worlds = boiling_twins(on(
            TestHost::new(device, [0.1, gpu_seconds]).gpu(),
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
    let device = DeviceHandles {
        is_software: false,
        ..new_device(wgpu::Limits::default())
    };
    let limits = on(
        TestHost::new(device, [0.1, 0.001]).gpu(),
        EngineChoice::Auto,
    );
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
    for generation in 60..5000 {
        stepper.work(generation, Work::UNLIMITED).unwrap();
    }
    assert_eq!(stepper.engine(), EngineChoice::Chunked);
    assert_eq!(stepper.into_universe().population().alive, 4);
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_world_on_the_gpu_jumps_over_its_repeats() {
    let host = TestHost::new(new_device(wgpu::Limits::default()), [0.0; 2]);
    let topology = Topology::new(Two, [70, 60, 1], Edges::Wrap);
    let glider = |limits, generations| {
        let mut universe = Universe::new(Rule::LIFE, topology, limits).unwrap();
        universe.insert(&live_cells(GLIDER)).unwrap();
        universe.advance(generations).unwrap();
        universe
    };
    // The glider is back at its start every 4 * lcm(70, 60) generations.
    let jumped = glider(on(host.gpu(), EngineChoice::Gpu), 1680 * 1_000_000_000 + 77);
    assert_eq!(jumped.engine(), EngineChoice::Gpu);
    assert!(jumped.pattern() == glider(Limits::default(), 77).pattern());
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_picture_keeps_its_texture_until_the_device_is_replaced() {
    let host = TestHost::new(new_device(wgpu::Limits::default()), [0.0; 2]);
    let worlds = boiling_twins(on(host.gpu(), EngineChoice::Gpu));
    let (texture, _) = worlds[0].on_gpu().unwrap().texture().unwrap();
    host.report(GpuError::Lost);
    assert!(host.handles().is_none());
    assert!(texture.view().is_some());
    host.replace_device();
    assert!(texture.view().is_none());
}
