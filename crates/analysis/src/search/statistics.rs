//! Bulk measures of cells, taken a word at a time.

use fearless_simd::dispatch;
use life::BitPlanes;

/// How many cells are filled in each block of side 4 that has any.
pub fn block_counts(planes: &BitPlanes) -> Vec<u8> {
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
pub(crate) fn differences(first: &BitPlanes, second: &BitPlanes) -> u64 {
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
