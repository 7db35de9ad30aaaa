//! The outcome of a collision with guns, which never ends while a gun works.
//!
//! The identifier proves that the world repeats, apart from the ships that leave it. One period of that world then
//! shows which guns work, which of their ships fly on, and which objects stay.

use std::collections::BTreeMap;

use life::{Cell, Universe};
use rustc_hash::FxHashSet;

use super::collider::{MAX_PERIOD, contains};
use super::contact::{near, undisturbed};
use super::fate::{Fate, fates};
use super::gun::{Gun, history, prove};
use super::outcome::{ObjectFate, Outcome, StreamFate, products};
use super::setup::{Placed, Setup};
use crate::identify::Evidence;
use crate::object::{
    CellList, CycleCache, FormCache, Kind, Object, greatest_common_divisor, pieces, split,
};

/// A world whose period times its population is more than this is not examined.
const MAX_CELLS_IN_PERIOD: u64 = 2_000_000;

/// A world that has been proved to repeat, seen for one period.
struct SteadyWorld {
    /// The generation of the first of `frames`.
    now: i64,
    frames: Vec<CellList>,
    /// The ships that belong to no stream.
    stray_ships: Vec<Object>,
    /// The ships that the streams gain in one period, as they are at the end of it.
    emitted: Vec<Object>,
}

/// Returns `None` if nothing was proved, or if the world became a puffer.
pub fn outcome_with_guns(
    cycles: &mut CycleCache,
    forms: &mut FormCache,
    setup: &Setup,
) -> Option<Outcome> {
    let rule = cycles.rule;
    let (kind, evidence, universe) = prove(rule, &setup.cells())?;
    let world = SteadyWorld::new(kind, evidence, universe)?;
    let mut new_streams = Vec::from_iter(&world.emitted);
    let mut gun_fates = Vec::new();
    let mut cores = FxHashSet::default();
    for placed in &setup.placed {
        gun_fates.push(placed.gun().map(|gun| {
            let Some(delay) = world.delay_of(placed, gun) else {
                return ObjectFate {
                    fate: Fate::Gone,
                    stream: None,
                };
            };
            cores.extend((0..gun.period()).flat_map(|it| placed.in_world(gun.core_at(it).clone())));
            let before = new_streams.len();
            new_streams.retain(|ship| !world.has_fired(placed, gun, delay, ship));
            let passing = (before - new_streams.len()) as u64;
            let fired = (world.period() / gun.period()) as u64;
            let common = greatest_common_divisor(passing, fired).max(1);
            ObjectFate {
                fate: if delay == 0 {
                    Fate::Unchanged
                } else {
                    Fate::Delayed { delay }
                },
                stream: Some(StreamFate {
                    passing: passing / common,
                    fired: fired / common,
                }),
            }
        }));
    }
    let others = Vec::from_iter(setup.placed.iter().filter(|it| it.gun().is_none()));
    let mut left = world.stationary_objects(cycles, &cores, &others);
    left.extend(world.stray_ships.iter().cloned());
    let (other_fates, created) = fates(&rule, forms, &others, &left, world.now);
    let mut other_fates = other_fates
        .into_iter()
        .map(|fate| ObjectFate { fate, stream: None });
    let objects = gun_fates
        .into_iter()
        .filter_map(|it| it.or_else(|| other_fates.next()));
    Some(Outcome {
        kind: match kind {
            Kind::Gun | Kind::Dies => kind,
            _ => Kind::Settles,
        },
        contents: products(&rule, forms, &left, false),
        objects: objects.collect(),
        created: products(&rule, forms, created, true),
        emits: products(&rule, forms, new_streams, true),
        period: (kind == Kind::Gun || !cores.is_empty()).then_some(world.period() as u64),
    })
}

impl SteadyWorld {
    fn new(kind: Kind, evidence: Evidence, universe: Universe) -> Option<Self> {
        let (period, strays, emitted) = match (kind, evidence) {
            (Kind::Dies, _) => (1, Vec::new(), Vec::new()),
            (Kind::Gun, Evidence::Mechanism(mechanism)) => {
                let emitted = mechanism.emitted().cloned().collect();
                (mechanism.motion.period, mechanism.strays, emitted)
            }
            (_, Evidence::Ash(ash)) => {
                let stationary = ash.objects.iter().filter(|it| !it.is_ship());
                let period = match ash.core {
                    Some(core) if core.motion.shift != [0; 3] => return None,
                    Some(core) => core.motion.period,
                    None => stationary.map(Object::period).max().unwrap_or(1),
                };
                (period, ash.objects, Vec::new())
            }
            _ => return None,
        };
        if universe.population().total() * period as u64 > MAX_CELLS_IN_PERIOD {
            return None;
        }
        Some(Self {
            now: universe.generation() as i64,
            frames: history(universe, period)?,
            stray_ships: strays.into_iter().filter(Object::is_ship).collect(),
            emitted,
        })
    }

    fn period(&self) -> i64 {
        self.frames.len() as i64
    }

    /// How many generations late a gun runs, if it is still in its place and works.
    fn delay_of(&self, placed: &Placed, gun: &Gun) -> Option<i64> {
        let frames = self.frames.get(..gun.period() as usize)?;
        let runs_with = |&delay: &i64| {
            (self.now..).zip(frames).all(|(generation, frame)| {
                let core = gun.core_at(placed.phase + generation - delay);
                contains(frame, placed.in_world(core.clone()))
            })
        };
        (0..gun.period()).find(runs_with)
    }

    /// Whether an emitted ship is just where one of a gun's ships would be if nothing had disturbed it.
    fn has_fired(&self, placed: &Placed, gun: &Gun, delay: i64, ship: &Object) -> bool {
        let first = &placed.object;
        let age_of_first = self.now + self.period() - delay;
        let mut ages = (0..=age_of_first).rev().step_by(gun.period() as usize);
        ship.velocity() == first.velocity()
            && ages.any(|age| first.cells_after(age).eq(ship.cells_after(0)))
    }

    /// The still lifes and oscillators that stand apart from the guns' `cores`, as they are now. Sparks can look like
    /// objects, so an object must be seen for most of the period. One of `colliders` in its own place need only be seen
    /// once, since an eater may be busy for most of the period.
    fn stationary_objects(
        &self,
        cycles: &mut CycleCache,
        cores: &FxHashSet<Cell>,
        colliders: &[&Placed],
    ) -> Vec<Object> {
        let mut sightings = BTreeMap::<CellList, i64>::new();
        for (age, frame) in (0..).zip(&self.frames) {
            for piece in pieces(frame, near(&cycles.rule)) {
                if piece.iter().any(|cell| cores.contains(cell)) {
                    continue;
                }
                let objects = split(cycles, &piece, MAX_PERIOD).unwrap_or_default();
                for object in objects.iter().filter(|it| !it.is_ship()) {
                    *sightings
                        .entry(object.cells_after(-age).collect())
                        .or_default() += 1;
                }
            }
        }
        let stationary = colliders.iter().filter(|it| !it.object.is_ship());
        let in_place: CellList = undisturbed(stationary.map(|it| &it.object), self.now);
        let lasts =
            |(cells, seen): &(CellList, i64)| 2 * seen > self.period() || *cells == in_place;
        let lasting = sightings.into_iter().filter(lasts);
        lasting
            .filter_map(|(cells, _)| cycles.object(&cells, MAX_PERIOD))
            .collect()
    }
}
