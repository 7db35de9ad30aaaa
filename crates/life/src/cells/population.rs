//! Populations that are too large for `u64`.

use num_bigint::BigUint;

use crate::Population;
use crate::wire::serialize_as;

/// A population in arbitrary precision. A 3D tree can have some 10^55 cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ExactPopulation {
    pub alive: BigUint,
    pub fading: BigUint,
}

impl ExactPopulation {
    pub fn total(&self) -> BigUint {
        &self.alive + &self.fading
    }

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
