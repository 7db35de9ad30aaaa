//! Limits on a world's memory, and the choice of its engine.

#![warn(missing_docs)]

use crate::gpu::GpuDevice;
use crate::wire::serialize_as;
use crate::{Bounds, Dimensions, EngineChoice, UniverseError};

/// The space that an engine takes to store a world.
#[derive(Clone, Copy)]
pub(crate) struct Footprint {
    pub dimensions: Dimensions,
    /// The number of cells stored, including empty ones.
    pub cells: u64,
    pub bytes: u64,
}

/// How large a world may be or grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    bytes: u64,
    cells: u64,
    engine: EngineChoice,
    gpu: Option<GpuDevice>,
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
            bytes: megabytes as u64 * 1_000_000,
            cells: u64::MAX,
            engine: EngineChoice::Auto,
            gpu: None,
        }
    }

    pub(crate) fn gpu(self) -> Option<GpuDevice> {
        self.gpu
    }

    pub(crate) fn check_bytes(&self, bytes: u64) -> Result<(), UniverseError> {
        if bytes > self.bytes {
            return Err(self.out_of_memory());
        }
        Ok(())
    }

    pub(crate) fn out_of_memory(&self) -> UniverseError {
        UniverseError::Outgrown {
            limit: self.memory_text(),
        }
    }

    fn memory_text(&self) -> String {
        format!("{} MB of memory", self.bytes / 1_000_000)
    }

    /// Checks `footprint` against the limits. The error names `what` and gives the size of `bounds`.
    pub(crate) fn check(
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

    pub(crate) fn check_growth(&self, footprint: Footprint) -> Result<(), UniverseError> {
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
        } else if footprint.bytes > self.bytes {
            Some(self.memory_text())
        } else {
            None
        }
    }
}

#[doc(hidden)]
impl Limits {
    /// Limits the cells that a 3D world's chunks may cover, since a picture of the world has to hold them all.
    pub const fn with_cells_in_3d(self, cells: u64) -> Self {
        Self { cells, ..self }
    }

    pub const fn with_bytes(self, bytes: u64) -> Self {
        Self { bytes, ..self }
    }

    pub fn with_fewer_cells_in_3d(self, cells: u64) -> Self {
        self.with_cells_in_3d(self.cells.min(cells))
    }

    /// Forces this engine on every world that it can run.
    pub const fn with_engine(self, engine: EngineChoice) -> Self {
        Self { engine, ..self }
    }

    /// Lets worlds step on a GPU, or with `None` keeps them on the CPU.
    pub fn with_gpu(self, gpu: Option<GpuDevice>) -> Self {
        Self { gpu, ..self }
    }

    pub fn cells_in_3d(self) -> u64 {
        self.cells
    }

    pub fn bytes(self) -> u64 {
        self.bytes
    }

    pub fn engine(self) -> EngineChoice {
        self.engine
    }
}

serialize_as!(
    Limits,
    (u64, u64, EngineChoice),
    |limits| (limits.bytes, limits.cells, limits.engine),
    |(bytes, cells, engine)| Ok(Self::default()
        .with_bytes(bytes)
        .with_cells_in_3d(cells)
        .with_engine(engine)),
);
