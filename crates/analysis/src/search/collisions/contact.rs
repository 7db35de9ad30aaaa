//! Lists the ways in which two colliders can first come near each other and then interact.

use life::{Bounds, Orientation, Position, Rule, ScratchWorld, add, subtract};
use rustc_hash::FxHashSet;

use super::collider::{Collider, Pose, at_origin, turned};
use crate::object::{CellList, INTERACTION, Object, sorted};

/// Two colliders in the first generation in which they are near enough to share a neighbour.
#[derive(Clone, Copy)]
pub struct Contact {
    /// The first collider's pose, which is unturned and at the origin.
    pub phase: usize,
    /// The second collider's pose, and how far it is from the origin.
    pub pose: usize,
    pub offset: Position,
    /// The generations until the world first differs from what the two would be alone.
    pub meets_after: i64,
}

impl Contact {
    /// The objects of the two colliders, with the contact as their generation 0.
    pub fn objects(&self, [first, second]: [&Collider; 2]) -> [Object; 2] {
        let other = second.poses[self.pose].object.moved_by(self.offset);
        [first.poses[self.phase].object.clone(), other]
    }
}

/// Finds the contacts of one collider with any other. A *pairing* is a phase of the first collider with a pose of
/// the second. Of the contacts that are rotations or reflections of each other, only the least is listed.
pub struct ContactFinder {
    rule: Rule,
    orientations: Vec<Orientation>,
    pub first: Collider,
    /// The cells near each phase of the first collider's object, in the place that its cycle gives the phase.
    halos: Vec<FxHashSet<Position>>,
}

/// A symmetry that maps the contacts of one pairing to those of another pairing, or of the same one.
struct PairingSymmetry {
    pairing: usize,
    orientation: Orientation,
    /// Whether the two colliders change roles.
    is_exchange: bool,
    /// The image of the offset zero.
    origin: Position,
}

impl PairingSymmetry {
    fn apply(&self, offset: Position) -> Position {
        let step = self.orientation.apply_to_step([0; 3], offset);
        match self.is_exchange {
            true => subtract(self.origin, step),
            false => add(self.origin, step),
        }
    }
}

impl ContactFinder {
    pub fn new(rule: Rule, first: Collider) -> Self {
        let halo_of = |phase| {
            let places = first.object.cells_after(phase).map(|cell| cell.position);
            halo(&rule, places, near(&rule))
        };
        // Nearness is measured along the axes, so a symmetry that skews them would not map contacts to contacts.
        let keeps_axes = |orientation: &Orientation| {
            let steps = [[2, 0, 0], [0, 2, 0]].map(|it| orientation.apply_to_step([0; 3], it));
            steps.iter().flatten().filter(|&&cells| cells != 0).count() == 2
        };
        Self {
            rule,
            orientations: rule.point_group().into_iter().filter(keeps_axes).collect(),
            halos: (0..first.object.period()).map(halo_of).collect(),
            first,
        }
    }

    pub fn pairings(&self, second: &Collider) -> usize {
        self.halos.len() * second.poses.len()
    }

    pub fn contacts(
        &self,
        second: &Collider,
        pairing: usize,
        world: &mut ScratchWorld,
    ) -> Vec<Contact> {
        let phase = pairing / second.poses.len();
        let pose = pairing % second.poses.len();
        let ours = &self.first.poses[phase];
        let theirs = &second.poses[pose];
        if ours.object.velocity() == theirs.object.velocity() {
            return Vec::new();
        }
        let symmetries = self.symmetries(second, ours, theirs);
        if symmetries.iter().any(|it| it.pairing < pairing) {
            return Vec::new();
        }
        let is_least = |&offset: &Position| {
            let mut own = symmetries.iter().filter(|it| it.pairing == pairing);
            self.rule.allows_shift(offset) && own.all(|it| it.apply(offset) >= offset)
        };
        let origin = self.origin_of(phase);
        let mut offsets = FxHashSet::default();
        for cell in &theirs.cells {
            let from = add(origin, cell.position);
            offsets.extend(self.halos[phase].iter().map(|&it| subtract(it, from)));
        }
        let mut offsets = Vec::from_iter(offsets.into_iter().filter(is_least));
        offsets.sort_unstable();
        let passing = passing_time(&self.rule, &ours.object, &theirs.object, 0);
        let contact_at = |offset| {
            let other = theirs.object.moved_by(offset);
            if self.was_near(phase, &other, passing) {
                return None;
            }
            Some(Contact {
                phase,
                pose,
                offset,
                meets_after: first_disturbance(world, [&ours.object, &other], passing + 1)?,
            })
        };
        offsets.into_iter().filter_map(contact_at).collect()
    }

    /// Whether `other` was near the first collider in the `generations` before the latter reached the pose `phase`.
    pub fn was_near(&self, phase: usize, other: &Object, generations: i64) -> bool {
        let object = &self.first.object;
        let origin = self.origin_of(phase);
        (1..=generations).any(|back| {
            let generation = phase as i64 - back;
            let periods = generation.div_euclid(object.period());
            let halo = &self.halos[generation.rem_euclid(object.period()) as usize];
            let by = subtract(origin, object.cycle.shift.map(|cells| cells * periods));
            let mut cells = other.cells_after(-back);
            cells.any(|cell| halo.contains(&add(cell.position, by)))
        })
    }

    /// Where the origin of an unturned pose lies in the frame of the halos.
    fn origin_of(&self, phase: usize) -> Position {
        let first_cell = self.first.object.cells_after(phase as i64).next();
        let posed = self.first.poses[phase].cells[0].position;
        first_cell.map_or([0; 3], |cell| subtract(cell.position, posed))
    }

    /// The rotations and reflections that leave one of the two poses as an unturned pose of the first collider.
    fn symmetries(&self, second: &Collider, ours: &Pose, theirs: &Pose) -> Vec<PairingSymmetry> {
        let unturned = &self.first.poses[..self.halos.len()];
        let symmetry = |orientation, is_exchange| {
            let find = |pose: &Pose, among: &[Pose]| {
                let image = turned(pose.cells.iter().copied(), orientation);
                let (cells, corner) = at_origin(&self.rule, &image);
                Some((among.iter().position(|it| it.cells == cells)?, corner))
            };
            let [new_first, new_second] = if is_exchange {
                [theirs, ours]
            } else {
                [ours, theirs]
            };
            let (phase, first_corner) = find(new_first, unturned)?;
            let (pose, second_corner) = find(new_second, &second.poses)?;
            Some(PairingSymmetry {
                pairing: phase * second.poses.len() + pose,
                orientation,
                is_exchange,
                origin: subtract(second_corner, first_corner),
            })
        };
        let mut symmetries = Vec::new();
        let may_exchange = self.first.is_same_as(second);
        for &orientation in &self.orientations {
            symmetries.extend(symmetry(orientation, false));
            if may_exchange {
                symmetries.extend(symmetry(orientation, true));
            }
        }
        symmetries
    }
}

/// The distance within which two cells share a neighbour.
pub fn near(rule: &Rule) -> i64 {
    INTERACTION * rule.reach()
}

/// The cells within `distance` of any of `places`.
pub fn halo(
    rule: &Rule,
    places: impl Iterator<Item = Position>,
    distance: i64,
) -> FxHashSet<Position> {
    let mut halo: FxHashSet<Position> = places.collect();
    for axis in 0..rule.dimensions().axes() {
        let mut margins = [0; 3];
        margins[axis] = distance;
        let around = |place| Bounds::of_cell(place).grown(margins).positions();
        halo = halo.into_iter().flat_map(around).collect();
    }
    halo
}

/// The most generations for which two objects can stay within `margin` cells of being near.
pub fn passing_time(rule: &Rule, first: &Object, second: &Object, margin: i64) -> i64 {
    let envelopes = [first.envelope(), second.envelope()];
    let along = |axis: usize| {
        let width: f64 = envelopes.iter().map(|it| it[axis][1] - it[axis][0]).sum();
        let speed = (first.velocity()[axis] - second.velocity()[axis]).abs();
        (width + 2.0 * (near(rule) + margin) as f64) / speed
    };
    (0..3).map(along).fold(f64::INFINITY, f64::min) as i64 + 1
}

/// The cells of `objects` after some generations, as if none disturbed another.
pub fn undisturbed<'a>(
    objects: impl IntoIterator<Item = &'a Object>,
    generations: i64,
) -> CellList {
    sorted(
        objects
            .into_iter()
            .flat_map(|it| it.cells_after(generations)),
    )
}

/// The first generation, up to `last`, in which two objects have affected each other. Objects can pass very near
/// each other and go on unchanged.
fn first_disturbance(world: &mut ScratchWorld, objects: [&Object; 2], last: i64) -> Option<i64> {
    world.load(&undisturbed(objects, 0))?;
    (1..=last).find(|&generation| {
        world.advance(1).and_then(|_| world.cells()) != Some(undisturbed(objects, generation))
    })
}
