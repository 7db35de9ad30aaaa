//! The built-in catalogue, checked against the naive step.

use std::collections::BTreeSet;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use life::{Position, Rule, Topology, reference};
use scene::{Class, Preset};

use crate::catalogue::entry::TABLE;
use crate::catalogue::selection::code_of_ship;
use crate::catalogue::{Entry, choose, entries, find};
use crate::object::{CellList, CycleCache, RuleRange, Symmetries, shift_between};
use crate::{Kind, Speed};

/// The first generation at which the naive step gives the entry's shape again, and the shift by then.
fn naive_return(entry: &Entry, rule: Rule) -> Option<(u64, Position)> {
    let mut pattern = entry.pattern();
    let start: CellList = pattern.cells().collect();
    (1..=entry.identity.period?).find_map(|generation| {
        pattern = reference::step(&rule, Topology::infinite(rule.dimensions()), &pattern);
        let cells: CellList = pattern.cells().collect();
        Some((generation, shift_between(&start, &cells)?))
    })
}

fn speed_of(entry: &Entry) -> Speed {
    Speed::of(
        entry.identity.period.unwrap(),
        entry.identity.shift.unwrap(),
    )
}

#[test]
fn the_naive_step_agrees_with_every_entry_at_both_ends_of_its_range() {
    assert_eq!(entries().len(), TABLE.lines().count() - 1);
    for entry in entries() {
        let claimed = entry.identity.period.zip(entry.identity.shift);
        assert!(claimed.is_some());
        for rule in [entry.rule, entry.range.least(), entry.range.most()] {
            assert_eq!(naive_return(entry, rule), claimed, "{} {rule}", entry.code);
        }
    }
}

#[test]
fn every_entry_has_its_own_code_and_its_whole_range() {
    let symmetries = Symmetries::of(&entries()[0].rule);
    for entry in entries() {
        let cells: CellList = entry.pattern().cells().collect();
        let object = CycleCache::new(entry.rule).object(&cells, 1000).unwrap();
        assert_eq!(symmetries.code(&object.cycle), entry.code);
        assert_eq!(RuleRange::of(&entry.rule, &object.cycle), Some(entry.range));
        assert_eq!(find(&entry.rule, entry.code), Some(entry));
    }
}

#[test]
fn the_catalogues_own_ships_are_many_and_varied() {
    let is_own_ship = |it: &&Entry| it.identity.kind == Kind::Spaceship && it.credit.is_none();
    let ships: Vec<_> = entries().iter().filter(is_own_ship).collect();
    let codes: BTreeSet<_> = ships.iter().map(|ship| ship.code).collect();
    assert!(codes.len() >= 500);

    let mut apart: Vec<RuleRange> = Vec::new();
    for ship in &ships {
        if !apart.iter().any(|range| range.overlaps(&ship.range)) {
            apart.push(ship.range);
        }
    }
    assert!(apart.len() >= 200, "{} ranges share no rule", apart.len());

    let photons = ships.iter().filter(|ship| speed_of(ship).is_light_speed());
    assert!(3 * photons.count() <= ships.len());
    assert!(ships.iter().any(|ship| ship.rule.states() == 2));
    assert!(ships.iter().any(|ship| ship.rule.states() > 2));
}

#[test]
fn the_catalogue_has_the_gallerys_ships() {
    let is_ship = |preset: &&Preset| preset.class == Class::SolidGlider;
    for preset in Preset::all().iter().filter(is_ship) {
        let code = code_of_ship(preset).unwrap();
        assert!(find(&preset.scene.rule, &code).is_some(), "{}", preset.name);
    }
}

#[test]
fn the_catalogue_adds_little_to_the_download() {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(TABLE.as_bytes()).unwrap();
    assert!(encoder.finish().unwrap().len() <= 150_000);
}

#[test]
fn choosing_keeps_credits_and_drops_copies() {
    let has_credit = |line: &&str| !line.ends_with("\t-");
    let cached = entries().iter().find(|it| it.credit.is_some()).unwrap();
    let own = entries().iter().find(|it| it.credit.is_none()).unwrap();
    let finds = [
        (cached.rule, cached),
        (own.rule, own),
        (own.range.most(), own),
    ];
    let table = choose(finds.map(|(rule, it)| (rule, it.code.to_owned())).to_vec());
    let (credited, chosen): (Vec<_>, Vec<_>) = table.lines().partition(has_credit);
    assert_eq!(credited, Vec::from_iter(TABLE.lines().filter(has_credit)));
    assert_eq!(chosen.len(), 1);
    assert!(chosen[0].starts_with(own.code));
}
