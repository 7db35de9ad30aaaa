//! Worlds whose chunks would be nearly all empty: thin ones, and scattered cells.

use super::*;
use crate::{Bounds, EngineChoice, PatternBuilder};

#[test]
fn a_thin_world_matches_the_naive_step() {
    for (rule, sides, edges) in [
        ("4-12/3-9/256", [1, 1, 10_000], Edges::Wrap),
        ("1-3/1-2/200/N", [2, 2, 20_000], Edges::Dead),
    ] {
        let rule: Rule = rule.parse().unwrap();
        let topology = Topology::new(Three, sides, edges);
        let start = random_cells(topology.bounds(), rule.states(), 1);
        let mut universe = world(rule, topology, &start);
        assert!(universe.cells().layout().is_thin());
        let mut expected = start;
        for _ in 0..2 {
            expected = reference::step(&rule, topology, &expected);
            universe.step().unwrap();
            assert!(universe.pattern().unwrap() == expected, "{rule}");
            assert_eq!(universe.population(), expected.population());
            assert_eq!(universe.bounds(), expected.bounds());
        }
    }
}

#[test]
fn a_line_of_a_million_cells_fits_in_200_megabytes() {
    let line = Topology::new(Three, [1, 1, 1_000_000], Edges::Wrap);
    assert!(Universe::new("4-7/6-8/10".parse().unwrap(), line, Limits::megabytes(200)).is_ok());
}

#[test]
fn scattered_cells_take_little_memory_and_still_step() {
    let places = Bounds::centred([30; 3]).positions();
    let cells = live_cells(places.map(|place| place.map(|index| index * 1001)));
    let mut universe = world("4/4/5".parse().unwrap(), Topology::infinite(Three), &cells);
    assert_eq!(universe.engine(), EngineChoice::Hashlife);
    assert!(universe.memory() < 20_000_000);
    universe.step().unwrap();
    assert_eq!(
        universe.population(),
        Population {
            alive: 0,
            fading: 27_000
        }
    );
}

#[test]
fn a_vast_run_of_cells_is_refused_without_listing_its_chunks() {
    let mut run = PatternBuilder::default();
    run.push_run([0; 3], 100_000_000_000, 1).unwrap();
    let plane = Topology::infinite(Two);
    let mut universe = Universe::new(Rule::LIFE, plane, Limits::megabytes(50)).unwrap();
    let error = universe.insert(&run.finish()).unwrap_err();
    assert!(error.to_string().contains("50 MB"), "{error}");
    assert_eq!(universe.engine(), EngineChoice::Chunked);
}
