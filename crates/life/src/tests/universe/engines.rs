//! Compares HashLife and `auto` with the naive step, the chunked engine and known populations.

use num_bigint::BigUint;

use super::*;
use crate::EngineChoice::{Auto, Chunked, Hashlife};
use crate::testing::preset;
use crate::{Bounds, EngineChoice, Family, Stepper};

fn infinite(rule: Rule, start: &Pattern, limits: Limits) -> Universe {
    let mut universe = Universe::new(rule, Topology::infinite(rule.dimensions()), limits).unwrap();
    universe.insert(start).unwrap();
    universe
}

fn on(engine: EngineChoice) -> Limits {
    Limits::default().with_engine(engine)
}

fn patch(rule: Rule, corner: Position, side: i64, seed: u64) -> Pattern {
    let is_flat = rule.dimensions() == Two;
    let min = if is_flat {
        [corner[0], corner[1], 0]
    } else {
        corner
    };
    let max = add(
        min,
        [side - 1, side - 1, if is_flat { 0 } else { side - 1 }],
    );
    random_cells(Bounds { min, max }, rule.states(), seed)
}

fn any_rule_without_walls() -> impl Strategy<Value = Rule> {
    prop_oneof![any_dimensions_and_rule(), lively_rule()].prop_map(|rule| match rule.family() {
        Family::Totalistic(rule) if rule.is_born(0) => rule.toggling_birth(0).into(),
        _ => rule,
    })
}

fn any_corner() -> impl Strategy<Value = Position> {
    [-40i64..20, -40i64..20, -20i64..10]
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn hashlife_matches_the_naive_step_on_every_instruction_set(
        rule in any_rule_without_walls(),
        corner in any_corner(),
        generations in 1u64..10,
        seed: u64,
    ) {
        let start = patch(rule, corner, if rule.dimensions() == Two { 30 } else { 7 }, seed);
        let topology = Topology::infinite(rule.dimensions());
        let expected = (0..generations).fold(start.clone(), |cells, _| reference::step(&rule, topology, &cells));
        for level in InstructionSet::available() {
            let mut universe = infinite(rule, &start, on(Hashlife));
            universe.use_instruction_set(level);
            universe.advance(generations).unwrap();
            prop_assert!(universe.pattern().unwrap() == expected, "{rule} on {}", level.name());
        }
    }

    /// The memory is a few times what the pattern itself needs, so collection runs all the time.
    #[test]
    fn engines_agree_through_edits_and_leaps_in_tight_memory(
        rule in any_rule_without_walls(),
        turns in prop::collection::vec((any_corner(), 0u64..64, any::<bool>(), any::<u64>()), 1..4),
    ) {
        let is_flat = rule.dimensions() == Two;
        let mut expected = infinite(rule, &Pattern::default(), on(Chunked));
        let mut present = expected.cells().tree(Limits::default()).unwrap();
        for (corner, leap, erases, seed) in turns {
            let cells = patch(rule, corner, if is_flat { 24 } else { 8 }, seed);
            let generations = if is_flat { 3 * leap } else { leap / 3 };
            let turn = |universe: &mut Universe| {
                if erases && seed.is_multiple_of(2) {
                    universe.erase(&cells)?;
                } else {
                    universe.insert(&cells)?;
                }
                universe.advance(generations)
            };
            turn(&mut expected).unwrap();
            let next = expected.cells().tree(Limits::default()).unwrap();
            let tight = 40_000 + 30 * next.memory().max(present.memory()) + 4000 * u64::from(rule.states().ilog2());
            for limits in [on(Hashlife).with_bytes(tight), on(Auto)] {
                let mut universe = infinite(rule, &Pattern::default(), limits);
                universe.start_from(&present).unwrap();
                turn(&mut universe).unwrap();
                prop_assert_eq!(&universe.cells().tree(Limits::default()).unwrap(), &next, "{}", rule);
            }
            present = next;
        }
    }
}

#[test]
fn rules_on_either_side_of_hashlifes_shortcut_for_low_counts_match_the_naive_step() {
    for rule in ["0-10/1-11/3", "0-11/1-11/3", "0-10/1-12/3", "8/9,26/2"] {
        let rule: Rule = rule.parse().unwrap();
        for seed in 0..12 {
            let start = patch(rule, [0; 3], 9, seed);
            let expected = reference::step(&rule, Topology::infinite(Three), &start);
            for engine in [Hashlife, Chunked] {
                let mut universe = infinite(rule, &start, on(engine));
                universe.step().unwrap();
                assert!(
                    universe.pattern().unwrap() == expected,
                    "{rule} on {engine}"
                );
            }
        }
    }
}

#[test]
fn auto_steps_an_empty_tree() {
    for rule in ["B3/S23", "4/4/5", "WireWorld"] {
        let mut universe = infinite(rule.parse().unwrap(), &Pattern::default(), on(Auto));
        let empty = universe.cells().tree(Limits::default()).unwrap();
        universe.start_from(&empty).unwrap();
        let mut stepper = Stepper::from(universe);
        stepper.work(1000, Work::milliseconds(1)).unwrap();
        assert_eq!(stepper.generation(), 1000, "{rule}");
    }
}

#[test]
fn collection_lets_a_run_go_on_in_far_less_memory_than_it_would_fill() {
    let mut roomy = preset("acorn", on(Hashlife));
    let mut tight = preset("acorn", on(Hashlife).with_bytes(120_000));
    let unhindered = roomy.advance_measured(6000).unwrap();
    let collecting = tight.advance_measured(6000).unwrap();
    assert_eq!(tight.population().alive, 633);
    assert!(tight.pattern() == roomy.pattern());
    // Results that were thrown away had to be found again.
    assert!(collecting > unhindered, "{collecting:?} {unhindered:?}");
}

/// A wide soup fills HashLife's batches, so that a second thread joins in, and the lower limit keeps it collecting.
#[test]
fn two_threads_give_the_same_cells_through_pauses_and_collections() {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(2)
        .build()
        .unwrap();
    let soups = [
        ("B3/S23", 500, 300),
        ("B2-a/S12", 400, 200),
        ("WireWorld", 300, 100),
        ("4/4/5", 70, 24),
    ];
    for (rule, side, generations) in soups {
        let rule: Rule = rule.parse().unwrap();
        let start = patch(rule, [-30; 3], side, 11);
        let mut expected = infinite(rule, &start, on(Chunked));
        expected.advance(generations).unwrap();
        for bytes in [1_000_000_000, 6_000_000] {
            let mut stepper = Stepper::from(infinite(rule, &start, on(Hashlife).with_bytes(bytes)));
            while stepper.generation() < generations {
                pool.install(|| stepper.work(generations, Work::milliseconds(3)))
                    .unwrap();
            }
            assert!(
                stepper.settle().pattern() == expected.pattern(),
                "{rule} in {bytes} bytes"
            );
        }
    }
}

#[test]
fn auto_takes_a_gun_to_hashlife_in_single_steps_when_told_how_long_the_run_is() {
    for (end, engine) in [(0, Chunked), (1_000_000, Hashlife)] {
        let mut gun = preset("gosper glider gun", on(Hashlife));
        gun.advance(300_000).unwrap();
        let mut stepper = Stepper::from(infinite(Rule::LIFE, &gun.pattern().unwrap(), on(Auto)));
        stepper.expect_to_reach(end);
        for generation in 1..=900 {
            while stepper.generation() < generation {
                stepper.work(generation, Work::UNLIMITED).unwrap();
            }
        }
        assert_eq!(stepper.engine(), engine);
        assert_eq!(stepper.settle().population().alive, 36 + 5 * 10_030);
    }
}

#[test]
fn chaos_that_outgrows_the_memory_stops_whole_in_every_engine() {
    let rule = "B2/S".parse().unwrap();
    let start = patch(rule, [0; 3], 12, 5);
    for engine in [Hashlife, Auto] {
        let mut limited = infinite(rule, &start, on(engine).with_bytes(1_000_000));
        let error = limited.advance(1 << 30).unwrap_err();
        assert!(error.to_string().ends_with("1 MB of memory"), "{error}");
        assert!(limited.generation() > 300, "{engine}");
        let mut free = infinite(rule, &start, on(Chunked));
        free.advance(limited.generation()).unwrap();
        assert!(free.pattern() == limited.pattern(), "{engine}");
    }
}

#[test]
fn a_leap_can_be_paused_given_up_and_taken_again_by_a_copy() {
    let mut expected = preset("rabbits", on(Chunked));
    expected.advance(3000).unwrap();
    let mut stepper = Stepper::from(preset("rabbits", on(Hashlife)));
    let mut slices = 0;
    while stepper.generation() < 3000 {
        stepper.work(3000, Work::microseconds(50)).unwrap();
        assert!((stepper.generation()..=3000).contains(&stepper.progress()));
        slices += 1;
        if slices % 10 == 0 {
            stepper.clone().settle().advance(7).unwrap();
        }
    }
    assert!(slices > 20, "{slices}");
    assert!(stepper.settle().pattern() == expected.pattern());
}

#[test]
fn the_gosper_gun_has_5_more_cells_every_30_generations() {
    for periods in [1, 1000, 33_333_333_333_333_333] {
        let mut gun = preset("gosper glider gun", Limits::default());
        gun.advance(30 * periods).unwrap();
        assert_eq!(gun.population().alive, 36 + 5 * periods);
    }
}

#[test]
fn the_parity_rule_has_8_cells_for_each_one_in_the_generation() {
    let rule = "1,3,5,7/1,3,5,7/2/C".parse().unwrap();
    for generation in [5, 1023, 1_398_101, (1 << 59) - 1, 10u64.pow(18)] {
        let mut universe = infinite(rule, &live_cells([[0; 3]]), Limits::default());
        universe.advance(generation).unwrap();
        let expected = BigUint::from(8u8).pow(generation.count_ones());
        assert_eq!(universe.cells().exact_population().alive, expected);
        let side = 2 * generation as i64 + 1;
        assert_eq!(universe.bounds(), Some(Bounds::centred([side; 3])));
    }
}

#[test]
fn a_ship_stops_whole_at_the_edge_of_space() {
    let mut ship = preset("lightweight spaceship", Limits::default());
    assert_eq!(ship.advance(u64::MAX), Err(UniverseError::EdgeOfSpace));
    assert!(ship.generation().abs_diff(4 * 10u64.pow(18)) < 20);
    assert!([9, 12].contains(&ship.population().alive));
}

#[test]
fn auto_leaves_chaos_to_the_chunked_engine_and_takes_over_its_ash() {
    let rule = Rule::LIFE;
    let soup = soup_world("B3/S23", [0; 3], 400, 0.4);
    let mut universe = infinite(rule, &Pattern::default(), on(Auto));
    let tree = soup.cells().tree(Limits::default()).unwrap();
    universe.start_from(&tree).unwrap();
    assert_eq!(universe.engine(), Hashlife);
    universe.advance(200).unwrap();
    assert_eq!(universe.engine(), Chunked);
    universe.advance(30_000).unwrap();
    let mut expected = infinite(rule, &soup.pattern().unwrap(), on(Chunked));
    expected.advance(30_200).unwrap();
    assert!(universe.pattern() == expected.pattern());
    universe.advance(1 << 30).unwrap();
    assert_eq!(universe.engine(), Hashlife);
}

#[test]
fn a_lost_trial_ends_even_when_the_planes_fill_most_of_the_memory() {
    let block = |index: i64| (0..4).map(move |at| [1000 + 128 * index + at % 2, 8 + at / 2, 0]);
    let blocks = live_cells((0..8000).flat_map(block));
    let mut universe = infinite(Rule::LIFE, &blocks, on(Auto).with_bytes(16_000_000));
    let soup = soup_world("B3/S23", [0; 3], 600, 0.4);
    universe.insert(&soup.pattern().unwrap()).unwrap();
    universe.advance(1024).unwrap();
    assert_eq!(universe.engine(), Chunked);
}

#[test]
fn a_tree_under_a_new_rule_keeps_the_cells_that_it_has_states_for() {
    let old: Rule = "345/2/9".parse().unwrap();
    let start = patch(old, [-20; 3], 50, 3);
    for new in ["B3/S23", "B2/S/C5", "B2/S/C200"] {
        let changed = |engine| infinite(old, &start, on(engine)).with_rule(new.parse().unwrap());
        let [mut tree, mut planes] = [Hashlife, Chunked].map(|engine| changed(engine).unwrap());
        tree.advance(3).unwrap();
        planes.advance(3).unwrap();
        assert!(tree.pattern() == planes.pattern(), "{new}");
    }
}
