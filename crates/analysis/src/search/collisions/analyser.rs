//! Runs a setup, and says what it leads to.

use life::{Cell, Limits, Rule, ScratchWorld};

use super::collider::contains;
use super::contact::undisturbed;
use super::fate::fates;
use super::gun_outcome::outcome_with_guns;
use super::outcome::{ObjectFate, Outcome, Product, Timing, products};
use super::setup::{Placed, Setup};
use crate::census::{RunLimits, SoupRunner};
use crate::object::{CellList, CycleCache, FormCache, Kind, Object};

/// The worlds and caches that one thread runs collisions with.
pub struct Analyser {
    rule: Rule,
    runner: SoupRunner,
    forms: FormCache,
    /// A spare world for short runs.
    pub world: ScratchWorld,
}

impl Analyser {
    pub fn new(rule: Rule) -> Self {
        Self {
            rule,
            runner: SoupRunner::new(rule, RunLimits::of_census(rule.dimensions())),
            forms: FormCache::new(&rule),
            world: ScratchWorld::new(rule, Limits::default()),
        }
    }

    pub fn cycles(&mut self) -> &mut CycleCache {
        &mut self.runner.cycles
    }

    /// The outcome of a setup, and its timing if it is known. With guns, the timing is that of their first ships
    /// alone, and is given only while a gun still works.
    pub fn analyse(&mut self, setup: &Setup) -> (Outcome, Option<Timing>) {
        let colliders = Vec::from_iter(&setup.placed);
        let unknown = || Outcome::of_kind(Kind::Unknown);
        if colliders.iter().any(|it| it.gun().is_some()) {
            let outcome = outcome_with_guns(&mut self.runner.cycles, &mut self.forms, setup);
            let outcome = outcome.unwrap_or_else(unknown);
            let left = outcome.period.and_then(|_| self.settle(&colliders));
            return (outcome, left.and_then(|left| self.timing(setup, &left)));
        }
        match self.settle(&colliders) {
            Some(left) => (self.outcome(&colliders, &left), self.timing(setup, &left)),
            None => (unknown(), None),
        }
    }

    /// The outcome of colliders that are not guns, if it is known.
    pub fn outcome_of(&mut self, colliders: &[&Placed]) -> Option<Outcome> {
        let left = self.settle(colliders)?;
        Some(self.outcome(colliders, &left))
    }

    fn settle(&mut self, colliders: &[&Placed]) -> Option<Settled> {
        let start = undisturbed(colliders.iter().map(|it| &it.object), 0);
        let mut objects = self.runner.settle_cells(&start)?;
        let generation = self.runner.generation() as i64;
        for collider in colliders {
            let cells: CellList = collider.object.cells_after(generation).collect();
            let parted = objects.iter().enumerate().find_map(|(index, object)| {
                Some((index, part_from(&mut self.runner.cycles, object, &cells)?))
            });
            if let Some((index, parts)) = parted {
                objects.splice(index..=index, parts);
            }
        }
        Some(Settled {
            objects,
            generation,
        })
    }

    /// The colliders of a setup after the first, counted by their codes.
    pub fn catalysts(&mut self, setup: &Setup) -> Vec<Product> {
        let objects = setup.placed[1..].iter().map(|it| &it.object);
        products(&self.rule, &mut self.forms, objects, false)
    }

    fn outcome(&mut self, colliders: &[&Placed], left: &Settled) -> Outcome {
        let Self { rule, forms, .. } = self;
        let (fates, created) = fates(rule, forms, colliders, &left.objects, left.generation);
        let without_stream = |fate| ObjectFate { fate, stream: None };
        let kind = if left.objects.is_empty() {
            Kind::Dies
        } else {
            Kind::Settles
        };
        Outcome {
            contents: products(rule, forms, &left.objects, false),
            objects: fates.into_iter().map(without_stream).collect(),
            created: products(rule, forms, created, true),
            ..Outcome::of_kind(kind)
        }
    }

    /// Runs a setup again, to find the generation from which it matches the objects left, extrapolated backward.
    fn timing(&mut self, setup: &Setup, left: &Settled) -> Option<Timing> {
        let world = &mut self.world;
        world.load(&undisturbed(setup.placed.iter().map(|it| &it.object), 0))?;
        world.advance(setup.meets_at as u64)?;
        let mut settles_at = None;
        for generation in setup.meets_at..left.generation {
            let back = generation - left.generation;
            let sizes = left.objects.iter().map(|it| it.cells_after(back).len());
            if world.population() != sizes.sum::<usize>() as u64 {
                settles_at = None;
            } else if settles_at.is_none() && world.cells()? == undisturbed(&left.objects, back) {
                settles_at = Some(generation);
            }
            world.advance(1)?;
        }
        let settles_at = settles_at.unwrap_or(left.generation).max(setup.meets_at);
        Some(Timing {
            recovery: (settles_at - setup.meets_at + 1) as u64,
            settles_at: settles_at as u64,
        })
    }
}

/// Splits `whole` into `cells` and the rest, if each does alone what it does in `whole`. A settled world may list close
/// neighbours as one object, and one of them may be a collider that is unchanged.
fn part_from(cycles: &mut CycleCache, whole: &Object, cells: &[Cell]) -> Option<[Object; 2]> {
    if whole.cells_after(0).len() <= cells.len() {
        return None;
    }
    let mut rest: CellList = whole.cells_after(0).collect();
    if !contains(&rest, cells.iter().copied()) {
        return None;
    }
    rest.retain(|&cell| !contains(cells, [cell]));
    let period = whole.period();
    let parts = [
        cycles.object(cells, period as usize)?,
        cycles.object(&rest, period as usize)?,
    ];
    let agrees = |generation| {
        whole
            .cells_after(generation)
            .eq(undisturbed(&parts, generation))
    };
    (1..=period).all(agrees).then_some(parts)
}

/// Objects that never meet, as they are in `generation`.
struct Settled {
    objects: Vec<Object>,
    generation: i64,
}
