//! What patterns and rules do: identifying one pattern, a census of soups, and a search for lively rules.

pub mod census;
mod identify;
pub mod liveliness;
mod object;
pub mod rule_search;
mod settling;
mod symmetry;
#[cfg(test)]
mod tests;

pub use identify::{Identifier, Identity, Kind};

/// The seed of item `index` of a search, which depends on nothing else.
fn item_seed(search_seed: u64, index: u64) -> u64 {
    use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
    let base = Xoshiro256PlusPlus::seed_from_u64(search_seed).next_u64();
    // JSON readers that use doubles keep 53 bits.
    Xoshiro256PlusPlus::seed_from_u64(base.wrapping_add(index)).next_u64() >> 11
}
