//! The connected pieces that a print would fall into.
//!
//! Cells hold together face to face. Joined cells also hold together at edges and corners.

use life::{ALIVE, Axis, DisjointSets, Pattern, PatternBuilder, PatternError, Position};

use crate::FormatError;
use crate::models::model::Model;

/// The memory for one run of cells: the run, its entry in the disjoint sets, and its size and foot in
/// [`Pieces::loose`].
const BYTES_PER_RUN: u64 = 56;

pub(crate) struct Pieces {
    /// The runs of cells along x, in order. Each is its first cell as `[z, y, x]`, and its last x.
    runs: Vec<(Position, i64)>,
    sets: DisjointSets,
    pub count: usize,
}

impl Pieces {
    /// Checks that the loose cells of a model can be found within its world's memory limit.
    pub fn check_memory(model: &Model) -> Result<(), FormatError> {
        let mut runs = 0;
        model.for_each_surface_cell(|cell| {
            runs += u64::from(!cell.has_neighbour([-1, 0, 0]));
            Ok(())
        })?;
        let limit = model.cells.limits.bytes();
        if runs * BYTES_PER_RUN > limit {
            return Err(FormatError::new(format!(
                "finding its largest piece would take {} MB of memory, and the limit is {} MB",
                (runs * BYTES_PER_RUN).div_ceil(1_000_000),
                limit / 1_000_000
            )));
        }
        Ok(())
    }

    pub fn of(pattern: &Pattern, are_joined: bool) -> Self {
        let mut runs: Vec<(Position, i64)> = Vec::new();
        for [x, y, z] in pattern.cells().map(|cell| cell.position) {
            match runs.last_mut() {
                Some((first, last)) if first[..2] == [z, y] && *last + 1 == x => *last = x,
                _ => runs.push(([z, y, x], x)),
            }
        }
        let mut sets = DisjointSets::new(runs.len());
        let mut count = runs.len();
        let (earlier_rows, slack): (&[[i64; 2]], i64) = if are_joined {
            (&[[0, 1], [1, -1], [1, 0], [1, 1]], 1)
        } else {
            (&[[0, 1], [1, 0]], 0)
        };
        for [back_z, back_y] in earlier_rows {
            let mut earlier = 0;
            for (index, &([z, y, x], last)) in runs.iter().enumerate() {
                let [z, y] = [z - back_z, y - back_y];
                earlier += runs[earlier..]
                    .iter()
                    .take_while(|&&(first, last)| [first[0], first[1], last] < [z, y, x - slack])
                    .count();
                let touching = runs[earlier..]
                    .iter()
                    .take_while(|(first, _)| *first <= [z, y, last + slack])
                    .count();
                count -= (earlier..earlier + touching)
                    .filter(|&other| sets.join(index, other))
                    .count();
            }
        }
        Self { runs, sets, count }
    }

    /// Merges all pieces that have a cell at `level` along `axis`, as a base plate under them does.
    pub fn join_at(&mut self, axis: Axis, level: i64) {
        let mut first = None;
        for (index, &([z, y, x], _)) in self.runs.iter().enumerate() {
            if [x, y, z][axis] == level {
                self.count -= usize::from(self.sets.join(*first.get_or_insert(index), index));
            }
        }
    }

    /// Returns the cells that are not part of the largest piece.
    ///
    /// If the print has a base, `upward` is its vertical axis, and pieces that stand on the base beside the largest are
    /// not loose.
    pub fn loose(mut self, upward: Option<Axis>) -> Result<Pattern, PatternError> {
        let length = |&([.., first], last): &(Position, i64)| (last - first + 1) as u64;
        let mut sizes = vec![0; self.runs.len()];
        let mut feet = vec![i64::MAX; self.runs.len()];
        for (index, run @ &([z, y, x], _)) in self.runs.iter().enumerate() {
            let root = self.sets.root(index);
            sizes[root] += length(run);
            feet[root] = feet[root].min(upward.map_or(0, |axis| [x, y, z][axis]));
        }
        let largest = (0..sizes.len()).max_by_key(|&root| sizes[root]);
        let mut builder = PatternBuilder::default();
        for (index, run @ &([z, y, x], _)) in self.runs.iter().enumerate() {
            let root = self.sets.root(index);
            let stands =
                upward.is_some() && Some(feet[root]) == largest.map(|largest| feet[largest]);
            if Some(root) != largest && !stands {
                builder.push_run([x, y, z], length(run), ALIVE)?;
            }
        }
        Ok(builder.finish())
    }
}
