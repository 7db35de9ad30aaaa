//! Counts of live and fading cells.

#![warn(missing_docs)]

use num_bigint::BigUint;

use crate::wire::serialize_as;

/// How many cells are not empty. Each count stops at `u64::MAX`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Population {
    /// Cells in state 1.
    pub alive: u64,
    /// Cells in state 2 and up.
    pub fading: u64,
}

impl Population {
    /// Alive and fading cells together.
    pub fn total(self) -> u64 {
        self.alive.saturating_add(self.fading)
    }
}

serialize_as!(
    Population,
    [u64; 2],
    |cells| [cells.alive, cells.fading],
    |[alive, fading]| Ok(Self { alive, fading }),
);

/// A population in arbitrary precision. A 3D tree can have some 10^55 cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ExactPopulation {
    /// Cells in state 1.
    pub alive: BigUint,
    /// Cells in state 2 and up.
    pub fading: BigUint,
}

impl ExactPopulation {
    /// Alive and fading cells together.
    pub fn total(&self) -> BigUint {
        &self.alive + &self.fading
    }

    /// The same counts, each capped at `u64::MAX`.
    pub fn saturated(&self) -> Population {
        let saturated = |count: &BigUint| u64::try_from(count).unwrap_or(u64::MAX);
        Population {
            alive: saturated(&self.alive),
            fading: saturated(&self.fading),
        }
    }
}

impl From<Population> for ExactPopulation {
    fn from(Population { alive, fading }: Population) -> Self {
        Self {
            alive: alive.into(),
            fading: fading.into(),
        }
    }
}

serialize_as!(
    ExactPopulation,
    [Vec<u32>; 2],
    |cells| [&cells.alive, &cells.fading].map(BigUint::to_u32_digits),
    |digits| {
        let [alive, fading] = digits.map(BigUint::new);
        Ok(Self { alive, fading })
    },
);
