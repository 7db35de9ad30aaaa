//! Finds what placing a pattern leads to, by stepping three worlds side by side: the pattern alone, the world alone,
//! and both together. The third is the sum of the other two until they meet.

use life::{Cell, Pattern, Universe, Work};
use rustc_hash::FxHashSet;

use super::aftermath::Aftermath;
use super::{Contact, Fate, Loss, Outcome};
use crate::object::{CellList, cells_of, sorted};

/// How far ahead a forecast looks, if the budget allows. A reaction is followed for at least half as long.
const HORIZON: u64 = 1000;

/// The budget for reaching the horizon, and the further budget for describing what has happened.
const MAX_WORK: Work = Work::milliseconds(1000);
const AFTERMATH_WORK: Work = Work::milliseconds(300);

/// A world with more cells, or with chunks that cover more, would make one slice of work too slow.
const MAX_CELLS: u64 = 100_000;
const MAX_CAPACITY: u64 = 1 << 26;

/// The work charged for listing and comparing one cell, and for scanning 64 places in a chunk.
const CELL_WORK: Work = Work::nanoseconds(40);
const ROW_WORK: Work = Work::nanoseconds(1);

/// Forecasts an [`Outcome`], one generation at a time.
pub struct Forecaster {
    /// The pattern alone, the world alone, and both together.
    worlds: [Universe; 3],
    generation: u64,
    contact: Option<Contact>,
    aftermath: Option<Aftermath>,
    spent: Work,
}

impl Forecaster {
    /// Whether a world is small enough for a forecast.
    pub fn can_follow(world: &Universe) -> bool {
        world.population().total() <= MAX_CELLS && world.cells().capacity() <= MAX_CAPACITY
    }

    /// Returns `None` if the pattern does not fit, or if empty space comes alive and so meets everything.
    pub fn new(world: Universe, pattern: &Pattern) -> Option<Self> {
        if world.rule().fills_empty_space() {
            return None;
        }
        let limits = world.limits().with_gpu(None);
        let mut alone = Universe::new(*world.rule(), world.topology(), limits).ok()?;
        if let Some(shape) = world.inside() {
            alone.confine(shape.clone()).ok()?;
        }
        alone.insert(pattern).ok()?;
        let mut both = world.clone();
        both.insert(pattern).ok()?;
        Some(Self {
            worlds: [alone, world, both],
            generation: 0,
            contact: None,
            aftermath: None,
            spent: Work::NONE,
        })
    }

    /// Examines one generation. The inner `None` means that a world outgrew its limits, so nothing can be said.
    pub fn work(&mut self) -> Option<Option<Outcome>> {
        let is_spent = self.spent > MAX_WORK || !self.worlds.iter().all(Self::can_follow);
        let [Some(pattern), Some(world), Some(both)] = self.worlds.each_ref().map(cells_of) else {
            return Some(None);
        };
        self.spent += CELL_WORK.times((pattern.len() + world.len() + both.len()) as u64);
        if self.contact.is_none() {
            self.contact = first_difference(&pattern, &world, &both).map(|cell| Contact {
                generation: self.generation,
                position: cell.position,
            });
        }
        let ending = match self.contact {
            None if pattern.is_empty() => Some((self.generation, Fate::DiesAlone)),
            None if is_spent || self.generation >= HORIZON => {
                Some((self.generation, Fate::MeetsNothing))
            }
            None => None,
            Some(contact) => self.follow_reaction(contact, is_spent, [&pattern, &world, &both]),
        };
        if let Some((generation, fate)) = ending {
            return Some(Some(Outcome {
                contact: self.contact,
                generation,
                fate,
            }));
        }
        for universe in &mut self.worlds {
            let Ok(work) = universe.advance_measured(1) else {
                return Some(None);
            };
            self.spent += work + ROW_WORK.times(universe.cells().capacity() / 64);
        }
        self.generation += 1;
        None
    }

    /// Returns the reaction's fate once it is known, with the generation that the fate describes.
    fn follow_reaction(
        &mut self,
        contact: Contact,
        is_spent: bool,
        cells @ [pattern, world, both]: [&CellList; 3],
    ) -> Option<(u64, Fate)> {
        if both == world && self.generation == 0 {
            return Some((0, Fate::ChangesNothing));
        }
        // Equal worlds stay equal, so this fate holds for ever.
        if both == world && !world.is_empty() {
            let fate = Fate::Settled {
                pattern: Loss::Everything,
                world: Loss::Nothing,
                products: None,
            };
            return Some((self.generation, fate));
        }
        let horizon = HORIZON.max(contact.generation.next_multiple_of(100) + HORIZON / 2);
        let is_over = both.is_empty() || both == pattern;
        if self.aftermath.is_none() && (is_spent || is_over || self.generation >= horizon) {
            let aftermath = Aftermath::new(
                &self.worlds[2],
                self.generation,
                self.spent + AFTERMATH_WORK,
            );
            self.aftermath = Some(aftermath);
        }
        let aftermath = self.aftermath.as_mut()?;
        aftermath.watch(&self.worlds[2], cells, &mut self.spent)
    }
}

/// A cell that shows `both` not to be just `pattern` beside `world`.
fn first_difference(pattern: &[Cell], world: &[Cell], both: &[Cell]) -> Option<Cell> {
    let sum = sorted(pattern.iter().chain(world).copied());
    if sum == both {
        return None;
    }
    let mut unexplained: FxHashSet<Cell> = both.iter().copied().collect();
    let missing = sum.into_iter().find(|cell| !unexplained.remove(cell));
    missing.or_else(|| both.iter().copied().find(|cell| unexplained.contains(cell)))
}
