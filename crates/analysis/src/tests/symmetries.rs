//! The symmetries that codes are canonical under, checked against the naive step.

use life::testing::{any_rule, any_rule_of_other_family, live_cells, random_cells, seeded};
use life::{Bounds, Cell, Dimensions, Pattern, Rule, Table, Topology, reference};
use proptest::prelude::*;

use super::report;
use crate::{Code, object};

fn assert_commutes_with_the_naive_step(rule: Rule, seed: u64) {
    let topology = Topology::infinite(rule.dimensions());
    let bounds = Bounds::of_cell([0; 3]).grown(rule.dimensions().margins(3));
    let start = random_cells(bounds, rule.states(), seed);
    let next = reference::step(&rule, topology, &start);
    for orientation in rule.point_group() {
        let turned = |pattern: &Pattern| {
            let cells = pattern.cells().map(|cell| Cell {
                position: orientation.apply(cell.position),
                ..cell
            });
            Pattern::from_cells(cells).unwrap()
        };
        assert_eq!(turned(&start).population(), start.population(), "{rule}");
        assert!(
            reference::step(&rule, topology, &turned(&start)) == turned(&next),
            "{rule}"
        );
    }
}

fn table(settings: &str, transitions: &str) -> Rule {
    let text = format!(
        "@RULE T\n@TABLE\n{}\n{transitions}",
        settings.replace(' ', "\n")
    );
    Table::read(&text).unwrap().into()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn no_rule_is_given_a_symmetry_that_it_lacks(
        rule in prop_oneof![8 => any_rule_of_other_family(), 1 => any_rule(Dimensions::Two), 1 => any_rule(Dimensions::Three)],
        seed: u64,
    ) {
        prop_assume!(!rule.fills_empty_space());
        prop_assume!(rule.reach() == 1 || rule.dimensions() == Dimensions::Two);
        assert_commutes_with_the_naive_step(rule, seed);
    }
}

#[test]
fn every_neighbourhood_has_its_whole_group() {
    let spelled = [
        ("B3/S23", 8),
        ("B2/S34H", 12),
        ("B2-a/S12", 8),
        ("W90", 2),
        ("W110", 1),
        ("R1/T3/C3/NN", 8),
        ("4/4/5/H", 48),
        ("4/4/5/E", 48),
        ("4/4/5/C", 48),
        ("R2,C2,S1-3,B3-6,NA", 12),
        ("R1,C2,S1-3,B2,NA", 12),
        ("R3,C2,S1-3,B3-6,NH", 12),
        ("R2,C2,S1-3,B2,N3", 6),
        ("R1,C2,S1-3,B2,N3", 6),
        ("R1,C2,S2-5,B4,NL", 12),
        ("R2,C2,S4-9,B8-12,NL", 12),
        ("R2,C2,S1-3,B3,N#", 8),
        ("R2,C2,S9-30,B20-40,NG", 8),
        // The next rules have the three triangles that share a side, the hexagon, its mirror image and a sheared diamond.
        ("R1,C2,S1,B2,N@58L", 12),
        ("R1,C2,S1-3,B2,N@DB", 12),
        ("R1,C2,S1-3,B2,N@7E", 12),
        ("R1,C2,S1-3,B2,N@99", 8),
        ("R2,C2,S1,B2,N@400002", 2),
        ("R2,C2,S2-6,B3-4,NW1010002200120210022000101H", 12),
        ("R1,C2,S2-6,B3-4,NW120201012H", 6),
        // The weights of the next rule differ, and yet a cell is born on any two of its four neighbours.
        ("R1,C2,S,B8-11,NW040405060", 8),
        ("WireWorld", 8),
        ("Langtons-Ant", 1),
    ];
    let with_history = |rule: &str| rule.parse::<Rule>().unwrap().with_history("H").unwrap();
    let any: Vec<_> = (0..40).map(|state| state.to_string()).collect();
    let many_states = format!(
        "var a={{{}}}\n0,a,a,1,0,0,0,0,0,a\n0,1,0,0,0,0,0,0,0,1",
        any.join(",")
    );
    let tables = [
        (with_history("B3/S23"), 8),
        (with_history("B2/S34H"), 12),
        (
            table(
                "n_states:3 neighborhood:hexagonal symmetries:rotate3",
                "0,1,2,0,0,0,0,1",
            ),
            3,
        ),
        (
            table(
                "n_states:3 neighborhood:vonNeumann symmetries:rotate4",
                "0,1,2,0,0,1",
            ),
            4,
        ),
        (
            table(
                "n_states:3 neighborhood:vonNeumann symmetries:none",
                "0,1,0,0,0,1\n0,0,1,0,1,2",
            ),
            2,
        ),
        (
            table(
                "n_states:40 neighborhood:Moore symmetries:rotate4reflect",
                &many_states,
            ),
            8,
        ),
    ];
    let spelled = spelled.map(|(rule, order)| (rule.parse().unwrap(), order));
    for (rule, order) in spelled.into_iter().chain(tables) {
        assert_eq!(rule.point_group().len(), order, "{rule:?}");
        for seed in 0..4 {
            assert_commutes_with_the_naive_step(rule, seed);
        }
    }
}

#[test]
fn turned_copies_have_one_code_which_opens_as_one_of_them() {
    let report_on =
        |rule: Rule, cells: &[Cell]| report(object::infinite_world_of(rule, cells).unwrap(), 20);
    for (rule, copies) in [
        (
            "R2,C2,S1-3,B6,NA",
            [[[0, 0], [1, 0]], [[0, 0], [1, 1]], [[5, 2], [5, 3]]],
        ),
        (
            "R2,C2,S0-3,B6,N3",
            [[[0, 0], [2, 0]], [[0, 0], [2, 2]], [[5, 2], [5, 4]]],
        ),
        // The next cases are two triangles that share a side, and two that point at each other.
        (
            "R1,C2,S1,B,NL",
            [[[0, 0], [1, 0]], [[1, 0], [2, 0]], [[1, 0], [1, 1]]],
        ),
        (
            "R1,C2,S1,B,NL",
            [[[0, 0], [0, 1]], [[1, 0], [3, 1]], [[3, 0], [1, 1]]],
        ),
    ] {
        let rule: Rule = rule.parse().unwrap();
        let codes = copies.map(|places| {
            let cells: Vec<_> = live_cells(places.map(|[x, y]| [x, y, 0])).cells().collect();
            report_on(rule, &cells).code.unwrap()
        });
        assert_eq!(codes[0], codes[1], "{rule}");
        assert_eq!(codes[0], codes[2], "{rule}");
        let opened = Code::parse(&codes[0]).unwrap().cells(&rule).unwrap();
        assert_eq!(
            report_on(rule, &opened).code.as_ref(),
            Some(&codes[0]),
            "{rule}"
        );
    }
}
