//! Picks a canonical phase and orientation for an object, using its rule's symmetries.

use life::{Cell, Orientation, Position, Rule, Topology, subtract};

use crate::object::{CellList, Cycle, bounds_of, code, moved, nearest_shift, sorted};

/// A rule, with the rotations and reflections that leave its behaviour unchanged.
pub struct Symmetries {
    rule: Rule,
    orientations: Vec<Orientation>,
}

impl Symmetries {
    pub fn of(rule: &Rule) -> Self {
        Self {
            rule: *rule,
            orientations: rule.point_group(),
        }
    }

    /// The phases that can represent a cycle. Under a rule that alternates, only even phases can.
    fn phases<'a>(&self, cycle: &'a Cycle) -> impl Iterator<Item = &'a CellList> + Clone + use<'a> {
        let alternates = self
            .rule
            .alternates(Topology::infinite(self.rule.dimensions()));
        cycle.phases.iter().step_by(1 + usize::from(alternates))
    }

    /// Every rotation and reflection of a phase, each placed at the origin, with its shift.
    pub fn images(
        &self,
        phase: &[Cell],
        shift: Position,
    ) -> impl Iterator<Item = (CellList, Position)> {
        let images = self.unsorted_images(phase, shift);
        images.map(|(cells, shift)| (sorted(cells), shift))
    }

    fn unsorted_images(
        &self,
        phase: &[Cell],
        shift: Position,
    ) -> impl Iterator<Item = (Vec<Cell>, Position)> {
        self.orientations.iter().map(move |orientation| {
            let turn = |cell: &Cell| Cell {
                position: orientation.apply(cell.position),
                ..*cell
            };
            let turned: Vec<Cell> = phase.iter().map(turn).collect();
            let mut corner = bounds_of(&turned).map_or([0; 3], |bounds| bounds.min);
            if orientation.is_triangular() {
                corner = nearest_shift(&self.rule, corner);
            }
            let cells = moved(&turned, subtract([0; 3], corner)).collect();
            (cells, orientation.apply_to_step([0; 3], shift))
        })
    }

    /// The phase with the fewest cells, in a canonical orientation at the origin, with its shift.
    pub fn canonical(&self, cycle: &Cycle) -> (CellList, Position) {
        let phases = self.phases(cycle);
        let fewest = phases.clone().map(Vec::len).min().unwrap_or(0);
        let forms = phases
            .filter(|phase| phase.len() == fewest)
            .flat_map(|phase| self.images(phase, cycle.shift));
        forms.min().unwrap_or_default()
    }

    pub fn code(&self, cycle: &Cycle) -> String {
        self.code_and_shift(cycle).0
    }

    /// An object's code, and its shift in the code's orientation.
    /// The code is the shortest spelling of any phase and orientation, and then the first in ASCII order.
    pub fn code_and_shift(&self, cycle: &Cycle) -> (String, Position) {
        let images = self
            .phases(cycle)
            .flat_map(|phase| self.unsorted_images(phase, cycle.shift));
        let ranked = images.map(|(cells, shift)| {
            // A flat 3D object is stood on its edge, so that its code cannot be mistaken for a 2D code.
            let is_one_layer = cells.iter().all(|cell| cell.position[2] == 0);
            let spelling = code::spell(&self.rule, &cells);
            (is_one_layer, spelling.len(), spelling, shift)
        });
        let (_, _, spelling, shift) = ranked.min().unwrap_or_default();
        let prefix = code::prefix(cycle.phases.len(), shift, cycle.phases[0].len());
        (prefix + &spelling, shift)
    }
}
