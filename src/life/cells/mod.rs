//! The one read-only view of cells, over bit planes or a tree.

mod arrays;
mod bit_planes;
mod block_grid;
mod chunk_view;
mod crop;
mod layout;
mod listing;
mod pages;
mod revision;
mod row;
mod sheet;
mod surface;
mod tree;

use std::borrow::Cow;
use std::sync::Arc;

pub(super) use arrays::ArrayShape;
pub use arrays::Order;
pub(crate) use bit_planes::BitPlanes;
pub(super) use bit_planes::{ChunkId, NOWHERE};
pub(crate) use block_grid::BlockGrid;
pub(crate) use chunk_view::ChunkView;
pub(crate) use crop::Crop;
pub(super) use layout::RowPlace;
pub(crate) use layout::{ChunkKey, Layout};
pub(crate) use pages::{Atlas, PAGE_WIDTH, countdown_bits};
pub(crate) use revision::Revision;
pub(super) use row::Row;
pub(crate) use sheet::{SIDE, Sheet};
pub use surface::VisibleCell;
pub(crate) use tree::{EMPTY, NodeId, Nodes, Shape, Tree, TreeBuilder};
pub(super) use tree::{Index, Pool, mix};

use super::{
    Bounds, ExactPopulation, Limits, Pattern, PatternError, Population, Position, Topology,
    UniverseError,
};

/// The cells of a whole generation. Pictures, files, analysis and tools read this, and never an engine.
///
/// All of it is quick however many cells there are, or else it can be refused.
#[derive(Clone, Copy)]
pub(crate) enum Cells<'a> {
    Planes(&'a BitPlanes),
    /// With the limits within which it may be expanded.
    Tree(&'a Arc<Tree>, Limits),
}

impl<'a> Cells<'a> {
    /// How they are cut into chunks, or would be.
    pub(super) fn layout(self) -> Layout {
        match self {
            Self::Planes(planes) => planes.layout,
            Self::Tree(tree, _) => {
                let Shape { dimensions, states } = tree.shape();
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

    /// Equal for equal cells in one engine, and all but surely different for others.
    pub fn fingerprint(self) -> u64 {
        match self {
            Self::Planes(planes) => planes.fingerprint(),
            Self::Tree(tree, _) => tree.fingerprint(),
        }
    }

    /// About how many cells their chunks have, filled or not. It saturates.
    pub fn capacity(self) -> u64 {
        match self {
            Self::Planes(planes) => planes.capacity(),
            Self::Tree(tree, _) => self.layout().capacity_of(tree.chunk_count()),
        }
    }

    /// The cells that `crop` keeps, to list or for work on whole words. They are copied only if they must be.
    pub fn planes(self, crop: Crop) -> Result<Cow<'a, BitPlanes>, UniverseError> {
        match self {
            Self::Planes(planes) if crop == Crop::none() => Ok(Cow::Borrowed(planes)),
            Self::Planes(planes) => crop.copy(planes).map(Cow::Owned),
            Self::Tree(tree, limits) => tree.expand(crop, limits).map(Cow::Owned),
        }
    }

    /// Those in `region`, and any others that it would cost something to leave out.
    pub fn planes_covering(self, region: Bounds) -> Result<Cow<'a, BitPlanes>, UniverseError> {
        match self {
            Self::Planes(planes) => Ok(Cow::Borrowed(planes)),
            Self::Tree(..) => self.planes(Crop::to(region)),
        }
    }

    /// The cells as a tree, which is made within `limits` if they are not one.
    pub fn tree(self, limits: Limits) -> Result<Arc<Tree>, UniverseError> {
        let planes = match self {
            Self::Planes(planes) => planes,
            Self::Tree(tree, _) => return Ok(tree.clone()),
        };
        let mut builder = TreeBuilder::new(Shape {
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
