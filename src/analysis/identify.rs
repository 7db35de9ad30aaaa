//! Says what a pattern is, by running it until there is proof.

use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::object::{CellList, CycleCache, Object, bounds_of, cells_of, shift_between, sorted};
use super::settling::{population_period, split};
use crate::life::{Axis, Cells, Dimensions, Edges, Position, Universe, grouped, readable};

/// A methuselah takes longer than this to settle.
const METHUSELAH_AGE: u64 = 50;

/// A pattern with this many cells, and 20 times those that it began with, is called growing.
const EXPLOSION_CELLS: u64 = 200_000;

/// Of a start that is compared cell by cell.
const MAX_LISTED_CELLS: u64 = 10 * EXPLOSION_CELLS;

/// A tree is quick to open and to leap with, and would take hours to watch generation by generation.
#[derive(Debug, thiserror::Error)]
#[error(
    "its {} cells are too many or too far apart to compare one by one: the limit is {}, so take a part of it",
    readable(.0),
    grouped(MAX_LISTED_CELLS)
)]
pub struct TooLargeToIdentify(BigUint);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    StillLife,
    Oscillator,
    Spaceship,
    Gun,
    Methuselah,
    Settles,
    Dies,
    Growing,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Identity {
    pub kind: Kind,
    pub period: Option<u64>,
    pub shift: Option<Position>,
    /// Counted from the generation that it was handed over at.
    pub settles_at: Option<u64>,
}

impl Identity {
    pub fn of_kind(kind: Kind) -> Self {
        Self {
            kind,
            period: None,
            shift: None,
            settles_at: None,
        }
    }

    pub fn repeating(period: u64, shift: Position) -> Self {
        let kind = match (period, shift) {
            (1, [0, 0, 0]) => Kind::StillLife,
            (_, [0, 0, 0]) => Kind::Oscillator,
            _ => Kind::Spaceship,
        };
        Self {
            kind,
            period: Some(period),
            shift: Some(shift),
            settles_at: None,
        }
    }

    pub fn in_words(&self, dimensions: Dimensions) -> String {
        let period = self.period.unwrap_or(0);
        let age = self.settles_at.unwrap_or(0);
        match self.kind {
            Kind::StillLife => "A still life: it never changes.".to_owned(),
            Kind::Oscillator => format!("An oscillator with period {period}."),
            Kind::Spaceship => {
                describe_ship(period, &self.shift.unwrap_or_default()[..dimensions.axes()])
            }
            Kind::Gun => format!("A gun with period {period}."),
            Kind::Methuselah => format!("A methuselah: it settles after {age} generations."),
            Kind::Settles => format!("It settles at generation {age}."),
            Kind::Dies => format!("It dies at generation {age}."),
            Kind::Growing => "It keeps growing.".to_owned(),
            Kind::Unknown => {
                "Unknown: it had not settled or shown a pattern of growth when the run ended."
                    .to_owned()
            }
        }
    }
}

fn describe_ship(period: u64, shift: &[i64]) -> String {
    let steps: Vec<u64> = shift
        .iter()
        .map(|cells| cells.unsigned_abs())
        .filter(|&cells| cells > 0)
        .collect();
    let longest = steps.iter().copied().max().unwrap_or(0);
    let direction = match steps.len() {
        1 => "orthogonal",
        _ if steps.iter().all(|&cells| cells == longest) => "diagonal",
        _ => "oblique",
    };
    let common = (1..=longest)
        .rfind(|factor| longest.is_multiple_of(*factor) && period.is_multiple_of(*factor))
        .unwrap_or(1);
    let cells = if longest == common {
        String::new()
    } else {
        (longest / common).to_string()
    };
    let speed = if period == common {
        "c".to_owned()
    } else {
        format!("{cells}c/{}", period / common)
    };
    let shift: Vec<_> = shift.iter().map(i64::to_string).collect();
    format!(
        "A spaceship with period {period}: {speed} {direction}, moving by ({}).",
        shift.join(", ")
    )
}

/// Works a generation at a time, so that its caller can show progress and stop.
pub struct Identifier {
    start: Universe,
    start_cells: CellList,
    alternates: bool,
    universe: Universe,
    max_generations: u64,
    populations: Vec<u64>,
    /// For worlds with walls, where only an exact repeat proves anything.
    seen_at: FxHashMap<u64, u64>,
    next_proof: u64,
    cycles: CycleCache,
}

impl Identifier {
    pub fn default_generations(dimensions: Dimensions) -> u64 {
        if dimensions == Dimensions::Two {
            50_000
        } else {
            5000
        }
    }

    pub fn new(mut universe: Universe, max_generations: u64) -> Result<Self, TooLargeToIdentify> {
        // Birth on 0 may need to know whether the generation is odd.
        universe.set_generation(universe.generation() % 2);
        let is_listable = universe.population().total() <= MAX_LISTED_CELLS;
        if let Cells::Tree(tree, limits) = universe.cells()
            && (!is_listable || tree.check_expansion(limits).is_err())
        {
            return Err(TooLargeToIdentify(tree.population().total()));
        }
        Ok(Self {
            start_cells: if is_listable {
                cells_of(&universe).unwrap_or_default()
            } else {
                Vec::new()
            },
            alternates: universe.rule().alternates(universe.topology()),
            start: universe.clone(),
            cycles: CycleCache::new(*universe.rule()),
            universe,
            max_generations,
            populations: Vec::new(),
            seen_at: FxHashMap::default(),
            next_proof: 32,
        })
    }

    /// Counted from the start.
    pub fn generation(&self) -> u64 {
        self.age_of(&self.universe)
    }

    fn age_of(&self, universe: &Universe) -> u64 {
        universe.generation() - self.start.generation()
    }

    /// Under a rule that alternates, cells that look alike are the same only if both generations are even, or both odd.
    fn is_in_step(&self, generations: u64) -> bool {
        generations.is_multiple_of(2) || !self.alternates
    }

    pub fn progress(&self) -> f32 {
        self.generation() as f32 / self.max_generations.max(1) as f32
    }

    pub fn work(&mut self) -> Option<Identity> {
        let generation = self.generation();
        let population = self.universe.population().total();
        self.populations.push(population);
        if population == 0 && !self.universe.rule().fills(self.universe.topology()) {
            return Some(Identity {
                settles_at: Some(generation),
                ..Identity::of_kind(Kind::Dies)
            });
        }
        let is_last = generation >= self.max_generations;
        let proof = match self.universe.topology().edges() {
            Edges::Infinite if generation < self.next_proof && !is_last => self.return_to_start(),
            Edges::Infinite => self.return_to_start().or_else(|| self.prove()),
            _ => self.return_to_start().or_else(|| self.exact_repeat()),
        };
        let is_open = !self.universe.topology().is_bounded();
        let has_exploded = population > EXPLOSION_CELLS.max(20 * self.populations[0]);
        let grows_steadily = || {
            population_period(&self.populations, self.populations.len().max(2000) / 2)
                .is_some_and(|(_, growth)| growth > 0)
        };
        if proof.is_some() {
            proof
        } else if is_open && (has_exploded || (is_last && grows_steadily())) {
            Some(Identity::of_kind(Kind::Growing))
        } else {
            (is_last || self.universe.step().is_err()).then(|| Identity::of_kind(Kind::Unknown))
        }
    }

    fn return_to_start(&self) -> Option<Identity> {
        let is_alike = self.generation() > 0
            && self.is_in_step(self.generation())
            && self.populations.last() == self.populations.first()
            && self.universe.bounds()?.sides() == bounds_of(&self.start_cells)?.sides();
        let shift = shift_between(
            &self.start_cells,
            &is_alike.then(|| cells_of(&self.universe))??,
        )?;
        // A ship that heads for a dead edge will not stay one.
        let is_free = Axis::ALL
            .into_iter()
            .all(|axis| shift[axis] == 0 || self.universe.topology().edges_on(axis) != Edges::Dead);
        (is_free && self.universe.rule().allows_shift(shift))
            .then(|| Identity::repeating(self.generation(), shift))
    }

    fn exact_repeat(&mut self) -> Option<Identity> {
        let generation = Some(self.generation()).filter(|&age| self.is_in_step(age))?;
        let first = *self
            .seen_at
            .entry(self.universe.cells().fingerprint())
            .or_insert(generation);
        let mut earlier = (first < generation).then(|| self.start.clone())?;
        earlier.advance(first).ok()?;
        let identity = if first == 0 {
            Identity::repeating(generation, [0; 3])
        } else {
            self.settled(first)
        };
        (earlier.pattern().ok()? == self.universe.pattern().ok()?).then_some(identity)
    }

    /// The dear checks, which are made only where the populations hint at them, and ever less often.
    fn prove(&mut self) -> Option<Identity> {
        if !self.is_in_step(self.universe.generation()) {
            return None;
        }
        self.next_proof = self.generation() + self.generation() / 8 + 16;
        match population_period(&self.populations, 24)? {
            (period, 0) => {
                let objects = split(
                    &mut self.cycles,
                    &cells_of(&self.universe)?,
                    64.max(4 * period),
                )?;
                self.since_when(&objects)
            }
            (period, 1..) => (1..=4).find_map(|multiple| self.gun((multiple * period) as u64)),
            _ => None,
        }
    }

    /// Runs the objects backward, and finds the first generation at which the world was just them.
    fn since_when(&self, objects: &[Object]) -> Option<Identity> {
        let back = |generation: u64| generation as i64 - self.generation() as i64;
        let predicted = |generation| {
            objects
                .iter()
                .map(move |object| object.cells_after(back(generation)))
        };
        let has_population = |&generation: &u64| {
            predicted(generation)
                .map(|cells| cells.len() as u64)
                .sum::<u64>()
                == self.populations[generation as usize]
        };
        let mut replay = self.start.clone();
        replay
            .advance(
                (0..=self.generation())
                    .rev()
                    .take_while(has_population)
                    .last()?,
            )
            .ok()?;
        while cells_of(&replay)? != sorted(predicted(self.age_of(&replay)).flatten()) {
            replay.step().ok()?;
        }
        // A long period of the whole may not have come round yet.
        let moves_as_one = objects
            .iter()
            .all(|object| object.velocity() == objects[0].velocity());
        let age = self.age_of(&replay);
        (age > 0 || !moves_as_one).then(|| self.settled(age))
    }

    fn settled(&self, generation: u64) -> Identity {
        let longest_side =
            bounds_of(&self.start_cells).and_then(|bounds| bounds.sides().into_iter().max());
        let is_small =
            self.populations[0] <= 50 || (self.populations[0] <= 200 && longest_side <= Some(20));
        let kind = if is_small && generation > METHUSELAH_AGE {
            Kind::Methuselah
        } else {
            Kind::Settles
        };
        Identity {
            settles_at: Some(generation),
            ..Identity::of_kind(kind)
        }
    }

    /// After a period each of a gun's ships has the place of the one before, and the leaders are all that is new.
    fn gun(&mut self, period: u64) -> Option<Identity> {
        let mut universe = self.is_in_step(period).then(|| self.universe.clone())?;
        let mut before = cells_of(&self.universe)?;
        let mut leaders: Option<Vec<Object>> = None;
        for periods in 0..4 {
            universe.advance(period).ok()?;
            let (old, now): (FxHashSet<_>, _) =
                (before.iter().copied().collect(), cells_of(&universe)?);
            let new: CellList = now
                .iter()
                .copied()
                .filter(|cell| !old.contains(cell))
                .collect();
            let ships = leaders
                .take()
                .or_else(|| split(&mut self.cycles, &new, 64))?;
            let expected = sorted(
                ships
                    .iter()
                    .flat_map(|ship| ship.cells_after(periods * period as i64)),
            );
            if new.is_empty()
                || now.len() != before.len() + new.len()
                || new != expected
                || !ships.iter().all(Object::is_ship)
            {
                return None;
            }
            leaders = Some(ships);
            before = now;
        }
        Some(Identity {
            period: Some(period),
            ..Identity::of_kind(Kind::Gun)
        })
    }
}
