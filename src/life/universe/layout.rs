//! How a world is cut into chunks.

use crate::life::kernel::{Extent, SIDE, Sheet};
use crate::life::{Bounds, Edges, Position, Topology, subtract};

/// Chunk coordinates. On a bounded axis they count from 0.
pub(super) type Key = [i64; 3];

/// Deep chunks spend less on their halo, and shallow ones less on the space around a small pattern.
const BOUNDED_LAYERS: u32 = 32;
const INFINITE_LAYERS: u32 = 8;

/// A chunk's links, its entry in the index and the allocator's padding.
const BOOKKEEPING_BYTES: u64 = 400;

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub topology: Topology,
    pub fade_planes: usize,
    /// The cells along each side of a chunk.
    pub sides: [i64; 3],
    /// The first cell of chunk `[0, 0, 0]`.
    origin: Position,
    /// The chunks along each axis, or 0 if it is infinite.
    counts: [i64; 3],
}

impl Layout {
    pub fn new(topology: Topology, fade_planes: usize) -> Self {
        let world = topology.sides();
        let layers = match world[2] {
            0 => INFINITE_LAYERS,
            depth => depth.div_ceil(depth.div_ceil(BOUNDED_LAYERS)),
        };
        let sides = [SIDE as u32, SIDE as u32, layers];
        // An infinite axis has its origin in the middle of a chunk, where a small pattern needs only one.
        let origin = std::array::from_fn(|axis| match world[axis] {
            0 => -i64::from(sides[axis] / 2),
            side => -i64::from(side / 2),
        });
        let counts = std::array::from_fn(|axis| world[axis].div_ceil(sides[axis]).into());
        Self { topology, fade_planes, sides: sides.map(i64::from), origin, counts }
    }

    pub fn layers(&self) -> usize {
        self.sides[2] as usize
    }

    pub fn chunk_cells(&self) -> u64 {
        (SIDE * SIDE * self.layers()) as u64
    }

    pub fn chunk_bytes(&self) -> u64 {
        (size_of::<Sheet>() * self.layers() * (2 + self.fade_planes)) as u64 + BOOKKEEPING_BYTES
    }

    /// The chunk that holds a cell, and the cell's place in it.
    #[inline]
    pub fn locate(&self, position: Position) -> (Key, [usize; 3]) {
        let [x, y, z] = subtract(position, self.origin);
        let side = SIDE as i64;
        (
            [x.div_euclid(side), y.div_euclid(side), z.div_euclid(self.sides[2])],
            [x.rem_euclid(side), y.rem_euclid(side), z.rem_euclid(self.sides[2])]
                .map(|place| place as usize),
        )
    }

    pub fn first_cell(&self, key: Key) -> Position {
        std::array::from_fn(|axis| self.origin[axis] + key[axis] * self.sides[axis])
    }

    pub fn key_bounds(&self, cells: Bounds) -> Bounds {
        Bounds { min: self.locate(cells.min).0, max: self.locate(cells.max).0 }
    }

    pub fn keys_covering(&self, cells: Bounds) -> impl Iterator<Item = Key> + use<> {
        let Bounds { min, max } = self.key_bounds(cells);
        (min[2]..=max[2]).flat_map(move |z| {
            (min[1]..=max[1]).flat_map(move |y| (min[0]..=max[0]).map(move |x| [x, y, z]))
        })
    }

    /// The chunk in one of the 27 directions, or `None` past a dead edge.
    pub fn neighbour(&self, mut key: Key, direction: usize) -> Option<Key> {
        for (axis, step) in step_of(direction).into_iter().enumerate() {
            key[axis] += step;
            if !(0..self.counts[axis]).contains(&key[axis]) {
                match self.topology.edges_on(axis) {
                    Edges::Wrap => key[axis] = key[axis].rem_euclid(self.counts[axis]),
                    Edges::Dead => return None,
                    Edges::Infinite => {}
                }
            }
        }
        Some(key)
    }

    pub fn extent(&self, key: Key) -> Extent {
        let side = |axis: usize, index: i64| match i64::from(self.topology.sides()[axis]) {
            0 => self.sides[axis],
            world => {
                self.sides[axis].min(world - index.rem_euclid(self.counts[axis]) * self.sides[axis])
            }
        };
        Extent {
            sides: std::array::from_fn(|axis| side(axis, key[axis]) as u8),
            last_before: std::array::from_fn(|axis| side(axis, key[axis] - 1) as u8 - 1),
        }
    }
}

/// Directions are numbered with x changing fastest. 13 is no step, and `26 - d` is opposite `d`.
pub(super) fn step_of(direction: usize) -> [i64; 3] {
    [direction % 3, direction / 3 % 3, direction / 9].map(|step| step as i64 - 1)
}
