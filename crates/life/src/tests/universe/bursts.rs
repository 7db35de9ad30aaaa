//! Tables whose changes are close together, which the tiled engine takes many generations on at once.

use super::*;
use crate::testing::any_rule_of_other_family;
use crate::{EngineChoice, Family};

fn on(engine: EngineChoice, rule: Rule, topology: Topology, start: &Pattern) -> Universe {
    let limits = Limits::default().with_engine(engine);
    let mut universe = Universe::new(rule, topology, limits).unwrap();
    universe.insert(start).unwrap();
    universe
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_small_pattern_under_a_table_matches_the_naive_step_near_any_edge(
        rule in any_rule_of_other_family().prop_filter("a table", |rule| matches!(rule.family(), Family::Table(_))),
        side in prop_oneof![Just(0u32), Just(30), Just(70)],
        edges in any_edges(),
        [x, y] in [-14i64..10, -14i64..10],
        generations in 8u64..36,
        seed: u64,
    ) {
        let topology = Topology::new(Two, [side, side, 1], edges);
        prop_assume!(Universe::check_rule_suits(rule, topology).is_ok());
        let start = random_cells(Bounds { min: [x, y, 0], max: [x + 3, y + 3, 0] }, rule.states(), seed);
        let mut universe = on(EngineChoice::Chunked, rule, topology, &start);
        universe.advance(generations).unwrap();
        let expected = (0..generations).fold(start, |cells, _| reference::step(&rule, topology, &cells));
        prop_assert!(universe.pattern().unwrap() == expected, "{rule} in {topology}");
    }
}

#[test]
fn langtons_ant_walks_the_same_in_one_run_as_in_single_steps_and_in_hashlife() {
    let rule: Rule = "Langtons-Ant".parse().unwrap();
    let ant = Pattern::from_cells([Cell {
        position: [0; 3],
        state: 2,
    }])
    .unwrap();
    for (side, edges) in [(0, Edges::Infinite), (90, Edges::Wrap), (90, Edges::Dead)] {
        let topology = Topology::new(Two, [side, side, 1], edges);
        let [mut long, mut short, mut tree] = [
            EngineChoice::Chunked,
            EngineChoice::Chunked,
            EngineChoice::Hashlife,
        ]
        .map(|engine| on(engine, rule, topology, &ant));
        let work = long.advance_measured(15_000).unwrap();
        let steps = (0..15_000).map(|_| short.advance_measured(1).unwrap());
        assert!(work.times(2) < steps.fold(Work::NONE, |all, step| all + step));
        tree.advance(15_000).unwrap();
        assert!(long.population().alive > 500);
        assert!(long.pattern() == short.pattern(), "{topology}");
        assert!(tree.pattern() == short.pattern(), "{topology}");
    }
}
