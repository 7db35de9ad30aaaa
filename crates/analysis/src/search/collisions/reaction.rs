//! Short runs of a ship's reaction with catalysts: where a second catalyst could join it, and whether they recover.

use std::ops::Range;

use life::{Cell, Position, Rule, ScratchWorld, add, subtract};
use rustc_hash::FxHashSet;

use super::collider::contains;
use super::contact::{ContactFinder, halo, near, passing_time, undisturbed};
use crate::object::envelope::boxes_meet;
use crate::object::{CellList, Object};

/// A second catalyst must be reached within this many generations of the ship's coming near the first.
const JOINING_GENERATIONS: i64 = 32;

/// A trial looks at its world once in this many generations.
const STRIDE: i64 = 4;

/// A reaction that gains more cells than this is taken for an explosion.
const MAX_GROWTH: u64 = 1000;

/// The first generations of a ship's collision with one catalyst, counted from their contact.
pub struct Reaction<'a> {
    rule: &'a Rule,
    ship: &'a Object,
    generations: Vec<Generation>,
}

struct Generation {
    cells: CellList,
    /// The cells near any that differ from the catalyst alone.
    reached: Vec<Position>,
    /// The cells that touch the catalyst alone.
    touching: FxHashSet<Position>,
}

impl<'a> Reaction<'a> {
    pub fn new(
        rule: &'a Rule,
        world: &mut ScratchWorld,
        [ship, catalyst]: [&'a Object; 2],
        max_generations: i64,
    ) -> Self {
        let start = undisturbed([ship, catalyst], 0);
        let most = start.len() + MAX_GROWTH as usize;
        let mut is_running = world.load(&start).is_some();
        let next = |generation| {
            let cells = world.cells().filter(|it| is_running && it.len() <= most)?;
            is_running = world.advance(1).is_some();
            let alone = FxHashSet::from_iter(catalyst.cells_after(generation));
            let actual = FxHashSet::from_iter(cells.iter().copied());
            let active = actual.symmetric_difference(&alone).map(|it| it.position);
            Some(Generation {
                reached: Vec::from_iter(halo(rule, active, near(rule))),
                touching: halo(rule, alone.iter().map(|it| it.position), rule.reach()),
                cells,
            })
        };
        let generations = 0..JOINING_GENERATIONS.min(max_generations);
        Self {
            rule,
            ship,
            generations: generations.map_while(next).collect(),
        }
    }

    pub fn cells_at(&self, generation: i64) -> &CellList {
        &self.generations[generation as usize].cells
    }

    /// The offsets at which the reaction comes near `other`, each after the generation in which it first does.
    /// Offsets that touch the first catalyst are left out, and so are those that the ship passed on its way, in
    /// `finder`'s pose `phase`.
    pub fn places_for(
        &self,
        finder: &ContactFinder,
        phase: usize,
        other: &Object,
    ) -> Vec<(i64, Position)> {
        let Self { rule, ship, .. } = *self;
        let spread = JOINING_GENERATIONS * rule.reach();
        let approach = passing_time(rule, ship, other, spread);
        let backward = ship.velocity().map(|speed| -speed);
        let was_passed = |other: &Object| {
            boxes_meet(&ship.envelope(), &other.envelope(), backward, near(rule))
                && finder.was_near(phase, other, approach)
        };
        // A cell that the reaction reached in an earlier period of `other` gives no new offset.
        let mut seen_cells =
            vec![FxHashSet::default(); other.period().min(JOINING_GENERATIONS) as usize];
        let mut seen_offsets = FxHashSet::default();
        let mut places = Vec::new();
        for (generation, now) in (0..).zip(&self.generations) {
            let seen = &mut seen_cells[(generation % other.period()) as usize];
            let cells: CellList = other.cells_after(generation).collect();
            for &place in now.reached.iter().filter(|&&place| seen.insert(place)) {
                for offset in cells.iter().map(|cell| subtract(place, cell.position)) {
                    let touches = |cell: &Cell| now.touching.contains(&add(cell.position, offset));
                    if seen_offsets.insert(offset)
                        && rule.allows_shift(offset)
                        && !cells.iter().any(touches)
                        && !was_passed(&other.moved_by(offset))
                    {
                        places.push((generation, offset));
                    }
                }
            }
        }
        places.sort_unstable();
        places
    }
}

/// What is left beside catalysts that have recovered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Remains {
    Nothing,
    /// There are other cells, which have not come to rest and may be ships.
    Activity,
}

/// Runs `cells` through `generations`, or until they repeat. Returns `None` unless the catalysts are then in place,
/// and also if debris has come to rest beside them.
pub fn trial(
    world: &mut ScratchWorld,
    cells: &[Cell],
    generations: Range<i64>,
    catalysts: &[&Object],
) -> Option<Remains> {
    world.load(cells)?;
    let mut generation = generations.start;
    let mut population = cells.len() as u64;
    let mut earlier = None;
    let (last, is_at_rest) = loop {
        let stride = STRIDE.min(generations.end - generation);
        world.advance(stride as u64)?;
        generation += stride;
        let before = std::mem::replace(&mut population, world.population());
        if population == 0 || population > cells.len() as u64 + MAX_GROWTH {
            return None;
        } else if generation == generations.end {
            break (world.cells()?, false);
        }
        // Listing cells costs more than a step, so they are compared only while the population is steady.
        match (population == before).then(|| world.cells()).flatten() {
            Some(now) if earlier.as_ref() == Some(&now) => break (now, true),
            now => earlier = now,
        }
    };
    let mut own_cells = 0;
    for catalyst in catalysts {
        own_cells += catalyst.cells_after(generation).len();
        if !contains(&last, catalyst.cells_after(generation)) {
            return None;
        }
    }
    match last.len() == own_cells {
        true => Some(Remains::Nothing),
        false => (!is_at_rest).then_some(Remains::Activity),
    }
}
