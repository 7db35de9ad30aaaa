//! A 3D world packed for ray marching, at four bits a cell.

use crate::life::{BitPlanes, Bounds, ChunkKey, ChunkView, Position, SIDE, Sheet, add, subtract};

/// How many chunks a volume reaches from its focus along each axis.
const REACH: [i64; 3] = [31, 31, 127];

const FADE_BITS: usize = 3;

pub struct Volume {
    /// The first cell of the first page.
    pub first_cell: Position,
    /// A page is 64 by 64 cells, by this many.
    pub page_layers: u32,
    pub page_counts: [u32; 3],
    /// With x changing fastest: 0 for an empty page, or 1 more than the index of its first texel.
    pub pages: Vec<u32>,
    /// 32 cells along x each: the filled ones, then three bits of fade, which are 0 for live cells.
    /// A page's texels run along x, then y, then z.
    pub texels: Vec<[u32; 4]>,
    /// The generations of fading that one step of those three bits stands for.
    pub fade_unit: u32,
    /// No chunk was out of its reach.
    pub is_whole: bool,
}

/// A box of chunks, which is counted in chunks and not in cells.
fn keys_around<'a>(chunks: impl Iterator<Item = ChunkView<'a>>) -> Option<Bounds> {
    Bounds::around(chunks.map(|chunk| Bounds::of_cell(chunk.key.0)))
}

impl Volume {
    /// Packs every chunk, or else those around the one nearest to `focus`. `None` if there are none.
    pub(super) fn of(planes: &BitPlanes, focus: Position) -> Option<Volume> {
        let layout = &planes.layout;
        let all = keys_around(planes.chunks())?;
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
                planes
                    .chunks()
                    .map(|chunk| chunk.key.0)
                    .min_by_key(distance)?,
            );
        }
        let chunks: Vec<_> = planes
            .chunks()
            .filter(|chunk| reach.contains(chunk.key.0))
            .collect();
        let keys = keys_around(chunks.iter().copied())?;
        let [width, height, depth] = keys.sides();
        let mut pages = vec![0; (width * height * depth) as usize];
        let mut texels = Vec::with_capacity(chunks.len() * layout.layers() * 2 * SIDE);
        let dropped_bits = layout.fade_planes.saturating_sub(FADE_BITS);
        for chunk in chunks
            .iter()
            .filter(|chunk| (0..layout.layers()).any(|z| !chunk.filled(z).is_empty()))
        {
            let [x, y, z] = subtract(chunk.key.0, keys.min);
            pages[((z * height + y) * width + x) as usize] = texels.len() as u32 + 1;
            for z in 0..layout.layers() {
                let filled = chunk.filled(z);
                let kept = &chunk.fade(z)[dropped_bits..];
                let [low, middle, high] =
                    [0, 1, 2].map(|bit| kept.get(bit).unwrap_or(&Sheet::EMPTY));
                texels.extend((0..SIDE).flat_map(|y| {
                    // A fading cell whose kept bits are all 0 must not read as alive.
                    let faintest = filled.0[y] & !(chunk.alive[z].0[y] | middle.0[y] | high.0[y]);
                    let rows = [filled.0[y], low.0[y] | faintest, middle.0[y], high.0[y]];
                    [
                        rows.map(|row| row as u32),
                        rows.map(|row| (row >> 32) as u32),
                    ]
                }));
            }
        }
        Some(Volume {
            first_cell: layout.first_cell(ChunkKey(keys.min)),
            page_layers: layout.layers() as u32,
            page_counts: keys.sides().map(|side| side as u32),
            pages,
            texels,
            fade_unit: 1 << dropped_bits,
            is_whole,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::Crop;
    use crate::testing::soup_world;

    #[test]
    fn a_volume_holds_each_cell_and_no_other() {
        for (rule, states, sides) in [("4-7/6-8/5", 5, [0; 3]), ("4-7/6-8/20", 20, [70, 66, 40])] {
            let mut universe = soup_world(rule, sides, 66, 0.2);
            universe.advance(19).unwrap();
            let volume =
                Volume::of(&universe.cells().planes(Crop::none()).unwrap(), [0; 3]).unwrap();
            let filled: u64 = volume
                .texels
                .iter()
                .map(|texel| u64::from(texel[0].count_ones()))
                .sum();
            assert_eq!(filled, universe.population().total());
            for cell in universe.pattern().unwrap().cells() {
                let [x, y, z] =
                    subtract(cell.position, volume.first_cell).map(|place| place as u32);
                let [width, height, _] = volume.page_counts;
                let layers = volume.page_layers;
                let page = volume.pages[((z / layers * height + y / 64) * width + x / 64) as usize];
                let texel = volume.texels
                    [(page - 1 + (z % layers * 64 + y % 64) * 2 + x % 64 / 32) as usize];
                let [filled, low, middle, high] = texel.map(|plane| plane >> (x % 32) & 1);
                let left = (states - u32::from(cell.state)) / volume.fade_unit;
                assert_eq!(filled, 1);
                assert_eq!(
                    low + 2 * middle + 4 * high,
                    if cell.state == 1 { 0 } else { left.max(1) }
                );
            }
        }
    }
}
