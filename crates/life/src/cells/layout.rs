//! How a world is cut into chunks.

use borsh::{BorshDeserialize, BorshSerialize};

use super::{Row, SIDE, Sheet};
use crate::limits::Footprint;
use crate::{
    Axis, Bounds, Edges, Limits, Offset, Position, Topology, UniverseError, add, subtract,
};

/// A chunk's coordinates, counted in chunks. On a bounded axis they start at 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, BorshSerialize, BorshDeserialize)]
pub struct ChunkKey(pub [i64; 3]);

impl ChunkKey {
    /// The key that is one `offset` away, without wrapping around the world's edges.
    #[inline]
    pub fn beside(self, offset: Offset) -> Self {
        Self(add(self.0, offset.steps()))
    }
}

/// Identifies a row: its chunk, and its y and z within the chunk.
#[derive(Clone, Copy)]
pub struct RowPlace {
    pub key: ChunkKey,
    pub y: usize,
    pub z: usize,
}

/// The most layers in a chunk when z is bounded, and when it is infinite. Deep chunks spend less time on
/// their halo, and shallow ones less on the empty space around a small pattern.
const BOUNDED_LAYERS: u32 = 32;
const INFINITE_LAYERS: u32 = 8;

/// The bytes that a chunk takes beyond its cells: its links, its index entry and the allocator's padding.
const BOOKKEEPING_BYTES: u64 = 400;

/// A bounded world at most 32 rows high is stored *thin*, without the unused rows of each sheet, if whole
/// sheets would take more than this many bytes for each row of its height. A thin world steps more slowly.
const THIN_BYTES_PER_ROW: u64 = 50_000_000;

#[derive(Clone, Copy)]
pub struct Layout {
    pub topology: Topology,
    pub states: u16,
    /// The number of bits in the fade counter, which counts down from `states - 2`.
    pub fade_planes: usize,
    /// The size of a chunk, in cells.
    pub sides: [i64; 3],
    /// The number of rows stored for each layer. It is below 64 only in a thin world, whose layers share sheets.
    pub rows: usize,
    /// The first cell of chunk `[0, 0, 0]`.
    origin: Position,
    /// The number of chunks along each axis, or 0 for an infinite axis.
    counts: [i64; 3],
}

impl Layout {
    pub fn new(topology: Topology, states: u16) -> Self {
        let fade_planes = (u16::BITS - (states - 2).leading_zeros()) as usize;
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
        let mut layout = Self {
            topology,
            states,
            fade_planes,
            sides: sides.map(i64::from),
            rows: SIDE,
            origin,
            counts,
        };
        let height = u64::from(world[Axis::Y]);
        if topology.is_bounded() && layers > 1 && 2 * height <= SIDE as u64 {
            let chunks = layout.count_covering(topology.bounds());
            if layout.footprint(chunks).bytes > THIN_BYTES_PER_ROW * height {
                layout.rows = height as usize;
            }
        }
        layout
    }

    pub fn is_thin(&self) -> bool {
        self.rows < SIDE
    }

    /// The number of sheets that this many bit planes of one chunk take.
    pub(crate) fn sheets_for(&self, planes: usize) -> usize {
        (planes * self.layers() * self.rows).div_ceil(SIDE)
    }

    /// The number of cells that this many chunks cover, empty or not.
    pub fn capacity_of(&self, chunks: u64) -> u64 {
        chunks.saturating_mul((SIDE * SIDE * self.layers()) as u64)
    }

    /// Copies the `changed` bits of `row` into one row of a chunk's live plane and of each fade plane.
    #[inline(always)]
    pub(crate) fn change_row(
        &self,
        [alive, fade]: [&mut [Sheet]; 2],
        [y, z]: [usize; 2],
        changed: u64,
        row: &Row,
    ) {
        let change = |old: &mut u64, new: u64| *old ^= (*old ^ new) & changed;
        change(&mut Sheet::rows_of_mut(alive)[z * self.rows + y], row.alive);
        let fade = Sheet::rows_of_mut(fade);
        for (bit, &new) in row.fade[..self.fade_planes].iter().enumerate() {
            change(&mut fade[(z * self.fade_planes + bit) * self.rows + y], new);
        }
    }

    #[inline]
    pub fn layers(&self) -> usize {
        self.sides[2] as usize
    }

    /// The memory that this many chunks take while they are stepped, with the live plane double-buffered.
    pub(crate) fn footprint(&self, chunks: u64) -> Footprint {
        let sheets = 2 * self.sheets_for(1) + self.sheets_for(self.fade_planes);
        let chunk_bytes = (size_of::<Sheet>() * sheets) as u64 + BOOKKEEPING_BYTES;
        Footprint {
            dimensions: self.topology.dimensions(),
            cells: chunks.saturating_mul((SIDE * self.rows * self.layers()) as u64),
            bytes: chunks.saturating_mul(chunk_bytes),
        }
    }

    /// Checks that chunks covering `bounds` would fit within `limits`. `what` names the contents in the error.
    pub(crate) fn check_room(
        &self,
        limits: Limits,
        bounds: Bounds,
        what: &'static str,
    ) -> Result<(), UniverseError> {
        limits.check(self.footprint(self.count_covering(bounds)), bounds, what)
    }

    /// The row that contains a cell, and the cell's bit in that row.
    #[inline]
    pub fn locate(&self, position: Position) -> (RowPlace, usize) {
        let [x, y, z] = subtract(position, self.origin);
        let side = SIDE as i64;
        let depth = self.sides[2];
        let place = RowPlace {
            key: ChunkKey([x.div_euclid(side), y.div_euclid(side), z.div_euclid(depth)]),
            y: y.rem_euclid(side) as usize,
            z: z.rem_euclid(depth) as usize,
        };
        (place, x.rem_euclid(side) as usize)
    }

    /// Splits a row that begins at `start` between the two chunks that it may span.
    #[inline]
    pub fn place(&self, start: Position, row: &Row) -> [(RowPlace, Row); 2] {
        let (first, x) = self.locate(start);
        let second = RowPlace {
            key: ChunkKey(add(first.key.0, [1, 0, 0])),
            ..first
        };
        let [first_part, second_part] = row.split(x);
        [(first, first_part), (second, second_part)]
    }

    #[inline]
    pub fn key_of(&self, position: Position) -> ChunkKey {
        self.locate(position).0.key
    }

    #[inline]
    pub fn first_cell(&self, key: ChunkKey) -> Position {
        Axis::ALL.map(|axis| self.origin[axis] + key.0[axis] * self.sides[axis])
    }

    pub fn count_covering(&self, cells: Bounds) -> u64 {
        self.key_bounds(cells)
            .sides()
            .into_iter()
            .fold(1, |chunks, side| chunks.saturating_mul(side as u64))
    }

    pub(crate) fn keys_covering(&self, cells: Bounds) -> impl Iterator<Item = ChunkKey> + use<> {
        self.key_bounds(cells).positions().map(ChunkKey)
    }

    /// The box of the keys of the chunks that hold these cells.
    pub fn key_bounds(&self, cells: Bounds) -> Bounds {
        Bounds {
            min: self.key_of(cells.min).0,
            max: self.key_of(cells.max).0,
        }
    }

    /// The key of the adjacent chunk, wrapping around the world's edges. `None` beyond a dead or twisted edge.
    pub fn neighbour(&self, key: ChunkKey, offset: Offset) -> Option<ChunkKey> {
        let ChunkKey(mut key) = key.beside(offset);
        let twist = self.topology.twist();
        for axis in Axis::ALL {
            if !(0..self.counts[axis]).contains(&key[axis]) {
                match self.topology.edges_on(axis) {
                    _ if twist.is_some_and(|twist| !twist.is_plain_along(axis)) => return None,
                    Edges::Wrap => key[axis] = key[axis].rem_euclid(self.counts[axis]),
                    Edges::Dead => return None,
                    Edges::Infinite => {}
                }
            }
        }
        Some(ChunkKey(key))
    }

    /// The length along `axis` of the chunks at `index` on that axis. The last chunk of a bounded axis may be short.
    pub(crate) fn side_at(&self, axis: Axis, index: i64) -> u8 {
        let full = self.sides[axis];
        match i64::from(self.topology.sides()[axis]) {
            0 => full as u8,
            world => full.min(world - index.rem_euclid(self.counts[axis]) * full) as u8,
        }
    }
}
