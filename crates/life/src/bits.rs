//! Iterates over the set bits of a word.

/// The indices of the set bits, lowest first.
#[inline(always)]
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = u32> {
    // Counting first lets `extend` reserve once and skip its capacity checks.
    (0..bits.count_ones()).map(move |_| {
        let lowest = bits.trailing_zeros();
        bits &= bits - 1;
        lowest
    })
}
