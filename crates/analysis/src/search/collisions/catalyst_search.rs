//! Tries a ship against still lifes and oscillators, singly and in pairs, for those that change it and recover.
//!
//! A pair is one collision of the ship with a first object, and a second object anywhere that the reaction reaches.
//! Nearly all placements destroy an object, so a short run sorts those out before any is analysed.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use life::{Cell, Rule, ScratchWorld};
use serde::{Deserialize, Serialize};

use super::analyser::Analyser;
use super::collider::{Collider, CollisionError};
use super::collision_search::Collision;
use super::contact::{Contact, ContactFinder, undisturbed};
use super::fate::{Fate, direction_of};
use super::outcome::{Outcome, Product};
use super::reaction::{Reaction, Remains, trial};
use super::setup::{Posed, Setup};
use crate::object::{CellList, CycleCache, Kind};

/// Unless a number of objects is asked for, pairs are made from as many as keep the first object's contacts times the
/// second's poses within this. Each such combination has some hundreds of placements.
const DEFAULT_PAIR_BUDGET: usize = 2500;

/// What a catalyst does to a ship. The rarest role sorts first.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Role {
    /// Two or more copies of the ship leave.
    Duplicator,
    /// The ship leaves alone, in another direction.
    Reflector,
    /// Ships of another kind leave.
    Converter,
    /// The ship flies on alone, late or in another lane.
    Shifter,
    /// Nothing leaves.
    Eater,
}

impl Role {
    /// The role of the objects that met `ship`, if they are all as they were and only ships are left beside them.
    fn of(outcome: &Outcome, ship: &Collider) -> Option<Self> {
        let (first, catalysts) = outcome.objects.split_first()?;
        let is_clean = catalysts.iter().all(|it| it.fate == Fate::Unchanged)
            && outcome.created.iter().all(|it| it.kind == Kind::Spaceship);
        let is_copied = outcome.created.iter().any(|it| it.code == ship.code);
        match first.fate {
            _ if !is_clean => None,
            _ if is_copied => Some(Self::Duplicator),
            _ if !outcome.created.is_empty() => Some(Self::Converter),
            Fate::Gone => Some(Self::Eater),
            Fate::Unchanged => None,
            Fate::Turned { direction, .. } if direction != direction_of(&ship.object) => {
                Some(Self::Reflector)
            }
            _ => Some(Self::Shifter),
        }
    }
}

/// The placements in one search item that have the same outcome.
pub struct Catalysis<'a> {
    pub role: Role,
    pub catalysts: Vec<Product>,
    pub count: u64,
    /// The placement that recovers soonest.
    pub quickest: Collision<'a>,
}

#[derive(Clone, Copy)]
pub struct CatalystSettings {
    /// Pairs are made from this many objects, from the first on. `None` takes as many as can be tried in seconds.
    pub paired_objects: Option<usize>,
    /// A catalyst must be back this many generations after the ship first comes near.
    pub max_generations: u64,
}

/// The items that try one object first and another second: one item for each contact of the ship with the first.
struct PairItems {
    first_item: u64,
    objects: [usize; 2],
}

/// The search's first items are its objects, one each. Pairs follow, in an order that more paired objects only extend.
pub struct CatalystSearch {
    rule: Rule,
    max_generations: i64,
    finder: ContactFinder,
    objects: Vec<CellList>,
    paired: Vec<Collider>,
    /// The ship's contacts with each of `paired`.
    contacts: Vec<Vec<Contact>>,
    pairs: Vec<PairItems>,
    items: u64,
}

impl CatalystSearch {
    /// Checks that `ship` is a spaceship, and returns its code.
    pub fn code_of_ship(rule: Rule, ship: &[Cell]) -> Result<String, CollisionError> {
        Ok(ship_of(&mut CycleCache::new(rule), ship)?.code)
    }

    /// `objects` are still lifes and oscillators. Any that is too large to collide is passed over.
    pub fn new(
        rule: Rule,
        ship: &[Cell],
        objects: Vec<CellList>,
        settings: CatalystSettings,
    ) -> Result<Self, CollisionError> {
        let mut cycles = CycleCache::new(rule);
        let finder = ContactFinder::new(rule, ship_of(&mut cycles, ship)?);
        let mut paired: Vec<Collider> = Vec::new();
        let mut contacts: Vec<Vec<Contact>> = Vec::new();
        for cells in objects
            .iter()
            .take(settings.paired_objects.unwrap_or(usize::MAX))
        {
            let Some(object) = stationary(&mut cycles, cells) else {
                continue;
            };
            let own = all_contacts(&finder, &object, &mut cycles.world);
            let firsts: usize = contacts.iter().chain([&own]).map(Vec::len).sum();
            let seconds: usize = paired
                .iter()
                .chain([&object])
                .map(|it| it.poses.len())
                .sum();
            if settings.paired_objects.is_none() && firsts * seconds > DEFAULT_PAIR_BUDGET {
                break;
            }
            paired.push(object);
            contacts.push(own);
        }
        let mut items = objects.len() as u64;
        let mut pairs = Vec::new();
        for newest in 0..contacts.len() {
            let with_earlier = (0..newest).flat_map(|it| [[it, newest], [newest, it]]);
            for objects in with_earlier.chain([[newest, newest]]) {
                pairs.push(PairItems {
                    first_item: items,
                    objects,
                });
                items += contacts[objects[0]].len() as u64;
            }
        }
        Ok(Self {
            rule,
            max_generations: settings.max_generations as i64,
            finder,
            objects,
            paired,
            contacts,
            pairs,
            items,
        })
    }

    pub fn objects(&self) -> usize {
        self.objects.len()
    }

    pub fn paired_objects(&self) -> usize {
        self.paired.len()
    }

    pub fn items(&self) -> u64 {
        self.items
    }

    /// Makes a function that runs one item. It returns the item's finds, each passed through `keep`, and the number of
    /// placements that it tried. Each thread needs its own.
    pub fn worker<T>(&self, keep: impl Fn(Catalysis) -> T) -> impl FnMut(u64) -> (Vec<T>, u64) {
        let mut analyser = Analyser::new(self.rule);
        move |item| {
            let cells = self.objects.get(item as usize);
            let single = cells.and_then(|cells| stationary(analyser.cycles(), cells));
            let mut run = ItemRun {
                search: self,
                analyser: &mut analyser,
                finds: BTreeMap::new(),
                placements: 0,
            };
            let begun = self.pairs.partition_point(|it| it.first_item <= item);
            if let Some(object) = &single {
                run.try_singly(object);
            } else if let Some(pair) = self.pairs[..begun].last() {
                let contact = self.contacts[pair.objects[0]][(item - pair.first_item) as usize];
                run.try_pairs(pair.objects.map(|index| &self.paired[index]), contact);
            }
            (run.finds.into_values().map(&keep).collect(), run.placements)
        }
    }
}

fn stationary(cycles: &mut CycleCache, cells: &[Cell]) -> Option<Collider> {
    let collider = Collider::new(cycles, cells, "an object").ok()?;
    (!collider.object.is_ship()).then_some(collider)
}

fn ship_of(cycles: &mut CycleCache, cells: &[Cell]) -> Result<Collider, CollisionError> {
    match Collider::new(cycles, cells, "the ship") {
        Ok(ship) if ship.gun.is_none() && ship.object.is_ship() => Ok(ship),
        Ok(_) | Err(CollisionError::NoCollider(..)) => Err(CollisionError::NoShip(cycles.rule)),
        Err(error) => Err(error),
    }
}

fn all_contacts(
    finder: &ContactFinder,
    object: &Collider,
    world: &mut ScratchWorld,
) -> Vec<Contact> {
    let pairings = 0..finder.pairings(object);
    pairings
        .flat_map(|it| finder.contacts(object, it, world))
        .collect()
}

/// The work on one search item.
struct ItemRun<'a, 'w> {
    search: &'a CatalystSearch,
    analyser: &'w mut Analyser,
    finds: BTreeMap<Outcome, Catalysis<'a>>,
    placements: u64,
}

impl<'a> ItemRun<'a, '_> {
    fn try_singly(&mut self, object: &'a Collider) {
        let CatalystSearch {
            finder,
            max_generations,
            ..
        } = self.search;
        for contact in all_contacts(finder, object, &mut self.analyser.world) {
            let [ship, catalyst] = contact.objects([&finder.first, object]);
            let cells = undisturbed([&ship, &catalyst], 0);
            self.placements += 1;
            if trial(
                &mut self.analyser.world,
                &cells,
                0..*max_generations,
                &[&catalyst],
            )
            .is_some()
            {
                self.analyse(object, contact, None);
            }
        }
    }

    fn try_pairs(&mut self, [first, second]: [&'a Collider; 2], contact: Contact) {
        let CatalystSearch {
            rule,
            finder,
            max_generations,
            ..
        } = self.search;
        let last = *max_generations;
        let [ship, catalyst] = contact.objects([&finder.first, first]);
        let world = &mut self.analyser.world;
        let cells = undisturbed([&ship, &catalyst], 0);
        let eats_alone = trial(world, &cells, 0..last, &[&catalyst]) == Some(Remains::Nothing);
        let reaction = Reaction::new(rule, world, [&ship, &catalyst], last);
        for pose in &second.poses {
            for (generation, offset) in reaction.places_for(finder, contact.phase, &pose.object) {
                let other = pose.object.moved_by(offset);
                let mut cells = reaction.cells_at(generation).clone();
                cells.extend(other.cells_after(generation));
                self.placements += 1;
                match trial(
                    &mut self.analyser.world,
                    &cells,
                    generation..last,
                    &[&catalyst, &other],
                ) {
                    None => {}
                    Some(Remains::Nothing) if eats_alone => {}
                    Some(_) => self.analyse(first, contact, Some((second, pose, offset))),
                }
            }
        }
    }

    /// Analyses a placement, and keeps it if it is a catalyst. A pair is kept only if neither object has its role alone.
    fn analyse(&mut self, object: &'a Collider, contact: Contact, second: Option<Posed<'a>>) {
        let ship = &self.search.finder.first;
        let Some(setup) = Setup::new(self.analyser.cycles(), [ship, object], contact, second)
        else {
            return;
        };
        let (outcome, timing) = self.analyser.analyse(&setup);
        let Some(role) = Role::of(&outcome, ship) else {
            return;
        };
        let has_role_alone = |catalyst| {
            let alone = self.analyser.outcome_of(&[&setup.placed[0], catalyst]);
            alone.and_then(|it| Role::of(&it, ship)) == Some(role)
        };
        if second.is_some() && setup.placed[1..].iter().any(has_role_alone) {
            return;
        }
        let collision = Collision {
            setup,
            outcome: outcome.clone(),
            timing,
        };
        match self.finds.entry(outcome) {
            Entry::Vacant(place) => {
                _ = place.insert(Catalysis {
                    role,
                    catalysts: self.analyser.catalysts(&collision.setup),
                    count: 1,
                    quickest: collision,
                })
            }
            Entry::Occupied(place) => {
                let find = place.into_mut();
                find.count += 1;
                if timing < find.quickest.timing {
                    find.quickest = collision;
                }
            }
        }
    }
}
