//! Where the cells of one of Lifecube's own models are, so that it opens as the cells that it was made from.

use std::fmt;

use crate::models::model::Point;

/// The start of a grid's text, which is an STL's header and a 3MF's application.
const MARK: &str = "Lifecube, in millimetres";

#[derive(Clone, Copy)]
pub struct Grid {
    /// The side of a cell.
    pub cell: f32,
    /// The centre of some cell, in cells.
    pub centre: Point,
}

impl Grid {
    /// The grid that has a cell of this side centred on `centre`.
    pub fn through(centre: Point, cell: f32) -> Self {
        Self {
            cell,
            centre: centre.map(|length| (length / cell).rem_euclid(1.0)),
        }
    }

    pub fn parse(text: &str) -> Option<Self> {
        let words = text.strip_prefix(MARK)?.split_whitespace();
        let numbers: Vec<f32> = words.filter_map(|word| word.parse().ok()).collect();
        let [cell, centre @ ..] = <[f32; 4]>::try_from(numbers).ok()?;
        let is_valid = cell.is_normal() && cell > 0.0 && centre.iter().all(|it| it.abs() <= 1.0);
        is_valid.then_some(Self { cell, centre })
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y, z] = self.centre;
        write!(
            f,
            "{MARK}, with cells of {} at {x:.3} {y:.3} {z:.3}",
            self.cell
        )
    }
}
