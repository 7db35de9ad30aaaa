//! One form for an object, whatever its place, phase, rotation or reflection.

use rustc_hash::FxHashMap;

use super::code;
use super::object::{CellList, Cycle, bounds_of, moved, nearest_shift, sorted};
use crate::life::{
    Bounds, Cell, Family, Neighbourhood, Offset, Position, Rule, Topology, offset_of_bit,
    square_of, subtract,
};

type Matrix = [Position; 3];

/// The linear maps that take a rule's neighbourhood onto itself, and so leave its behaviour alone.
pub struct Symmetries {
    rule: Rule,
    matrices: Vec<Matrix>,
}

fn apply(matrix: &Matrix, position: Position) -> Position {
    matrix.map(|row| row[0] * position[0] + row[1] * position[1] + row[2] * position[2])
}

/// For a matrix that takes the touching neighbours onto each other.
fn keeps_outcomes(rule: &Rule, matrix: &Matrix) -> bool {
    match rule.family() {
        Family::Totalistic(_) | Family::Cyclic(_) => true,
        Family::NonTotalistic(rule) => (0..512).all(|square| {
            let is_alive = |cell| {
                (0..9)
                    .any(|bit| square >> bit & 1 == 1 && apply(matrix, offset_of_bit(bit)) == cell)
            };
            rule.lives(square) == rule.lives(square_of(is_alive))
        }),
        Family::Range(rule) => {
            let weights: FxHashMap<_, _> = rule.neighbours(false).collect();
            weights
                .iter()
                .all(|(&offset, weight)| weights.get(&apply(matrix, offset)) == Some(weight))
        }
        // Its states may stand for directions.
        Family::Table(_) => apply(matrix, [1, 3, 9]) == [1, 3, 9],
    }
}

/// The Moore neighbourhood needs only a cube's own maps, and a search may ask for thousands of rules a second.
fn candidates(rule: &Rule) -> Vec<Matrix> {
    let rows: Vec<Position> = Bounds::near([0; 3], 1)
        .positions()
        .filter(|row| {
            let axes = row.iter().filter(|&&entry| entry != 0).count();
            axes == 1 || rule.neighbourhood() != Neighbourhood::Moore
        })
        .collect();
    let mut matrices = Vec::new();
    for &first in &rows {
        for &second in &rows {
            matrices.extend(rows.iter().map(|&third| [first, second, third]));
        }
    }
    matrices
}

impl Symmetries {
    pub fn of(rule: &Rule) -> Self {
        let offsets: Vec<Position> = rule
            .neighbourhood()
            .offsets(rule.dimensions())
            .map(Offset::steps)
            .collect();
        let keeps_plane =
            |matrix: &Matrix| matrix[2] == [0, 0, 1] && matrix[0][2] == 0 && matrix[1][2] == 0;
        let keeps_neighbours = |matrix: &Matrix| {
            offsets.iter().all(|target| {
                offsets
                    .iter()
                    .any(|&offset| apply(matrix, offset) == *target)
            })
        };
        let all = candidates(rule)
            .into_iter()
            .filter(|matrix| rule.dimensions().axes() == 3 || keeps_plane(matrix));
        let matrices = all
            .filter(keeps_neighbours)
            .filter(|matrix| keeps_outcomes(rule, matrix));
        Self {
            rule: *rule,
            matrices: matrices.collect(),
        }
    }

    /// The phases that can stand for a cycle.
    fn phases<'a>(&self, cycle: &'a Cycle) -> impl Iterator<Item = &'a CellList> + Clone + use<'a> {
        let alternates = self
            .rule
            .alternates(Topology::infinite(self.rule.dimensions()));
        cycle.phases.iter().step_by(1 + usize::from(alternates))
    }

    /// Every turn and reflection of a phase, each placed at the origin, with its shift.
    pub fn images(
        &self,
        phase: &[Cell],
        shift: Position,
    ) -> impl Iterator<Item = (CellList, Position)> {
        self.matrices.iter().map(move |matrix| {
            let turned = sorted(phase.iter().map(|cell| Cell {
                position: apply(matrix, cell.position),
                ..*cell
            }));
            let corner = bounds_of(&turned).map_or([0; 3], |bounds| bounds.min);
            let to_origin = subtract([0; 3], nearest_shift(&self.rule, corner));
            (moved(&turned, to_origin).collect(), apply(matrix, shift))
        })
    }

    /// The phase with the fewest cells, turned and placed in a fixed way, with its shift.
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

    /// The shortest spelling of any phase and image, then the first in ASCII order, with the shift of that image.
    pub fn code_and_shift(&self, cycle: &Cycle) -> (String, Position) {
        let images = self
            .phases(cycle)
            .flat_map(|phase| self.images(phase, cycle.shift));
        let ranked = images.map(|(cells, shift)| {
            // A flat 3D object is stood on its edge, so that its code cannot pass for a 2D one.
            let is_one_layer = cells.last().is_some_and(|cell| cell.position[2] == 0);
            let spelling = code::spell(&self.rule, &cells);
            (is_one_layer, spelling.len(), spelling, shift)
        });
        let (_, _, spelling, shift) = ranked.min().unwrap_or_default();
        let prefix = code::prefix(cycle.phases.len(), shift, cycle.phases[0].len());
        (prefix + &spelling, shift)
    }
}
