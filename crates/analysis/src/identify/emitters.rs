//! Finds the guns and puffers in a world, and reduces each to a small canonical pattern.

use life::{Bounds, Position, Rule, Universe, Work};

use crate::identify::identifier::{Evidence, Finding, Identifier};
use crate::identify::mechanism::{Mechanism, Motion};
use crate::object::{
    CellList, CycleCache, INTERACTION, Identity, Kind, Symmetries, bounds_of, cells_of,
    independent_parts, infinite_world_of, moved, pieces, sorted,
};

/// A piece is "busy", and may belong to a gun or puffer, if it is larger than this or has no period up to
/// `MAX_IDLE_PERIOD`.
const MAX_IDLE_CELLS: usize = 200;
const MAX_IDLE_PERIOD: usize = 16;

/// A world with more busy pieces than this is still chaotic, and is not searched.
const MAX_BUSY_PIECES: usize = 64;

/// A larger connected piece is taken for a wick, which leaves no separate objects and is costly to test.
const MAX_TOUCHING_CELLS: usize = 500;

/// Busy pieces are cut out with everything within the first margin, and then within the second if that finds nothing.
const MARGINS: [i64; 2] = [16, 48];

const MAX_GENERATIONS: u64 = 8000;

/// The budget for one proof, and also for all the failed proofs in one world together.
const MAX_WORK: Work = Work::milliseconds(60);

/// The numbers of each stream's newest objects to try leaving in place.
/// A mechanism may depend on what it has just emitted.
const KEPT_MEMBERS: [i64; 4] = [0, 1, 2, 4];
const PHASES_TRIED: usize = 8;

/// A gun or a puffer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Emitter {
    /// The identity of `cells` when they run alone.
    pub identity: Identity,
    pub cells: CellList,
}

/// Finds the guns and puffers in an infinite world, whatever else it holds.
pub fn emitters_in(cycles: &mut CycleCache, universe: &Universe) -> Vec<Emitter> {
    let mut search = EmitterSearch {
        rule: cycles.rule,
        wasted: Work::NONE,
    };
    search.in_world(cycles, universe).unwrap_or_default()
}

/// A mechanism that has been proved, and the world from which its generations are counted.
struct ProvedMechanism {
    identity: Identity,
    mechanism: Mechanism,
    universe: Universe,
}

impl ProvedMechanism {
    /// The core in each generation of its period, with the `kept` newest objects of each stream.
    fn phases(&self, kept: i64) -> Option<Vec<CellList>> {
        let mut universe = self.universe.clone();
        let phase = |generation| {
            let cells = cells_of(&universe)?;
            universe.step().ok()?;
            Some(self.mechanism.stripped(&cells, generation, kept))
        };
        (0..self.mechanism.motion.period).map(phase).collect()
    }

    /// A summary that is the same for every orientation and phase of a mechanism, and seldom the same for two mechanisms.
    fn signature(&self) -> (Kind, Option<u64>, usize) {
        let phases = self.mechanism.emitted().map(|it| &it.cycle.phases);
        let mean = |phases: &Vec<CellList>| phases.iter().flatten().count() / phases.len();
        let cells_emitted = phases.map(mean).sum();
        (self.identity.kind, self.identity.period, cells_emitted)
    }
}

struct EmitterSearch {
    rule: Rule,
    wasted: Work,
}

impl EmitterSearch {
    fn in_world(&mut self, cycles: &mut CycleCache, universe: &Universe) -> Option<Vec<Emitter>> {
        let mut universe = universe.clone();
        // Under birth on 0, odd generations may be stored inverted.
        universe.advance(universe.generation() % 2).ok()?;
        let pieces = pieces(&cells_of(&universe)?, INTERACTION * self.rule.reach());
        let is_busy = |piece: &&CellList| {
            piece.len() > MAX_IDLE_CELLS || cycles.object(piece, MAX_IDLE_PERIOD).is_none()
        };
        let busy = pieces.iter().filter(is_busy).take(MAX_BUSY_PIECES + 1);
        let mut places: Vec<Bounds> = busy.filter_map(|piece| bounds_of(piece)).collect();
        if places.len() > MAX_BUSY_PIECES {
            return None;
        }
        let mut emitters = Vec::new();
        for margin in MARGINS.map(|margin| margin * self.rule.reach()) {
            for region in regions_around(&places, margin) {
                let is_inside =
                    |piece: &&CellList| piece.iter().any(|cell| region.contains(cell.position));
                let cells = sorted(pieces.iter().filter(is_inside).flatten().copied());
                let found = self.in_cells(cycles, &cells);
                if !found.is_empty() {
                    places.retain(|&place| !region.contains_box(place));
                }
                emitters.extend(found);
            }
        }
        Some(emitters)
    }

    /// The emitters among `cells`, provided that all share one period and shift.
    fn in_cells(&mut self, cycles: &mut CycleCache, cells: &CellList) -> Vec<Emitter> {
        if self.wasted >= MAX_WORK || has_wick(&self.rule, cells) {
            return Vec::new();
        }
        let Some(proved) = self.prove(cells) else {
            return Vec::new();
        };
        let phases = proved.phases(0).unwrap_or_default();
        // Ships that fly beside a puffer, and ash beside a gun, are not part of the emitter.
        let parts = independent_parts(&self.rule, &phases, proved.mechanism.motion.shift);
        let mut emitters = Vec::new();
        if parts.len() > 1 {
            for part in parts.iter().filter(|part| part.len() < cells.len()) {
                if cycles.object(part, MAX_IDLE_PERIOD).is_none() {
                    emitters.extend(self.in_cells(cycles, part));
                }
            }
        }
        if emitters.is_empty() {
            emitters.extend(self.smallest_form(&proved));
        }
        emitters
    }

    /// The first of a mechanism's stripped phases, in canonical order, that still works alone.
    fn smallest_form(&mut self, proved: &ProvedMechanism) -> Option<Emitter> {
        let symmetries = Symmetries::of(&self.rule);
        let motion = proved.mechanism.motion;
        let alternates = self.rule.alternates(proved.universe.topology());
        for kept in KEPT_MEMBERS {
            let all = proved.phases(kept)?.into_iter();
            let phases = all.step_by(1 + usize::from(alternates)).collect();
            for (cells, shift) in smallest_images(&symmetries, phases, motion.shift) {
                if recurs(self.rule, &cells, Motion { shift, ..motion }) == Some(true)
                    && let Some(again) = self.prove(&cells)
                    && again.signature() == proved.signature()
                {
                    let identity = again.identity;
                    return Some(Emitter { identity, cells });
                }
            }
        }
        None
    }

    /// Tries to prove that `cells` are a mechanism.
    /// Every proof gets the same budget, so that a pattern's form does not depend on what else its world held.
    fn prove(&mut self, cells: &CellList) -> Option<ProvedMechanism> {
        let mut identifier =
            Identifier::new(infinite_world_of(self.rule, cells)?, MAX_GENERATIONS).ok()?;
        let mut finding = None;
        while finding.is_none() && identifier.spent() < MAX_WORK {
            finding = identifier.search();
        }
        let Some(Finding {
            identity,
            evidence: Evidence::Mechanism(mechanism),
        }) = finding
        else {
            self.wasted += identifier.spent();
            return None;
        };
        Some(ProvedMechanism {
            identity,
            mechanism,
            universe: identifier.universe().clone(),
        })
    }
}

/// The canonical orientations of the phases with the fewest cells, each with its shift.
fn smallest_images(
    symmetries: &Symmetries,
    mut phases: Vec<CellList>,
    shift: Position,
) -> Vec<(CellList, Position)> {
    phases.sort_by_key(Vec::len);
    let most = phases.get(PHASES_TRIED - 1).map_or(usize::MAX, Vec::len);
    let smallest = phases.iter().filter(|phase| phase.len() <= most);
    let mut images: Vec<_> = smallest
        .filter_map(|phase| symmetries.images(phase, shift).min())
        .collect();
    images.sort_by(|a, b| (a.0.len(), a).cmp(&(b.0.len(), b)));
    images.truncate(PHASES_TRIED);
    images.dedup();
    images
}

fn has_wick(rule: &Rule, cells: &CellList) -> bool {
    // Patterns under long-range rules have large solid bodies, so the limit grows with the range.
    let most = MAX_TOUCHING_CELLS * rule.reach().pow(rule.dimensions().axes() as u32) as usize;
    pieces(cells, 1).iter().any(|piece| piece.len() > most)
}

/// Whether all of `cells` are there again after a period. Extra cells are allowed.
fn recurs(rule: Rule, cells: &CellList, motion: Motion) -> Option<bool> {
    let mut universe = infinite_world_of(rule, cells)?;
    universe.advance(motion.period as u64).ok()?;
    Some(moved(cells, motion.shift).all(|cell| universe.state(cell.position) == cell.state))
}

/// Boxes that do not touch each other, and together hold every place with a margin.
fn regions_around(places: &[Bounds], margin: i64) -> Vec<Bounds> {
    let mut regions: Vec<Bounds> = Vec::new();
    for place in places {
        let mut region = place.grown([margin; 3]);
        while let Some(index) = regions.iter().position(|other| other.intersects(region)) {
            region = region.union(regions.swap_remove(index));
        }
        regions.push(region);
    }
    regions
}
