//! Finds a pattern's period, and the lanes of its spaceships.

use life::{Pattern, Position, Rule, Work};
use rustc_hash::FxHashSet;

use crate::object::envelope::Envelope;
use crate::object::{
    CellList, CycleCache, INTERACTION, Object, bounds_of, cells_of, infinite_world_of, pieces,
};
use crate::{Identifier, Identity, Kind};

const MAX_GENERATIONS: u64 = 4000;
const MAX_CELLS: u64 = 20_000;
const MAX_WORK: Work = Work::milliseconds(300);

/// The longest period of a ship that a gun fires.
const MAX_SHIP_PERIOD: usize = 64;

/// How a pattern behaves when it is alone in an infinite world.
#[derive(Debug, Default)]
pub struct Course {
    pub period: Option<u64>,
    /// Each lane is the box around a ship where the lane starts, and the ship's shift in one period.
    pub lanes: Vec<(Envelope, Position)>,
}

/// Finds a pattern's [`Course`] a slice of work at a time.
pub struct LaneFinder {
    cells: CellList,
    identifier: Identifier,
}

impl LaneFinder {
    /// Returns `None` if empty space comes alive under `rule`, since no pattern is then ever alone.
    pub fn new(rule: Rule, pattern: &Pattern) -> Option<Self> {
        if rule.fills_empty_space() {
            return None;
        }
        let cells: CellList = pattern.cells().collect();
        let identifier = Identifier::new(infinite_world_of(rule, &cells)?, MAX_GENERATIONS).ok()?;
        Some(Self { cells, identifier })
    }

    /// Does a slice of the work. A pattern that is not identified within the budget has no period and no lanes.
    pub fn work(&mut self) -> Option<Course> {
        if self.identifier.spent() > MAX_WORK
            || self.identifier.universe().population().total() > MAX_CELLS
        {
            return Some(Course::default());
        }
        let identity = self.identifier.search()?.identity;
        Some(Course {
            period: identity.period,
            lanes: self.lanes(identity).unwrap_or_default(),
        })
    }

    fn lanes(&self, identity: Identity) -> Option<Vec<(Envelope, Position)>> {
        let rule = *self.identifier.universe().rule();
        // On a grid of triangles, the same cells are another pattern at every second place.
        if !rule.allows_shift([1, 0, 0]) {
            return None;
        }
        let bounds = bounds_of(&self.cells)?;
        match identity.kind {
            Kind::Spaceship | Kind::Puffer => {
                let envelope = [0, 1, 2].map(|axis| [bounds.min[axis], bounds.max[axis]]);
                let envelope = envelope.map(|ends| ends.map(|end| end as f64));
                Some(vec![(envelope, identity.shift?)])
            }
            Kind::Gun => {
                let ships = self.leading_ships(identity.period?)?;
                let lane = |ship| lane_from(bounds.centre(), ship);
                Some(ships.iter().map(lane).collect())
            }
            _ => None,
        }
    }

    /// The ships at the heads of a gun's streams. They are the only cells that were not there a period earlier.
    fn leading_ships(&self, period: u64) -> Option<Vec<Object>> {
        let mut universe = self.identifier.universe().clone();
        let rule = *universe.rule();
        let earlier: FxHashSet<_> = cells_of(&universe)?.into_iter().collect();
        universe.advance(period).ok()?;
        let mut gained = cells_of(&universe)?;
        gained.retain(|cell| !earlier.contains(cell));
        let mut cycles = CycleCache::new(rule);
        let heads = pieces(&gained, INTERACTION * rule.reach());
        let objects = heads
            .iter()
            .filter_map(|head| cycles.object(head, MAX_SHIP_PERIOD));
        Some(objects.filter(Object::is_ship).collect())
    }
}

/// A ship's lane, traced back to the point that is nearest to `centre`.
fn lane_from(centre: Position, ship: &Object) -> (Envelope, Position) {
    let envelope = ship.envelope();
    let shift = ship.cycle.shift.map(|cells| cells as f64);
    let along = |offset: [f64; 3]| (0..3).map(|axis| offset[axis] * shift[axis]).sum::<f64>();
    let offset = |axis: usize| (envelope[axis][0] + envelope[axis][1]) / 2.0 - centre[axis] as f64;
    let periods = along([0, 1, 2].map(offset)) / along(shift);
    let start = [0, 1, 2].map(|axis| envelope[axis].map(|end| end - periods * shift[axis]));
    (start, ship.cycle.shift)
}
