//! A gun as it runs alone: its core, and the ships that it fires.

use life::{Bounds, Cell, Rule, Universe, Work};

use crate::identify::{Evidence, Identifier};
use crate::object::{CellList, Kind, Object, bounds_of, cells_of, infinite_world_of};

/// The budget for proving what one world with guns does.
const MAX_WORK: Work = Work::milliseconds(200);

pub struct Gun {
    /// The pattern as it was given, and its next generations, one for each phase of its first ship.
    pub first_generations: Vec<CellList>,
    /// The gun without its ships in each generation of its period, once it has started up.
    core: Vec<CellList>,
    /// The box around every phase of the core.
    pub bounds: Bounds,
}

impl Gun {
    /// The gun that `cells` are, if they are one, and where its first ship would be in generation 0 if it had always
    /// been flying. Of several streams, the first is taken.
    pub fn recognise(rule: Rule, cells: &[Cell], max_period: usize) -> Option<(Self, CellList)> {
        let (Kind::Gun, Evidence::Mechanism(mechanism), proved) = prove(rule, cells)? else {
            return None;
        };
        let period = mechanism.motion.period;
        if period > max_period as i64 {
            return None;
        }
        let age = proved.generation() as i64;
        let front: &Object = mechanism.emitted().next()?;
        let strip =
            |(generation, cells): (i64, CellList)| mechanism.stripped(&cells, generation, 0);
        let mut core = Vec::from_iter((0..).zip(history(proved, period)?).map(strip));
        core.rotate_right((age % period) as usize);
        let gun = Self {
            first_generations: history(infinite_world_of(rule, cells)?, front.period())?,
            bounds: Bounds::around(core.iter().filter_map(|phase| bounds_of(phase)))?,
            core,
        };
        Some((gun, front.cells_after(-age - period).collect()))
    }

    pub fn period(&self) -> i64 {
        self.core.len() as i64
    }

    pub fn core_at(&self, generation: i64) -> &CellList {
        &self.core[generation.rem_euclid(self.period()) as usize]
    }
}

/// Identifies a world that may hold guns. Returns its kind, the evidence, and the world that the evidence describes.
pub fn prove(rule: Rule, cells: &[Cell]) -> Option<(Kind, Evidence, Universe)> {
    let max_generations = Identifier::default_generations(rule.dimensions());
    let mut identifier = Identifier::new(infinite_world_of(rule, cells)?, max_generations).ok()?;
    while identifier.spent() < MAX_WORK {
        if let Some(finding) = identifier.search() {
            let universe = identifier.universe().clone();
            return Some((finding.identity.kind, finding.evidence, universe));
        }
    }
    None
}

/// The cells of a world in each of its next `generations`, starting with the present one.
pub fn history(mut universe: Universe, generations: i64) -> Option<Vec<CellList>> {
    let next = |_| {
        let cells = cells_of(&universe)?;
        universe.step().ok()?;
        Some(cells)
    };
    (0..generations).map(next).collect()
}
