//! How fast a spaceship flies, and which way.

use std::cmp::Ordering;
use std::fmt;

use life::Position;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
enum Direction {
    Orthogonal,
    Diagonal,
    Oblique,
}

/// A speed in cells a generation along the fastest axis, in lowest terms. The slowest sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Speed {
    cells: u64,
    generations: u64,
    direction: Direction,
}

impl Speed {
    pub fn of(period: u64, shift: Position) -> Self {
        let steps = shift.map(i64::unsigned_abs);
        let longest = steps.into_iter().fold(0, u64::max);
        let moving = || steps.into_iter().filter(|&cells| cells > 0);
        let direction = match moving().count() {
            0 | 1 => Direction::Orthogonal,
            _ if moving().all(|cells| cells == longest) => Direction::Diagonal,
            _ => Direction::Oblique,
        };
        let common = greatest_common_divisor(longest, period).max(1);
        Self {
            cells: longest / common,
            generations: period / common,
            direction,
        }
    }

    /// Whether this is the speed of light: one cell in every generation.
    pub fn is_light_speed(self) -> bool {
        self.cells == self.generations
    }
}

pub fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    match b {
        0 => a,
        _ => greatest_common_divisor(b, a % b),
    }
}

impl Ord for Speed {
    fn cmp(&self, other: &Self) -> Ordering {
        let ours = u128::from(self.cells) * u128::from(other.generations);
        let theirs = u128::from(other.cells) * u128::from(self.generations);
        ours.cmp(&theirs).then(self.direction.cmp(&other.direction))
    }
}

impl PartialOrd for Speed {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let direction = self.direction;
        match (self.cells, self.generations) {
            (0, _) => f.write_str("at rest"),
            (1, 1) => write!(f, "c {direction}"),
            (cells, 1) => write!(f, "{cells}c {direction}"),
            (1, generations) => write!(f, "c/{generations} {direction}"),
            (cells, generations) => write!(f, "{cells}c/{generations} {direction}"),
        }
    }
}
