//! A pattern that takes part in a collision: a still life, an oscillator, a spaceship or a gun.

use life::{Cell, Orientation, Position, Rule, subtract};
use rustc_hash::FxHashSet;

use super::gun::Gun;
use crate::object::{
    CellList, Code, CycleCache, INTERACTION, Object, Symmetries, bounds_of, moved, nearest_shift,
    sorted,
};

const MAX_CELLS: usize = 500;
const MAX_SIDE: i64 = 1000;
pub const MAX_PERIOD: usize = 256;

/// The most cells that may lie within interacting distance of a collider, summed over its phases.
const MAX_HALO_CELLS: f64 = 1e7;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum CollisionError {
    #[error(
        "{0} is not a spaceship, an oscillator, a still life or a gun under {1}, with at most \
         {MAX_CELLS} cells, a side of at most {MAX_SIDE} and a period of at most {MAX_PERIOD}"
    )]
    NoCollider(&'static str, Rule),
    #[error("neither pattern is a spaceship or a gun, so they never meet")]
    NeverMeet,
    #[error(
        "the ship is not a spaceship under {0}, with at most {MAX_CELLS} cells and a period of at most {MAX_PERIOD}"
    )]
    NoShip(Rule),
    #[error("collisions cannot be listed under a rule with birth on 0")]
    BirthOnZero,
    #[error("the range of {0} is too long to list the collisions of this pattern")]
    RangeTooLong(Rule),
}

/// One orientation and phase of a collider's object, with its lowest corner at the origin.
pub struct Pose {
    pub orientation: Orientation,
    pub phase: i64,
    pub cells: CellList,
    pub object: Object,
}

pub struct Collider {
    /// The code of `object`.
    pub code: String,
    /// What meets the other collider: the pattern itself, or a gun's first ship.
    pub object: Object,
    pub gun: Option<Gun>,
    /// Every distinct pose of `object`. The unturned poses come first, in order of phase.
    pub poses: Vec<Pose>,
}

impl Collider {
    /// Recognises `cells`. A gun stays as it is given, and an object takes the orientation and phase of its code.
    /// `which` names the pattern in an error.
    pub fn new(
        cycles: &mut CycleCache,
        cells: &[Cell],
        which: &'static str,
    ) -> Result<Self, CollisionError> {
        let rule = cycles.rule;
        if rule.fills_empty_space() {
            return Err(CollisionError::BirthOnZero);
        }
        let no_collider = || CollisionError::NoCollider(which, rule);
        let side = bounds_of(cells).ok_or_else(no_collider)?.longest_side();
        if cells.len() > MAX_CELLS || side > MAX_SIDE {
            return Err(no_collider());
        }
        let (object, gun) = match cycles.object(cells, MAX_PERIOD) {
            Some(object) => (object, None),
            None => {
                let (gun, ship) =
                    Gun::recognise(rule, cells, MAX_PERIOD).ok_or_else(no_collider)?;
                (
                    cycles.object(&ship, MAX_PERIOD).ok_or_else(no_collider)?,
                    Some(gun),
                )
            }
        };
        if halo_cells(&rule, &object) > MAX_HALO_CELLS {
            return Err(CollisionError::RangeTooLong(rule));
        }
        let code = Symmetries::of(&rule).code(&object.cycle);
        let object = match gun {
            Some(_) => object,
            None => object_of_code(cycles, &code).ok_or_else(no_collider)?,
        };
        Ok(Self {
            poses: poses_of(cycles, &object),
            code,
            object,
            gun,
        })
    }

    /// The code that spells the whole pattern. A gun has none.
    pub fn own_code(&self) -> Option<&str> {
        self.gun.is_none().then_some(&self.code)
    }

    /// The whole pattern, unturned, after `phase` generations. `phase` must be less than the period of `object`.
    pub fn cells_at(&self, phase: i64) -> CellList {
        match &self.gun {
            Some(gun) => gun.first_generations[phase as usize].clone(),
            None => self.object.cells_after(phase).collect(),
        }
    }

    /// Whether the two are the same object or the same gun, so that exchanging them gives no new collision.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.cells_at(0) == other.cells_at(0)
    }
}

/// An upper bound on the cells within interacting distance of an object, summed over its phases.
fn halo_cells(rule: &Rule, object: &Object) -> f64 {
    let margins = (2 * INTERACTION * rule.reach()) as f64;
    let envelope = object.envelope();
    let spans = envelope[..rule.dimensions().axes()].iter();
    let in_box: f64 = spans
        .map(|[low, high]| high - low + 1.0 + margins)
        .product();
    let around_cell = (1.0 + margins).powi(rule.dimensions().axes() as i32);
    let phases = object.cycle.phases.iter();
    phases
        .map(|phase| in_box.min(around_cell * phase.len() as f64))
        .sum()
}

fn object_of_code(cycles: &mut CycleCache, code: &str) -> Option<Object> {
    let cells = Code::parse(code).ok()?.cells(&cycles.rule).ok()?;
    cycles.object(&cells, MAX_PERIOD)
}

fn poses_of(cycles: &mut CycleCache, object: &Object) -> Vec<Pose> {
    let rule = cycles.rule;
    let mut orientations = rule.point_group();
    // The identity, which alone equals its own square, comes first.
    orientations.sort_by_key(|&it| it.then(it) != it);
    let mut seen = FxHashSet::default();
    let mut poses = Vec::new();
    for orientation in orientations {
        for phase in 0..object.period() {
            let (cells, _) = at_origin(&rule, &turned(object.cells_after(phase), orientation));
            if seen.insert(cells.clone())
                && let Some(object) = cycles.object(&cells, MAX_PERIOD)
            {
                poses.push(Pose {
                    orientation,
                    phase,
                    cells,
                    object,
                });
            }
        }
    }
    poses
}

pub fn turned(cells: impl IntoIterator<Item = Cell>, orientation: Orientation) -> CellList {
    sorted(cells.into_iter().map(|cell| Cell {
        position: orientation.apply(cell.position),
        ..cell
    }))
}

/// Moves the lowest corner of `cells` to the origin, or beside it on triangles. Also returns where it was.
pub fn at_origin(rule: &Rule, cells: &[Cell]) -> (CellList, Position) {
    let corner = nearest_shift(rule, bounds_of(cells).map_or([0; 3], |bounds| bounds.min));
    (moved(cells, subtract([0; 3], corner)).collect(), corner)
}

/// Whether a sorted list has all of `cells`.
pub fn contains(list: &[Cell], cells: impl IntoIterator<Item = Cell>) -> bool {
    let key = |&Cell {
                   position: [x, y, z],
                   state,
               }: &Cell| (z, y, x, state);
    let mut cells = cells.into_iter();
    cells.all(|cell| list.binary_search_by_key(&key(&cell), key).is_ok())
}
