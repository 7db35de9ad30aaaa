//! Cells and their positions.

#![warn(missing_docs)]

/// World coordinates `[x, y, z]`. The origin is the world's centre, and 2D worlds have `z = 0`.
pub type Position = [i64; 3];

/// The state of a live cell. 0 is empty, and higher states are fading.
pub const ALIVE: u8 = 1;

/// The state halfway through fading. A zoomed-out view gives it to a block that has only fading cells.
pub fn half_faded_state(states: u16) -> u8 {
    (states / 2 + 1) as u8
}

/// How far from the origin a cell may start. It may travel as far again, and
/// differences of coordinates still fit in `i64`.
pub const MAX_COORDINATE: i64 = 1_000_000_000_000_000_000;

/// A cell that is not empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The cell's coordinates.
    pub position: Position,
    /// 1 for alive, 2 and up for fading.
    pub state: u8,
}

impl Cell {
    /// A live cell.
    #[inline]
    pub fn alive(position: Position) -> Self {
        Self {
            position,
            state: ALIVE,
        }
    }
}

/// The position `a` moved by `b`.
#[inline]
pub fn add(a: Position, b: Position) -> Position {
    std::array::from_fn(|axis| a[axis] + b[axis])
}

/// The step from `b` to `a`.
#[inline]
pub fn subtract(a: Position, b: Position) -> Position {
    std::array::from_fn(|axis| a[axis] - b[axis])
}
