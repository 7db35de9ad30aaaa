//! The census, checked against published answers and the naive step.

use life::{Pattern, Rule, Soup, SoupExtent, Topology, reference};

use crate::Kind;
use crate::census::{Census, Tally, add_to};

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
    ranked.sort_by_key(|(_, counted)| std::cmp::Reverse(counted.count));
    let leaders: Vec<_> = ranked
        .iter()
        .take(4)
        .map(|(cells, counted)| (cells.len(), counted.identity.period.unwrap()))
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
        for (cells, counted) in [1, 0]
            .into_iter()
            .flat_map(|first| census.counter().count((first..soups).step_by(2)))
        {
            add_to(&mut joined, cells, counted);
        }
        assert!(tally.len() > 1, "{rule}");
        assert!(tally == joined, "{rule}");
        for (cells, counted) in tally.into_iter().filter(|(cells, _)| !cells.is_empty()) {
            let start = Pattern::from_cells(cells).unwrap();
            let step = |pattern: Pattern, _| {
                reference::step(&rule, Topology::infinite(rule.dimensions()), &pattern)
            };
            let end = (0..counted.identity.period.unwrap()).fold(start.clone(), step);
            assert_eq!(
                end,
                start.translated(counted.identity.shift.unwrap()).unwrap(),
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
            .map(|counted| (counted.identity.kind, counted.count))
            .collect::<Vec<_>>(),
        [(Kind::Unknown, 3)]
    );
}
