//! Rotations and reflections of the grid.

use super::{Axis, Position, add, subtract};

/// A rotation or reflection of cells about the cell at the origin.
///
/// An orientation is a matrix of whole numbers. On a square or cubic grid the matrix only permutes and negates the
/// axes. A hexagonal grid is stored sheared, so its rotations have other entries too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Orientation {
    rows: [Position; 3],
    /// Whether the cells are triangles. The matrix then acts on their centres, in the lattice of their corners.
    is_triangular: bool,
}

impl Orientation {
    /// Leaves every cell where it is.
    pub const IDENTITY: Self = Self::from_rows([[1, 0, 0], [0, 1, 0], [0, 0, 1]]);

    /// The orientation with this matrix, which must map the grid onto itself.
    pub const fn from_rows(rows: [Position; 3]) -> Self {
        Self {
            rows,
            is_triangular: false,
        }
    }

    /// A quarter turn about `axis`, which takes the first of [`Axis::others`] to the second.
    pub const fn quarter_turn(axis: Axis) -> Self {
        let [first, second] = axis.others();
        Self::swap(first, second).then_reflect(first)
    }

    /// The reflection that negates `axis`.
    pub const fn reflection(axis: Axis) -> Self {
        Self::IDENTITY.then_reflect(axis)
    }

    /// The diagonal reflection that exchanges two axes.
    pub(crate) const fn swap(one: Axis, other: Axis) -> Self {
        let mut swapped = Self::IDENTITY;
        swapped.rows.swap(one as usize, other as usize);
        swapped
    }

    const fn then_reflect(mut self, axis: Axis) -> Self {
        let [x, y, z] = self.rows[axis as usize];
        self.rows[axis as usize] = [-x, -y, -z];
        self
    }

    /// The eight rotations and reflections of a square.
    pub(crate) fn all_of_square() -> [Self; 8] {
        let mut all = [Self::IDENTITY; 8];
        for turns in 1..4 {
            all[turns] = all[turns - 1].then(Self::quarter_turn(Axis::Z));
        }
        for turns in 0..4 {
            all[4 + turns] = all[turns].then_reflect(Axis::X);
        }
        all
    }

    /// The same matrix, acting on a grid of triangles or of squares.
    pub(crate) fn on_triangles(self, is_triangular: bool) -> Self {
        Self {
            is_triangular,
            ..self
        }
    }

    /// This orientation followed by `next`, which must be for the same kind of grid.
    pub fn then(self, next: Self) -> Self {
        let columns = Axis::ALL.map(|axis| self.rows.map(|row| row[axis]));
        Self {
            rows: next.rows.map(|row| columns.map(|column| dot(row, column))),
            ..self
        }
    }

    /// Whether the orientation is for a grid of triangles.
    pub fn is_triangular(&self) -> bool {
        self.is_triangular
    }

    /// Whether cells with `z = 0` stay in that plane.
    pub fn keeps_plane(&self) -> bool {
        self.rows[Axis::Z][..2] == [0, 0]
    }

    /// Where `cell` goes.
    #[inline]
    pub fn apply(&self, cell: Position) -> Position {
        let multiply = |position| self.rows.map(|row| dot(row, position));
        if !self.is_triangular {
            return multiply(cell);
        }
        // A triangle's centre is measured in thirds of two sides that are 120° apart, from the lower corner of the
        // triangle at the origin.
        let [x, y, _] = cell;
        let down = 3 * y + ((x ^ y) & 1) - 2;
        let [along, down, _] = multiply([(3 * x + down) / 2, down, 0]);
        [(2 * along - down) / 3, (down + 2).div_euclid(3), 0]
    }

    /// What the step from `cell` by `offset` becomes. The start matters only on a grid of triangles.
    #[inline]
    pub fn apply_to_step(&self, cell: Position, offset: Position) -> Position {
        subtract(self.apply(add(cell, offset)), self.apply(cell))
    }
}

#[inline]
pub(crate) fn dot(a: Position, b: Position) -> i64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}
