//! A set of neighbour counts.

use std::ops::RangeInclusive;

/// A set of neighbour counts from 0 to 26, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Counts(u32);

impl Counts {
    pub const fn of(counts: &[u8]) -> Self {
        match counts {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first | Self::of(rest).0),
        }
    }

    pub fn contains(self, count: u8) -> bool {
        count < 32 && self.0 >> count & 1 == 1
    }

    pub fn with(self, counts: RangeInclusive<u8>) -> Self {
        Self(counts.fold(self.0, |bits, count| bits | 1 << count))
    }

    pub fn toggled(self, count: u8) -> Self {
        Self(self.0 ^ 1 << count)
    }

    pub fn up_to(self, most: u8) -> Self {
        Self(self.0 & ((2 << most) - 1))
    }

    fn iter(self) -> impl Iterator<Item = u8> {
        (0..32).filter(move |&count| self.contains(count))
    }

    /// The counts in order, with each run of at least `shortest_range` joined by `dash`.
    pub fn items(self, dash: &str, shortest_range: usize) -> Vec<String> {
        let counts: Vec<u8> = self.iter().collect();
        let runs = counts.chunk_by(|a, b| a + 1 == *b);
        runs.flat_map(|run| match run {
            [first, .., last] if run.len() >= shortest_range => {
                vec![format!("{first}{dash}{last}")]
            }
            _ => run.iter().map(u8::to_string).collect(),
        })
        .collect()
    }

    /// The counts in 3D notation, such as `4,6-8`.
    pub fn list(self, dash: &str, shortest_range: usize) -> String {
        self.items(dash, shortest_range).join(",")
    }

    /// The counts in 2D notation, such as `23`.
    pub fn digits(self) -> String {
        self.iter().map(|count| count.to_string()).collect()
    }
}
