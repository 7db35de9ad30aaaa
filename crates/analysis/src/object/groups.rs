//! Connected components: groups of cells that lie near each other.

use life::{Bounds, Cell, DisjointSets, Position};
use rustc_hash::FxHashMap;

use crate::object::CellList;

/// Up to this many cells, comparing each with those that follow it is quicker than putting them in buckets.
const FEW_CELLS: usize = 400;

/// The groups of cells that steps of at most `distance` connect.
pub fn pieces(cells: &[Cell], distance: i64) -> Vec<CellList> {
    let mut pieces = Vec::new();
    Groups::new(cells, distance).for_each(|piece, _| pieces.push(piece.to_vec()));
    pieces
}

pub struct Groups<'a> {
    cells: &'a [Cell],
    sets: DisjointSets,
    is_2d: bool,
}

impl<'a> Groups<'a> {
    /// Groups each cell with all cells within `distance` of it.
    pub fn new(cells: &'a [Cell], distance: i64) -> Self {
        let mut groups = Self {
            cells,
            sets: DisjointSets::new(cells.len()),
            is_2d: cells.iter().all(|cell| cell.position[2] == 0),
        };
        let axis = if groups.is_2d { 1 } else { 2 };
        if cells.len() <= FEW_CELLS && cells.is_sorted_by_key(|cell| cell.position[axis]) {
            groups.join_in_order(axis, distance);
        } else {
            groups.join_near(&vec![true; cells.len()], distance);
        }
        groups
    }

    fn join_in_order(&mut self, axis: usize, distance: i64) {
        for (index, cell) in self.cells.iter().enumerate() {
            let near = Bounds::near(cell.position, distance);
            for (other, later) in (index + 1..).zip(&self.cells[index + 1..]) {
                if later.position[axis] > near.max[axis] {
                    break;
                } else if near.contains(later.position) {
                    self.sets.join(index, other);
                }
            }
        }
    }

    /// Joins each chosen cell with all within `distance` of it. Returns whether any groups merged.
    pub fn join_near(&mut self, is_chosen: &[bool], distance: i64) -> bool {
        let Self { cells, is_2d, .. } = *self;
        // Buckets are wide enough that a cell searches only a few, and a power of two wide to avoid division.
        let shift = (4 * distance).ilog2() + 1;
        let bucket_of = |position: Position| position.map(|place| place >> shift);
        let mut last_in = FxHashMap::with_capacity_and_hasher(cells.len(), Default::default());
        let previous: Vec<Option<usize>> = (cells.iter().enumerate())
            .map(|(index, cell)| last_in.insert(bucket_of(cell.position), index))
            .collect();
        let margins = [distance, distance, if is_2d { 0 } else { distance }];
        let mut has_merged = false;
        for index in (0..cells.len()).filter(|&index| is_chosen[index]) {
            let near = Bounds::of_cell(cells[index].position).grown(margins);
            let [low, high] = [near.min, near.max].map(bucket_of);
            let axes_crossed = (0..3).map(|axis| usize::from(low[axis] != high[axis]) << axis);
            let crossed: usize = axes_crossed.sum();
            for corner in (0..=crossed).filter(|corner| corner & !crossed == 0) {
                let bucket = [0, 1, 2].map(|axis| low[axis] + (corner >> axis & 1) as i64);
                let mut next = last_in.get(&bucket).copied();
                // A pair of chosen cells is joined once, by the earlier cell.
                while let Some(other) = next {
                    if (other > index || !is_chosen[other]) && near.contains(cells[other].position)
                    {
                        has_merged |= self.sets.join(index, other);
                    }
                    next = previous[other];
                }
            }
        }
        has_merged
    }

    /// Visits the cells of each group and their indices, both in their original order.
    pub fn for_each(&mut self, mut visit: impl FnMut(&[Cell], &[usize])) {
        // A root is its group's lowest index, so one backward pass links each group into a sorted list.
        let mut next = vec![None; self.cells.len()];
        for index in (0..self.cells.len()).rev() {
            let root = self.sets.root(index);
            if root != index {
                next[index] = next[root].replace(index);
            }
        }
        let mut members = Vec::with_capacity(self.cells.len());
        let mut piece = CellList::with_capacity(self.cells.len());
        for root in (0..self.cells.len()).filter(|&index| self.sets.root(index) == index) {
            members.clear();
            members.extend(std::iter::successors(Some(root), |&index| next[index]));
            piece.clear();
            piece.extend(members.iter().map(|&index| self.cells[index]));
            visit(&piece, &members);
        }
    }
}
