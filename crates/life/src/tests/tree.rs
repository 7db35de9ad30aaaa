//! Compares a tree with the pattern that it was built from.

use std::collections::BTreeMap;

use proptest::prelude::*;

use crate::cells::Row;
use crate::testing::{random_cells, seeded};
use crate::{
    Bounds, Cell, Crop, Dimensions, Limits, Nodes, Pattern, Position, Tree, TreeBuilder, TreeShape,
    add,
};

fn tree_of(shape: TreeShape, patterns: &[&Pattern]) -> Tree {
    let mut builder = TreeBuilder::new(shape);
    for pattern in patterns {
        let rows = Row::adding(pattern, shape.states);
        builder.write(rows, Limits::default()).unwrap();
    }
    builder.finish().unwrap()
}

/// A patch of random cells near the origin, or very far from it.
fn any_cells() -> impl Strategy<Value = (TreeShape, Pattern)> {
    let place = || {
        prop_oneof![
            -70i64..30,
            -999_999_999_999_999_900i64..999_999_999_999_999_900
        ]
    };
    let states = prop_oneof![Just(2u16), 3u16..10, 10u16..=256];
    let dimensions = prop_oneof![Just(Dimensions::Two), Just(Dimensions::Three)];
    let sides = [1i64..80, 1i64..40, 1i64..12];
    (
        dimensions,
        states,
        [place(), place(), place()],
        sides,
        any::<u64>(),
    )
        .prop_map(|(dimensions, states, mut min, mut sides, seed)| {
            if dimensions == Dimensions::Two {
                min[2] = 0;
                sides[2] = 1;
            }
            let max = add(min, sides.map(|side| side - 1));
            let cells = random_cells(Bounds { min, max }, states, seed);
            (TreeShape { dimensions, states }, cells)
        })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_tree_answers_as_its_cells_do((shape, cells) in any_cells()) {
        let tree = tree_of(shape, &[&cells]);
        prop_assert_eq!(tree.bounds(), cells.bounds());
        prop_assert_eq!(tree.population().saturated(), cells.population());
        prop_assert_eq!(tree.highest_state(), cells.highest_state());
        prop_assert!(cells.cells().all(|cell| tree.state(cell.position) == cell.state));
        prop_assert_eq!(tree.state([i64::MAX, 0, 0]), 0);
        prop_assert!(tree.pattern().unwrap() == cells);
    }

    #[test]
    fn equal_cells_give_equal_trees_however_they_were_made((shape, cells) in any_cells()) {
        let far = Pattern::from_cells([Cell::alive([1 << 59, -77, 0])]).unwrap();
        let mut builder = TreeBuilder::from_tree(&tree_of(shape, &[&far, &cells]), shape.states);
        builder.write(Row::erasing(&far, Bounds::everywhere()), Limits::default()).unwrap();
        prop_assert_eq!(builder.finish().unwrap(), tree_of(shape, &[&cells]));
    }

    #[test]
    fn a_crop_keeps_the_cells_in_its_region((shape, cells) in any_cells(), reach in 0i64..20, listed in prop::option::of(prop::collection::vec(0u8..6, 1..4))) {
        let centre = cells.bounds().map_or([0; 3], Bounds::centre);
        let states = listed.map_or(crate::StateSet::ALL, FromIterator::from_iter);
        let crop = Crop { region: Bounds::near(centre, reach), states };
        let is_kept = |cell: &Cell| crop.region.contains(cell.position) && states.contains(cell.state);
        let kept = tree_of(shape, &[&cells]).expand(crop, Limits::default()).unwrap();
        prop_assert!(kept.pattern().unwrap().cells().eq(cells.cells().filter(is_kept)));
    }

    #[test]
    fn a_coarse_world_has_a_cell_for_each_block((shape, cells) in any_cells(), zoom_out in 1u32..7) {
        prop_assume!(shape.dimensions == Dimensions::Three);
        let tree = tree_of(shape, &[&cells]);
        let zoom_out = zoom_out.min(tree.max_zoom_out());
        prop_assume!(zoom_out > 0);
        let mut expected = BTreeMap::<Position, u8>::new();
        for cell in cells.cells() {
            let state = if cell.state == 1 { 1 } else { (shape.states / 2 + 1) as u8 };
            let known = expected.entry(cell.position.map(|place| place >> zoom_out)).or_insert(state);
            *known = state.min(*known);
        }
        let coarse = tree.coarse(zoom_out, Crop::none(), Limits::default()).unwrap();
        let found = coarse.pattern().unwrap();
        let found: BTreeMap<_, _> = found.cells().map(|cell| (cell.position, cell.state)).collect();
        prop_assert_eq!(found, expected);
    }
}

#[test]
fn a_full_cube_of_side_2_to_the_60_is_counted_exactly_and_never_listed() {
    let mut builder = TreeBuilder::new(TreeShape {
        dimensions: Dimensions::Three,
        states: 2,
    });
    let leaf = builder.add_leaf(&[u64::MAX; 8]);
    let root = (1..=57).fold(leaf, |id, height| builder.add_branch(height, &[id; 8]));
    let tree = builder.finish_at(57, root).unwrap();
    let cells = "1532495540865888858358347027150309183618739122183602176";
    assert_eq!(tree.population().alive.to_string(), cells);
    assert_eq!(tree.population().saturated().total(), u64::MAX);
    assert_eq!(tree.bounds(), Some(Bounds::centred([1 << 60; 3])));
    let refusal = tree.expand(Crop::none(), Limits::default()).err().unwrap();
    assert!(refusal.to_string().contains("1.53 × 10^54"), "{refusal}");
}
