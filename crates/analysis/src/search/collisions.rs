//! Lists every way in which two objects can collide, and what each collision leaves.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use life::{Bounds, Cell, Position, Rule, add, subtract};

use crate::census::{RunLimits, SoupRunner};
use crate::object::{
    CanonicalForm, CellList, CycleCache, FormCache, INTERACTION, Object, Symmetries, moved, sorted,
};

const MAX_CELLS: usize = 500;
const MAX_PERIOD: usize = 256;

/// A collision's pattern shows the two objects this many generations before they come near each other.
const LEAD_GENERATIONS: i64 = 8;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum CollisionError {
    #[error(
        "the {0} pattern is not a spaceship, an oscillator or a still life under {1}, \
         with at most {MAX_CELLS} cells and a period of at most {MAX_PERIOD}"
    )]
    NoObject(&'static str, Rule),
    #[error("neither pattern is a spaceship, so they never meet")]
    NoShip,
    #[error("collisions cannot be listed under a rule with birth on 0")]
    BirthOnZero,
}

pub struct Collision {
    /// The starting cells, in a canonical orientation.
    pub cells: CellList,
    /// The kinds of object left and their counts, sorted by code. `None` means that the collision did not settle.
    pub leaves: Option<Vec<(Arc<CanonicalForm>, u64)>>,
}

/// All collisions of two objects. Each is listed once, by the generation at which the objects first come near.
/// A search item pairs a phase of the first object with a phase and orientation of the second, at every offset.
pub struct Collisions {
    rule: Rule,
    symmetries: Symmetries,
    first: Object,
    seconds: Vec<Object>,
    /// The codes of the two objects.
    pub codes: [String; 2],
}

impl Collisions {
    pub fn new(rule: Rule, first: &[Cell], second: &[Cell]) -> Result<Self, CollisionError> {
        if rule.fills_empty_space() {
            return Err(CollisionError::BirthOnZero);
        }
        let mut cycles = CycleCache::new(rule);
        let mut object = |cells: &[Cell], which| {
            let object = (cells.len() <= MAX_CELLS).then(|| cycles.object(cells, MAX_PERIOD));
            object
                .flatten()
                .ok_or(CollisionError::NoObject(which, rule))
        };
        let first = object(first, "first")?;
        let second = object(second, "second")?;
        if !first.is_ship() && !second.is_ship() {
            return Err(CollisionError::NoShip);
        }
        let symmetries = Symmetries::of(&rule);
        let images: BTreeSet<CellList> = (second.cycle.phases.iter())
            .flat_map(|phase| symmetries.images(phase, [0; 3]))
            .map(|(cells, _)| cells)
            .collect();
        let seconds = images
            .iter()
            .filter_map(|cells| cycles.object(cells, MAX_PERIOD))
            .filter(|second| second.velocity() != first.velocity())
            .collect();
        Ok(Self {
            rule,
            codes: [&first, &second].map(|object| symmetries.code(&object.cycle)),
            symmetries,
            first,
            seconds,
        })
    }

    pub fn items(&self) -> u64 {
        (self.first.cycle.phases.len() * self.seconds.len()) as u64
    }

    /// Makes a function that runs the collisions of one item. Each thread needs its own.
    pub fn worker(&self) -> impl FnMut(u64) -> Vec<Collision> {
        let run_limits = RunLimits::of_census(self.rule.dimensions());
        let mut runner = SoupRunner::new(self.rule, run_limits);
        let mut forms = FormCache::new(&self.rule);
        move |item| {
            let mut collisions = Vec::new();
            for pair in self.pairs(item as usize) {
                if pair.is_first_contact() && pair.disturb_each_other(&mut runner.cycles) {
                    let start = pair.cells_after(-LEAD_GENERATIONS);
                    let images = self.symmetries.images(&start, [0; 3]);
                    let (cells, _) = images.min().unwrap_or_default();
                    let objects = runner.settle_cells(&cells);
                    let leaves = objects.map(|objects| counted(&mut forms, &objects));
                    collisions.push(Collision { cells, leaves });
                }
            }
            collisions
        }
    }

    /// Every placement of an item's two objects in which they are near each other.
    fn pairs(&self, item: usize) -> impl Iterator<Item = Placement<'_>> {
        let second = &self.seconds[item % self.seconds.len()];
        let phase = (item / self.seconds.len()) as i64;
        let near = INTERACTION * self.rule.reach();
        let mut offsets = BTreeSet::new();
        for ours in self.first.cells_after(phase) {
            let theirs = second.cells_after(0);
            offsets.extend(theirs.map(|theirs| subtract(ours.position, theirs.position)));
        }
        for axis in 0..self.rule.dimensions().axes() {
            let mut margins = [0; 3];
            margins[axis] = near;
            let around = |offset| Bounds::of_cell(offset).grown(margins).positions();
            offsets = offsets.into_iter().flat_map(around).collect();
        }
        let passing = passing_time(&self.first, second, near);
        let allowed = offsets.into_iter().filter(|&it| self.rule.allows_shift(it));
        allowed.map(move |offset| Placement {
            first: &self.first,
            second,
            phase,
            offset,
            near,
            passing,
        })
    }
}

fn counted(forms: &mut FormCache, objects: &[Object]) -> Vec<(Arc<CanonicalForm>, u64)> {
    let mut counts = BTreeMap::new();
    for object in objects {
        let form = forms.of(&object.cycle);
        counts.entry(form.code.clone()).or_insert((form, 0)).1 += 1;
    }
    counts.into_values().collect()
}

/// The most generations for which two objects can stay near.
fn passing_time(first: &Object, second: &Object, near: i64) -> i64 {
    let envelopes = [first.envelope(), second.envelope()];
    let along = |axis: usize| {
        let width: f64 = envelopes.iter().map(|it| it[axis][1] - it[axis][0]).sum();
        (width + 2.0 * near as f64) / (first.velocity()[axis] - second.velocity()[axis]).abs()
    };
    (0..3).map(along).fold(f64::INFINITY, f64::min) as i64 + 1
}

/// Two objects that are near in generation 0.
struct Placement<'a> {
    first: &'a Object,
    second: &'a Object,
    phase: i64,
    offset: Position,
    near: i64,
    passing: i64,
}

impl Placement<'_> {
    /// The cells of both objects, as if neither disturbed the other.
    fn cells_after(&self, generations: i64) -> CellList {
        let second: CellList = self.second.cells_after(generations).collect();
        let first = self.first.cells_after(self.phase + generations);
        sorted(first.chain(moved(&second, self.offset)))
    }

    fn is_first_contact(&self) -> bool {
        !(1..=self.passing).any(|back| self.are_near_after(-back))
    }

    fn are_near_after(&self, generations: i64) -> bool {
        self.second.cells_after(generations).any(|theirs| {
            let around = Bounds::near(add(theirs.position, self.offset), self.near);
            let mut ours = self.first.cells_after(self.phase + generations);
            ours.any(|cell| around.contains(cell.position))
        })
    }

    /// Whether the objects interact. Two objects can pass very near each other and go on unchanged.
    fn disturb_each_other(&self, cycles: &mut CycleCache) -> bool {
        let world = &mut cycles.world;
        world.load(&self.cells_after(0));
        (1..=self.passing + 1).any(|generation| {
            world.advance(1).and_then(|_| world.cells()) != Some(self.cells_after(generation))
        })
    }
}
