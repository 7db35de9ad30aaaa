//! The rough shape of a 3D picture, which frames it and casts its shadow on the ground.

use crate::life::{BitPlanes, Bounds, Position, SIDE, add, subtract};

/// Along the longest side.
const MAX_BLOCKS: i64 = 40;

/// The cells, counted in cubic blocks.
pub struct Outline {
    pub bounds: Bounds,
    /// Of a block, in cells.
    pub side: i64,
    /// Those that hold a cell, with x changing fastest.
    blocks: Vec<([u8; 3], u32)>,
}

impl Outline {
    /// Of the cells inside `bounds`.
    pub(super) fn of(planes: &BitPlanes, bounds: Bounds) -> Self {
        let longest = bounds.sides().into_iter().max().unwrap_or(1);
        let side = (longest + MAX_BLOCKS - 1) / MAX_BLOCKS;
        let [width, height, depth] = bounds
            .sides()
            .map(|cells| ((cells + side - 1) / side) as usize);
        let block_at = |place: i64, count: usize| {
            usize::try_from(place.div_euclid(side))
                .ok()
                .filter(|&block| block < count)
        };
        let mut counts = vec![0; width * height * depth];
        for chunk in planes.chunks() {
            let first = subtract(chunk.first_cell, bounds.min);
            let columns = column_masks(|x| block_at(first[0] + x, width));
            for (y, z) in chunk.filled_rows() {
                let blocks =
                    block_at(first[1] + y as i64, height).zip(block_at(first[2] + z as i64, depth));
                let Some((block_y, block_z)) = blocks else {
                    continue;
                };
                let row = chunk.filled_row(y, z);
                let counts = &mut counts[(block_z * height + block_y) * width..];
                for &(block_x, mask) in &columns {
                    counts[block_x] += (row & mask).count_ones();
                }
            }
        }
        let place_of = |index: usize| {
            [
                index % width,
                index / width % height,
                index / width / height,
            ]
        };
        let filled = counts
            .into_iter()
            .enumerate()
            .filter(|&(_, count)| count > 0);
        Self {
            bounds,
            side,
            blocks: filled
                .map(|(index, count)| (place_of(index).map(|block| block as u8), count))
                .collect(),
        }
    }

    fn box_of(&self, block: [u8; 3]) -> Bounds {
        let min: Position = add(
            self.bounds.min,
            block.map(|index| i64::from(index) * self.side),
        );
        let max =
            std::array::from_fn(|axis| (min[axis] + self.side - 1).min(self.bounds.max[axis]));
        Bounds { min, max }
    }

    /// Each block that holds cells, and how many.
    pub fn blocks(&self) -> impl Iterator<Item = (Bounds, u32)> {
        self.blocks
            .iter()
            .map(|&(block, count)| (self.box_of(block), count))
    }

    /// The first and last block of each row. From any side, the furthest block is among them.
    pub fn row_ends(&self) -> impl Iterator<Item = Bounds> {
        let rows = self.blocks.chunk_by(|(a, _), (b, _)| a[1..] == b[1..]);
        rows.flat_map(|row| [row[0].0, row[row.len() - 1].0])
            .map(|block| self.box_of(block))
    }
}

/// The columns of a chunk that lie in each block.
fn column_masks(block_of: impl Fn(i64) -> Option<usize>) -> Vec<(usize, u64)> {
    let mut masks: Vec<(usize, u64)> = Vec::new();
    for x in 0..SIDE as i64 {
        match (block_of(x), masks.last_mut()) {
            (Some(block), Some((last, mask))) if block == *last => *mask |= 1 << x,
            (Some(block), _) => masks.push((block, 1 << x)),
            (None, _) => {}
        }
    }
    masks
}
