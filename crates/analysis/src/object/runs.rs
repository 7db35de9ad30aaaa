//! Runs of cells along x, and the search for the runs that lie near one.

use life::Position;

const RUNS_BETWEEN_SKIPS: usize = 8;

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
        let (right, bottom) = (self.last_x + distance, self.y + distance);
        let Some(back) = others.last().map(|last| last.z.min(self.z + distance)) else {
            return;
        };
        loop {
            // Rows are often short, so a few runs are tested before any are skipped.
            for other in &others[..others.len().min(RUNS_BETWEEN_SKIPS)] {
                if (other.z > back) | ((other.z == back) & (other.y > bottom)) {
                    return;
                }
                let is_near = (other.z >= self.z - distance)
                    & (other.y >= top)
                    & (other.y <= bottom)
                    & (other.last_x >= left)
                    & (other.first_x <= right);
                if is_near {
                    visit(other);
                }
            }
            let Some(rest @ [other, ..]) = others.get(RUNS_BETWEEN_SKIPS..) else {
                return;
            };
            // The earliest place where the next near run could end.
            let next = if other.z < self.z - distance {
                (self.z - distance, top, left)
            } else if other.y > bottom {
                (other.z + 1, top, left)
            } else if other.y >= top && other.first_x > right {
                (other.z, other.y + 1, left)
            } else {
                (other.z, other.y.max(top), left)
            };
            others = skip_to(rest, next);
        }
    }
}

/// Drops the runs that end before `place`. Few are usually dropped, so the search gallops from the front.
fn skip_to(runs: &[Run], place: (i64, i64, i64)) -> &[Run] {
    let is_before = |run: &Run| (run.z, run.y, run.last_x) < place;
    let mut end = 1;
    while runs.get(end).is_some_and(is_before) {
        end *= 2;
    }
    let start = end / 2;
    &runs[start + runs[start..end.min(runs.len())].partition_point(is_before)..]
}
