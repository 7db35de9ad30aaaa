//! A running world: its cells, rule and generation.
//!
//! Bounded and infinite worlds are the same thing here: chunks that are made when a pattern
//! reaches them, stepped while they change, and freed when empty. Edges only decide how chunks link.

mod bit_set;
mod cells;
mod chunk_view;
mod grid;
mod layout;
mod limits;
mod raster;
mod schedule;
mod step;
mod surface;
#[cfg(test)]
mod tests;
mod texture;
mod volume;

pub use limits::{Limits, UniverseError};
pub(crate) use raster::{Raster, RasterWindow};
pub use surface::VisibleCell;
pub(crate) use volume::Volume;

use super::kernel::{Changes, Kernel, fade_planes};
use super::{InstructionSet, Rule, Topology};
use grid::Grid;
use layout::Layout;
use schedule::Schedule;

/// A world of cells that steps under a rule.
///
/// ```
/// use lifecube::{Dimensions, Edges, Limits, Soup, Topology, Universe};
///
/// let cube = Topology::new(Dimensions::Three, [60; 3], Edges::Wrap);
/// let mut universe = Universe::new("4/4/5".parse()?, cube, Limits::default())?;
/// universe.sow(Soup { seed: 7, ..Soup::default() })?;
/// let first = universe.pattern()?;
/// universe.step()?;
///
/// // A live cell has either survived or begun to fade.
/// assert!(first.cells().all(|cell| matches!(universe.state(cell.position), 1 | 2)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Universe {
    rule: Rule,
    generation: u64,
    limits: Limits,
    kernel: Kernel,
    grid: Grid,
    schedule: Schedule,
}

impl Universe {
    /// An empty world. A bounded one is refused unless it would fit within `limits` when full.
    pub fn new(rule: Rule, topology: Topology, limits: Limits) -> Result<Self, UniverseError> {
        if rule.dimensions() != topology.dimensions() {
            return Err(UniverseError::WrongDimensions { rule, topology });
        }
        if rule.is_born(0) && !topology.is_bounded() {
            return Err(UniverseError::BirthOnZero);
        }
        let layout = Layout::new(topology, fade_planes(&rule));
        if topology.is_bounded() {
            limits.check(&layout, topology.bounds(), "a world")?;
        }
        let mut universe = Self {
            rule,
            generation: 0,
            limits,
            kernel: Kernel::new(&rule),
            grid: Grid::new(layout),
            schedule: Schedule::default(),
        };
        if rule.is_born(0) {
            // Empty space does not stay empty, so every chunk takes part from the start.
            for key in layout.keys_covering(topology.bounds()) {
                let chunk = universe.chunk_at(key)?;
                universe.schedule.note_edit(&universe.grid, chunk, Changes::INSIDE);
            }
        }
        Ok(universe)
    }

    /// The rule that it steps under.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// Its sides and edges.
    pub fn topology(&self) -> Topology {
        self.grid.layout.topology
    }

    /// The number of the current generation.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub(crate) fn set_generation(&mut self, generation: u64) {
        self.generation = generation;
    }

    /// The bytes that its cells take now.
    pub fn memory(&self) -> u64 {
        self.grid.len() as u64 * self.grid.layout.chunk_bytes()
    }

    /// Steps with these instructions in place of the fastest ones.
    #[doc(hidden)]
    pub fn use_instruction_set(&mut self, instruction_set: InstructionSet) {
        self.kernel.instruction_set = instruction_set;
    }

    /// The chunk with this key, made if there is none.
    fn chunk_at(&mut self, key: layout::Key) -> Result<grid::ChunkId, UniverseError> {
        if let Some(chunk) = self.grid.find(key) {
            return Ok(chunk);
        }
        self.limits.check_growth(&self.grid.layout, self.grid.len() as u64 + 1)?;
        let chunk = self.grid.insert(key);
        self.schedule.make_room(chunk);
        Ok(chunk)
    }
}
