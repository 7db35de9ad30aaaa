//! One form for an object, whatever its place, phase, rotation or reflection.

use rustc_hash::FxHashMap;

use super::object::{CellList, Cycle, bounds_of, moved, nearest_shift, sorted};
use crate::life::{
    Cell, Family, Offset, Position, Rule, Topology, offset_of_bit, square_of, subtract,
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

impl Symmetries {
    pub fn of(rule: &Rule) -> Self {
        let offsets: Vec<Position> = rule
            .neighbourhood()
            .offsets(rule.dimensions())
            .map(Offset::steps)
            .collect();
        let matrix = |digits: u32| {
            std::array::from_fn(|row| {
                std::array::from_fn(|column| {
                    i64::from(digits / 3u32.pow((3 * row + column) as u32) % 3) - 1
                })
            })
        };
        let keeps_plane =
            |matrix: &Matrix| matrix[2] == [0, 0, 1] && matrix[0][2] == 0 && matrix[1][2] == 0;
        let keeps_neighbours = |matrix: &Matrix| {
            offsets.iter().all(|target| {
                offsets
                    .iter()
                    .any(|&offset| apply(matrix, offset) == *target)
            })
        };
        let all = (0..3u32.pow(9))
            .map(matrix)
            .filter(|matrix| rule.dimensions().axes() == 3 || keeps_plane(matrix));
        let matrices = all
            .filter(keeps_neighbours)
            .filter(|matrix| keeps_outcomes(rule, matrix));
        Self {
            rule: *rule,
            matrices: matrices.collect(),
        }
    }

    /// The phase with the fewest cells, turned and placed in a fixed way, with its shift.
    pub fn canonical(&self, cycle: &Cycle) -> (CellList, Position) {
        let alternates = self
            .rule
            .alternates(Topology::infinite(self.rule.dimensions()));
        let phases = cycle.phases.iter().step_by(1 + usize::from(alternates));
        let fewest = phases.clone().map(Vec::len).min().unwrap_or(0);
        let forms = phases
            .filter(|phase| phase.len() == fewest)
            .flat_map(|phase| {
                self.matrices.iter().map(move |matrix| {
                    let turned = sorted(phase.iter().map(|cell| Cell {
                        position: apply(matrix, cell.position),
                        ..*cell
                    }));
                    let corner = bounds_of(&turned).map_or([0; 3], |bounds| bounds.min);
                    (
                        moved(&turned, subtract([0; 3], nearest_shift(&self.rule, corner)))
                            .collect(),
                        apply(matrix, cycle.shift),
                    )
                })
            });
        forms.min().unwrap_or_default()
    }
}
