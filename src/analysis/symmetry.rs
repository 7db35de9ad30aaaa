//! One form for an object, whatever its place, phase, rotation or reflection.

use super::object::{CellList, Cycle, bounds_of, moved, sorted};
use crate::life::{Cell, Offset, Position, Rule, subtract};

type Matrix = [Position; 3];

/// The linear maps that take a rule's neighbourhood onto itself, and so leave its behaviour alone.
pub struct Symmetries(Vec<Matrix>);

fn apply(matrix: &Matrix, position: Position) -> Position {
    matrix.map(|row| row[0] * position[0] + row[1] * position[1] + row[2] * position[2])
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
        Self(all.filter(keeps_neighbours).collect())
    }

    /// The phase with the fewest cells, turned and placed in a fixed way, with its shift.
    pub fn canonical(&self, cycle: &Cycle) -> (CellList, Position) {
        let fewest = cycle.phases.iter().map(Vec::len).min().unwrap_or(0);
        let forms = cycle
            .phases
            .iter()
            .filter(|phase| phase.len() == fewest)
            .flat_map(|phase| {
                self.0.iter().map(move |matrix| {
                    let turned = sorted(phase.iter().map(|cell| Cell {
                        position: apply(matrix, cell.position),
                        ..*cell
                    }));
                    let corner = bounds_of(&turned).map_or([0; 3], |bounds| bounds.min);
                    (
                        moved(&turned, subtract([0; 3], corner)).collect(),
                        apply(matrix, cycle.shift),
                    )
                })
            });
        forms.min().unwrap_or_default()
    }
}
