//! Packing cells into a pattern, and the limits on that.

use std::collections::BTreeMap;

use proptest::prelude::*;

use crate::testing::seeded;
use crate::{Bounds, Cell, MAX_COORDINATE, Pattern, PatternBuilder, PatternError, Population, add};

#[test]
fn cells_come_back_in_reading_order_and_the_later_twin_stays() {
    let cell = |position, state| Cell { position, state };
    let given = [
        cell([40, 0, 1], 1),
        cell([-1, 5, 0], 2),
        cell([0, 5, 0], 1),
        cell([-1, 5, 0], 3),
    ];
    let pattern = Pattern::from_cells(given).unwrap();
    assert_eq!(
        pattern.cells().collect::<Vec<_>>(),
        [given[3], given[2], given[0]]
    );
    assert_eq!(
        pattern.bounds(),
        Some(Bounds {
            min: [-1, 0, 0],
            max: [40, 5, 1]
        })
    );
    assert_eq!(
        pattern.population(),
        Population {
            alive: 2,
            fading: 1
        }
    );
}

#[test]
fn limits_are_checked_before_allocating() {
    let mut builder = PatternBuilder::default();
    assert_eq!(
        builder.push_run([0; 3], u64::MAX, 1),
        Err(PatternError::TooLarge)
    );
    for far in [i64::MIN, i64::MAX, MAX_COORDINATE + 1] {
        assert_eq!(
            builder.push_run([far, 0, 0], 40, 1),
            Err(PatternError::TooFar)
        );
        assert_eq!(
            builder.push_row([0, far, 0], &[1]),
            Err(PatternError::TooFar)
        );
    }
    assert_eq!(builder.finish(), Pattern::default());
}

#[test]
fn a_long_run_takes_a_few_bytes() {
    let mut builder = PatternBuilder::default();
    builder.push_run([-5, 0, 0], 536_000_000, 1).unwrap();
    let pattern = builder.finish();
    assert_eq!(pattern.population().alive, 536_000_000);
    assert_eq!(pattern.bounds().unwrap().max, [535_999_994, 0, 0]);
    assert!(pattern.memory() < 50);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn runs_in_any_order_give_the_cells_of_a_plain_map(
        runs in prop::collection::vec(
            (-1i64..2, -1i64..2, -200i64..200, 0u64..300, prop_oneof![0u8..3, any::<u8>()]),
            0..8,
        ),
        is_sorted: bool,
        shift in [-99i64..99, -99i64..99, -99i64..99],
    ) {
        let mut runs = runs;
        if is_sorted {
            runs.sort();
        }
        let mut builder = PatternBuilder::default();
        let mut map = BTreeMap::new();
        for (z, y, x, length, state) in runs {
            builder.push_run([x, y, z], length, state).unwrap();
            let places = (x..x + length as i64).filter(|_| state != 0);
            map.extend(places.map(|x| ([z, y, x], state)));
        }
        let cells = Vec::from_iter(map.into_iter().map(|([z, y, x], state)| Cell {
            position: [x, y, z],
            state,
        }));
        let pattern = builder.finish();
        prop_assert_eq!(&Vec::from_iter(pattern.cells()), &cells);
        let boxes = cells.iter().map(|cell| Bounds::of_cell(cell.position));
        prop_assert_eq!(pattern.bounds(), Bounds::around(boxes));
        let alive = cells.iter().filter(|cell| cell.state == 1).count();
        prop_assert_eq!(pattern.population().alive, alive as u64);
        prop_assert_eq!(pattern.population().total(), cells.len() as u64);

        let moved = cells.iter().rev().map(|&cell| Cell {
            position: add(cell.position, shift),
            ..cell
        });
        prop_assert_eq!(pattern.translated(shift), Pattern::from_cells(moved));
    }
}
