//! How large a world may be, and why one is refused.

use super::layout::Layout;
use crate::life::{Bounds, PatternError, Position, Rule, Topology};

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
        Self { megabytes, cells: u64::MAX }
    }

    /// Also limits the cells of a 3D world's chunks, which a picture of it has to hold.
    pub(crate) fn with_cells_in_3d(self, cells: u64) -> Self {
        Self { cells, ..self }
    }

    /// Checks that every chunk under `cells` would fit.
    pub(super) fn check(
        &self,
        layout: &Layout,
        cells: Bounds,
        what: &'static str,
    ) -> Result<(), UniverseError> {
        let chunks = layout
            .key_bounds(cells)
            .sides()
            .into_iter()
            .fold(1u64, |chunks, side| chunks.saturating_mul(side as u64));
        let Some(limit) = self.exceeded(layout, chunks) else { return Ok(()) };
        let sides = cells.sides().map(|side| side.to_string());
        let size = sides[..layout.topology.dimensions().axes()].join("x");
        Err(UniverseError::TooLarge { what, size, limit })
    }

    pub(super) fn check_growth(&self, layout: &Layout, chunks: u64) -> Result<(), UniverseError> {
        self.exceeded(layout, chunks).map_or(Ok(()), |limit| Err(UniverseError::Outgrown { limit }))
    }

    fn exceeded(&self, layout: &Layout, chunks: u64) -> Option<String> {
        let is_solid = layout.topology.dimensions().axes() == 3;
        if is_solid && chunks.saturating_mul(layout.chunk_cells()) > self.cells {
            let side = (self.cells as f64 + 0.5).cbrt() as u64 / 64 * 64;
            Some(format!("{} million cells, a cube of side {side}", self.cells / 1_000_000))
        } else if chunks.saturating_mul(layout.chunk_bytes())
            > u64::from(self.megabytes) * 1_000_000
        {
            Some(format!("{} MB of memory", self.megabytes))
        } else {
            None
        }
    }
}

/// Why a world cannot be made, changed or stepped.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the variants")]
pub enum UniverseError {
    #[error("{what} of {size} cells is too large: the limit is {limit}")]
    #[non_exhaustive]
    TooLarge { what: &'static str, size: String, limit: String },
    #[error("the pattern has outgrown the limit of {limit}")]
    #[non_exhaustive]
    Outgrown { limit: String },
    #[error(
        "birth on 0 neighbours needs a bounded world, since it would fill an infinite one at once"
    )]
    BirthOnZero,
    #[error("a full soup needs a bounded world")]
    EndlessSoup,
    #[error("{0}")]
    Density(String),
    #[error("{rule} is a {} rule, and the world is {}", rule.dimensions(), topology.dimensions())]
    #[non_exhaustive]
    WrongDimensions { rule: Rule, topology: Topology },
    #[error("the pattern reaches {position:?}, which is outside the {} world", topology.size_text())]
    #[non_exhaustive]
    Outside { position: Position, topology: Topology },
    #[error("the pattern has a cell in state {state}, and the states of {rule} run from 0 to {}", rule.states() - 1)]
    #[non_exhaustive]
    NoSuchState { state: u8, rule: Rule },
    #[error("the generation counter stops at {}", u64::MAX)]
    LastGeneration,
    #[error(transparent)]
    Pattern(#[from] PatternError),
}
