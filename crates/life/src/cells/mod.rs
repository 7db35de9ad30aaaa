//! Cell storage, as bit planes or as a tree, and [`Cells`], the read-only view of either.

mod arrays;
mod bit_planes;
mod block_grid;
mod chunk_view;
mod crop;
mod iterators;
mod layout;
mod neighbour_counts;
mod pages;
mod population;
mod revision;
mod row;
mod sheet;
mod smooth_field;
mod state_set;
mod surface;
mod surroundings;
mod tones;
mod translation;
mod tree;

use std::borrow::Cow;
use std::sync::Arc;

pub use arrays::{ArrayShape, Order};
pub use bit_planes::{BitPlanes, ChunkId, NOWHERE};
pub use block_grid::BlockGrid;
pub use chunk_view::ChunkView;
pub use crop::Crop;
pub use layout::{ChunkKey, Layout, RowPlace};
pub use neighbour_counts::NeighbourCounter;
pub use pages::{Atlas, PAGE_WIDTH, countdown_bits};
pub use population::{ExactPopulation, Population};
pub use revision::Revision;
pub use row::Row;
pub use sheet::{SIDE, Sheet};
pub use smooth_field::SmoothField;
pub use state_set::StateSet;
pub use surface::VisibleCell;
pub use surroundings::{Surroundings, neighbours_of, shifted};
pub use tones::{ChunkTones, Tones};
pub use tree::{
    EMPTY, HashIndex, NodeId, Nodes, Slots, Tree, TreeBuilder, TreeShape, extend_with_zeros, mix,
};

use crate::{Bounds, Limits, Pattern, PatternError, Position, Topology, UniverseError};

/// The cells of a whole generation. Pictures, files, analysis and tools read this, and never an engine.
///
/// Each method is either quick however many cells there are, or returns an error when they exceed the limits.
#[derive(Clone, Copy)]
pub enum Cells<'a> {
    Planes(&'a BitPlanes),
    /// A tree, with the limits that apply if it is expanded to bit planes.
    Tree(&'a Arc<Tree>, Limits),
}

impl<'a> Cells<'a> {
    /// How the cells are divided into chunks, or would be if a tree were expanded.
    pub fn layout(self) -> Layout {
        match self {
            Self::Planes(planes) => planes.layout,
            Self::Tree(tree, _) => {
                let TreeShape { dimensions, states } = tree.shape();
                Layout::new(Topology::infinite(dimensions), states)
            }
        }
    }

    pub fn topology(self) -> Topology {
        self.layout().topology
    }

    /// How many states a cell can be in.
    pub fn states(self) -> u16 {
        self.layout().states
    }

    pub fn state(self, position: Position) -> u8 {
        match self {
            Self::Planes(planes) => planes.state(position),
            Self::Tree(tree, _) => tree.state(position),
        }
    }

    pub fn population(self) -> Population {
        match self {
            Self::Planes(planes) => planes.population(),
            Self::Tree(tree, _) => tree.population().saturated(),
        }
    }

    pub fn exact_population(self) -> ExactPopulation {
        match self {
            Self::Planes(planes) => planes.population().into(),
            Self::Tree(tree, _) => tree.population().clone(),
        }
    }

    pub fn bounds(self) -> Option<Bounds> {
        match self {
            Self::Planes(planes) => planes.bounds(),
            Self::Tree(tree, _) => tree.bounds(),
        }
    }

    /// A hash of the cells. Equal cells give equal hashes only when they are stored the same way.
    pub fn fingerprint(self) -> u64 {
        match self {
            Self::Planes(planes) => planes.fingerprint(),
            Self::Tree(tree, _) => tree.fingerprint(),
        }
    }

    /// The number of cells that the chunks cover, empty or not. For a tree it is a saturating estimate.
    pub fn capacity(self) -> u64 {
        match self {
            Self::Planes(planes) => planes.capacity(),
            Self::Tree(tree, _) => self.layout().capacity_of(tree.chunk_count()),
        }
    }

    /// The cells that `crop` keeps, as bit planes. They are borrowed where possible, and otherwise copied.
    pub fn planes(self, crop: Crop) -> Result<Cow<'a, BitPlanes>, UniverseError> {
        match self {
            Self::Planes(planes) if crop == Crop::none() => Ok(Cow::Borrowed(planes)),
            Self::Planes(planes) => crop.copy(planes).map(Cow::Owned),
            Self::Tree(tree, limits) => tree.expand(crop, limits).map(Cow::Owned),
        }
    }

    /// Bit planes with at least the cells of `region`. Other cells are included when that avoids a copy.
    pub fn planes_covering(self, region: Bounds) -> Result<Cow<'a, BitPlanes>, UniverseError> {
        match self {
            Self::Planes(planes) => Ok(Cow::Borrowed(planes)),
            Self::Tree(..) => self.planes(Crop::to(region)),
        }
    }

    /// The cells as a tree. Bit planes are converted, within `limits`.
    pub fn tree(self, limits: Limits) -> Result<Arc<Tree>, UniverseError> {
        let planes = match self {
            Self::Planes(planes) => planes,
            Self::Tree(tree, _) => return Ok(tree.clone()),
        };
        let mut builder = TreeBuilder::new(TreeShape {
            dimensions: self.topology().dimensions(),
            states: self.states(),
        });
        builder.write(planes.chunks().flat_map(ChunkView::bit_rows), limits)?;
        builder.finish().map(Arc::new)
    }

    pub fn pattern(self) -> Result<Pattern, PatternError> {
        let planes = self.planes(Crop::none());
        planes.map_err(|_| PatternError::TooLarge)?.pattern()
    }
}
