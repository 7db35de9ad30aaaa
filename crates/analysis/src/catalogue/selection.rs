//! Picks the catalogue from what searches found, for variety of speed, period, direction and shape.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use life::{ALIVE, Cell, Position, Rule};
use scene::{Class, Preset};

use super::entry::{TABLE, entries, find};
use crate::Speed;
use crate::object::{Code, Cycle, CycleCache, RuleRange, Symmetries};

const SHIPS: usize = 720;
const OSCILLATORS: usize = 60;
const MOTIONS_PER_PRESET: usize = 20;

/// Photons, which are ships at the speed of light, are so common that at most one ship in this many may be one.
const SHIPS_PER_PHOTON: usize = 6;

const MAX_CELLS: usize = 250;
const MAX_PERIOD: usize = 1000;

struct Candidate {
    rule: Rule,
    range: RuleRange,
    code: String,
    period: usize,
    shift: Position,
    cells: usize,
    /// The code of the live cells alone. Near-copies that differ only in fading longer share this code.
    outline: String,
}

impl Candidate {
    fn new(rule: Rule, code: &str) -> Option<Self> {
        let cells = Code::parse(code).ok()?.cells(&rule).ok()?;
        let cycle = CycleCache::new(rule).object(&cells, MAX_PERIOD)?.cycle;
        let live = |phase: &Vec<Cell>| -> Vec<Cell> {
            let cells = phase.iter().filter(|cell| cell.state == ALIVE);
            cells.copied().collect()
        };
        let outline = Cycle::new(cycle.phases.iter().map(live).collect(), cycle.shift);
        Some(Self {
            rule,
            range: RuleRange::of(&rule, &cycle)?,
            code: code.to_owned(),
            period: cycle.phases.len(),
            shift: cycle.shift,
            cells: cells.len(),
            outline: Symmetries::of(&rule).code(&outline),
        })
    }

    /// The code without its prefix. Many ships pass through the same small shape.
    fn shape(&self) -> Option<&str> {
        Some(self.code.split_once('_')?.1)
    }

    fn speed(&self) -> Speed {
        Speed::of(self.period as u64, self.shift)
    }

    /// The period, and the shift in a form that ignores orientation.
    fn motion(&self) -> (usize, [u64; 3]) {
        let mut steps = self.shift.map(i64::unsigned_abs);
        steps.sort_unstable();
        (self.period, steps)
    }

    fn line(&self) -> String {
        let Self {
            code,
            rule,
            period,
            shift: [x, y, z],
            ..
        } = self;
        let [least, most] = [self.range.least(), self.range.most()];
        format!("{code}\t{rule}\t{least}\t{most}\t{period}\t{x}\t{y}\t{z}\t-\n")
    }
}

/// Builds a new catalogue table: the credited entries unchanged, and then the best of `finds`.
pub fn choose(finds: Vec<(Rule, String)>) -> String {
    let credited = entries().iter().filter(|entry| entry.credit.is_some());
    let credited = credited.filter_map(|entry| Candidate::new(entry.rule, entry.code));
    let mut outlines: BTreeSet<_> = credited.map(|cached| cached.outline).collect();
    let mut candidates: Vec<_> = finds
        .iter()
        .filter_map(|(rule, code)| Candidate::new(*rule, code))
        .filter(|candidate| candidate.cells <= MAX_CELLS)
        .collect();
    candidates.sort_by_key(|it| (it.rule.states(), it.cells, it.code.clone(), it.line()));
    let mut chosen = for_presets(&candidates);
    outlines.extend(chosen.iter().map(|it| it.outline.clone()));
    let unlike = candidates
        .iter()
        .filter(|it| outlines.insert(it.outline.clone()));
    let (oscillators, ships) = unlike.partition(|it| it.shift == [0; 3]);
    chosen.extend(varied_ships(ships));
    chosen.extend(slowest(oscillators));

    let kept = TABLE.lines().filter(|line| !line.ends_with("\t-"));
    let mut table: String = kept.map(|line| format!("{line}\n")).collect();
    table.extend(chosen.into_iter().map(Candidate::line));
    table
}

/// Picks the presets' own ships, and then one object of each motion under each preset's rule, for the Insert panel.
fn for_presets(candidates: &[Candidate]) -> Vec<&Candidate> {
    let is_uncredited =
        |it: &&Candidate| find(&it.rule, &it.code).is_none_or(|entry| entry.credit.is_none());
    let candidates: Vec<_> = candidates.iter().filter(is_uncredited).collect();
    let own_ship = |preset: &Preset| {
        let code = code_of_ship(preset)?;
        let mut all = candidates.iter().copied();
        all.find(|it| it.code == code && it.range.contains(&preset.scene.rule))
    };
    let mut chosen: Vec<_> = Preset::all().iter().filter_map(own_ship).collect();
    for rule in Preset::all().iter().map(|preset| preset.scene.rule) {
        let works = |candidate: &&&Candidate| candidate.range.contains(&rule);
        let mut motions: BTreeSet<_> = chosen.iter().filter(works).map(|it| it.motion()).collect();
        for candidate in candidates.iter().filter(works) {
            if motions.len() < MOTIONS_PER_PRESET && motions.insert(candidate.motion()) {
                chosen.push(candidate);
            }
        }
    }
    chosen
}

pub(crate) fn code_of_ship(Preset { class, scene, .. }: &Preset) -> Option<String> {
    let pattern = scene.pattern().filter(|_| *class == Class::SolidGlider)?;
    let cells: Vec<_> = pattern.cells().collect();
    let object = CycleCache::new(scene.rule).object(&cells, MAX_PERIOD)?;
    Some(Symmetries::of(&scene.rule).code(&object.cycle))
}

/// Takes one ship of each motion in turn, preferring the ship that shares its rules or shape with the fewest
/// chosen so far.
fn varied_ships(ships: Vec<&Candidate>) -> Vec<&Candidate> {
    let mut by_motion = BTreeMap::<_, Vec<(usize, &Candidate)>>::new();
    for ship in ships {
        by_motion.entry(ship.motion()).or_default().push((0, ship));
    }
    let motions: Vec<_> = by_motion.keys().copied().collect();
    let mut chosen: Vec<&Candidate> = Vec::new();
    let mut photons = 0;
    for _ in 0..SHIPS {
        for motion in &motions {
            let rivals = by_motion.entry(*motion).or_default();
            let Some(best) = (0..rivals.len()).min_by_key(|&index| rivals[index].0) else {
                continue;
            };
            let (_, ship) = rivals.remove(best);
            let is_photon = ship.speed().is_light_speed();
            if chosen.len() == SHIPS || (is_photon && photons == SHIPS / SHIPS_PER_PHOTON) {
                continue;
            }
            photons += usize::from(is_photon);
            chosen.push(ship);
            for (shared, other) in by_motion.values_mut().flatten() {
                *shared += usize::from(other.range.overlaps(&ship.range));
                *shared += usize::from(other.shape() == ship.shape());
            }
        }
    }
    chosen.sort_by_key(|ship| (ship.speed(), ship.period, ship.cells));
    chosen
}

/// Picks the smallest oscillator of each of the longest periods.
fn slowest(mut oscillators: Vec<&Candidate>) -> Vec<&Candidate> {
    oscillators.sort_by_key(|it| (Reverse(it.period), it.cells));
    oscillators.dedup_by_key(|it| it.period);
    oscillators.truncate(OSCILLATORS);
    oscillators
}
