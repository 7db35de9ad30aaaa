//! A pattern as runs along x, from which its connected pieces and its sealed voids are found.

use crate::{ALIVE, Axis, Bounds, DisjointSets, Pattern, PatternBuilder, PatternError, Position};

/// Consecutive cells along x.
#[derive(Clone, Copy)]
pub struct Run {
    /// The row, as `[z, y]`.
    row: [i64; 2],
    first: i64,
    last: i64,
}

impl Run {
    pub fn bounds(self) -> Bounds {
        let [z, y] = self.row;
        Bounds {
            min: [self.first, y, z],
            max: [self.last, y, z],
        }
    }

    pub fn cell_count(self) -> u64 {
        (self.last - self.first + 1) as u64
    }
}

/// The least that two cells must share to be connected.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Contact {
    Face = 1,
    Edge,
    Corner,
}

impl Contact {
    /// The rows that come before a row and touch it, as steps in `[z, y]`. Each has the distance along x at which its
    /// cells still touch.
    fn earlier_rows(self) -> impl Iterator<Item = ([i64; 2], i64)> {
        let with_slack = move |step @ [z, y]: [i64; 2]| {
            let axes_left = self as i64 - z.abs() - y.abs();
            (axes_left >= 0).then_some((step, axes_left.min(1)))
        };
        [[0, -1], [-1, -1], [-1, 0], [-1, 1]]
            .into_iter()
            .filter_map(with_slack)
    }
}

/// Runs in reading order, grouped into connected pieces.
pub struct Pieces {
    runs: Vec<Run>,
    sets: DisjointSets,
}

/// Lists a pattern's runs in reading order, whatever their states.
fn runs_of(pattern: &Pattern) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for strip in pattern.strips() {
        let [x, y, z] = strip.start;
        let mut left = strip.filled();
        while left != 0 {
            let start = left.trailing_zeros();
            let end = start + (left >> start).trailing_ones();
            left &= u64::MAX.unbounded_shl(end);
            let [first, last] = [x + i64::from(start), x + i64::from(end) - 1];
            let row = [z, y];
            match runs.last_mut() {
                Some(run) if run.row == row && run.last + 1 == first => run.last = last,
                _ => runs.push(Run { row, first, last }),
            }
        }
    }
    runs
}

impl Pieces {
    /// The most memory that the pieces or the voids take for each run of a pattern.
    pub const BYTES_PER_RUN: u64 = 96;

    pub fn of(pattern: &Pattern, contact: Contact) -> Self {
        Self::of_runs(runs_of(pattern), contact)
    }

    fn of_runs(runs: Vec<Run>, contact: Contact) -> Self {
        let mut sets = DisjointSets::new(runs.len());
        for ([step_z, step_y], slack) in contact.earlier_rows() {
            let mut earlier = 0;
            for (index, run) in runs.iter().enumerate() {
                let row = [run.row[0] + step_z, run.row[1] + step_y];
                let is_before = |other: &&Run| (other.row, other.last) < (row, run.first - slack);
                earlier += runs[earlier..].iter().take_while(is_before).count();
                let touches = |&other: &usize| {
                    runs[other].row == row && runs[other].first <= run.last + slack
                };
                for other in (earlier..index).take_while(touches) {
                    sets.join(index, other);
                }
            }
        }
        Self { runs, sets }
    }

    /// Finds a pattern's voids: the empty cells from which no path leads out. `floor` is the vertical axis
    /// of a plate that closes the pattern from below, if there is one.
    pub fn voids_of(pattern: &Pattern, contact: Contact, floor: Option<Axis>) -> Self {
        let filled = runs_of(pattern);
        let rows = || filled.chunk_by(|a, b| a.row == b.row);
        // Only the gaps between two runs of a row can be sealed.
        let gap = |pair: &[Run]| Run {
            row: pair[0].row,
            first: pair[0].last + 1,
            last: pair[1].first - 1,
        };
        let gaps = rows().flat_map(|row| row.windows(2).map(gap)).collect();
        let mut gaps = Self::of_runs(gaps, contact);
        let span = |row: &[Run]| Run {
            last: row[row.len() - 1].last,
            ..row[0]
        };
        let spans: Vec<_> = rows().map(span).collect();
        let bottom = floor.zip(pattern.bounds());
        let is_plate = |cell: Position| bottom.is_some_and(|(up, all)| cell[up] < all.min[up]);
        let mut is_open = vec![false; gaps.runs.len()];
        let both_ways = |([z, y], slack): ([i64; 2], i64)| [([z, y], slack), ([-z, -y], slack)];
        for ([step_z, step_y], slack) in contact.earlier_rows().flat_map(both_ways) {
            let mut beside = 0;
            for index in 0..gaps.runs.len() {
                let gap = gaps.runs[index];
                let row @ [z, y] = [gap.row[0] + step_z, gap.row[1] + step_y];
                beside += spans[beside..].iter().take_while(|it| it.row < row).count();
                let covers = |it: &Run| {
                    it.row == row && it.first <= gap.first - slack && gap.last + slack <= it.last
                };
                if !spans.get(beside).is_some_and(covers) && !is_plate([gap.first, y, z]) {
                    is_open[gaps.sets.root(index)] = true;
                }
            }
        }
        let sealed = gaps.runs().filter(|&(piece, _)| !is_open[piece]);
        Self::of_runs(sealed.map(|(_, run)| run).collect(), contact)
    }

    /// Each run, with a number that stands for its piece and is below [`Self::run_count`].
    pub fn runs(&mut self) -> impl Iterator<Item = (usize, Run)> {
        let runs = self.runs.iter().enumerate();
        runs.map(|(index, &run)| (self.sets.root(index), run))
    }

    pub fn run_count(&self) -> usize {
        self.runs.len()
    }

    pub fn count(&mut self) -> usize {
        let is_root = |&index: &usize| self.sets.root(index) == index;
        (0..self.runs.len()).filter(is_root).count()
    }

    /// Merges all pieces that have a cell at `level` along `axis`, as a base plate under them does.
    pub fn join_at(&mut self, axis: Axis, level: i64) {
        let mut first = None;
        for (index, run) in self.runs.iter().enumerate() {
            if run.bounds().min[axis] == level {
                self.sets.join(*first.get_or_insert(index), index);
            }
        }
    }

    /// The cells of the pieces that `is_wanted` picks by their numbers, all alive.
    pub fn cells(&mut self, is_wanted: impl Fn(usize) -> bool) -> Result<Pattern, PatternError> {
        let mut builder = PatternBuilder::default();
        for (_, run) in self.runs().filter(|&(piece, _)| is_wanted(piece)) {
            builder.push_run(run.bounds().min, run.cell_count(), ALIVE)?;
        }
        Ok(builder.finish())
    }
}
