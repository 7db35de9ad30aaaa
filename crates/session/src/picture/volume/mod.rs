//! A 3D world packed for ray marching, as a page for each chunk that has cells.

pub mod gpu;
mod page;
mod page_cache;
mod smooth;

use std::io::{self, Read, Write};
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use life::wire::{read_block, write_block};
use life::{Atlas, Bounds, ChunkKey, Layout, Position, add, countdown_bits, subtract};
use page::Plane;
pub(crate) use page::Texels;
pub(super) use page_cache::PageCache;
pub use smooth::SmoothVolume;

use super::source::{ChunkPair, PictureSource};

/// How many chunks a volume reaches from its focus along each axis.
const REACH: [i64; 3] = [31, 31, 127];

/// The widths of an atlas, in pages. Every browser accepts a square texture of the first width, and nearly
/// every browser one of the second. Only desktop worlds need the third.
const PAGES_ACROSS: [u32; 3] = [16, 32, 64];

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Volume {
    /// The first cell of the first page.
    pub first_cell: Position,
    /// The bounding box of the cells to draw.
    pub bounds: Bounds,
    /// The depth of a page, in layers of 64x64 cells.
    pub page_layers: u32,
    pub page_counts: [u32; 3],
    /// An entry for each page, with x changing fastest: 0 if the page is empty, or else 1 more than
    /// its corner in the atlas, as `y << 16 | x`.
    pub page_table: Vec<u32>,
    pub atlas: Atlas,
    /// The page in each slot of the atlas. An unchanged page is the same `Arc` as in the previous picture.
    #[borsh(serialize_with = "write_slots", deserialize_with = "read_slots")]
    pub slots: Vec<Option<Arc<Texels>>>,
    /// The GPU engine's own texture, which takes the place of `slots` when the world is on the GPU.
    #[borsh(skip)]
    pub on_gpu: Option<life::gpu::GpuTexture>,
    pub countdown_bits: u32,
    /// Whether every chunk was within the volume's reach.
    pub is_whole: bool,
}

fn write_slots(slots: &[Option<Arc<Texels>>], out: &mut impl Write) -> io::Result<()> {
    slots.len().serialize(out)?;
    let write =
        |slot: &Option<Arc<Texels>>| write_block(slot.as_deref().map_or(&[], Vec::as_slice), out);
    slots.iter().try_for_each(write)
}

fn read_slots(bytes: &mut impl Read) -> io::Result<Vec<Option<Arc<Texels>>>> {
    let page = |texels: Texels| (!texels.is_empty()).then(|| Arc::new(texels));
    (0..usize::deserialize_reader(bytes)?)
        .map(|_| read_block(bytes).map(page))
        .collect()
}

/// Returns the bounding box of some chunks, measured in chunks and not in cells.
fn box_around(keys: impl Iterator<Item = ChunkKey>) -> Option<Bounds> {
    Bounds::around(keys.map(|key| Bounds::of_cell(key.0)))
}

/// Returns the narrowest atlas that is no higher than it is wide, or else the widest.
fn narrowest_atlas(page_height: u32, slots: u32) -> Atlas {
    let [narrower @ .., widest] = PAGES_ACROSS.map(|pages_across| Atlas {
        pages_across,
        page_height,
    });
    let fits_square = |atlas: &Atlas| {
        let [width, height] = atlas.size(slots);
        height <= width
    };
    narrower.into_iter().find(fits_square).unwrap_or(widest)
}

impl Volume {
    /// Packs every chunk, or else the chunks around the one nearest to `focus`. Returns `None` if there are no chunks.
    pub(super) fn of(
        source: PictureSource,
        focus: Position,
        pages: &mut PageCache,
    ) -> Option<Volume> {
        let layout = &source.now.planes.layout;
        let keys = || source.chunks().map(|chunk| chunk.now.key);
        let all = box_around(keys())?;
        let ChunkKey(focus) = layout.key_of(focus);
        let around = |centre| Bounds {
            min: subtract(centre, REACH),
            max: add(centre, REACH),
        };
        let mut reach = around(all.centre());
        let is_whole = reach.contains_box(all);
        if !is_whole {
            let distance = |key: &ChunkKey| subtract(key.0, focus).into_iter().map(i64::abs).max();
            reach = around(keys().min_by_key(distance)?.0);
        }
        let is_in_reach = |chunk: &ChunkPair| reach.contains(chunk.now.key.0);
        let chunks: Vec<_> = source.chunks().filter(is_in_reach).collect();
        let slots = pages.refresh(source, &chunks);

        let page_height = (Plane::all_for(source).len().div_ceil(4) * layout.layers()) as u32;
        let atlas = narrowest_atlas(page_height, slots.len() as u32);
        let placed = pages
            .filled()
            .filter_map(|(key, page)| Some((key, page.slot? as u32)));
        let bounds = Bounds::around(pages.filled().map(|(_, page)| page.bounds))?;
        let keys = box_around(chunks.iter().map(|chunk| chunk.now.key))?;
        Some(Volume {
            slots,
            is_whole,
            ..Self::without_texels(layout, keys, atlas, placed, bounds)
        })
    }

    /// Makes a volume with only its page table. `placed` has the slot of each page, and `keys` is
    /// the pages' bounding box.
    pub(super) fn without_texels(
        layout: &Layout,
        keys: Bounds,
        atlas: Atlas,
        placed: impl Iterator<Item = (ChunkKey, u32)>,
        bounds: Bounds,
    ) -> Self {
        let [width, height, depth] = keys.sides();
        let mut page_table = vec![0; (width * height * depth) as usize];
        for (key, slot) in placed {
            let [x, y, z] = subtract(key.0, keys.min);
            let [across, down] = atlas.corner(slot);
            page_table[((z * height + y) * width + x) as usize] = (down << 16 | across) + 1;
        }
        Self {
            first_cell: layout.first_cell(ChunkKey(keys.min)),
            bounds,
            page_layers: layout.layers() as u32,
            page_counts: keys.sides().map(|side| side as u32),
            page_table,
            atlas,
            slots: Vec::new(),
            on_gpu: None,
            countdown_bits: countdown_bits(layout.states) as u32,
            is_whole: true,
        }
    }

    pub fn slabs(&self) -> u32 {
        self.atlas.page_height / self.page_layers
    }
}
