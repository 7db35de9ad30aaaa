//! A world in which colliders are about to meet.

use life::{Bounds, Orientation, Position, Rule, add, subtract};

use super::collider::{Collider, MAX_PERIOD, Pose, at_origin, turned};
use super::contact::Contact;
use super::gun::Gun;
use crate::object::{CellList, CycleCache, Object, bounds_of, code, moved, sorted};

/// A setup starts at least this many generations before its colliders come near each other.
const MIN_LEAD: i64 = 8;

/// A gun's ship meets the other collider at least this far from the gun, in multiples of the rule's reach, plus the
/// other collider's longest side.
const GUN_CLEARANCE: i64 = 8;

/// A collider in a world. It was stepped for `phase` generations, turned and moved.
pub struct Placed<'a> {
    pub(super) collider: &'a Collider,
    pub phase: i64,
    orientation: Orientation,
    shift: Position,
    /// The collider's object, or a gun's first ship, from generation 0 of the world.
    pub(super) object: Object,
}

impl Placed<'_> {
    /// The code that spells the collider. A gun has none.
    pub fn code(&self) -> Option<&str> {
        self.collider.own_code()
    }

    /// The cells after stepping, and before turning and moving.
    pub fn unturned_cells(&self) -> CellList {
        self.collider.cells_at(self.phase)
    }

    pub fn cells(&self) -> CellList {
        self.in_world(self.unturned_cells())
    }

    /// A code that spells the cells just as they are in the world, in their phase and orientation.
    pub fn spelled(&self, rule: &Rule) -> String {
        let (cells, _) = at_origin(rule, &self.cells());
        let prefix = match self.gun() {
            Some(gun) => code::prefix(gun.period() as usize, [0; 3], cells.len()),
            None => code::prefix(
                self.object.period() as usize,
                self.object.cycle.shift,
                cells.len(),
            ),
        };
        prefix + &code::spell(rule, &cells)
    }

    pub(super) fn gun(&self) -> Option<&Gun> {
        self.collider.gun.as_ref()
    }

    /// Turns and moves cells as the collider was.
    pub(super) fn in_world(&self, cells: CellList) -> CellList {
        moved(&turned(cells, self.orientation), self.shift).collect()
    }
}

pub struct Setup<'a> {
    /// The colliders. The first is in its own phase and orientation, with its lowest corner at the origin.
    pub placed: Vec<Placed<'a>>,
    /// The first generation in which the first two colliders have affected each other.
    pub(super) meets_at: i64,
}

/// A collider at the moment of a contact, with its pose and the pose's offset from the origin.
pub type Posed<'a> = (&'a Collider, &'a Pose, Position);

impl<'a> Setup<'a> {
    /// Winds a contact back until the colliders are well apart. `third` joins them, in the contact's frame.
    pub(super) fn new(
        cycles: &mut CycleCache,
        [first, second]: [&'a Collider; 2],
        contact: Contact,
        third: Option<Posed<'a>>,
    ) -> Option<Self> {
        let reach = cycles.rule.reach();
        let least = gun_lead(first, second, reach).max(gun_lead(second, first, reach));
        let lead = least + (contact.phase as i64 - least).rem_euclid(first.object.period());
        let pair = [
            (first, &first.poses[contact.phase], [0; 3]),
            (second, &second.poses[contact.pose], contact.offset),
        ];
        let mut placed = Vec::new();
        for (collider, pose, offset) in pair.into_iter().chain(third) {
            let phase = (pose.phase - lead).rem_euclid(collider.object.period());
            let cells: CellList = pose.object.moved_by(offset).cells_after(-lead).collect();
            let unmoved = turned(collider.object.cells_after(phase), pose.orientation);
            placed.push(Placed {
                collider,
                phase,
                orientation: pose.orientation,
                shift: subtract(cells[0].position, unmoved[0].position),
                object: cycles.object(&cells, MAX_PERIOD)?,
            });
        }
        let (_, corner) = at_origin(&cycles.rule, &placed[0].cells());
        let back = subtract([0; 3], corner);
        for it in &mut placed {
            it.shift = add(it.shift, back);
            it.object = it.object.moved_by(back);
        }
        Some(Self {
            placed,
            meets_at: lead + contact.meets_after,
        })
    }

    pub fn cells(&self) -> CellList {
        let mut cells = sorted(self.placed.iter().flat_map(Placed::cells));
        cells.dedup_by_key(|cell| cell.position);
        cells
    }
}

/// The generations that must pass before `collider` meets `other`. A gun's first ship needs time to get clear of it.
fn gun_lead(collider: &Collider, other: &Collider, reach: i64) -> i64 {
    let Some(gun) = &collider.gun else {
        return MIN_LEAD;
    };
    let side = bounds_of(&other.cells_at(0)).map_or(0, Bounds::longest_side);
    let too_near = gun.bounds.grown([GUN_CLEARANCE * reach + side; 3]);
    let ship = &collider.object;
    let is_clear = |generation| {
        let [here, later] = [generation, generation + ship.period()].map(|it| {
            let first_cell = ship
                .cells_after(it)
                .next()
                .map_or([0; 3], |cell| cell.position);
            let way = subtract(first_cell, gun.bounds.centre());
            way.iter().map(|cells| cells * cells).sum::<i64>()
        });
        let mut cells = ship.cells_after(generation);
        later > here && cells.all(|cell| !too_near.contains(cell.position))
    };
    (MIN_LEAD..).find(|&it| is_clear(it)).unwrap_or(MIN_LEAD)
}
