//! A 3D world packed for ray marching, as bit planes.

use super::subject::{ChunkPair, Subject};
use super::tones::TONE_BITS;
use crate::life::{Bounds, ChunkKey, Position, SIDE, add, subtract};

/// How many chunks a volume reaches from its focus along each axis.
const REACH: [i64; 3] = [31, 31, 127];

/// What one bit of a cell says.
#[derive(Clone, Copy)]
enum Plane {
    /// It is there now, or was before.
    Filled,
    Arriving,
    Leaving,
    /// Bits of the generations that it has left to fade, which are 0 for a live cell.
    Fade(usize),
    FadeBefore(usize),
    Tone(usize),
}

impl Plane {
    /// Those that the subject needs, in the order in which `assets/shaders/march.wgsl` reads them.
    fn all_for(subject: Subject) -> Vec<Self> {
        let fade_bits = 0..subject.now.planes.layout.fade_planes;
        let mut planes = vec![Self::Filled];
        if subject.before.is_some() {
            planes.extend([Self::Arriving, Self::Leaving]);
            planes.extend(fade_bits.clone().map(Self::FadeBefore));
        }
        planes.extend(fade_bits.map(Self::Fade));
        if subject.has_tones() {
            planes.extend((0..TONE_BITS).map(Self::Tone));
        }
        planes
    }

    fn rows(self, chunk: &ChunkPair, z: usize) -> [u64; SIDE] {
        let ChunkPair { now, before, .. } = chunk;
        let combined = |combine: fn(u64, u64) -> u64| {
            let [now, before] = [now.filled(z), before.filled(z)];
            std::array::from_fn(|y| combine(now.0[y], before.0[y]))
        };
        match self {
            Self::Filled => combined(|now, before| now | before),
            Self::Arriving => combined(|now, before| now & !before),
            Self::Leaving => combined(|now, before| before & !now),
            Self::Fade(bit) => now.fade(z)[bit].0,
            Self::FadeBefore(bit) => before.fade(z)[bit].0,
            Self::Tone(bit) => std::array::from_fn(|y| chunk.tone_row(bit, y, z)),
        }
    }
}

pub struct Volume {
    /// The first cell of the first page.
    pub first_cell: Position,
    /// The box around the cells of its pages.
    pub bounds: Bounds,
    /// A page is 64 by 64 cells, by this many.
    pub page_layers: u32,
    pub page_counts: [u32; 3],
    /// With x changing fastest: 0 for an empty page, or 1 more than the index of its first texel.
    pub pages: Vec<u32>,
    /// Four planes of 32 cells along x each. A page's texels run along x, then y, then z.
    /// The first four planes of every page make the first slab, the next four the second, and so on.
    pub texels: Vec<[u32; 4]>,
    pub slabs: u32,
    pub fade_bits: u32,
    /// No chunk was out of its reach.
    pub is_whole: bool,
}

/// A box of chunks, which is counted in chunks and not in cells.
fn keys_around<'a>(chunks: impl Iterator<Item = ChunkPair<'a>>) -> Option<Bounds> {
    Bounds::around(chunks.map(|chunk| Bounds::of_cell(chunk.now.key.0)))
}

fn pack(chunk: &ChunkPair, planes: &[Plane], texels: &mut Vec<[u32; 4]>) {
    for z in 0..chunk.now.alive.len() {
        let sheets = [0, 1, 2, 3].map(|index| {
            planes
                .get(index)
                .map_or([0; SIDE], |plane| plane.rows(chunk, z))
        });
        for y in 0..SIDE {
            let rows = sheets.each_ref().map(|sheet| sheet[y]);
            texels.extend([
                rows.map(|row| row as u32),
                rows.map(|row| (row >> 32) as u32),
            ]);
        }
    }
}

impl Volume {
    /// Packs every chunk, or else those around the one nearest to `focus`. `None` if there are none.
    pub(super) fn of(subject: Subject, focus: Position) -> Option<Volume> {
        let layout = &subject.now.planes.layout;
        let all = keys_around(subject.chunks())?;
        let ChunkKey(focus) = layout.key_of(focus);
        let around = |centre| Bounds {
            min: subtract(centre, REACH),
            max: add(centre, REACH),
        };
        let mut reach = around(all.centre());
        let is_whole = reach.contains(all.min) && reach.contains(all.max);
        if !is_whole {
            let distance = |key: &Position| subtract(*key, focus).into_iter().map(i64::abs).max();
            reach = around(
                subject
                    .chunks()
                    .map(|chunk| chunk.now.key.0)
                    .min_by_key(distance)?,
            );
        }
        let mut chunks: Vec<_> = subject
            .chunks()
            .filter(|chunk| reach.contains(chunk.now.key.0))
            .collect();
        let keys = keys_around(chunks.iter().copied())?;
        let [width, height, depth] = keys.sides();
        let mut pages = vec![0; (width * height * depth) as usize];
        let has_cells = |chunk: &ChunkPair, z| Plane::Filled.rows(chunk, z) != [0; SIDE];
        chunks.retain(|chunk| (0..layout.layers()).any(|z| has_cells(chunk, z)));
        let page_texels = layout.layers() * 2 * SIDE;
        for (index, chunk) in chunks.iter().enumerate() {
            let [x, y, z] = subtract(chunk.now.key.0, keys.min);
            pages[((z * height + y) * width + x) as usize] = (index * page_texels) as u32 + 1;
        }
        let planes = Plane::all_for(subject);
        let slabs = planes.len().div_ceil(4);
        let mut texels = Vec::with_capacity(slabs * chunks.len() * page_texels);
        for slab in planes.chunks(4) {
            for chunk in &chunks {
                pack(chunk, slab, &mut texels);
            }
        }
        let boxes = chunks.iter().flat_map(|chunk| {
            [
                chunk.now.bounds(),
                subject.before.and_then(|_| chunk.before.bounds()),
            ]
        });
        Some(Volume {
            bounds: Bounds::around(boxes.flatten())?,
            first_cell: layout.first_cell(ChunkKey(keys.min)),
            page_layers: layout.layers() as u32,
            page_counts: keys.sides().map(|side| side as u32),
            pages,
            texels,
            slabs: slabs as u32,
            fade_bits: layout.fade_planes as u32,
            is_whole,
        })
    }
}

#[cfg(test)]
impl Volume {
    /// A cell's planes, with the first in bit 0.
    pub fn bits_of(&self, cell: Position) -> u32 {
        let [x, y, z] = subtract(cell, self.first_cell).map(|place| place as u32);
        let [width, height, _] = self.page_counts;
        let layers = self.page_layers;
        let page = self.pages[((z / layers * height + y / 64) * width + x / 64) as usize];
        let index = (page - 1 + (z % layers * 64 + y % 64) * 2 + x % 64 / 32) as usize;
        let slabs = self.texels.chunks(self.texels.len() / self.slabs as usize);
        let planes = slabs.flat_map(|slab| slab[index]).rev();
        planes.fold(0, |bits, plane| bits << 1 | plane >> (x % 32) & 1)
    }
}
