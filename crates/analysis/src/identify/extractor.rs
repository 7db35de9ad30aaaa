//! Groups chosen pieces of a world into objects, and leaves the other pieces alone.

use life::{Bounds, Cell};

use crate::identify::detector::ObjectDetector;
use crate::object::{CellList, Object, bounds_of, sorted};

/// A piece that does not repeat alone is joined with the pieces within each of these distances in turn.
/// The parts of a Cordership are far apart.
const JOINING_DISTANCES: [i64; 9] = [2, 3, 5, 9, 14, 20, 30, 45, 64];

/// The most cells in an object that a mechanism emits or has left behind.
const MAX_CELLS: usize = 2000;

struct Group {
    cells: CellList,
    bounds: Bounds,
    object: Option<Object>,
}

pub struct ObjectExtractor {
    /// A group that was merged into another leaves `None`, so that indices stay valid.
    groups: Vec<Option<Group>>,
    max_period: usize,
}

impl ObjectExtractor {
    pub fn new(pieces: &[CellList], max_period: usize) -> Self {
        let group = |cells: &CellList| {
            Some(Group {
                cells: cells.clone(),
                bounds: bounds_of(cells)?,
                object: None,
            })
        };
        Self {
            groups: pieces.iter().map(group).collect(),
            max_period,
        }
    }

    /// Puts each chosen cell in an object, and returns whether any was not in one yet.
    /// Returns `None` at the first cell that fits no object, so a wrong guess costs little.
    pub fn extract(
        &mut self,
        detector: &mut ObjectDetector,
        is_chosen: impl Fn(&Cell) -> bool,
    ) -> Option<bool> {
        let is_due =
            |group: &mut Group| group.object.is_none() && group.cells.iter().any(&is_chosen);
        let mut has_extracted = false;
        for index in 0..self.groups.len() {
            if let Some(group) = self.groups[index].take_if(is_due) {
                self.groups[index] = Some(self.completed(detector, group)?);
                has_extracted = true;
            }
        }
        Some(has_extracted)
    }

    fn completed(&mut self, detector: &mut ObjectDetector, mut group: Group) -> Option<Group> {
        let reach = detector.rule().reach();
        let mut distances = JOINING_DISTANCES.into_iter();
        while group.cells.len() <= MAX_CELLS {
            group.object = detector.object(&group.cells, self.max_period);
            if group.object.is_some() {
                return Some(group);
            }
            while !self.join_near(&mut group, distances.next()? * reach) {}
        }
        None
    }

    /// Merges the groups within `distance` into `group`, and returns whether there were any.
    fn join_near(&mut self, group: &mut Group, distance: i64) -> bool {
        let near = group.bounds.grown([distance; 3]);
        let mut has_joined = false;
        for slot in &mut self.groups {
            if let Some(other) = slot.take_if(|other| other.bounds.intersects(near)) {
                group.cells.extend(other.cells);
                group.bounds = group.bounds.union(other.bounds);
                has_joined = true;
            }
        }
        group.cells = sorted(group.cells.drain(..));
        has_joined
    }

    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        let groups = self.groups.iter().flatten();
        groups.filter_map(|group| group.object.as_ref())
    }

    /// The cells that are in no object.
    pub fn rest(&self) -> impl Iterator<Item = Cell> {
        let groups = self.groups.iter().flatten();
        groups
            .filter(|group| group.object.is_none())
            .flat_map(|group| group.cells.iter().copied())
    }
}
