use super::*;
use crate::testing::any_rule_of_other_family;
use crate::{EngineChoice, Order};

const ORDERS: [Order; 3] = [Order::XFastest, Order::YFastest, Order::ZFastest];

/// The states of `region` in `order`, read with one query for each cell.
fn states_one_by_one(universe: &Universe, region: Bounds, order: Order) -> Vec<u8> {
    let mut places: Vec<_> = region.positions().collect();
    places.sort_by_key(|&[x, y, z]| match order {
        Order::XFastest => [z, y, x],
        Order::YFastest => [x, z, y],
        Order::ZFastest => [x, y, z],
    });
    places.iter().map(|&place| universe.state(place)).collect()
}

fn copied(universe: &Universe, region: Bounds, order: Order) -> Vec<u8> {
    let mut states = vec![99; region.positions().count()];
    universe.copy_states(region, order, &mut states).unwrap();
    states
}

fn assert_crosses_both_ways(source: &Universe, region: Bounds) {
    let wider = region.grown([70, 3, 2]);
    for order in ORDERS {
        let states = states_one_by_one(source, region, order);
        let wider_states = states_one_by_one(source, wider, order);
        assert!(copied(source, region, order) == states, "{order:?}");
        for level in InstructionSet::available() {
            let mut copy = source.clone();
            copy.use_instruction_set(level);
            copy.replace_with_states(region, order, &states).unwrap();
            assert!(copy.pattern() == source.pattern(), "{order:?}, {level:?}");
            let is_same = copied(&copy, wider, order) == wider_states;
            assert!(is_same, "{order:?}, {level:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn an_array_holds_the_cells_that_are_read_one_by_one(
        rule in any_dimensions_and_rule(),
        width in proptest::sample::select(&WIDTHS),
        height in proptest::sample::select(&[1u32, 5, 66]),
        depth in proptest::sample::select(&[1u32, 3, 35]),
        edges in any_edges(),
        shift in any::<[i8; 3]>(),
        seed: u64,
    ) {
        let sides = [width, height, depth];
        let topology = Topology::new(rule.dimensions(), sides, edges);
        prop_assume!(edges != Edges::Infinite || rule.allows_infinite_world());
        let mut region = Topology::new(rule.dimensions(), sides, Edges::Dead).bounds();
        for axis in (0..rule.dimensions().axes()).filter(|_| edges == Edges::Infinite) {
            region.min[axis] += i64::from(shift[axis]);
            region.max[axis] += i64::from(shift[axis]);
        }
        let source = world(rule, topology, &random_cells(region, rule.states(), seed));
        assert_crosses_both_ways(&source, region);
    }

    #[test]
    fn a_world_from_an_array_steps_as_the_naive_one(
        rule in prop_oneof![any_dimensions_and_rule(), any_rule_of_other_family()],
        seed: u64,
    ) {
        let topology = Topology::new(rule.dimensions(), [66, 5, 4], Edges::Wrap);
        let region = Bounds::centred([66, 2, 1]);
        let start = random_cells(region, rule.states(), seed);
        let states = copied(&world(rule, topology, &start), region, Order::ZFastest);
        let mut universe = world(rule, topology, &live_cells([[0, 2, 0]]));
        universe.replace_with_states(region, Order::ZFastest, &states).unwrap();
        universe.step().unwrap();
        prop_assert!(universe.pattern().unwrap() == reference::step(&rule, topology, &start));
    }
}

#[test]
fn a_thin_world_and_a_tree_cross_too() {
    let rule: Rule = "4/4/5".parse().unwrap();
    let region = Bounds::centred([70, 2, 40]);
    let cells = random_cells(region, 5, 1);

    let slab = Topology::new(Three, [2000, 2, 4000], Edges::Wrap);
    let thin = world(rule, slab, &cells);
    assert!(thin.cells().layout().is_thin());
    assert_crosses_both_ways(&thin, region);

    let limits = Limits::default().with_engine(EngineChoice::Hashlife);
    let mut tree = Universe::new(rule, Topology::infinite(Three), limits).unwrap();
    tree.insert(&cells).unwrap();
    assert_crosses_both_ways(&tree, region);
}

#[test]
fn a_refused_array_changes_nothing() {
    let torus = Topology::new(Two, [8, 8, 1], Edges::Wrap);
    let mut universe = world(Rule::LIFE, torus, &live_cells(GLIDER));
    let pair = |x| Bounds {
        min: [x, 0, 0],
        max: [x + 1, 0, 0],
    };
    for (region, states, cause) in [
        (pair(0), &[1u8][..], "length is 1, and its box is 2x1x1"),
        (pair(0), &[1, 2], "a cell in state 2"),
        (pair(3), &[1, 1], "outside the 8x8 world"),
        (pair(i64::MIN), &[1, 1], "too far"),
    ] {
        let refusal = universe.replace_with_states(region, Order::XFastest, states);
        let message = refusal.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
        assert_eq!(universe.pattern().unwrap(), live_cells(GLIDER));
    }
}
