//! Seeds for the items of a search.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// The seed of item `index` of a search. The seed depends only on the two arguments, however the search is sharded.
pub(crate) fn item_seed(search_seed: u64, index: u64) -> u64 {
    let base = Xoshiro256PlusPlus::seed_from_u64(search_seed).next_u64();
    // JSON readers that use doubles keep 53 bits.
    Xoshiro256PlusPlus::seed_from_u64(base.wrapping_add(index)).next_u64() >> 11
}
