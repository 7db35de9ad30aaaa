//! Collisions and catalysts, checked against the naive step and against what is known of Life.

use std::collections::BTreeSet;

use life::{Cell, Dimensions, Pattern, Rule, Topology, reference};

use super::preset;
use crate::object::{CellList, cells_of, infinite_world_of, moved};
use crate::search::{
    CatalystSearch, CatalystSettings, Collision, CollisionSearch, Fate, Outcome, Role, StreamFate,
};
use crate::{Code, Kind};

const GLIDER: &str = "xq4_153";
const BLOCK: &str = "xs4_33";
const EATER: &str = "xs7_178c";
const LITTLE_SHIP: &str = "xq2_2dd2-dwd-dwd-2dd2";

fn cells(rule: Rule, code: &str) -> CellList {
    Code::parse(code).unwrap().cells(&rule).unwrap()
}

fn little_rule() -> Rule {
    *preset("little-gun", None).rule()
}

fn search(rule: Rule, first: &str, second: &str) -> CollisionSearch {
    CollisionSearch::new(rule, &cells(rule, first), &cells(rule, second)).unwrap()
}

fn all(search: &CollisionSearch) -> Vec<Collision<'_>> {
    (0..search.items()).flat_map(search.worker()).collect()
}

fn fates(outcome: &Outcome) -> Vec<Fate> {
    outcome.objects.iter().map(|it| it.fate).collect()
}

fn naive(rule: Rule, cells: CellList, generations: i64) -> CellList {
    let space = Topology::infinite(rule.dimensions());
    let start = Pattern::from_cells(cells).unwrap();
    let end = (0..generations).fold(start, |now, _| reference::step(&rule, space, &now));
    end.cells().collect()
}

/// Checks a collision's timing and its unturned objects by the naive step. Returns how many objects were checked.
fn check_naively(rule: Rule, collision: &Collision) -> usize {
    let Collision {
        setup,
        outcome,
        timing,
    } = collision;
    let Some(timing) = timing.filter(|it| it.settles_at < 40) else {
        return 0;
    };
    let together = |generation| BTreeSet::from_iter(naive(rule, setup.cells(), generation));
    let apart = |generation| -> BTreeSet<Cell> {
        let alone = setup
            .placed
            .iter()
            .map(|it| naive(rule, it.cells(), generation));
        alone.flatten().collect()
    };
    let end = timing.settles_at as i64;
    let last_undisturbed = end - timing.recovery as i64;
    assert_eq!(together(last_undisturbed), apart(last_undisturbed));
    assert_ne!(together(last_undisturbed + 1), apart(last_undisturbed + 1));

    let mut left = together(end);
    let mut checked = 0;
    let mut has_others = !outcome.created.is_empty();
    for (placed, fate) in setup.placed.iter().zip(fates(outcome)) {
        let (shift, delay) = match fate {
            Fate::Unchanged => ([0; 3], 0),
            Fate::Delayed { delay } => ([0; 3], delay),
            Fate::Shifted { shift, delay } => (shift, delay),
            Fate::Gone | Fate::Turned { .. } => {
                has_others |= fate != Fate::Gone;
                continue;
            }
        };
        let alone = naive(rule, placed.cells(), end - delay);
        assert!(
            moved(&alone, shift).all(|cell| left.remove(&cell)),
            "{outcome:?}"
        );
        checked += 1;
    }
    assert_eq!(!left.is_empty(), has_others, "{outcome:?}");
    checked
}

#[test]
fn fates_and_times_agree_with_the_naive_step() {
    for (rule, first, second) in [
        (Rule::LIFE, GLIDER, GLIDER),
        (Rule::LIFE, GLIDER, EATER),
        (Rule::LIFE, "xq4_6frc", "xp2_7"),
        (Rule::LIFE, BLOCK, GLIDER),
        (little_rule(), LITTLE_SHIP, "xs1_1"),
    ] {
        let search = search(rule, first, second);
        let checked: usize = all(&search).iter().map(|it| check_naively(rule, it)).sum();
        assert!(checked > 0, "{first} and {second}");
    }
}

#[test]
fn eater_1_eats_a_glider_in_one_way_and_recovers_in_four_generations() {
    let search = search(Rule::LIFE, GLIDER, EATER);
    let mut meals = all(&search);
    meals.retain(|it| fates(&it.outcome) == [Fate::Gone, Fate::Unchanged]);
    meals.retain(|it| it.outcome.created.is_empty());
    assert_eq!(meals.len(), 1);
    assert_eq!(meals[0].timing.unwrap().recovery, 4);
}

#[test]
fn a_glider_meets_a_block_in_six_ways_and_one_pulls_it_by_a_knights_move() {
    let search = search(Rule::LIFE, GLIDER, BLOCK);
    let collisions = all(&search);
    assert_eq!(collisions.len(), 6);
    let pulls = collisions.iter().filter(|it| it.outcome.created.is_empty());
    let distances = pulls.filter_map(|it| match it.outcome.objects[1].fate {
        Fate::Shifted {
            shift: [x, y, _], ..
        } => Some(x * x + y * y),
        _ => None,
    });
    assert_eq!(Vec::from_iter(distances), [5]);
}

#[test]
fn the_kickback_sends_one_glider_back_the_way_it_came() {
    let search = search(Rule::LIFE, GLIDER, GLIDER);
    let is_reversed = |fate: &Fate| {
        matches!(
            fate,
            Fate::Turned {
                is_reversed: true,
                ..
            }
        )
    };
    let mut kickbacks = all(&search);
    kickbacks
        .retain(|it| it.outcome.created.is_empty() && fates(&it.outcome).iter().any(is_reversed));
    kickbacks.retain(|it| fates(&it.outcome).contains(&Fate::Gone));
    assert_eq!(kickbacks.len(), 1);
}

/// On these grids some symmetries skew the axes, and must not be used to skip a collision.
#[test]
fn hexagons_and_triangles_lose_no_collision() {
    for (rule, ship, object) in [
        ("134/25/4H", "xq2_0292q8_696o4_414g4", "xs4_162"),
        ("R1,C0,S3-4,B4-5,NL", "xq7_659b6", "xs8_6553"),
    ] {
        let rule = Rule::parse(rule, Dimensions::Two).unwrap();
        let contents = |first, second| {
            let search = search(rule, first, second);
            BTreeSet::from_iter(all(&search).into_iter().map(|it| it.outcome.contents))
        };
        let forward = contents(ship, object);
        assert!(forward.len() > 1, "{rule}");
        assert_eq!(forward, contents(object, ship), "{rule}");
    }
}

/// Checks that a world with guns gains just the ships that its outcome lists, and returns its streams' fates.
fn check_growth(
    rule: Rule,
    collision: &Collision,
    gun_period: u64,
    ship_cells: u64,
) -> Vec<StreamFate> {
    let outcome = &collision.outcome;
    let streams = Vec::from_iter(outcome.objects.iter().filter_map(|it| it.stream));
    let period = outcome.period.unwrap();
    let passing = streams
        .iter()
        .map(|it| period / gun_period * it.passing / it.fired);
    let ships = passing.sum::<u64>() + outcome.emits.iter().map(|it| it.count).sum::<u64>();
    let mut world = infinite_world_of(rule, &collision.setup.cells()).unwrap();
    world.advance(6000).unwrap();
    let before = world.population().total();
    world.advance(4 * period).unwrap();
    assert_eq!(
        world.population().total() - before,
        4 * ships * ship_cells,
        "{outcome:?}"
    );
    assert_eq!(outcome.kind == Kind::Gun, ships > 0);
    streams
}

const ENDS: StreamFate = StreamFate {
    passing: 0,
    fired: 1,
};
const FLIES_ON: StreamFate = StreamFate {
    passing: 1,
    fired: 1,
};

#[test]
fn two_gosper_guns_gain_the_gliders_that_their_outcome_lists() {
    let gun = cells_of(&preset("gosper-glider-gun", None)).unwrap();
    let search = CollisionSearch::new(Rule::LIFE, &gun, &gun).unwrap();
    let mut collisions = all(&search);
    assert_eq!(collisions.len(), 71);
    collisions.retain(|it| fates(&it.outcome) == [Fate::Unchanged; 2]);
    let streams = BTreeSet::from_iter(
        collisions
            .iter()
            .map(|it| check_growth(Rule::LIFE, it, 30, 5)),
    );
    let halved = StreamFate {
        passing: 1,
        fired: 2,
    };
    assert!(streams.contains(&vec![ENDS, ENDS]));
    assert!(streams.contains(&vec![ENDS, halved]));
}

#[test]
fn a_stream_ends_in_an_eater_or_clears_it_away() {
    let gun = cells_of(&preset("gosper-glider-gun", None)).unwrap();
    let search = CollisionSearch::new(Rule::LIFE, &cells(Rule::LIFE, EATER), &gun).unwrap();
    let mut seen = BTreeSet::new();
    for collision in all(&search).iter().filter(|it| it.outcome.period.is_some()) {
        let streams = check_growth(Rule::LIFE, collision, 30, 5);
        if collision.outcome.created.is_empty() {
            seen.insert((fates(&collision.outcome), streams));
        }
    }
    assert!(seen.contains(&(vec![Fate::Unchanged, Fate::Unchanged], vec![ENDS])));
    assert!(seen.contains(&(vec![Fate::Gone, Fate::Unchanged], vec![FLIES_ON])));
}

/// The role, the catalysts' codes and the ship's fate of each find.
fn catalysts(
    rule: Rule,
    ship: &str,
    objects: &[&str],
    paired_objects: usize,
) -> BTreeSet<(Role, Vec<String>, Fate)> {
    let objects = objects.iter().map(|code| cells(rule, code)).collect();
    let settings = CatalystSettings {
        paired_objects: Some(paired_objects),
        max_generations: 64,
    };
    let search = CatalystSearch::new(rule, &cells(rule, ship), objects, settings).unwrap();
    let mut worker = search.worker(|find| {
        let collision = &find.quickest;
        assert!(check_naively(rule, collision) >= collision.setup.placed.len() - 1);
        let placed = collision.setup.placed[1..].iter();
        let codes = BTreeSet::from_iter(placed.map(|it| it.code().unwrap().to_owned()));
        (
            find.role,
            Vec::from_iter(codes),
            collision.outcome.objects[0].fate,
        )
    });
    (0..search.items())
        .flat_map(|item| worker(item).0)
        .collect()
}

#[test]
fn a_pentadecathlon_reflects_a_glider_and_a_block_does_nothing() {
    let pentadecathlon = "xp15_4r4z4r4";
    let finds = catalysts(Rule::LIFE, GLIDER, &[BLOCK, pentadecathlon], 0);
    assert!(finds.iter().all(|(_, codes, _)| codes == &[pentadecathlon]));
    assert!(finds.iter().any(|(role, _, fate)| {
        *role == Role::Reflector
            && matches!(
                fate,
                Fate::Turned {
                    is_reversed: true,
                    ..
                }
            )
    }));
}

/// Eater 5 is a tub with tail and a block, neither of which eats a glider alone.
#[test]
fn eater_5_is_found_as_a_pair() {
    let parts = [BLOCK, "xs8_178k8"];
    assert!(catalysts(Rule::LIFE, GLIDER, &parts, 0).is_empty());
    let eater_5 = (Role::Eater, parts.map(str::to_owned).to_vec(), Fate::Gone);
    assert!(catalysts(Rule::LIFE, GLIDER, &parts, 2).contains(&eater_5));
}

#[test]
fn the_short_trial_misses_no_catalyst_that_the_full_analysis_finds() {
    let (rule, object) = (little_rule(), "xs3_1-3");
    let search = search(rule, LITTLE_SHIP, object);
    let mut meals = all(&search);
    meals.retain(|it| fates(&it.outcome) == [Fate::Gone, Fate::Unchanged]);
    meals.retain(|it| it.outcome.created.is_empty());
    let settings = CatalystSettings {
        paired_objects: Some(0),
        max_generations: 128,
    };
    let (ship, objects) = (cells(rule, LITTLE_SHIP), vec![cells(rule, object)]);
    let search = CatalystSearch::new(rule, &ship, objects, settings).unwrap();
    let (finds, _) = search.worker(|find| (find.role, find.count))(0);
    assert_eq!(finds, [(Role::Eater, meals.len() as u64)]);
}

#[test]
fn catalysts_that_let_a_ship_out_are_told_apart() {
    for (rule, ship, object, role) in [
        ("345/2/4", "xq1_11_66_22", "xs5_272", Role::Shifter),
        (
            "345/2/4",
            "xq1_11_66_22",
            "xp5_05ud_6wgm_2xi",
            Role::Duplicator,
        ),
        ("B2-a/S126cn", "xq6_30d", "xp6_105", Role::Converter),
    ] {
        let rule = Rule::parse(rule, Dimensions::Two).unwrap();
        let finds = catalysts(rule, ship, &[object], 0);
        assert!(finds.iter().any(|it| it.0 == role), "{rule}: {finds:?}");
    }
}
