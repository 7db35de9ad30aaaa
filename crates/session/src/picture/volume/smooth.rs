//! The field of the smooth shape, packed for ray marching as bricks in a 3D texture.
//!
//! Only the bricks near the surface are stored. Each has an apron of one cell, so that the GPU's own filtering can read
//! it. `round.wgsl` in the render crate reads the bricks.

use borsh::{BorshDeserialize, BorshSerialize};
use life::wire::{read_block, write_block};
use life::{BitPlanes, Bounds, Position, SmoothField, add, subtract};

use crate::picture::source::PictureSource;

/// The base-2 logarithm of a brick's side, and its side with and without its apron.
const BRICK_BITS: u32 = 4;
const BRICK: i64 = 1 << BRICK_BITS;
const STORED: i64 = BRICK + 2;

/// The cells beyond the filled ones that shading reads the field in.
const MARGIN: i64 = 3;

/// A brick is not stored if all its values are this near to those of empty space, or to those deep in a body.
const TOLERANCE: u8 = 10;

/// The side of the 3D texture that every browser accepts, which limits the table of bricks.
const LEAST_TEXTURE_SIDE: i64 = 256;
const MAX_TABLE_ENTRIES: usize = 1 << 22;

const MAX_BRICKS: usize = if cfg!(target_arch = "wasm32") {
    8000
} else {
    40_000
};

// The entries of the table for a brick that is not stored.
const EMPTY: u32 = 0;
const FULL: u32 = 1;

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct SmoothVolume {
    /// The first cell of the first brick.
    pub first_cell: Position,
    pub brick_counts: [u32; 3],
    /// An entry for each brick, with x changing fastest: [`EMPTY`], [`FULL`], or 2 more than its place among the
    /// texture's bricks, as `z << 16 | y << 8 | x`.
    #[borsh(serialize_with = "write_block", deserialize_with = "read_block")]
    pub table: Vec<u32>,
    /// The bytes of a texel: the field now and, with motion, the field of the previous generation.
    pub channels: usize,
    /// The bricks along the texture's x and y axes.
    across: i64,
    stored: i64,
    #[borsh(serialize_with = "write_block", deserialize_with = "read_block")]
    pub texels: Vec<u8>,
}

impl SmoothVolume {
    /// The most cells in a world's chunks, empty or not, that are smoothed.
    pub(crate) const MAX_CELLS: u64 = 1 << 27;

    /// Returns `None` if the world is empty or too large.
    pub(crate) fn of(source: PictureSource) -> Option<Self> {
        let moments = [Some(source.now), source.before].into_iter().flatten();
        let worlds: Vec<&BitPlanes> = moments.map(|moment| moment.planes).collect();
        if worlds[0].capacity() > Self::MAX_CELLS {
            return None;
        }
        let boxes = worlds.iter().flat_map(|planes| planes.boxes());
        let boxes: Vec<_> = boxes.map(|cells| cells.grown([MARGIN; 3])).collect();
        let all = Bounds::around(boxes.iter().copied())?;
        let in_bricks = |cells: Bounds| {
            let [min, max] = [cells.min, cells.max].map(|corner| subtract(corner, all.min));
            Bounds { min, max }.shrunk(BRICK_BITS)
        };
        let in_cells = |bricks: Bounds| {
            let corner = add(all.min, bricks.min.map(|count| count * BRICK));
            Bounds::of_sides(corner, bricks.sides().map(|count| count * BRICK))
        };
        let table = in_bricks(all);
        if table.longest_side() > LEAST_TEXTURE_SIDE || table.volume() > MAX_TABLE_ENTRIES {
            return None;
        }
        let blocks = Bounds::split(
            boxes.into_iter().map(in_bricks),
            [0; 3],
            SmoothField::BLOCK_SIDE / BRICK,
        );
        let most_bricks: usize = blocks.iter().map(|block| block.volume()).sum();
        let narrow = LEAST_TEXTURE_SIDE / STORED;
        let mut volume = Self {
            first_cell: all.min,
            brick_counts: table.sides().map(|count| count as u32),
            table: vec![EMPTY; table.volume()],
            channels: worlds.len(),
            across: if most_bricks as i64 <= narrow.pow(3) {
                narrow
            } else {
                2 * narrow
            },
            stored: 0,
            texels: Vec::new(),
        };
        let mut fields: Vec<_> = worlds.iter().map(|_| SmoothField::default()).collect();
        for block in blocks {
            for (field, planes) in fields.iter_mut().zip(&worlds) {
                field.compute(planes, in_cells(block));
            }
            for brick in block.positions() {
                let cells = in_cells(Bounds::of_cell(brick)).grown([1; 3]);
                volume.table[table.index_of(brick)] = volume.add_brick(&fields, cells);
            }
            if volume.stored as usize > MAX_BRICKS {
                return None;
            }
        }
        Some(volume)
    }

    /// The sides of the texture that `texels` fills.
    pub fn texture_size(&self) -> [u32; 3] {
        let layers = (self.stored + self.across.pow(2) - 1) / self.across.pow(2);
        [self.across, self.across, layers].map(|bricks| (bricks * STORED) as u32)
    }

    /// Stores the field of `cells` unless it is even, and returns the brick's entry.
    fn add_brick(&mut self, fields: &[SmoothField], cells: Bounds) -> u32 {
        fn row_of(field: &SmoothField, start: Position) -> &[u8] {
            &field.values_from(start)[..STORED as usize]
        }
        let is_all_near = |even: u8| {
            let is_near = |row: &[u8]| {
                row.iter().fold(0, |most, it| it.abs_diff(even).max(most)) <= TOLERANCE
            };
            fields.iter().all(|field| {
                cells
                    .row_starts()
                    .all(|start| is_near(row_of(field, start)))
            })
        };
        if is_all_near(SmoothField::EMPTY) {
            return EMPTY;
        } else if is_all_near(SmoothField::FULL) {
            return FULL;
        }
        let (slot, across) = (self.stored, self.across);
        let place @ [x, y, z] = [
            slot % across,
            slot / across % across,
            slot / across / across,
        ];
        self.stored += 1;
        let texture = Bounds::of_sides([0; 3], self.texture_size().map(i64::from));
        self.texels.resize(texture.volume() * self.channels, 0);
        let shift = subtract(place.map(|bricks| bricks * STORED), cells.min);
        for start in cells.row_starts() {
            let texels = &mut self.texels[texture.index_of(add(start, shift)) * self.channels..];
            match fields {
                [now] => texels[..STORED as usize].copy_from_slice(row_of(now, start)),
                _ => {
                    let pairs = row_of(&fields[0], start)
                        .iter()
                        .zip(row_of(&fields[1], start));
                    for (texel, (&now, &before)) in texels.as_chunks_mut().0.iter_mut().zip(pairs) {
                        *texel = [now, before];
                    }
                }
            }
        }
        (z << 16 | y << 8 | x) as u32 + 2
    }
}
