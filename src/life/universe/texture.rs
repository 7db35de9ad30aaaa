//! Bulk measures of a world's cells, for judging what it looks like.

use fearless_simd::dispatch;

use super::Universe;

impl Universe {
    /// How many cells are filled in each block of side 4 that has any.
    pub(crate) fn block_counts(&self) -> Vec<u8> {
        const NIBBLES: u64 = 0x0F0F_0F0F_0F0F_0F0F;
        let mut counts = Vec::new();
        for view in self.views() {
            for first_layer in (0..view.alive.len()).step_by(4) {
                // A byte for each block along x, the even ones and the odd ones apart.
                let mut sums = [[0u64; 2]; 16];
                for z in first_layer..view.alive.len().min(first_layer + 4) {
                    for (y, row) in view.filled(z).0.into_iter().enumerate() {
                        let pairs = row - (row >> 1 & 0x5555_5555_5555_5555);
                        let fours =
                            (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
                        sums[y / 4][0] += fours & NIBBLES;
                        sums[y / 4][1] += fours >> 4 & NIBBLES;
                    }
                }
                counts.extend(
                    sums.as_flattened()
                        .iter()
                        .flat_map(|sum| sum.to_le_bytes())
                        .filter(|&count| count > 0),
                );
            }
        }
        counts
    }

    /// How many cells are alive in only one of two worlds of the same shape.
    pub(crate) fn differences(&self, other: &Self) -> u64 {
        let only_in = |ours: &Self, theirs: &Self| {
            let mut count = 0;
            for view in ours.views() {
                let sheets = view.alive.iter().zip(theirs.view_at(view.key).alive);
                dispatch!(self.kernel.instruction_set.level(), _ => for (ours, theirs) in sheets {
                    count += ours.0.iter().zip(theirs.0).map(|(ours, theirs)| u64::from((ours & !theirs).count_ones())).sum::<u64>();
                });
            }
            count
        };
        only_in(self, other) + only_in(other, self)
    }
}
