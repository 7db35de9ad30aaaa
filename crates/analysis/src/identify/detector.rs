//! Tests whether a group of cells is a still life, an oscillator or a spaceship. Most are none, so failures are cached.

use life::{Cell, Rule, Universe, Work, subtract};
use rustc_hash::FxHashSet;

use crate::object::{
    CellList, CycleCache, Object, bounds_of, cells_of, infinite_world_of, moved, nearest_shift,
    shift_between,
};

/// The work charged for listing one cell and then processing it.
const CELL_WORK: Work = Work::nanoseconds(100);

/// The cache of shapes that did not repeat is cleared when it reaches this size.
const MAX_FAILURES: usize = 500;

pub struct ObjectDetector {
    pub cycles: CycleCache,
    pub spent: Work,
    /// Shapes that did not repeat, each with the longest period that was tried.
    failures: FxHashSet<(CellList, usize)>,
}

impl ObjectDetector {
    pub fn new(rule: Rule) -> Self {
        Self {
            cycles: CycleCache::new(rule),
            spent: Work::NONE,
            failures: FxHashSet::default(),
        }
    }

    pub fn rule(&self) -> Rule {
        self.cycles.rule
    }

    pub fn count_cells(&mut self, cells: usize) {
        self.spent += CELL_WORK.times(cells as u64);
    }

    pub fn cells_of(&mut self, universe: &Universe) -> Option<CellList> {
        let cells = cells_of(universe)?;
        self.count_cells(cells.len());
        Some(cells)
    }

    /// The object that these cells are, if they come back to their shape within `max_period`.
    pub fn object(&mut self, cells: &[Cell], max_period: usize) -> Option<Object> {
        let origin = nearest_shift(&self.rule(), cells.first()?.position);
        let key = (moved(cells, subtract([0; 3], origin)).collect(), max_period);
        if self.failures.contains(&key) {
            return None;
        }
        if self.recurs(cells, max_period) == Some(true) {
            return self.cycles.object(cells, max_period);
        }
        if self.failures.len() >= MAX_FAILURES {
            self.failures.clear();
        }
        self.failures.insert(key);
        None
    }

    /// Whether `cells` recur.
    /// Listing cells costs many steps, so they are listed only when the population and bounding box match.
    fn recurs(&mut self, cells: &[Cell], max_period: usize) -> Option<bool> {
        let mut universe = infinite_world_of(self.rule(), cells)?;
        let sides = bounds_of(cells)?.sides();
        for _ in 0..max_period {
            self.spent += universe.advance_measured(1).ok()?;
            let population = universe.population().total() as usize;
            if population == 0 || population > 4 * cells.len() + 100 {
                break;
            }
            if population == cells.len()
                && universe.bounds()?.sides() == sides
                && shift_between(cells, &self.cells_of(&universe)?).is_some()
            {
                return Some(true);
            }
        }
        Some(false)
    }
}
