//! Counts the pieces that a print would fall into.

use crate::life::{DisjointSets, Pattern, Position};

/// Cells hold together only face to face.
pub(super) fn count(pattern: &Pattern) -> usize {
    // Runs along x, as their first cell `[z, y, x]` and last x, in order.
    let mut runs: Vec<(Position, i64)> = Vec::new();
    for [x, y, z] in pattern.cells().map(|cell| cell.position) {
        match runs.last_mut() {
            Some((first, last)) if first[..2] == [z, y] && *last + 1 == x => *last = x,
            _ => runs.push(([z, y, x], x)),
        }
    }
    let mut sets = DisjointSets::new(runs.len());
    let mut pieces = runs.len();
    for [back_z, back_y] in [[0, 1], [1, 0]] {
        let mut earlier = 0;
        for (index, &([z, y, x], last)) in runs.iter().enumerate() {
            let [z, y] = [z - back_z, y - back_y];
            earlier += runs[earlier..]
                .iter()
                .take_while(|&&(first, last)| [first[0], first[1], last] < [z, y, x])
                .count();
            let touching =
                runs[earlier..].iter().take_while(|(first, _)| *first <= [z, y, last]).count();
            pieces -=
                (earlier..earlier + touching).filter(|&other| sets.join(index, other)).count();
        }
    }
    pieces
}
