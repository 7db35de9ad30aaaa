//! Packs one chunk into a page for ray marching, and counts its cells on the way. `life`'s
//! `cells/pages.rs` describes a page.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use fearless_simd::dispatch;
use life::{
    BlockGrid, Bounds, ChunkView, InstructionSet, PAGE_WIDTH, SIDE, Sheet, countdown_bits,
    prefetch_value,
};

use crate::picture::source::{ChunkPair, PictureSource, TONE_BITS};

/// A layer of a slab of four bit planes. The row is aligned, since stores that stay inside a cache line are quicker.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct TexelRow(pub [[u32; 4]; PAGE_WIDTH]);

pub type Texels = Vec<TexelRow>;

const BYTE: usize = BlockGrid::BYTE as usize;

/// Packing mostly waits for memory, so it prefetches this many layers ahead.
const LAYERS_AHEAD: usize = 2;
const CACHE_LINE_BYTES: usize = 64;

/// The number of filled cells in each 8x8x8 cube of a band of layers, by y and then by x.
pub(crate) type ByteCounts = [[u16; SIDE / BYTE]; SIDE / BYTE];

/// What one bit plane of a page says about a cell.
#[derive(Clone, Copy)]
pub(crate) enum Plane {
    /// The cell is filled in this generation or the previous one.
    Filled,
    Arriving,
    Leaving,
    Countdown(usize),
    CountdownBefore(usize),
    Tone(usize),
}

impl Plane {
    /// Returns the planes that a picture needs, in the order in which `march.wgsl` reads them.
    pub fn all_for(source: PictureSource) -> Vec<Self> {
        let bits = 0..countdown_bits(source.now.planes.layout.states);
        let mut planes = Vec::new();
        if source.before.is_some() {
            planes.extend([Self::Filled, Self::Arriving, Self::Leaving]);
            planes.extend(bits.clone().map(Self::CountdownBefore));
        }
        planes.extend(bits.map(Self::Countdown));
        if source.has_tones() {
            planes.extend((0..TONE_BITS).map(Self::Tone));
        }
        planes
    }

    #[inline(never)]
    fn sheet(self, chunk: &ChunkPair, z: usize) -> Sheet {
        let ChunkPair { now, before, .. } = chunk;
        let combined = |combine: fn(u64, u64) -> u64| {
            let [now, before] = [now.filled(z), before.filled(z)];
            Sheet(std::array::from_fn(|y| combine(now.0[y], before.0[y])))
        };
        match self {
            Self::Filled => combined(|now, before| now | before),
            Self::Arriving => combined(|now, before| now & !before),
            Self::Leaving => combined(|now, before| before & !now),
            Self::Countdown(bit) => now.countdown(bit, z),
            Self::CountdownBefore(bit) => before.countdown(bit, z),
            Self::Tone(bit) => Sheet(std::array::from_fn(|y| chunk.tone_row(bit, y, z))),
        }
    }
}

pub(crate) struct Page {
    pub texels: Arc<Texels>,
    /// The bounding box of the page's cells in either generation.
    pub bounds: Bounds,
    /// The counts of the current cells, in cubes that line up with the world's first chunk. The
    /// first and last cubes may be partial.
    pub counts: Vec<ByteCounts>,
    /// The page's slot in the atlas, once it has been given one.
    pub slot: Option<usize>,
}

impl Page {
    /// Packs a chunk, reusing the memory of `texels`. Returns `None` if the chunk has no cells.
    pub fn of(
        chunk: &ChunkPair,
        planes: &[Plane],
        mut texels: Texels,
        instruction_set: InstructionSet,
    ) -> Option<Self> {
        let has_motion = matches!(planes[0], Plane::Filled);
        let layers = chunk.now.layers();
        texels.resize(planes.len().div_ceil(4) * layers, TexelRow::zeroed());
        let skipped = (chunk.now.key.0[2] * layers as i64).rem_euclid(BlockGrid::BYTE) as usize;
        let mut counts = vec![ByteCounts::default(); (skipped + layers).div_ceil(BYTE)];
        let is_plain = planes.len() <= 4 && !has_motion && chunk.now.alive(0).len() == SIDE;
        let mut in_bytes = Sheet::EMPTY;
        let mut shadow = Sheet::EMPTY;
        let mut filled_layers = 0;
        dispatch!(instruction_set.level(), _ => for z in 0..layers {
            let filled = if is_plain {
                let coming = (z + LAYERS_AHEAD).min(layers - 1);
                prefetch_all(&texels[coming].0);
                prefetch_all(chunk.now.alive(coming));
                for bit in 0..planes.len() {
                    prefetch_all(chunk.now.countdown_parts(bit, coming).0);
                }
                pack_plain(&chunk.now, z, &mut texels[z].0)
            } else {
                for (slab, planes) in planes.chunks(4).enumerate() {
                    pack(chunk, planes, z, &mut texels[slab * layers + z].0);
                }
                chunk.now.filled(z)
            };
            shadow.add(&filled.0);
            filled_layers |= u64::from(!filled.is_empty()) << z;
            count_in_bytes(&filled, &mut in_bytes);
            if (skipped + z + 1).is_multiple_of(BYTE) || z + 1 == layers {
                counts[(skipped + z) / BYTE] = summed_down(&in_bytes);
                in_bytes = Sheet::EMPTY;
            }
        });
        let now = Bounds::from_axis_masks(
            chunk.now.first_cell,
            [shadow.columns(), shadow.rows(), filled_layers],
        );
        let before = has_motion.then(|| chunk.before.bounds()).flatten();
        let bounds = Bounds::around(now.into_iter().chain(before))?;
        Some(Self {
            texels: Arc::new(texels),
            bounds,
            counts,
            slot: None,
        })
    }
}

#[inline(always)]
fn pack(chunk: &ChunkPair, planes: &[Plane], z: usize, texels: &mut [[u32; 4]; PAGE_WIDTH]) {
    let mut sheets = [Sheet::EMPTY; 4];
    for (sheet, plane) in sheets.iter_mut().zip(planes) {
        *sheet = plane.sheet(chunk, z);
    }
    let [a, b, c, d]: &[[u32; PAGE_WIDTH]; 4] = bytemuck::cast_ref(&sheets);
    for (index, texel) in texels.iter_mut().enumerate() {
        *texel = [a[index], b[index], c[index], d[index]];
    }
}

#[inline(always)]
fn prefetch_all<T>(items: &[T]) {
    for item in items.iter().step_by(CACHE_LINE_BYTES / size_of::<T>()) {
        prefetch_value(item);
    }
}

/// A quicker [`pack`] for whole sheets whose countdowns fit one slab. Returns the filled cells.
#[inline(always)]
fn pack_plain(chunk: &ChunkView, z: usize, texels: &mut [[u32; 4]; PAGE_WIDTH]) -> Sheet {
    #[inline(always)]
    fn halves(rows: &[u64]) -> &[u32] {
        &bytemuck::cast_slice(rows)[..PAGE_WIDTH]
    }
    let alive = halves(chunk.alive(z));
    let mut fades = [alive; 4];
    let mut masks = [0; 4];
    for bit in 0..4 {
        let (fading, is_set_in_alive) = chunk.countdown_parts(bit, z);
        fades[bit] = halves(fading);
        masks[bit] = u32::from(is_set_in_alive).wrapping_neg();
    }
    let mut filled = [0; PAGE_WIDTH];
    for index in 0..PAGE_WIDTH {
        let plane = |bit: usize| fades[bit][index] | alive[index] & masks[bit];
        let texel = [plane(0), plane(1), plane(2), plane(3)];
        texels[index] = texel;
        filled[index] = texel[0] | texel[1] | texel[2] | texel[3];
    }
    bytemuck::cast(filled)
}

/// Adds the number of cells in each byte of `filled` to the same byte of `counts`.
#[inline(always)]
fn count_in_bytes(filled: &Sheet, counts: &mut Sheet) {
    let bytes: &[u8; SIDE * BYTE] = bytemuck::cast_ref(filled);
    let counts: &mut [u8; SIDE * BYTE] = bytemuck::cast_mut(counts);
    for (count, byte) in counts.iter_mut().zip(bytes) {
        *count += byte.count_ones() as u8;
    }
}

#[inline(always)]
fn summed_down(in_bytes: &Sheet) -> ByteCounts {
    const EVEN: u64 = 0x00FF_00FF_00FF_00FF;
    let mut counts = ByteCounts::default();
    for (counts, rows) in counts.iter_mut().zip(in_bytes.0.as_chunks::<BYTE>().0) {
        let mut even = 0;
        let mut odd = 0;
        for row in rows {
            even += row & EVEN;
            odd += row >> 8 & EVEN;
        }
        for pair in 0..BYTE / 2 {
            counts[2 * pair] = (even >> (16 * pair)) as u16;
            counts[2 * pair + 1] = (odd >> (16 * pair)) as u16;
        }
    }
    counts
}
