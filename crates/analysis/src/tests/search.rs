//! The search for lively rules, and for soups that survive.

use life::{Dimensions, Limits, SoupRecipe, Universe};
use scene::Preset;
use scene::testing::options;

use crate::search::RuleSearch;
use crate::search::soup_survival::{TEST_GENERATIONS, surviving_seed};

#[test]
fn where_most_symmetric_soups_die_the_chosen_ones_live() {
    let draft = Preset::find("pyroclastic").unwrap().draft();
    let story = draft.complete(&options("symmetry=full")).unwrap();
    let scene = story.record.scene;
    let soup = |seed| SoupRecipe {
        seed,
        ..scene.soup().unwrap()
    };
    let lives = |seed: &u64| {
        let mut world = Universe::new(scene.rule, scene.topology, Limits::default()).unwrap();
        world.sow_recipe(soup(*seed)).unwrap();
        world.advance(TEST_GENERATIONS).unwrap();
        world.population().alive > 40
    };
    let seeds = (0..12).map(|index| 1000 * index);
    assert!(seeds.clone().filter(lives).count() < 8);
    let chosen = |seed| surviving_seed(scene.rule, scene.topology, soup(seed), Limits::default());
    assert_eq!(seeds.map(chosen).filter(lives).count(), 12);
}

#[test]
fn lively_rules_outscore_those_that_die_freeze_or_turn_to_noise() {
    let score = |rule: &str| {
        RuleSearch::new(Dimensions::Three, Some(rule.parse().unwrap()), 1)
            .try_item(0)
            .map_or(0.0, |find| find.score)
    };
    for dull in ["//2", "0-26//2", "1,3,5,7,9,11/1,3,5,7,9,11/2"] {
        assert!(score(dull) < 0.1, "{dull}");
    }
    for lively in ["4/4/5", "4-7/6-8/10", "9-26/5-7,12-13,15/5"] {
        assert!(score(lively) > 0.2, "{lively}");
    }
}
