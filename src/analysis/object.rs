//! A still life, oscillator or spaceship, confirmed by running it alone.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::life::{
    Bounds, Cell, Limits, Pattern, Position, Rule, Topology, Universe, add, subtract,
};

/// Cells in reading order, as patterns give them.
pub type CellList = Vec<Cell>;

pub fn cells_of(universe: &Universe) -> Option<CellList> {
    Some(universe.pattern().ok()?.cells().collect())
}

pub fn bounds_of(cells: &[Cell]) -> Option<Bounds> {
    Bounds::around(cells.iter().map(|cell| Bounds {
        min: cell.position,
        max: cell.position,
    }))
}

pub fn moved(cells: &[Cell], by: Position) -> impl Iterator<Item = Cell> {
    cells.iter().map(move |cell| Cell {
        position: add(cell.position, by),
        ..*cell
    })
}

pub fn sorted(cells: impl IntoIterator<Item = Cell>) -> CellList {
    let mut cells: CellList = cells.into_iter().collect();
    cells.sort_unstable_by_key(
        |&Cell {
             position: [x, y, z],
             ..
         }| [z, y, x],
    );
    cells
}

/// The step that takes `from` onto `to`, if they are the same shape.
pub fn shift_between(from: &[Cell], to: &[Cell]) -> Option<Position> {
    let shift = subtract(to.first()?.position, from.first()?.position);
    moved(from, shift).eq(to.iter().copied()).then_some(shift)
}

/// `shift`, or one cell less along x if the rule does not allow that.
pub fn nearest_shift(rule: &Rule, shift: Position) -> Position {
    subtract(shift, [i64::from(!rule.allows_shift(shift)), 0, 0])
}

pub fn alone(rule: Rule, cells: &[Cell]) -> Option<Universe> {
    let mut universe = Universe::new(
        rule,
        Topology::infinite(rule.dimensions()),
        Limits::default(),
    )
    .ok()?;
    universe
        .insert(&Pattern::from_cells(cells.iter().copied()).ok()?)
        .ok()?;
    Some(universe)
}

#[derive(Debug)]
pub struct Cycle {
    /// One for each generation of its period. The first cell of the first is at the origin, or beside it.
    pub phases: Vec<CellList>,
    pub shift: Position,
}

/// A cycle at a place.
#[derive(Clone, Debug)]
pub struct Object {
    pub cycle: Arc<Cycle>,
    origin: Position,
}

impl Object {
    pub fn period(&self) -> i64 {
        self.cycle.phases.len() as i64
    }

    pub fn is_ship(&self) -> bool {
        self.cycle.shift != [0; 3]
    }

    /// Its cells this many generations on, or back.
    pub fn cells_after(&self, generations: i64) -> impl ExactSizeIterator<Item = Cell> {
        let place = add(
            self.origin,
            self.cycle
                .shift
                .map(|cells| cells * generations.div_euclid(self.period())),
        );
        let phase = &self.cycle.phases[generations.rem_euclid(self.period()) as usize];
        phase.iter().map(move |cell| Cell {
            position: add(cell.position, place),
            ..*cell
        })
    }

    /// In cells a generation.
    pub fn velocity(&self) -> [f64; 3] {
        self.cycle
            .shift
            .map(|cells| cells as f64 / self.period() as f64)
    }

    /// On each axis, the span that it stays within if that moves at its velocity.
    pub fn envelope(&self) -> [[f64; 2]; 3] {
        let mut spans = [[f64::INFINITY, f64::NEG_INFINITY]; 3];
        for generation in 0..self.period() {
            for cell in self.cells_after(generation) {
                for (axis, [low, high]) in spans.iter_mut().enumerate() {
                    let place =
                        cell.position[axis] as f64 - self.velocity()[axis] * generation as f64;
                    *low = low.min(place);
                    *high = high.max(place);
                }
            }
        }
        spans
    }
}

/// Runs shapes alone under one rule, and remembers the cycles, since most shapes come up again and again.
pub struct CycleCache {
    pub rule: Rule,
    known: FxHashMap<CellList, Arc<Cycle>>,
}

impl CycleCache {
    pub fn new(rule: Rule) -> Self {
        Self {
            rule,
            known: FxHashMap::default(),
        }
    }

    /// The object that these cells are, if they come back to their shape within `max_period`.
    pub fn object(&mut self, cells: &[Cell], max_period: usize) -> Option<Object> {
        let origin = nearest_shift(&self.rule, cells.first()?.position);
        let shape: CellList = moved(cells, subtract([0; 3], origin)).collect();
        let cycle = match self.known.get(&shape) {
            Some(cycle) => cycle.clone(),
            None => {
                let cycle = Arc::new(self.run(&shape, max_period)?);
                self.known.insert(shape, cycle.clone());
                cycle
            }
        };
        // The answer must not depend on what happens to be remembered.
        (cycle.phases.len() <= max_period).then_some(Object { cycle, origin })
    }

    fn run(&self, shape: &[Cell], max_period: usize) -> Option<Cycle> {
        let mut universe = alone(self.rule, shape)?;
        let alternates = self.rule.alternates(universe.topology());
        let mut phases = vec![shape.to_vec()];
        while phases.len() <= max_period {
            universe.step().ok()?;
            let cells = cells_of(&universe)
                .filter(|cells| (1..=8 * shape.len() + 200).contains(&cells.len()))?;
            let repeat_of = |phase: usize| {
                let is_in_step = !alternates || (phases.len() - phase).is_multiple_of(2);
                shift_between(&phases[phase], &cells)
                    .filter(|&shift| is_in_step && self.rule.allows_shift(shift))
            };
            if let Some(shift) = repeat_of(0) {
                return Some(Cycle { phases, shift });
            }
            // It has become something else that repeats.
            if repeat_of(phases.len() / 2).is_some() {
                return None;
            }
            phases.push(cells);
        }
        None
    }
}
