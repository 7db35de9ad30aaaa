//! The rotations and reflections of the grid that leave a rule's behaviour unchanged.
//!
//! The symmetries are found as integer matrices, since a hexagonal grid is stored sheared and its rotations are
//! not a square's.

use life::{
    Bounds, Dimensions, Family, Neighbourhood, NonTotalistic, Offset, Position, Rule, Sources,
    Square, Table, add, subtract,
};
use rustc_hash::FxHashMap;

type Matrix = [Position; 3];

/// The largest entry of a 2D symmetry's matrix. Entries are at most twice the square of a rule's reach, so this is enough for any rule up to range 4.
const MAX_ENTRY: i64 = 32;

/// A rotation or a reflection of cells.
#[derive(Clone, Copy)]
pub struct Transform {
    matrix: Matrix,
    /// Whether the cells are triangles. The matrix then acts on their centres, in the lattice of their corners.
    pub is_triangular: bool,
}

impl Transform {
    pub fn of_cell(&self, cell: Position) -> Position {
        let apply = |position| self.matrix.map(|row| dot(row, position));
        if !self.is_triangular {
            return apply(cell);
        }
        // A centre is measured in thirds of two sides that are 120° apart, from the lower corner of the triangle at the origin.
        let [x, y, _] = cell;
        let down = 3 * y + ((x ^ y) & 1) - 2;
        let [along, down, _] = apply([(3 * x + down) / 2, down, 0]);
        [(2 * along - down) / 3, (down + 2).div_euclid(3), 0]
    }

    /// The image of the offset `offset`, when it starts from `cell`.
    pub fn of_step(&self, cell: Position, offset: Position) -> Position {
        subtract(self.of_cell(add(cell, offset)), self.of_cell(cell))
    }
}

fn dot(a: Position, b: Position) -> i64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// Every transform that commutes with the rule's step, and keeps each cell's state.
pub fn point_group(rule: &Rule) -> Vec<Transform> {
    let unweighted = || FxHashMap::from_iter(rule.neighbours(false).into_iter().map(|it| (it, 1)));
    match (rule.family(), rule.as_non_totalistic()) {
        (Family::Table(table), _) => keeping_outcomes(&|it| table.is_unchanged_by(it)),
        (Family::NonTotalistic(_) | Family::Range(_), Some(rule)) => {
            keeping_outcomes(&|it| is_unchanged_by(&rule, it))
        }
        (Family::Range(range), None) => {
            let weights = [false, true].map(|is_flipped| range.neighbours(is_flipped).collect());
            keeping_weights(rule.dimensions(), [&weights[0], &weights[1]])
        }
        _ => keeping_weights(rule.dimensions(), [&unweighted(); 2]),
    }
}

/// The symmetries of a rule that adds up its neighbours. `weights` are those of a cell, and those of a flipped triangle.
fn keeping_weights(
    dimensions: Dimensions,
    weights: [&FxHashMap<Position, i32>; 2],
) -> Vec<Transform> {
    let is_triangular = weights[0] != weights[1];
    let offsets: Vec<_> = match is_triangular {
        true => Neighbourhood::Hexagonal
            .offsets(dimensions)
            .map(Offset::steps)
            .collect(),
        false => weights[0].keys().copied().collect(),
    };
    let weights_at = |[x, y, _]: Position| weights[((x ^ y) & 1) as usize];
    let keeps_weights = |transform: &Transform| {
        let cells = &[[0; 3], [1, 0, 0]][..=usize::from(is_triangular)];
        cells.iter().all(|&cell| {
            let after = weights_at(transform.of_cell(cell));
            let mut before = weights_at(cell).iter();
            before.all(|(&offset, weight)| {
                after.get(&transform.of_step(cell, offset)) == Some(weight)
            })
        })
    };
    let mut transforms = candidates(dimensions, &offsets, is_triangular);
    transforms.retain(keeps_weights);
    transforms
}

/// The symmetries of a rule that is any function of a 3x3 square.
fn keeping_outcomes(is_unchanged_by: &dyn Fn(&Sources) -> bool) -> Vec<Transform> {
    let matters = |&place: &usize| {
        !is_unchanged_by(&std::array::from_fn(|other| {
            (other != place).then_some(other)
        }))
    };
    let neighbours = (0..9).filter(|&place| place != 4).filter(matters);
    let offsets: Vec<_> = neighbours.map(Table::offset_of).collect();
    let mut transforms = candidates(Dimensions::Two, &offsets, false);
    transforms.retain(|transform| {
        is_unchanged_by(&std::array::from_fn(|place| {
            let image = transform.of_cell(Table::offset_of(place));
            (0..9).find(|&source| Table::offset_of(source) == image)
        }))
    });
    transforms
}

fn is_unchanged_by(rule: &NonTotalistic, sources: &Sources) -> bool {
    (0..512).all(|square: Square| {
        let state = |source: &Option<usize>| source.map_or(0, |place| square >> (8 - place) & 1);
        let moved = sources.iter().fold(0, |moved, it| moved << 1 | state(it));
        rule.lives(square) == rule.lives(moved)
    })
}

/// The transforms that keep the second moments of `offsets`. The list includes every transform that permutes the offsets.
fn candidates(dimensions: Dimensions, offsets: &[Position], is_triangular: bool) -> Vec<Transform> {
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
    let transform = |matrix| Transform {
        matrix,
        is_triangular,
    };
    matrices.into_iter().map(transform).collect()
}
