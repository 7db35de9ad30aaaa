//! Scores how interesting a world is to watch. `docs/search.md` explains the score and how well it ranks.

use fearless_simd::dispatch;
use life::{BitPlanes, Crop, Limits, Rule, SoupRecipe, Topology, Universe, UniverseError};

const SAMPLES: u32 = 10;
const GENERATIONS_PER_SAMPLE: u64 = 12;

/// A world with fewer cells than this counts for less.
const ENOUGH_CELLS: f64 = 600.0;

/// Below this contrast, a world that has spread everywhere is noise.
const NOISE_CONTRAST: f64 = 0.12;

/// Scores a soup from 0 to 1, using only arithmetic that every platform rounds alike.
pub fn score(rule: Rule, topology: Topology, soup: SoupRecipe) -> f64 {
    let sown = Universe::new(rule, topology, Limits::default())
        .and_then(|mut universe| universe.sow_recipe(soup).map(|()| universe));
    let Ok(mut universe) = sown else { return 0.0 };
    let mut total = 0.0;
    let mut seen = vec![universe.cells().fingerprint()];
    for sample in 1..=SAMPLES {
        let fingerprint = universe
            .advance(GENERATIONS_PER_SAMPLE)
            .map_or(seen[0], |()| universe.cells().fingerprint());
        if seen.contains(&fingerprint) {
            break;
        }
        seen.push(fingerprint);
        let Ok(Blocks {
            cells,
            contrast,
            spread,
        }) = Blocks::of(&universe)
        else {
            break;
        };
        if cells == 0.0 || (spread > 0.9 && contrast < NOISE_CONTRAST) {
            break;
        }
        // A full box hides its inside.
        let openness = 1.0 - 0.7 * spread * spread;
        // Later samples weigh more, since staying lively matters more than starting well.
        total += f64::from(sample)
            * contrast
            * openness
            * (cells / ENOUGH_CELLS).min(1.0)
            * activity(&universe);
    }
    total / f64::from(SAMPLES * (SAMPLES + 1) / 2)
}

/// Rates activity, from 0 for a world where no cell changes to 1 for one where at least a tenth do.
fn activity(before: &Universe) -> f64 {
    let changed = changed_cells(before).unwrap_or(0);
    (changed as f64 * 10.0 / before.population().total().max(1) as f64)
        .min(1.0)
        .sqrt()
}

/// Counts the cells that differ after two generations, so that mere blinking does not count.
fn changed_cells(before: &Universe) -> Result<u64, UniverseError> {
    let mut after = before.clone();
    after.advance(2)?;
    let before = before.cells().planes(Crop::none())?;
    let after = after.cells().planes(Crop::none())?;
    Ok(differences(&before, &after))
}

/// How a world's cells are spread over blocks of side 4.
struct Blocks {
    cells: f64,
    /// How unevenly the cells fill blocks of side 4: near 0 for noise, and 1 for solid masses in empty space.
    contrast: f64,
    /// The share of blocks that hold a cell.
    spread: f64,
}

impl Blocks {
    fn of(universe: &Universe) -> Result<Self, UniverseError> {
        let planes = universe.cells().planes(Crop::none())?;
        let counts = block_counts(&planes);
        let volume = f64::from(4u32.pow(universe.rule().dimensions().axes() as u32));
        let blocks = universe
            .topology()
            .sides()
            .into_iter()
            .map(f64::from)
            .product::<f64>()
            / volume;
        let [cells, squares] = [1, 2].map(|power| {
            counts
                .iter()
                .map(|&count| u64::from(count).pow(power))
                .sum::<u64>() as f64
        });
        let mean = cells / blocks;
        let fill = cells / blocks / volume;
        // The correlation between two cells of one block.
        let correlation = ((squares / blocks - mean * mean) / (volume * fill * (1.0 - fill)) - 1.0)
            / (volume - 1.0);
        Ok(Self {
            cells,
            contrast: if correlation > 0.0 {
                correlation.min(1.0).sqrt()
            } else {
                0.0
            },
            spread: counts.len() as f64 / blocks,
        })
    }
}

/// How many cells are filled in each block of side 4 that has any.
fn block_counts(planes: &BitPlanes) -> Vec<u8> {
    const NIBBLES: u64 = 0x0F0F_0F0F_0F0F_0F0F;
    let mut counts = Vec::new();
    for chunk in planes.chunks() {
        for first_layer in (0..chunk.layers()).step_by(4) {
            // Each sum has a byte for each block along x. Even and odd blocks have separate words.
            let mut sums = [[0u64; 2]; 16];
            for z in first_layer..chunk.layers().min(first_layer + 4) {
                for (y, row) in chunk.filled(z).0.into_iter().enumerate() {
                    let pairs = row - (row >> 1 & 0x5555_5555_5555_5555);
                    let fours =
                        (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
                    sums[y / 4][0] += fours & NIBBLES;
                    sums[y / 4][1] += fours >> 4 & NIBBLES;
                }
            }
            let bytes = sums.as_flattened().iter().flat_map(|sum| sum.to_le_bytes());
            counts.extend(bytes.filter(|&count| count > 0));
        }
    }
    counts
}

/// How many cells are alive in only one of two worlds of the same shape.
fn differences(first: &BitPlanes, second: &BitPlanes) -> u64 {
    alive_only_in(first, second) + alive_only_in(second, first)
}

fn alive_only_in(ours: &BitPlanes, theirs: &BitPlanes) -> u64 {
    #[inline(always)]
    fn count(ours: &[u64], theirs: &[u64]) -> u64 {
        let rows = ours.iter().zip(theirs);
        rows.map(|(ours, theirs)| u64::from((ours & !theirs).count_ones()))
            .sum()
    }
    let mut total = 0;
    for chunk in ours.chunks() {
        let other = theirs.chunk_at(chunk.key);
        dispatch!(ours.instruction_set.level(), _ => for z in 0..chunk.layers() {
            total += count(chunk.alive(z), other.alive(z));
        });
    }
    total
}
