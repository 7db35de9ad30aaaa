//! Describes what a reaction has destroyed and made, by comparing its world with the worlds in which it never happened.
//!
//! A reaction that repeats, such as an eater's in a stream, hides its objects while it is under way. Several
//! generations are therefore watched, and the one with the fewest new cells is described.

use life::{Bounds, Cell, Rule, Universe, Work, with_separators};
use rustc_hash::FxHashSet;

use super::{Fate, Loss};
use crate::object::{
    CellList, CycleCache, INTERACTION, Object, Symmetries, bounds_of, name_of, pieces, sorted,
};

/// How many generations are watched, which is also the longest period that an object is tested for.
const GENERATIONS: usize = 64;

/// A piece with more cells is not tested for being an object, and a reaction with more pieces is not described.
const MAX_OBJECT_CELLS: usize = 300;
const MAX_PIECES: usize = 400;

/// The fewest ships in a row that count as a stream.
const MIN_STREAM: usize = 3;

/// A list of more kinds of object than this gives only their total.
const MAX_KINDS: usize = 3;

/// The work charged for each cell when a world is split into pieces, and when a piece turns out to be no object.
const SPLIT_WORK: Work = Work::nanoseconds(150);
const TEST_WORK: Work = Work::microseconds(3);

pub struct Aftermath {
    cycles: CycleCache,
    first_generation: u64,
    /// The total work at which watching ends.
    deadline: Work,
    /// For each generation so far, the new cells that are not objects.
    remainders: Vec<CellList>,
    /// Whether some generation's remainder was empty, or was the same as an earlier one.
    is_settled: bool,
    best: Option<(Obscurity, u64, Fate)>,
}

/// Ranks descriptions: the cells in the remainder, all new cells, and the losses that could not be named.
type Obscurity = [usize; 3];

impl Aftermath {
    pub fn new(universe: &Universe, first_generation: u64, deadline: Work) -> Self {
        Self {
            cycles: CycleCache::new(*universe.rule()),
            first_generation,
            deadline,
            remainders: Vec::new(),
            is_settled: false,
            best: None,
        }
    }

    /// Takes the next generation's cells: the pattern alone, the world alone, and both together in `universe`.
    /// Returns the fate once it is known, with the generation that it describes.
    pub fn watch(
        &mut self,
        universe: &Universe,
        cells: [&CellList; 3],
        spent: &mut Work,
    ) -> Option<(u64, Fate)> {
        let is_described = self.describe(universe, cells, spent).is_some();
        let is_clear = matches!(self.best, Some(([0, 0, 0], ..)));
        let has_time = self.remainders.len() < GENERATIONS && *spent < self.deadline;
        if is_described && !is_clear && has_time {
            return None;
        }
        Some(match self.best.take().filter(|_| self.is_settled) {
            Some((_, generation, fate)) => (generation, fate),
            None => (self.first_generation, Fate::Unsettled),
        })
    }

    /// Describes one generation and keeps the best description, or returns `None` if too much has changed.
    fn describe(
        &mut self,
        universe: &Universe,
        [pattern, world, both]: [&CellList; 3],
        spent: &mut Work,
    ) -> Option<()> {
        *spent += SPLIT_WORK.times((pattern.len() + world.len() + both.len()) as u64);
        let distance = INTERACTION * universe.rule().reach();
        let mut new: FxHashSet<Cell> = both.iter().copied().collect();
        let [world, pattern] = [world, pattern].map(|cells| {
            let (kept, lost): (Vec<_>, Vec<_>) = pieces(cells, distance)
                .into_iter()
                .partition(|piece| piece.iter().all(|cell| new.contains(cell)));
            for cell in kept.iter().flatten() {
                new.remove(cell);
            }
            [kept, lost]
        });
        let new_cells = new.len();
        let (products, remainder) =
            self.objects(universe, &pieces(&sorted(new), distance), spent)?;
        let pattern = match pattern[0].is_empty() {
            true => Loss::Everything,
            false => self.loss(universe, &pattern, spent)?,
        };
        let world = self.loss(universe, &world, spent)?;
        let unnamed = [&pattern, &world].map(|loss| usize::from(*loss == Loss::Part));
        let obscurity = [remainder.len(), new_cells, unnamed[0] + unnamed[1]];
        if self.best.as_ref().is_none_or(|best| obscurity < best.0) {
            let fate = Fate::Settled {
                pattern,
                world,
                products: list(universe.rule(), &products, remainder.len()),
            };
            let generation = self.first_generation + self.remainders.len() as u64;
            self.best = Some((obscurity, generation, fate));
        }
        self.is_settled |= remainder.is_empty() || self.remainders.contains(&remainder);
        self.remainders.push(remainder);
        Some(())
    }

    fn loss(
        &mut self,
        universe: &Universe,
        [kept, lost]: &[Vec<CellList>; 2],
        spent: &mut Work,
    ) -> Option<Loss> {
        let (objects, remainder) = self.objects(universe, lost, spent)?;
        Some(match list(universe.rule(), &objects, 0) {
            _ if lost.is_empty() => Loss::Nothing,
            _ if are_streams(&objects, &remainder, kept) => Loss::Stream,
            Some(list) if remainder.is_empty() => Loss::Objects(list),
            _ if kept.is_empty() => Loss::Everything,
            _ => Loss::Part,
        })
    }

    /// Sorts pieces into objects and the remaining cells, or returns `None` if there are too many pieces.
    fn objects(
        &mut self,
        universe: &Universe,
        pieces: &[CellList],
        spent: &mut Work,
    ) -> Option<(Vec<Object>, CellList)> {
        if pieces.len() > MAX_PIECES {
            return None;
        }
        let mut objects = Vec::new();
        let mut remainder = CellList::new();
        for piece in pieces {
            let is_tested = piece.len() <= MAX_OBJECT_CELLS
                && *spent < self.deadline
                && is_clear_of_edges(universe, bounds_of(piece)?);
            match is_tested.then(|| self.cycles.object(piece, GENERATIONS)) {
                Some(Some(object)) => objects.push(object),
                Some(None) => {
                    *spent += TEST_WORK.times(piece.len() as u64);
                    remainder.extend(piece);
                }
                None => remainder.extend(piece),
            }
        }
        Some((objects, remainder))
    }
}

/// Whether cells in this box are far enough from the world's edges and shape to behave as in an infinite world.
fn is_clear_of_edges(universe: &Universe, bounds: Bounds) -> bool {
    let rule = universe.rule();
    let topology = universe.topology();
    let margin = |axis| INTERACTION * rule.reach() * i64::from(axis < rule.dimensions().axes());
    let room = bounds.grown([0, 1, 2].map(margin));
    let is_outside = |position| universe.is_outside_shape(position);
    // A bounded world counts its triangles from its corner, so they may point the other way than on the plane.
    (rule.allows_shift([1, 0, 0]) || !topology.is_flipped([0; 3]))
        && topology.bounds().contains_box(room)
        && (universe.inside().is_none() || !room.positions().any(is_outside))
}

/// Whether lost cells are only rows of ships, with no survivor among the ships of a row.
fn are_streams(objects: &[Object], remainder: &[Cell], kept: &[CellList]) -> bool {
    let is_in_stream = |ship: &Object| {
        let row = objects
            .iter()
            .filter(|other| other.cycle.shift == ship.cycle.shift);
        let cells: CellList = row.clone().flat_map(|it| it.cells_after(0)).collect();
        let is_unbroken = |lane: Bounds| !kept.iter().any(|piece| lane.contains(piece[0].position));
        ship.is_ship() && row.count() >= MIN_STREAM && bounds_of(&cells).is_some_and(is_unbroken)
    };
    let mut rows: Vec<&Object> = Vec::new();
    for object in objects {
        if !rows.iter().any(|it| it.cycle.shift == object.cycle.shift) {
            rows.push(object);
        }
    }
    remainder.is_empty() && rows.into_iter().all(is_in_stream)
}

/// Lists objects and other cells, as in `2 blocks, 1 glider and 5 other cells`, unless there are none.
fn list(rule: &Rule, objects: &[Object], other_cells: usize) -> Option<String> {
    let symmetries = (*rule == Rule::LIFE).then(|| Symmetries::of(rule));
    let mut kinds: Vec<([&str; 2], usize)> = Vec::new();
    for object in objects {
        let code = symmetries
            .as_ref()
            .map(|it| it.code_and_shift(&object.cycle).0);
        let own_name = |count| name_of(rule, code.as_deref()?, count);
        let names = match (own_name(1), own_name(2)) {
            (Some(one), Some(many)) => [one, many],
            _ if object.is_ship() => ["spaceship", "spaceships"],
            _ if object.period() > 1 => ["oscillator", "oscillators"],
            _ => ["still life", "still lifes"],
        };
        match kinds.iter_mut().find(|(known, _)| *known == names) {
            Some((_, count)) => *count += 1,
            None => kinds.push((names, 1)),
        }
    }
    if kinds.len() > MAX_KINDS {
        kinds = vec![(["object", "objects"], objects.len())];
    }
    match other_cells {
        0 => {}
        count if kinds.is_empty() => kinds.push((["cell", "cells"], count)),
        count => kinds.push((["other cell", "other cells"], count)),
    }
    let phrase = |&(names, count): &([&str; 2], usize)| {
        let name = names[usize::from(count > 1)];
        format!("{} {name}", with_separators(count as u64))
    };
    let mut phrases: Vec<_> = kinds.iter().map(phrase).collect();
    let last = phrases.pop()?;
    Some(match phrases.is_empty() {
        true => last,
        false => format!("{} and {last}", phrases.join(", ")),
    })
}
