use proptest::prelude::*;
use strum::VariantArray;

use crate::testing::seeded;
use crate::{
    Dimensions, InstructionSet, Limits, Neighbourhood, Pattern, Rule, ScratchWorld, SoupExtent,
    SoupRecipe, Symmetry, Topology, Totalistic, Universe, reference,
};

fn rule_of(dimensions: Dimensions, [survive, birth]: [u32; 2], states: u16) -> Rule {
    let counts = |is_alive| if is_alive { survive } else { birth & !1 };
    let lives = |is_alive, count| counts(is_alive) >> count & 1 == 1;
    Totalistic::from_fn(dimensions, Neighbourhood::Moore, lives)
        .with_states(states)
        .into()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_scratch_world_sows_and_steps_as_a_universe_does(
        is_2d: bool,
        counts in prop_oneof![any::<[u32; 2]>(), [0..1u32 << 10, 0..1u32 << 10], Just([12, 8])],
        states in prop_oneof![3 => Just(2u16), 1 => 3..12u16, 1 => Just(256)],
        symmetry in prop::sample::select(Symmetry::VARIANTS),
        sides in [1..20u32, 50..70u32],
        seed: u64,
        strides in prop::collection::vec(1..7u64, 8),
    ) {
        let dimensions = if is_2d { Dimensions::Two } else { Dimensions::Three };
        let rule = rule_of(dimensions, counts, states);
        let mut worlds: Vec<_> = InstructionSet::available()
            .into_iter()
            .map(|set| ScratchWorld::with_instruction_set(rule, Limits::default(), set))
            .collect();
        // The second soup checks that the first was cleared, and is large enough to reach the wall.
        for (side, strides) in [(sides[0], &strides[..6]), (sides[1], &strides[6..])] {
            let extent = SoupExtent::Side(side);
            let soup = SoupRecipe { extent, density: 3.0 / f64::from(side + 6), seed, symmetry };
            let mut universe = Universe::new(rule, Topology::infinite(dimensions), Limits::default()).unwrap();
            universe.sow_recipe(soup).unwrap();
            for world in &mut worlds {
                world.sow(soup).unwrap();
            }
            for &stride in strides {
                universe.advance(stride).unwrap();
                for world in &mut worlds {
                    world.advance(stride).unwrap();
                    prop_assert_eq!(world.population(), universe.population().total());
                }
            }
            let expected: Vec<_> = universe.pattern().unwrap().cells().collect();
            for world in &worlds {
                prop_assert!(world.cells().unwrap() == expected);
            }
        }
    }
}

#[test]
fn gliders_that_fly_apart_and_into_things_end_as_in_a_universe() {
    let mut world = ScratchWorld::new(Rule::LIFE, Limits::default());
    for seed in 0..12 {
        // Soups that are spread thinly emit gliders that are alone for a while.
        let mut cells = Vec::new();
        for place in 0..16 {
            let extent = SoupExtent::Side(12);
            let seed = seed * 16 + place as u64;
            world
                .sow(SoupRecipe {
                    extent,
                    density: 0.4,
                    seed,
                    ..SoupRecipe::default()
                })
                .unwrap();
            let by = [place % 4 * 110, place / 4 * 110, 0];
            let soup = Pattern::from_cells(world.cells().unwrap()).unwrap();
            cells.extend(soup.translated(by).unwrap().cells());
        }
        world.load(&cells).unwrap();
        let mut universe = world.to_universe().unwrap();
        for stride in [800, 402, 1600] {
            world.advance(stride).unwrap();
            universe.advance(stride).unwrap();
            assert_eq!(world.population(), universe.population().total());
            assert!(
                universe
                    .pattern()
                    .unwrap()
                    .cells()
                    .eq(world.cells().unwrap())
            );
        }
    }
}

#[test]
fn loaded_cells_go_on_as_in_the_naive_step_after_parts_have_gone_to_sleep() {
    for (text, side) in [
        ("B3/S23", 20),
        ("B36/S23", 20),
        ("4-5/5/2", 9),
        ("4-6/6/4", 8),
    ] {
        let rule: Rule = text.parse().unwrap();
        let mut world = ScratchWorld::new(rule, Limits::default());
        let extent = SoupExtent::Side(side);
        world
            .sow(SoupRecipe {
                extent,
                ..SoupRecipe::default()
            })
            .unwrap();
        world.advance(2).unwrap();
        let cells = world.cells().unwrap();
        assert!(cells.len() > 20, "{text}");
        world.load(&cells).unwrap();
        let mut expected = Pattern::from_cells(cells).unwrap();
        for stride in [[4; 30], [1; 30], [3; 30]].concat() {
            world.advance(stride).unwrap();
            for _ in 0..stride {
                expected = reference::step(&rule, Topology::infinite(rule.dimensions()), &expected);
            }
            assert!(expected.cells().eq(world.cells().unwrap()), "{text}");
        }
    }
}

#[test]
fn ships_that_fly_far_from_the_box_end_as_in_a_universe() {
    // The first soups leave ships at the speed of light, whose trails of empty tiles are freed.
    for (text, side, seeds, stride) in [
        ("4/4/5", 7, 0..10, 149),
        ("4/4/9", 7, 0..3, 31),
        ("/4/2", 6, 0..3, 17),
        ("4,13/4/3", 6, 0..3, 21),
    ] {
        let rule: Rule = text.parse().unwrap();
        for set in InstructionSet::available() {
            let mut world = ScratchWorld::with_instruction_set(rule, Limits::default(), set);
            for seed in seeds.clone() {
                let extent = SoupExtent::Side(side);
                let soup = SoupRecipe {
                    extent,
                    density: 0.3,
                    seed,
                    ..SoupRecipe::default()
                };
                world.sow(soup).unwrap();
                let mut universe = world.to_universe().unwrap();
                for _ in 0..4 {
                    world.advance(stride).unwrap();
                    universe.advance(stride).unwrap();
                    assert_eq!(world.population(), universe.population().total());
                    let expected = universe.pattern().unwrap();
                    assert!(expected.cells().eq(world.cells().unwrap()), "{text} {seed}");
                    if world.population() > 5000 {
                        break;
                    }
                }
            }
        }
    }
}

#[test]
fn cells_that_cross_the_wall_of_the_box_go_on_as_in_the_naive_step() {
    for text in ["4/4/2", "4/4/5", "2-5/4/20", "3,12-20/4,14/2", "1-3/3/4"] {
        let rule: Rule = text.parse().unwrap();
        let mut world = ScratchWorld::new(rule, Limits::default());
        let extent = SoupExtent::Side(5);
        world
            .sow(SoupRecipe {
                extent,
                density: 0.4,
                ..SoupRecipe::default()
            })
            .unwrap();
        // Two copies of a soup just fit in the box.
        let soup = Pattern::from_cells(world.cells().unwrap()).unwrap();
        let other = soup.translated([57; 3]).unwrap();
        let start = Pattern::from_cells(soup.cells().chain(other.cells())).unwrap();
        let step = |cells: &Pattern| {
            Some(reference::step(
                &rule,
                Topology::infinite(Dimensions::Three),
                cells,
            ))
        };
        let expected: Vec<_> = std::iter::successors(Some(start), step).take(8).collect();
        for set in InstructionSet::available() {
            let mut world = ScratchWorld::with_instruction_set(rule, Limits::default(), set);
            world.load(&Vec::from_iter(expected[0].cells())).unwrap();
            for cells in &expected[1..] {
                world.advance(1).unwrap();
                assert!(cells.cells().eq(world.cells().unwrap()), "{text}");
            }
        }
    }
}
