//! Cells and where they are.

/// World coordinates `[x, y, z]`. The origin is the world's centre, and 2D worlds have `z = 0`.
pub type Position = [i64; 3];

/// The state of a live cell. 0 is empty, and higher states are fading.
pub(crate) const ALIVE: u8 = 1;

/// How far from the origin a cell may start. Differences of coordinates then fit in `i64`, with
/// room for more generations of travel than can ever be run.
pub(crate) const MAX_COORDINATE: i64 = 1_000_000_000_000_000_000;

/// A cell that is not empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Where it is.
    pub position: Position,
    /// 1 for alive, 2 and up for fading.
    pub state: u8,
}

impl Cell {
    /// A live cell.
    pub fn alive(position: Position) -> Self {
        Self {
            position,
            state: ALIVE,
        }
    }
}

/// How many cells are not empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Population {
    /// Cells in state 1.
    pub alive: u64,
    /// Cells in state 2 and up.
    pub fading: u64,
}

impl Population {
    /// Alive and fading cells together.
    pub fn total(self) -> u64 {
        self.alive + self.fading
    }
}

/// A box of cells, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The lowest corner.
    pub min: Position,
    /// The highest corner.
    pub max: Position,
}

impl Bounds {
    /// What stands for the side of an infinite axis.
    pub(crate) const INFINITE_SIDE: i64 = 4 * MAX_COORDINATE + 1;

    /// The box that holds every world.
    pub(crate) fn everywhere() -> Self {
        Self::centred([Self::INFINITE_SIDE; 3])
    }

    pub(crate) fn of_cell(position: Position) -> Self {
        Self {
            min: position,
            max: position,
        }
    }

    /// The box with these sides, centred as worlds are.
    pub(crate) fn centred(sides: [i64; 3]) -> Self {
        Self {
            min: sides.map(|side| -(side / 2)),
            max: sides.map(|side| side - 1 - side / 2),
        }
    }

    /// The smallest box that holds all of `boxes`.
    pub(crate) fn around(boxes: impl IntoIterator<Item = Self>) -> Option<Self> {
        boxes.into_iter().reduce(|a, b| Self {
            min: std::array::from_fn(|axis| a.min[axis].min(b.min[axis])),
            max: std::array::from_fn(|axis| a.max[axis].max(b.max[axis])),
        })
    }

    pub(crate) fn centre(self) -> Position {
        std::array::from_fn(|axis| self.min[axis] + self.sides()[axis] / 2)
    }

    /// The number of cells along each axis.
    pub fn sides(self) -> [i64; 3] {
        std::array::from_fn(|axis| self.max[axis] - self.min[axis] + 1)
    }

    /// Whether the cell at `position` is inside.
    pub fn contains(self, position: Position) -> bool {
        (0..3).all(|axis| (self.min[axis]..=self.max[axis]).contains(&position[axis]))
    }
}

pub(crate) fn add(a: Position, b: Position) -> Position {
    std::array::from_fn(|axis| a[axis] + b[axis])
}

pub(crate) fn subtract(a: Position, b: Position) -> Position {
    std::array::from_fn(|axis| a[axis] - b[axis])
}
