//! The pieces that a print would fall into. Cells hold together only face to face.

use crate::life::{ALIVE, DisjointSets, Pattern, PatternBuilder, PatternError, Position};

pub(super) struct Pieces {
    /// Runs along x, as their first cell `[z, y, x]` and last x, in order.
    runs: Vec<(Position, i64)>,
    sets: DisjointSets,
    pub count: usize,
}

impl Pieces {
    pub fn of(pattern: &Pattern) -> Self {
        let mut runs: Vec<(Position, i64)> = Vec::new();
        for [x, y, z] in pattern.cells().map(|cell| cell.position) {
            match runs.last_mut() {
                Some((first, last)) if first[..2] == [z, y] && *last + 1 == x => *last = x,
                _ => runs.push(([z, y, x], x)),
            }
        }
        let mut sets = DisjointSets::new(runs.len());
        let mut count = runs.len();
        for [back_z, back_y] in [[0, 1], [1, 0]] {
            let mut earlier = 0;
            for (index, &([z, y, x], last)) in runs.iter().enumerate() {
                let [z, y] = [z - back_z, y - back_y];
                earlier += runs[earlier..]
                    .iter()
                    .take_while(|&&(first, last)| [first[0], first[1], last] < [z, y, x])
                    .count();
                let touching = runs[earlier..]
                    .iter()
                    .take_while(|(first, _)| *first <= [z, y, last])
                    .count();
                count -= (earlier..earlier + touching)
                    .filter(|&other| sets.join(index, other))
                    .count();
            }
        }
        Self { runs, sets, count }
    }

    /// The places of the cells that are not part of the largest.
    pub fn all_but_largest(mut self) -> Result<Pattern, PatternError> {
        let length = |&([.., first], last): &(Position, i64)| (last - first + 1) as u64;
        let mut sizes = vec![0; self.runs.len()];
        for (index, run) in self.runs.iter().enumerate() {
            sizes[self.sets.root(index)] += length(run);
        }
        let largest = (0..sizes.len()).max_by_key(|&root| sizes[root]);
        let mut builder = PatternBuilder::default();
        for (index, run @ &([z, y, x], _)) in self.runs.iter().enumerate() {
            if Some(self.sets.root(index)) != largest {
                builder.push_run([x, y, z], length(run), ALIVE)?;
            }
        }
        Ok(builder.finish())
    }
}
