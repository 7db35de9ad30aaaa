//! The ash that a world has settled into, and the generation at which it settled.

use std::ops::ControlFlow;
use std::ops::ControlFlow::{Break, Continue};

use life::{Cell, Universe};
use rustc_hash::FxHashSet;

use crate::identify::detector::ObjectDetector;
use crate::identify::mechanism::Motion;
use crate::identify::rerun::Rerun;
use crate::object::{CellList, Object, moved};

/// A periodic pattern that may be too large to store in every phase.
pub struct Core {
    pub motion: Motion,
    pub cells: CellList,
}

/// Periodic objects that never interact.
pub struct Ash {
    pub objects: Vec<Object>,
    pub core: Option<Core>,
}

impl Ash {
    pub fn moves_as_one(&self) -> bool {
        let mut velocities: Vec<_> = self.objects.iter().map(Object::velocity).collect();
        velocities.extend(self.core.iter().map(|core| core.motion.velocity()));
        velocities.iter().all(|&velocity| velocity == velocities[0])
    }

    /// The world's population `back` generations ago, minus what the objects would have had then.
    fn core_population(&self, populations: &[u64], back: usize) -> i64 {
        let objects = self.objects.iter();
        let theirs = objects.map(|object| object.cells_after(-(back as i64)).len() as i64);
        populations[populations.len() - 1 - back] as i64 - theirs.sum::<i64>()
    }

    /// The population of the core's smallest phase. `populations` must end with a whole period of the core.
    pub fn fewest_core_cells(&self, populations: &[u64]) -> u64 {
        let period = self.core.as_ref().map_or(0, |core| core.motion.period);
        let phases = (0..period as usize).map(|back| self.core_population(populations, back));
        phases.min().map_or(0, |cells| cells.max(0) as u64)
    }

    /// Removes the objects from `cells`, as they are `generations` later. Returns `None` if any is missing.
    fn without_objects(&self, cells: CellList, generations: i64) -> Option<CellList> {
        let objects = self.objects.iter();
        let theirs: CellList = objects.flat_map(|it| it.cells_after(generations)).collect();
        let taken: FxHashSet<Cell> = theirs.iter().copied().collect();
        let all = cells.len();
        let rest: CellList = cells.into_iter().filter(|it| !taken.contains(it)).collect();
        (rest.len() + theirs.len() == all).then_some(rest)
    }
}

/// Finds the first generation at which the world held just its ash, by extrapolating the ash backward.
pub struct SettlingTimeSearch {
    pub ash: Ash,
    /// The generation at which the ash was found, counted from the start.
    now: u64,
    /// The earliest generation at which the world may have settled.
    earliest: u64,
    rerun: Rerun,
    /// A rerun that is one period ahead, to check that the core repeats.
    ahead: Option<Rerun>,
}

impl SettlingTimeSearch {
    /// `populations` run from `start` to the generation of `ash`.
    pub fn new(ash: Ash, start: &Universe, populations: &[u64]) -> Self {
        let now = populations.len() - 1;
        let core_population = |back| ash.core_population(populations, back);
        let fits = |&back: &usize| match &ash.core {
            None => core_population(back) == 0,
            Some(core) => back
                .checked_sub(core.motion.period as usize)
                .is_none_or(|later| core_population(back) == core_population(later)),
        };
        let longest = (0..=now).take_while(fits).last().unwrap_or(0);
        Self {
            now: now as u64,
            earliest: (now - longest) as u64,
            rerun: Rerun::new(start),
            ahead: None,
            ash,
        }
    }

    /// Does a slice of the work. Breaks with the settling time, or with `None` if the world outgrew its limits.
    pub fn work(&mut self, detector: &mut ObjectDetector) -> ControlFlow<Option<u64>> {
        match self.has_arrived(detector) {
            Some(true) => Break(Some(self.earliest)),
            Some(false) => Continue(()),
            None => Break(None),
        }
    }

    fn has_arrived(&mut self, detector: &mut ObjectDetector) -> Option<bool> {
        if !self.rerun.advance_toward(self.earliest, detector)? {
            return Some(false);
        }
        let generations = self.earliest as i64 - self.now as i64;
        let mut expected = Some(CellList::new());
        if let Some(Core { motion, .. }) = self.ash.core {
            let ahead = self.ahead.get_or_insert_with(|| self.rerun.clone());
            if !ahead.advance_toward(self.earliest + motion.period as u64, detector)? {
                return Some(false);
            }
            let cells = ahead.cells(detector)?;
            let later = self.ash.without_objects(cells, generations + motion.period);
            expected = later.map(|cells| moved(&cells, motion.shift.map(|it| -it)).collect());
        }
        let rest = self
            .ash
            .without_objects(self.rerun.cells(detector)?, generations);
        if (rest.is_some() && rest == expected) || self.earliest == self.now {
            return Some(true);
        }
        self.earliest += 1;
        Some(false)
    }
}
