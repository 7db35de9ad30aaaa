//! Connected components: groups of cells that lie near each other.

use life::{Cell, DisjointSets};

use super::runs::Run;
use crate::object::CellList;

/// The groups of cells that steps of at most `distance` connect.
pub fn pieces(cells: &[Cell], distance: i64) -> Vec<CellList> {
    let mut pieces = Vec::new();
    Groups::new(cells, distance).for_each(|piece, _| pieces.push(piece.to_vec()));
    pieces
}

pub struct Groups<'a> {
    cells: &'a [Cell],
    /// The indices of the cells, in reading order.
    order: Vec<usize>,
    sets: DisjointSets,
}

impl<'a> Groups<'a> {
    /// Groups each cell with all cells within `distance` of it.
    pub fn new(cells: &'a [Cell], distance: i64) -> Self {
        let mut order: Vec<usize> = (0..cells.len()).collect();
        order.sort_unstable_by_key(|&index| {
            let [x, y, z] = cells[index].position;
            (z, y, x)
        });
        let sets = DisjointSets::new(cells.len());
        let mut groups = Self { cells, order, sets };
        let (runs, _) = groups.join_runs(|_| true, distance);
        for (index, run) in runs.iter().enumerate() {
            run.for_each_near(&runs[index + 1..], distance, |other| {
                groups.sets.join(run.cell, other.cell);
            });
        }
        groups
    }

    /// Joins each chosen cell with all within `distance` of it. Returns whether any groups merged.
    pub fn join_near(&mut self, is_chosen: &[bool], distance: i64) -> bool {
        let (runs, mut has_merged) = self.join_runs(|index| is_chosen[index], distance);
        // A pair to join has a chosen run, and a run outside any one group. The search starts from the rarer kind.
        let roots: Vec<usize> = runs.iter().map(|run| self.sets.root(run.cell)).collect();
        let majority = majority_of(&roots);
        let chosen = runs.iter().filter(|run| is_chosen[run.cell]).count();
        let starts_from_chosen = chosen <= roots.iter().filter(|&&root| root != majority).count();
        for (run, root) in runs.iter().zip(roots) {
            if (starts_from_chosen && is_chosen[run.cell])
                || (!starts_from_chosen && root != majority)
            {
                run.for_each_near(&runs, distance, |other| {
                    if is_chosen[run.cell] || is_chosen[other.cell] {
                        has_merged |= self.sets.join(run.cell, other.cell);
                    }
                });
            }
        }
        has_merged
    }

    /// Cuts the rows into runs with no step longer than `distance`, so that two runs have cells within `distance`
    /// exactly if their spans are. A run has only chosen cells, which are joined, or only other cells of one group.
    /// Also returns whether any groups merged.
    fn join_runs(&mut self, is_chosen: impl Fn(usize) -> bool, distance: i64) -> (Vec<Run>, bool) {
        let mut runs = Vec::<Run>::with_capacity(self.cells.len());
        let mut has_merged = false;
        for &index in &self.order {
            let position @ [x, y, z] = self.cells[index].position;
            if let Some(run) = runs.last_mut()
                && (run.z == z) & (run.y == y) & (x - run.last_x <= distance)
                && is_chosen(run.cell) == is_chosen(index)
                && (is_chosen(index) || self.sets.root(run.cell) == self.sets.root(index))
            {
                has_merged |= self.sets.join(run.cell, index);
                run.last_x = x;
            } else {
                runs.push(Run::of_cell(position, index));
            }
        }
        (runs, has_merged)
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

/// The value that more than half of `values` have, by Boyer and Moore's vote. If there is none, any value.
fn majority_of(values: &[usize]) -> usize {
    let vote = |(leader, lead): (usize, usize), &value: &usize| match lead {
        0 => (value, 1),
        _ if value == leader => (leader, lead + 1),
        _ => (leader, lead - 1),
    };
    values.iter().fold((0, 0), vote).0
}
