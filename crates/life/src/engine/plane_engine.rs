//! What the chunked and tiled engines, which both keep bit planes, have in common.

use crate::cells::Row;
use crate::{BitPlanes, Bounds, ChunkKey, Position, UniverseError, Work};

/// An engine that keeps its cells in [`BitPlanes`], and steps them a generation at a time.
pub(crate) trait PlaneEngine {
    fn planes(&self) -> &BitPlanes;

    fn planes_mut(&mut self) -> &mut BitPlanes;

    /// Makes the next step look at every cell of a bounded world.
    fn wake_all(&mut self) -> Result<(), UniverseError>;

    /// Moves in the chunk `key` of a world of the same shape. `bounds` is the bounding box of the chunk's cells.
    fn take_chunk(
        &mut self,
        cells: &mut BitPlanes,
        key: ChunkKey,
        bounds: Bounds,
    ) -> Result<(), UniverseError>;

    fn write(&mut self, start: Position, row: &Row) -> Result<(), UniverseError>;

    /// Notes that cells of the chunk `key` were emptied through [`Self::planes_mut`]. They are cells that the last
    /// generation or the last edit filled.
    fn note_emptied(&mut self, _key: ChunkKey) {}

    /// Does about `budget` of the work of taking `generation` to `target`, and returns the work done.
    fn advance(
        &mut self,
        generation: &mut u64,
        target: u64,
        budget: Work,
    ) -> Result<Work, UniverseError>;

    /// Whether the planes hold a half-done generation, which must be finished before they are read.
    fn is_mid_step(&self) -> bool {
        false
    }

    /// Completes the half-done generation, if any.
    fn finish_step(&mut self, _generation: &mut u64) {}

    /// The factor that makes this engine's count of [`Work`] comparable with HashLife's.
    fn work_weight(&self) -> f64 {
        1.0
    }

    /// The bytes that the cells take.
    fn memory(&self) -> u64 {
        let planes = self.planes();
        planes.layout.footprint(planes.chunk_count() as u64).bytes
    }
}
