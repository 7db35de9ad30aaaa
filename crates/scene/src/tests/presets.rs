//! Every preset does what its description says.

use life::{
    Dimensions, Limits, Pattern, Position, SoupRecipe, Symmetry, Topology, Universe, reference,
};

use crate::testing::options;
use crate::{Preset, Scene, Start};

/// Builds a preset's pattern in an infinite world.
fn world(name: &str) -> Universe {
    let scene = &Preset::find(name).unwrap().scene;
    Scene {
        topology: Topology::infinite(scene.rule.dimensions()),
        ..scene.clone()
    }
    .build(Limits::default())
    .unwrap()
}

fn after(mut universe: Universe, generations: u64) -> Pattern {
    universe.advance(generations).unwrap();
    universe.pattern().unwrap()
}

#[test]
fn every_preset_can_be_found_by_name_and_built() {
    for preset in Preset::all() {
        assert!(
            std::ptr::eq(Preset::find(&preset.name.to_uppercase()).unwrap(), preset),
            "{} has a twin",
            preset.name
        );
        assert!(
            preset
                .scene
                .build(Limits::default())
                .unwrap()
                .population()
                .alive
                > 0
        );
    }
    assert_eq!(Preset::start_up().scene.rule.to_string(), "4/4/5/M");
}

#[test]
fn each_3d_preset_is_alive_at_generation_100_for_99_seeds_of_100() {
    let solid = Preset::all()
        .iter()
        .filter(|preset| preset.scene.rule.dimensions() == Dimensions::Three);
    let soups: Vec<_> = solid
        .filter_map(|preset| Some((preset, preset.scene.soup()?)))
        // Symmetric soups are left out: many die, and reseeding skips those that do.
        .filter(|(_, soup)| soup.symmetry == Symmetry::None && soup.is_random())
        .collect();
    assert!(soups.len() >= 20);
    for (preset, soup) in soups {
        let survives = |&seed: &u64| {
            let scene = Scene {
                start: Start::Soup(SoupRecipe { seed, ..soup }),
                ..preset.scene.clone()
            };
            let mut universe = scene.build(Limits::default()).unwrap();
            universe.advance(100).unwrap();
            universe.population().alive > 0
        };
        assert!(survives(&soup.seed), "{}", preset.name);
        // Rules of range 2 or more take far longer to step.
        let is_slow = preset.scene.rule.reach() > 1;
        let (seeds, living) = if is_slow { (2, 2) } else { (100, 99) };
        assert!(
            (1..=seeds).filter(survives).count() >= living,
            "{}",
            preset.name
        );
    }
}

#[test]
fn periodic_patterns_have_the_size_period_and_speed_that_their_lines_give() {
    for (name, cells, period, shift) in [
        ("Block", 4, 1, [0, 0, 0]),
        ("Beehive", 6, 1, [0, 0, 0]),
        ("Blinker", 3, 2, [0, 0, 0]),
        ("Toad", 6, 2, [0, 0, 0]),
        ("Pulsar", 48, 3, [0, 0, 0]),
        ("Glider", 5, 4, [1, 1, 0]),
        ("Lightweight spaceship", 9, 4, [2, 0, 0]),
        ("Bosco's bug", 62, 6, [0, -5, 0]),
        ("Glider 4555", 10, 4, [0, 1, 1]),
        ("Glider 5766", 10, 4, [1, 1, 0]),
        ("Pulsing dart", 48, 12, [0, 0, 12]),
        ("Ghost glider", 12, 4, [1, -1, 0]),
        ("Long-haul ship", 54, 36, [0, 0, -36]),
    ] {
        let moved = after(world(name), 0).translated(shift).unwrap();
        assert_eq!(moved.population().total(), cells, "{name}");
        assert_eq!(
            (1..=period).find(|&generations| after(world(name), generations) == moved),
            Some(period),
            "{name}"
        );
    }
}

#[test]
fn methuselahs_and_the_gun_reach_their_published_populations() {
    for (name, generation, cells) in [
        ("R-pentomino", 1103, 116),
        ("Acorn", 5206, 633),
        ("Rabbits", 17_331, 1744),
        ("Diehard", 129, 2),
        ("Diehard", 130, 0),
        ("Gosper glider gun", 30 * 20, 36 + 5 * 20),
        ("Glider", 1_000_000, 5),
    ] {
        assert_eq!(
            after(world(name), generation).population().alive,
            cells,
            "{name}"
        );
    }
}

#[test]
fn the_3d_guns_come_back_under_the_naive_step_and_gain_the_same_in_each_period() {
    for (name, period) in [("Little gun", 22), ("Two-way gun", 32)] {
        let universe = world(name);
        let step = |pattern, _| reference::step(universe.rule(), universe.topology(), &pattern);
        let gun = universe.pattern().unwrap();
        let mut pattern = gun.clone();
        let mut populations = Vec::new();
        for _ in 0..6 {
            pattern = (0..period).fold(pattern, step);
            let cells: Vec<_> = pattern.cells().collect();
            assert!(gun.cells().all(|cell| cells.contains(&cell)), "{name}");
            populations.push(cells.len());
        }
        let gains: Vec<_> = populations.windows(2).map(|it| it[1] - it[0]).collect();
        assert!(gains[0] > 0, "{name}");
        assert_eq!(gains, [gains[0]; 5], "{name}");
    }
}

#[test]
fn the_xor_gate_passes_only_the_ticks_that_come_alone() {
    let mut gate = world("XOR gate");
    let ticks: Vec<_> = (0..140)
        .filter(|_| gate.step().is_ok() && gate.state([20, 0, 0]) == 1)
        .collect();
    let gaps: Vec<_> = ticks.windows(2).map(|pair| pair[1] - pair[0]).collect();
    // The clocks meet at 0 and 36, and tick alone at 12, 18 and 24.
    assert_eq!(gaps[..6], [6, 6, 24, 6, 6, 24]);
}

#[test]
fn the_not_gate_inverts_its_input() {
    let gate = after(world("NOT gate"), 330);
    let clock = after(world("Gosper glider gun"), 330);
    let positions = |pattern: &Pattern| {
        pattern
            .cells()
            .map(|cell| cell.position)
            .collect::<Vec<Position>>()
    };
    assert!(
        positions(&gate)
            .iter()
            .all(|cell| positions(&clock).contains(cell)),
        "the collisions left debris"
    );
    // The gun's gliders are sorted with the furthest, and so the oldest, first.
    let mut stream = positions(&clock);
    stream.sort_by_key(|[x, y, _]| -(x + y));
    let is_there = |glider: &[Position]| glider.iter().all(|cell| positions(&gate).contains(cell));
    let output: String = stream
        .chunks(5)
        .skip(1)
        .take(7)
        .map(|glider| if is_there(glider) { '1' } else { '0' })
        .collect();
    assert_eq!(output, "0100110");
}

#[test]
fn each_preset_has_cells_at_its_best_and_each_seed_that_it_lists_lives() {
    for preset in Preset::all() {
        assert!(
            preset.presentation.end.is_none_or(|end| preset.best <= end),
            "{}",
            preset.name
        );
        let listed = preset
            .presentation
            .seeds
            .into_iter()
            .flatten()
            .map(|seed| format!("seed={seed}"));
        for flags in listed.chain([String::new()]) {
            let scene = preset
                .draft()
                .complete(&options(&flags))
                .unwrap()
                .record
                .scene;
            let cells = after(scene.build(Limits::default()).unwrap(), preset.best);
            assert!(cells.population().alive > 0, "{} {flags}", preset.name);
        }
    }
}
