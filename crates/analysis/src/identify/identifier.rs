//! Says what a pattern is, by running it until there is proof.

use std::ops::ControlFlow::{Break, Continue};

use life::{
    Axis, Bounds, Cells, Dimensions, Edges, Position, Topology, Twist, Universe, Work, abbreviated,
    with_separators,
};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::identify::ash::{Ash, Core, SettlingTimeSearch};
use crate::identify::detector::ObjectDetector;
use crate::identify::guesses::likely_periods;
use crate::identify::inventory::Inventory;
use crate::identify::mechanism::Mechanism;
use crate::identify::mechanism_proof::MechanismProof;
use crate::identify::report::Report;
use crate::object::{
    CellList, Identity, Kind, bounds_of, cells_of, population_period, shift_between, split,
};

/// A methuselah takes longer than this to settle.
const METHUSELAH_AGE: u64 = 50;

/// A pattern with this many cells, and 20 times those that it began with, is called growing.
const EXPLOSION_CELLS: u64 = 200_000;

/// The largest starting pattern that is compared cell by cell.
const MAX_LISTED_CELLS: u64 = 10 * EXPLOSION_CELLS;

/// Splitting a world runs each piece alone, which is too slow for a large machine with a long period.
/// Past this period, and past `MAX_SPLIT_SIZE` cells times the period, the world is tested as a whole instead.
const SHORT_PERIOD: usize = 64;
const MAX_SPLIT_SIZE: u64 = 200_000;

/// The work charged for splitting a world, which is not measured.
const SPLIT_WORK: Work = Work::milliseconds(5);

/// The error for a vast HashLife world, which opens quickly but would take hours to watch generation by generation.
#[derive(Debug, thiserror::Error)]
#[error(
    "its {} cells are too many or too far apart to compare one by one (the limit is {}), so identify a part of it",
    abbreviated(.0),
    with_separators(MAX_LISTED_CELLS)
)]
pub struct TooLargeToIdentify(BigUint);

/// An identity, with the evidence that proved it.
pub struct Finding {
    pub identity: Identity,
    pub evidence: Evidence,
}

pub enum Evidence {
    /// The world as it is now is all the evidence.
    World,
    /// The world is bounded, and repeats with this period.
    Repeat(u64),
    Ash(Ash),
    Mechanism(Mechanism),
}

impl From<Identity> for Finding {
    fn from(identity: Identity) -> Self {
        Self {
            identity,
            evidence: Evidence::World,
        }
    }
}

/// A proof that takes more than one slice of work. The world is not stepped until the proof ends.
enum Proof {
    Mechanism(Box<MechanismProof>),
    SettlingTime(Box<SettlingTimeSearch>),
}

/// Identifies a pattern a slice of work at a time, so that the caller can show progress and stop.
pub struct Identifier {
    start: Universe,
    start_cells: CellList,
    alternates: bool,
    universe: Universe,
    max_generations: u64,
    populations: Vec<u64>,
    /// The generation at which each state was first seen.
    /// Used in bounded worlds, where only an exact repeat proves anything.
    /// The key is the cells' fingerprint, and whether the generation is in step with the start.
    seen_at: FxHashMap<(u64, bool), u64>,
    /// A recent copy of a bounded world, from which a repeat can usually be checked without starting over.
    keyframe: Option<Universe>,
    /// The box around every cell so far, in a world that wraps.
    swept: Option<Bounds>,
    next_proof: u64,
    proof: Option<Proof>,
    detector: ObjectDetector,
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
        // Under birth on 0 the parity of the generation matters, so it is kept.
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
            detector: ObjectDetector::new(*universe.rule()),
            universe,
            max_generations,
            populations: Vec::new(),
            seen_at: FxHashMap::default(),
            keyframe: None,
            swept: None,
            next_proof: 32,
            proof: None,
        })
    }

    /// The number of generations run so far.
    pub fn generation(&self) -> u64 {
        self.age_of(&self.universe)
    }

    fn age_of(&self, universe: &Universe) -> u64 {
        universe.generation() - self.start.generation()
    }

    /// Whether states this many generations apart can be equal. Under a rule that alternates, the gap must be even.
    fn has_matching_parity(&self, generations: u64) -> bool {
        generations.is_multiple_of(2) || !self.alternates
    }

    pub fn progress(&self) -> f32 {
        self.generation() as f32 / self.max_generations.max(1) as f32
    }

    pub fn work(&mut self) -> Option<Report> {
        let finding = self.search()?;
        Some(self.report(finding))
    }

    pub fn spent(&self) -> Work {
        self.detector.spent
    }

    /// The world at the generation that a finding's evidence describes.
    pub fn universe(&self) -> &Universe {
        &self.universe
    }

    /// Does a slice of work like [`Self::work`], but ends with the bare finding and builds no report.
    pub fn search(&mut self) -> Option<Finding> {
        let finding = match self.proof.take() {
            None => self.examine(),
            Some(Proof::Mechanism(proof)) => self.continue_mechanism_proof(proof),
            Some(Proof::SettlingTime(search)) => self.continue_settling_search(search),
        };
        if finding.is_some() || self.proof.is_some() {
            return finding;
        }
        self.step().map(|kind| Identity::of_kind(kind).into())
    }

    fn is_last(&self) -> bool {
        self.generation() >= self.max_generations
    }

    /// Examines a generation that has not been seen yet.
    fn examine(&mut self) -> Option<Finding> {
        let generation = self.generation();
        let population = self.universe.population().total();
        self.populations.push(population);
        if population == 0 && !self.universe.rule().fills(self.universe.topology()) {
            let death = Identity {
                settles_at: Some(generation),
                ..Identity::of_kind(Kind::Dies)
            };
            return Some(death.into());
        }
        let topology = self.universe.topology();
        if topology.edges() == Edges::Wrap && self.swept != Some(topology.bounds()) {
            self.swept = Bounds::around(self.swept.into_iter().chain(self.universe.bounds()));
        }
        if let Some(identity) = self.return_to_start() {
            return Some(identity.into());
        }
        if topology.edges() != Edges::Infinite {
            return self.exact_repeat();
        }
        if generation >= self.next_proof || self.is_last() {
            self.proof = self.begin_proof();
        }
        None
    }

    /// Steps to the next generation, or returns the verdict that ends the run.
    fn step(&mut self) -> Option<Kind> {
        let is_open = !self.universe.topology().is_bounded();
        let has_exploded =
            self.populations.last() > Some(&EXPLOSION_CELLS.max(20 * self.populations[0]));
        let grows_steadily = || {
            population_period(&self.populations, self.populations.len().max(2000) / 2)
                .is_some_and(|(_, growth)| growth > 0)
        };
        if is_open && (has_exploded || (self.is_last() && grows_steadily())) {
            return Some(Kind::Growing);
        }
        if self.is_last() {
            return Some(Kind::Unknown);
        }
        let Ok(work) = self.universe.advance_measured(1) else {
            return Some(Kind::Unknown);
        };
        self.detector.spent += work;
        None
    }

    fn return_to_start(&mut self) -> Option<Identity> {
        let is_alike = self.generation() > 0
            && self.has_matching_parity(self.generation())
            && self.populations.last() == self.populations.first()
            && self.universe.bounds()?.sides() == bounds_of(&self.start_cells)?.sides();
        let shift = shift_between(
            &self.start_cells,
            &is_alike.then(|| cells_of(&self.universe))??,
        )?;
        if !self.is_seamless(shift) {
            return None;
        }
        if !self.may_have_wrapped(shift) {
            return Some(Identity::repeating(self.generation(), shift));
        }
        // Crossing a wrapping edge hides the true shift and period, so the pattern is run again on the infinite plane.
        let generation = self.generation();
        let mut inventory = Inventory::new(&mut self.detector.cycles);
        let identity = inventory.identity_without_walls(&self.start, generation)?;
        self.is_seamless(identity.shift?).then_some(identity)
    }

    /// The axes along which a pattern travels. Crossing a twisted edge moves a pattern along the other axis too.
    fn axes_of(&self, shift: Position) -> impl Iterator<Item = Axis> {
        let is_twisted = self.universe.topology().twist().is_some() && shift != [0; 3];
        let is_travelled = move |&axis: &Axis| shift[axis] != 0 || (is_twisted && axis != Axis::Z);
        Axis::ALL.into_iter().filter(is_travelled)
    }

    /// Whether the world looks the same after any number of moves by `shift`, so that a ship which has moved
    /// once must fly for ever.
    fn is_seamless(&self, shift: Position) -> bool {
        let rule = self.universe.rule();
        let topology = self.universe.topology();
        let is_free = |axis| match topology.edges_on(axis) {
            _ if self.universe.inside().is_some() => false,
            Edges::Infinite => true,
            Edges::Wrap => wrap_offset(topology, axis)
                .is_some_and(|wrap_offset| rule.allows_shift(wrap_offset)),
            _ => false,
        };
        rule.allows_shift(shift) && self.axes_of(shift).all(is_free)
    }

    /// Whether a pattern that has moved by `shift` can have gone over a wrapping edge on its way.
    fn may_have_wrapped(&self, shift: Position) -> bool {
        let reach = self.universe.rule().reach();
        let sides = self.universe.topology().sides().map(i64::from);
        let swept = self.swept.map_or([0; 3], Bounds::sides);
        let mut axes = self.axes_of(shift);
        axes.any(|axis| sides[axis] != 0 && swept[axis] + reach > sides[axis])
    }

    fn exact_repeat(&mut self) -> Option<Finding> {
        let generation = self.generation();
        let key = (
            self.universe.cells().fingerprint(),
            self.has_matching_parity(generation),
        );
        let first = *self.seen_at.entry(key).or_insert(generation);
        if first == generation {
            let keyframe_age = self.keyframe.as_ref().map_or(0, |it| self.age_of(it));
            if generation > keyframe_age + keyframe_age / 4 + 32 {
                self.keyframe = Some(self.universe.clone());
            }
            return None;
        }
        let keyframe = self.keyframe.as_ref().filter(|it| self.age_of(it) <= first);
        let mut earlier = keyframe.unwrap_or(&self.start).clone();
        earlier.advance(first - self.age_of(&earlier)).ok()?;
        let identity = if first == 0 {
            Identity::repeating(generation, [0; 3])
        } else {
            self.settled(first)
        };
        (earlier.pattern().ok()? == self.universe.pattern().ok()?).then_some(Finding {
            identity,
            evidence: Evidence::Repeat(generation - first),
        })
    }

    /// Starts a costly proof. Proofs start only where the populations hint at success, and at growing intervals.
    fn begin_proof(&mut self) -> Option<Proof> {
        if !self.has_matching_parity(self.universe.generation()) {
            return None;
        }
        self.next_proof = self.generation() + self.generation() / 8 + 16;
        let population = self.populations.last()?;
        if let Some((period, 0)) = population_period(&self.populations, 24)
            && (period <= SHORT_PERIOD || population * period as u64 <= MAX_SPLIT_SIZE)
        {
            self.detector.spent += SPLIT_WORK;
            let cells = self.detector.cells_of(&self.universe)?;
            if let Some(objects) = split(
                &mut self.detector.cycles,
                &cells,
                SHORT_PERIOD.max(4 * period),
            ) {
                let core = None;
                return Some(self.settling_search(Ash { objects, core }));
            }
        }
        let periods = likely_periods(&self.populations);
        if periods.is_empty() {
            return None;
        }
        let proof = MechanismProof::new(&self.universe, periods, &mut self.detector)?;
        Some(Proof::Mechanism(Box::new(proof)))
    }

    fn settling_search(&self, ash: Ash) -> Proof {
        Proof::SettlingTime(Box::new(SettlingTimeSearch::new(
            ash,
            &self.start,
            &self.populations,
        )))
    }

    fn continue_mechanism_proof(&mut self, mut proof: Box<MechanismProof>) -> Option<Finding> {
        match proof.work(&mut self.detector) {
            Continue(()) => self.proof = Some(Proof::Mechanism(proof)),
            Break(None) => {
                // Waiting this long means that failed proofs at most double the stepping.
                let earliest_retry = self.generation() + proof.longest_tried();
                self.next_proof = self.next_proof.max(earliest_retry);
            }
            Break(Some(mechanism)) if mechanism.emits() => {
                let motion = mechanism.motion;
                return Some(Finding {
                    identity: Identity::emitting(motion.period as u64, motion.shift),
                    evidence: Evidence::Mechanism(mechanism),
                });
            }
            Break(Some(mechanism)) => {
                let core = Core {
                    motion: mechanism.motion,
                    cells: mechanism.core,
                };
                self.proof = Some(self.settling_search(Ash {
                    objects: mechanism.strays,
                    core: (!core.cells.is_empty()).then_some(core),
                }));
            }
        }
        None
    }

    fn continue_settling_search(&mut self, mut search: Box<SettlingTimeSearch>) -> Option<Finding> {
        let Break(age) = search.work(&mut self.detector) else {
            self.proof = Some(Proof::SettlingTime(search));
            return None;
        };
        // Ash that moves as one from the start may be a single object whose period has not passed yet.
        let age = age.filter(|&age| age > 0 || !search.ash.moves_as_one())?;
        Some(Finding {
            identity: self.settled(age),
            evidence: Evidence::Ash(search.ash),
        })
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

    fn report(&mut self, Finding { identity, evidence }: Finding) -> Report {
        let mut report = Report::new(identity, *self.universe.rule());
        let mut inventory = Inventory::new(&mut self.detector.cycles);
        match (identity.kind, evidence) {
            (Kind::StillLife | Kind::Oscillator | Kind::Spaceship, _) => {
                report.set_code(inventory.code_of(&self.universe, identity));
            }
            (_, Evidence::World) => {}
            (_, Evidence::Repeat(period)) => {
                report.contents = inventory.contents_within_walls(&self.universe, period);
            }
            (_, Evidence::Ash(ash)) => {
                report.contents = Some(inventory.of_ash(&ash, &self.populations));
            }
            (_, Evidence::Mechanism(mechanism)) => {
                report.emits = Some(inventory.of_objects(mechanism.emitted()));
            }
        }
        report
    }
}

/// The offset between two positions that a wrapping axis makes the same cell, or `None` if the edges mirror or
/// rotate what crosses them.
fn wrap_offset(topology: Topology, axis: Axis) -> Option<Position> {
    let mut wrap_offset = [0; 3];
    match topology.twist() {
        None => {}
        Some(Twist::Shift { axis: along, by }) => wrap_offset[along] = -i64::from(by),
        Some(Twist::Klein { .. } | Twist::CrossSurface | Twist::Sphere) => return None,
    }
    wrap_offset[axis] = topology.sides()[axis].into();
    Some(wrap_offset)
}
