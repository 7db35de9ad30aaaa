//! Lists every way in which two colliders can meet, and what each way leads to.

use life::{Cell, Rule};

use super::analyser::Analyser;
use super::collider::{Collider, CollisionError};
use super::contact::ContactFinder;
use super::outcome::{Outcome, Timing};
use super::setup::Setup;
use crate::object::CycleCache;

pub struct Collision<'a> {
    pub setup: Setup<'a>,
    pub outcome: Outcome,
    pub timing: Option<Timing>,
}

/// All collisions of two colliders. A search item pairs a phase of the first with a phase and orientation of the
/// second, at every offset. A gun stands back from the collision, and sends its first ship into it.
pub struct CollisionSearch {
    rule: Rule,
    finder: ContactFinder,
    second: Collider,
}

impl CollisionSearch {
    pub fn new(rule: Rule, first: &[Cell], second: &[Cell]) -> Result<Self, CollisionError> {
        let mut cycles = CycleCache::new(rule);
        let first = Collider::new(&mut cycles, first, "the first pattern")?;
        let second = Collider::new(&mut cycles, second, "the second pattern")?;
        if !first.object.is_ship() && !second.object.is_ship() {
            return Err(CollisionError::NeverMeet);
        }
        Ok(Self {
            rule,
            finder: ContactFinder::new(rule, first),
            second,
        })
    }

    /// The code of each collider. A gun has none.
    pub fn codes(&self) -> [Option<&str>; 2] {
        [&self.finder.first, &self.second].map(Collider::own_code)
    }

    pub fn items(&self) -> u64 {
        self.finder.pairings(&self.second) as u64
    }

    /// Makes a function that runs the collisions of one item. Each thread needs its own.
    pub fn worker<'a>(&'a self) -> impl FnMut(u64) -> Vec<Collision<'a>> {
        let mut analyser = Analyser::new(self.rule);
        let Self { finder, second, .. } = self;
        move |item| {
            let contacts = finder.contacts(second, item as usize, &mut analyser.world);
            let run = |contact| {
                let setup = Setup::new(analyser.cycles(), [&finder.first, second], contact, None)?;
                let (outcome, timing) = analyser.analyse(&setup);
                Some(Collision {
                    setup,
                    outcome,
                    timing,
                })
            };
            contacts.into_iter().filter_map(run).collect()
        }
    }
}
