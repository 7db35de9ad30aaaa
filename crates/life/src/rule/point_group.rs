//! Finds a rule's point group: the rotations and reflections that leave its behaviour unchanged.

use rustc_hash::FxHashMap;

use super::table::Rearrangement;
use super::{Family, Neighbourhood, NonTotalistic, Rule, Square, Table};
use crate::geometry::dot;
use crate::{Bounds, Dimensions, Offset, Orientation, Position};

type Matrix = [Position; 3];

/// The largest entry of a 2D symmetry's matrix. Entries are at most twice the square of a rule's reach, so this is enough for any rule up to range 4.
const MAX_ENTRY: i64 = 32;

#[doc(hidden)]
impl Rule {
    /// Every orientation that commutes with the rule's step, and keeps each cell's state.
    pub fn point_group(&self) -> Vec<Orientation> {
        let unweighted =
            || FxHashMap::from_iter(self.neighbours(false).into_iter().map(|it| (it, 1)));
        match (self.family(), self.as_non_totalistic()) {
            (Family::Table(table), _) => preserving_outcomes(&|it| table.is_unchanged_by(it)),
            (Family::NonTotalistic(_) | Family::Range(_), Some(rule)) => {
                preserving_outcomes(&|it| is_unchanged_by(&rule, it))
            }
            (Family::Range(range), None) => {
                let weights =
                    [false, true].map(|is_flipped| range.neighbours(is_flipped).collect());
                preserving_weights(self.dimensions(), [&weights[0], &weights[1]])
            }
            _ => preserving_weights(self.dimensions(), [&unweighted(); 2]),
        }
    }
}

/// The symmetries of a rule that adds up its neighbours. `weights` are those of a cell, and those of a flipped triangle.
fn preserving_weights(
    dimensions: Dimensions,
    weights: [&FxHashMap<Position, i32>; 2],
) -> Vec<Orientation> {
    let is_triangular = weights[0] != weights[1];
    let offsets: Vec<_> = match is_triangular {
        true => Neighbourhood::Hexagonal
            .offsets(dimensions)
            .map(Offset::steps)
            .collect(),
        false => weights[0].keys().copied().collect(),
    };
    let weights_at = |[x, y, _]: Position| weights[((x ^ y) & 1) as usize];
    let keeps_weights = |orientation: &Orientation| {
        let cells = &[[0; 3], [1, 0, 0]][..=usize::from(is_triangular)];
        cells.iter().all(|&cell| {
            let after = weights_at(orientation.apply(cell));
            let mut before = weights_at(cell).iter();
            before.all(|(&offset, weight)| {
                after.get(&orientation.apply_to_step(cell, offset)) == Some(weight)
            })
        })
    };
    let mut orientations = candidates(dimensions, &offsets, is_triangular);
    orientations.retain(keeps_weights);
    orientations
}

/// The symmetries of a rule that is any function of a 3x3 square.
fn preserving_outcomes(is_unchanged_by: &dyn Fn(&Rearrangement) -> bool) -> Vec<Orientation> {
    let matters = |&place: &usize| {
        !is_unchanged_by(&std::array::from_fn(|other| {
            (other != place).then_some(other)
        }))
    };
    let neighbours = (0..9).filter(|&place| place != 4).filter(matters);
    let offsets: Vec<_> = neighbours.map(Table::offset_of).collect();
    let mut orientations = candidates(Dimensions::Two, &offsets, false);
    orientations.retain(|orientation| {
        is_unchanged_by(&std::array::from_fn(|place| {
            let image = orientation.apply(Table::offset_of(place));
            (0..9).find(|&source| Table::offset_of(source) == image)
        }))
    });
    orientations
}

fn is_unchanged_by(rule: &NonTotalistic, sources: &Rearrangement) -> bool {
    (0..512).all(|square: Square| {
        let state = |source: &Option<usize>| source.map_or(0, |place| square >> (8 - place) & 1);
        let moved = sources.iter().fold(0, |moved, it| moved << 1 | state(it));
        rule.lives(square) == rule.lives(moved)
    })
}

/// The orientations that keep the second moments of `offsets`. The list includes every orientation that permutes the offsets.
fn candidates(
    dimensions: Dimensions,
    offsets: &[Position],
    is_triangular: bool,
) -> Vec<Orientation> {
    const IDENTITY: Matrix = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
    let moment = |i: usize, j: usize| offsets.iter().map(|it| it[i] * it[j]).sum::<i64>();
    let mut moments: Matrix = [0, 1, 2].map(|i| [0, 1, 2].map(|j| moment(i, j)));
    // Infinitely many shears preserve neighbours that lie on one line, so such a rule gets only a square's symmetries.
    if i128::from(moments[0][0]) * i128::from(moments[1][1]) == i128::from(moments[0][1]).pow(2) {
        moments = IDENTITY;
    }
    let product = |a, b| dot(a, moments.map(|row| dot(row, b)));
    let largest = match dimensions {
        Dimensions::Two => [MAX_ENTRY, MAX_ENTRY, 0],
        Dimensions::Three => [1; 3],
    };
    let mut matrices = vec![IDENTITY];
    for i in 0..dimensions.axes() {
        let rows = Bounds::of_cell([0; 3]).grown(largest).positions();
        let mut longer = Vec::new();
        for row in rows.filter(|&row| product(row, row) == moments[i][i]) {
            for mut matrix in matrices.iter().copied() {
                matrix[i] = row;
                if (0..i).all(|j| product(row, matrix[j]) == moments[i][j]) {
                    longer.push(matrix);
                }
            }
        }
        matrices = longer;
    }
    let orientation = |rows| Orientation::from_rows(rows).on_triangles(is_triangular);
    matrices.into_iter().map(orientation).collect()
}
