//! How large a world may be.

use super::{Bounds, Dimensions, UniverseError};

/// What an engine takes to hold a world.
#[derive(Clone, Copy)]
pub(super) struct Footprint {
    pub dimensions: Dimensions,
    /// With the empty ones that it stores too.
    pub cells: u64,
    pub bytes: u64,
}

/// How large a world may be or grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    megabytes: u32,
    cells: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self::megabytes(2000)
    }
}

impl Limits {
    /// Lets the cells take this many millions of bytes. The default is 2,000.
    pub const fn megabytes(megabytes: u32) -> Self {
        Self {
            megabytes,
            cells: u64::MAX,
        }
    }

    /// Also limits the cells of a 3D world's chunks, which a picture of it has to hold.
    pub(crate) const fn with_cells_in_3d(self, cells: u64) -> Self {
        Self { cells, ..self }
    }

    /// Checks that `what`, which fills `bounds`, would fit.
    pub(super) fn check(
        &self,
        footprint: Footprint,
        bounds: Bounds,
        what: &'static str,
    ) -> Result<(), UniverseError> {
        let Some(limit) = self.exceeded(footprint) else {
            return Ok(());
        };
        let sides = bounds.sides().map(|side| side.to_string());
        let size = sides[..footprint.dimensions.axes()].join("x");
        Err(UniverseError::TooLarge { what, size, limit })
    }

    pub(super) fn check_growth(&self, footprint: Footprint) -> Result<(), UniverseError> {
        match self.exceeded(footprint) {
            Some(limit) => Err(UniverseError::Outgrown { limit }),
            None => Ok(()),
        }
    }

    fn exceeded(&self, footprint: Footprint) -> Option<String> {
        if footprint.dimensions == Dimensions::Three && footprint.cells > self.cells {
            let side = (self.cells as f64 + 0.5).cbrt() as u64 / 64 * 64;
            Some(format!(
                "{} million cells, a cube of side {side}",
                self.cells / 1_000_000
            ))
        } else if footprint.bytes > u64::from(self.megabytes) * 1_000_000 {
            Some(format!("{} MB of memory", self.megabytes))
        } else {
            None
        }
    }
}
