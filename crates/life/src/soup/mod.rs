//! Soups: random starting cells that depend on the seed alone.

mod bit_box;
mod generator;
mod random_rows;
mod rows;

use std::fmt;
use std::str::FromStr;

use borsh::{BorshDeserialize, BorshSerialize};
pub(crate) use generator::SoupGenerator;
pub(crate) use rows::soup_rows;
use serde::{Deserialize, Serialize};

use crate::wire::serialize_as;
use crate::{Bounds, Symmetry, Topology};

/// The part of the world that a soup fills.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[warn(missing_docs)]
pub enum SoupExtent {
    /// A centred cube or square, cut to the world where that is thinner.
    Side(u32),
    /// All of a bounded world.
    Full,
}

impl fmt::Display for SoupExtent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Side(side) => side.fmt(f),
            Self::Full => f.write_str("full"),
        }
    }
}

impl FromStr for SoupExtent {
    // The error is a `String` because the released public API says so.
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse() {
            Ok(side @ 1..) => Ok(Self::Side(side)),
            _ if text.eq_ignore_ascii_case("full") => Ok(Self::Full),
            _ => Err(format!(
                "a soup is a side of 1 or more cells, or \"full\", not {text:?}"
            )),
        }
    }
}

/// A random start. The same soup gives the same cells on every platform and in every release.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[warn(missing_docs)]
pub struct Soup {
    /// The part of the world that the soup fills.
    pub extent: SoupExtent,
    /// The chance that a cell is alive, from 0 to 1.
    pub density: f64,
    /// Picks one soup of this extent and density.
    pub seed: u64,
}

impl Default for Soup {
    fn default() -> Self {
        Self {
            extent: SoupExtent::Side(20),
            density: 0.25,
            seed: 1,
        }
    }
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum DensityError {
    #[error("a density is a number from 0 to 1, such as 0.25")]
    NotANumber,
    #[error("{}, not {_0}", Self::NotANumber)]
    OutOfRange(f64),
}

pub fn check_density(density: f64) -> Result<f64, DensityError> {
    if (0.0..=1.0).contains(&density) {
        Ok(density)
    } else {
        Err(DensityError::OutOfRange(density))
    }
}

pub fn parse_density(text: &str) -> Result<f64, DensityError> {
    check_density(text.parse().map_err(|_| DensityError::NotANumber)?)
}

/// A soup with a symmetry. It is a separate type because the released [`Soup`] cannot gain a field.
#[derive(
    Clone, Copy, Debug, PartialEq, Serialize, Deserialize, BorshSerialize, BorshDeserialize,
)]
#[serde(rename = "Soup")]
pub struct SoupRecipe {
    pub extent: SoupExtent,
    pub density: f64,
    pub seed: u64,
    #[serde(default, skip_serializing_if = "Symmetry::is_none")]
    pub symmetry: Symmetry,
}

impl From<Soup> for SoupRecipe {
    fn from(soup: Soup) -> Self {
        Self {
            extent: soup.extent,
            density: soup.density,
            seed: soup.seed,
            symmetry: Symmetry::None,
        }
    }
}

impl Default for SoupRecipe {
    fn default() -> Self {
        Soup::default().into()
    }
}

impl fmt::Display for SoupRecipe {
    /// Writes the extent, density and symmetry, but not the seed.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}", self.extent, self.density)?;
        match self.symmetry {
            Symmetry::None => Ok(()),
            symmetry => write!(f, " with {symmetry} symmetry"),
        }
    }
}

impl SoupRecipe {
    /// The box that the soup fills. `None` for a full soup in an infinite world.
    pub fn bounds(self, topology: Topology) -> Option<Bounds> {
        let mut sides = match self.extent {
            SoupExtent::Full if !topology.is_bounded() => return None,
            SoupExtent::Full => topology.sides(),
            SoupExtent::Side(side) => topology
                .sides()
                .map(|world| if world == 0 { side } else { side.min(world) }),
        };
        let axes = self.symmetry.axes(topology.dimensions());
        if let Some(shortest) = axes.iter().map(|&axis| sides[axis]).min() {
            for &axis in axes {
                sides[axis] = shortest;
            }
        }
        Some(Bounds::centred(sides.map(i64::from)))
    }

    /// Whether another seed gives other cells.
    pub fn is_random(self) -> bool {
        self.density > 0.0 && self.density < 1.0
    }

    /// The density as a threshold: a cell is alive when the top 53 bits of its random draw are below it.
    pub fn threshold(self) -> u64 {
        // Scaling by a power of two is exact, so no platform rounds this differently.
        (self.density * (1u64 << 53) as f64) as u64
    }
}

serialize_as!(
    SoupExtent,
    Option<u32>,
    |extent| match *extent {
        Self::Side(side) => Some(side),
        Self::Full => None,
    },
    |side| Ok(side.map_or(Self::Full, Self::Side)),
);
