//! Finding guns and puffers, checked against the naive step.

use life::{Cell, Limits, Pattern, Position, Rule, Soup, SoupExtent, Topology, reference};
use scene::Preset;

use crate::identify::{Emitter, emitters_in};
use crate::object::{
    CellList, CycleCache, Identity, Kind, cells_of, infinite_world_of, moved, sorted,
};

/// Paul Callahan's patterns. `TEN_CELLS` becomes one block-laying switch engine, and `ONE_ROW` becomes two.
const TEN_CELLS: &str = "......o./....o.oo/....o.o./....o.../..o...../o.o.....";
const ONE_ROW: &str = "oooooooo.ooooo...ooo......ooooooo.ooooo";

fn drawn(rows: &str) -> CellList {
    let cells = (0..).zip(rows.split('/')).flat_map(|(y, row)| {
        let alive = (0..).zip(row.chars()).filter(|&(_, mark)| mark == 'o');
        alive.map(move |(x, _)| Cell::alive([x, y, 0]))
    });
    cells.collect()
}

fn preset(name: &str) -> CellList {
    let scene = &Preset::find(name).unwrap().scene;
    cells_of(&scene.build(Limits::default()).unwrap()).unwrap()
}

fn turned(cells: &[Cell], turn: fn(Position) -> Position) -> CellList {
    sorted(cells.iter().map(|cell| Cell {
        position: turn(cell.position),
        ..*cell
    }))
}

fn emitters_after(rule: Rule, cells: &[Cell], generations: u64) -> Vec<Emitter> {
    let mut universe = infinite_world_of(rule, cells).unwrap();
    universe.advance(generations).unwrap();
    emitters_in(&mut CycleCache::new(rule), &universe)
}

fn assert_naive_step_brings_back(rule: Rule, emitter: &Emitter) {
    let topology = Topology::infinite(rule.dimensions());
    let start = Pattern::from_cells(emitter.cells.clone()).unwrap();
    let step = |pattern, _| reference::step(&rule, topology, &pattern);
    let end = (0..emitter.identity.period.unwrap()).fold(start, step);
    let end: CellList = end.cells().collect();
    let shift = emitter.identity.shift.unwrap_or_default();
    assert!(moved(&emitter.cells, shift).all(|cell| end.contains(&cell)));
    assert!(end.len() > emitter.cells.len());
}

#[test]
fn switch_engines_from_different_starts_get_one_small_pattern() {
    let one = emitters_after(Rule::LIFE, &drawn(TEN_CELLS), 6000);
    assert_eq!(one.len(), 1);
    assert_eq!(one[0].identity.kind, Kind::Puffer);
    assert_eq!(one[0].identity.period, Some(288));
    assert!(one[0].cells.len() < 60, "{}", one[0].cells.len());
    assert_naive_step_brings_back(Rule::LIFE, &one[0]);
    let two = emitters_after(Rule::LIFE, &drawn(ONE_ROW), 7001);
    assert_eq!(two, [one[0].clone(), one[0].clone()]);
}

#[test]
fn a_gun_gets_one_pattern_whatever_its_turn_its_phase_and_the_ash_beside_it() {
    let gun = preset("Gosper glider gun");
    let plain = emitters_after(Rule::LIFE, &gun, 300);
    assert_eq!(plain.len(), 1);
    assert_eq!(plain[0].identity, Identity::emitting(30, [0; 3]));
    assert_naive_step_brings_back(Rule::LIFE, &plain[0]);
    let mut cluttered = gun;
    cluttered.extend(moved(&preset("Block"), [0, -12, 0]));
    cluttered.extend(moved(&preset("Pulsar"), [-34, 0, 0]));
    let cluttered = turned(&cluttered, |[x, y, z]| [1000 - y, x, z]);
    assert_eq!(emitters_after(Rule::LIFE, &cluttered, 917), plain);
}

#[test]
fn puffers_with_fading_cells_are_found_in_3d() {
    for (rule, seed, period) in [("1/4/3", 26, 8), ("2,6/4/4", 3, 40)] {
        let rule: Rule = rule.parse().unwrap();
        let mut universe = infinite_world_of(rule, &[]).unwrap();
        let soup = Soup {
            extent: SoupExtent::Side(6),
            density: 0.3,
            seed,
        };
        universe.sow(soup).unwrap();
        let soup = cells_of(&universe).unwrap();
        let found = emitters_after(rule, &soup, 400);
        assert_eq!(found.len(), 1, "{rule}");
        assert_eq!(found[0].identity.period, Some(period), "{rule}");
        assert_naive_step_brings_back(rule, &found[0]);
        let soup = turned(&soup, |[x, y, z]| [z, -x, y + 77]);
        assert_eq!(emitters_after(rule, &soup, 455), found, "{rule}");
    }
}

#[test]
fn a_square_of_four_cells_is_a_gun_in_3d() {
    let rule: Rule = "1/4/3".parse().unwrap();
    let found = emitters_after(rule, &drawn("oo/oo"), 100);
    assert_eq!(found.len(), 1);
    assert_eq!(found[0].identity, Identity::emitting(3, [0; 3]));
    assert_eq!(found[0].cells.len(), 4);
    assert_naive_step_brings_back(rule, &found[0]);
}

#[test]
fn ash_and_chaos_have_none() {
    for generations in [500, 3000, 6000] {
        let found = emitters_after(Rule::LIFE, &preset("Acorn"), generations);
        assert_eq!(found, [], "{generations}");
    }
}
