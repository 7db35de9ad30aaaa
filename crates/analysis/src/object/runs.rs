//! Runs of cells along x, and the search for the runs that lie near one.

use life::Position;

/// Cells of one row that follow each other closely, and are in one group.
pub struct Run {
    pub z: i64,
    pub y: i64,
    pub first_x: i64,
    pub last_x: i64,
    /// The index of one of the cells.
    pub cell: usize,
}

impl Run {
    pub fn of_cell([x, y, z]: Position, cell: usize) -> Self {
        Self {
            z,
            y,
            first_x: x,
            last_x: x,
            cell,
        }
    }

    /// Visits each of `others` whose span is within `distance` of this run's. `others` must be in reading order,
    /// and must not overlap.
    pub fn for_each_near(&self, mut others: &[Self], distance: i64, mut visit: impl FnMut(&Self)) {
        let (left, top) = (self.first_x - distance, self.y - distance);
        while let Some(other) = others.first().filter(|it| it.z <= self.z + distance) {
            // The earliest place where the next near run could end.
            let next = if other.z < self.z - distance {
                (self.z - distance, top, left)
            } else if other.y < top {
                (other.z, top, left)
            } else if other.y > self.y + distance {
                (other.z + 1, top, left)
            } else if other.last_x < left {
                (other.z, other.y, left)
            } else if other.first_x > self.last_x + distance {
                (other.z, other.y + 1, left)
            } else {
                visit(other);
                others = &others[1..];
                continue;
            };
            others = skip_to(others, next);
        }
    }
}

/// Drops the runs that end before `place`. Few are usually dropped, so the search gallops from the front.
fn skip_to(runs: &[Run], place: (i64, i64, i64)) -> &[Run] {
    let is_before = |run: &Run| (run.z, run.y, run.last_x) < place;
    if runs.last().is_none_or(is_before) {
        return &[];
    }
    let mut end = 1;
    while runs.get(end).is_some_and(is_before) {
        end *= 2;
    }
    let start = end / 2 + 1;
    &runs[start + runs[start..end.min(runs.len())].partition_point(is_before)..]
}
