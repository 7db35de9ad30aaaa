//! The rough shape of a 3D picture, which is used to fit the camera and to cast a shadow on the ground.

use borsh::{BorshDeserialize, BorshSerialize};
use bytemuck::{Pod, Zeroable};
use life::wire::{read_block, write_block};
use life::{BitPlanes, BlockGrid, Bounds, ChunkKey, Layout, SIDE};

use super::volume::PageCache;

/// A picture's cells, counted in cubic blocks.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Outline {
    pub grid: BlockGrid,
    /// Each non-empty block, with x changing fastest.
    #[borsh(serialize_with = "write_block", deserialize_with = "read_block")]
    blocks: Vec<Block>,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
struct Block {
    place: [u8; 3],
    count: u32,
}

impl Outline {
    /// Counts the cells that are inside `grid`.
    pub(super) fn of(planes: &BitPlanes, grid: BlockGrid) -> Self {
        let [width, height, depth] = grid.counts();
        let mut counts = vec![0; width * height * depth];
        for chunk in planes.chunks() {
            let first = chunk.first_cell;
            let columns = column_masks(|x| grid.block_at(0, first[0] + x));
            for (y, z) in chunk.filled_rows() {
                let blocks = grid
                    .block_at(1, first[1] + y as i64)
                    .zip(grid.block_at(2, first[2] + z as i64));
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
        Self::of_counts(grid, &counts)
    }

    /// Reuses the counts made while packing pages. The grid must hold every cell, and its blocks
    /// must be whole bytes wide.
    pub(super) fn of_pages(pages: &PageCache, layout: &Layout, grid: BlockGrid) -> Self {
        let [width, height, depth] = grid.counts();
        let mut counts = vec![0; width * height * depth];
        let origin = layout.first_cell(ChunkKey::default());
        for (key, page) in pages.filled() {
            let first = layout.first_cell(key);
            let block = |axis: usize, index: usize| {
                let skipped = (first[axis] - origin[axis]).rem_euclid(BlockGrid::BYTE);
                grid.block_at(axis, first[axis] - skipped + index as i64 * BlockGrid::BYTE)
            };
            // A cube outside the grid is empty, so its count may be added to any block.
            let [xs, ys, zs]: [[usize; 8]; 3] = std::array::from_fn(|axis| {
                std::array::from_fn(|index| block(axis, index).unwrap_or(0))
            });
            for (layer, z) in page.counts.iter().zip(zs) {
                for (row, y) in layer.iter().zip(ys) {
                    for (&count, x) in row.iter().zip(xs) {
                        counts[(z * height + y) * width + x] += u32::from(count);
                    }
                }
            }
        }
        Self::of_counts(grid, &counts)
    }

    /// Makes an outline from the count of each block, with x changing fastest.
    pub(super) fn of_counts(grid: BlockGrid, counts: &[u32]) -> Self {
        let [width, height, _] = grid.counts();
        let mut blocks = Vec::with_capacity(counts.iter().filter(|&&count| count > 0).count());
        for (z, layer) in (0..).zip(counts.chunks(width * height)) {
            for (y, row) in (0..).zip(layer.chunks(width)) {
                let filled = (0..).zip(row).filter(|&(_, &count)| count > 0);
                blocks.extend(filled.map(|(x, &count)| Block {
                    place: [x, y, z],
                    count,
                }));
            }
        }
        Self { grid, blocks }
    }

    /// Returns the box and cell count of each non-empty block.
    pub fn blocks(&self) -> impl Iterator<Item = (Bounds, u32)> {
        self.blocks
            .iter()
            .map(|block| (self.grid.box_of(block.place), block.count))
    }

    /// Returns the first and last block of each row. From any direction, the furthest block is among them.
    pub fn row_ends(&self) -> impl Iterator<Item = Bounds> {
        let rows = self.blocks.chunk_by(|a, b| a.place[1..] == b.place[1..]);
        rows.flat_map(|row| [row[0].place, row[row.len() - 1].place])
            .map(|block| self.grid.box_of(block))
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
