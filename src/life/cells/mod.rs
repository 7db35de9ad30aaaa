//! The one read-only view of cells, and the bit planes that are its fast path.

mod bit_planes;
mod chunk_view;
mod crop;
mod layout;
mod row;
mod sheet;
mod surface;

use std::borrow::Cow;

pub(crate) use bit_planes::BitPlanes;
pub(super) use bit_planes::{ChunkId, NOWHERE};
pub(crate) use chunk_view::ChunkView;
pub(crate) use crop::Crop;
pub(crate) use layout::ChunkKey;
pub(super) use layout::{Layout, RowPlace};
pub(super) use row::Row;
pub(crate) use sheet::{SIDE, Sheet, set_bits};
pub use surface::VisibleCell;

use super::{
    Bounds, Cell, Pattern, PatternBuilder, PatternError, Population, Position, Topology,
    UniverseError, add, subtract,
};

/// The cells of a whole generation. Pictures, files, analysis and tools read this, and never an engine.
///
/// An engine that stores its cells in another way adds a variant.
#[derive(Clone, Copy)]
pub(crate) enum Cells<'a> {
    Planes(&'a BitPlanes),
}

impl<'a> Cells<'a> {
    pub fn topology(self) -> Topology {
        match self {
            Self::Planes(planes) => planes.layout.topology,
        }
    }

    /// How many states a cell can be in.
    pub fn states(self) -> u16 {
        match self {
            Self::Planes(planes) => planes.layout.states,
        }
    }

    pub fn state(self, position: Position) -> u8 {
        match self {
            Self::Planes(planes) => planes.state(position),
        }
    }

    pub fn population(self) -> Population {
        match self {
            Self::Planes(planes) => planes.population(),
        }
    }

    /// Equal for equal cells in one engine, and all but surely different for others.
    pub fn fingerprint(self) -> u64 {
        match self {
            Self::Planes(planes) => planes.fingerprint(),
        }
    }

    /// Every row that holds a cell, in any order: where it starts, and its states along x.
    pub fn rows(self) -> impl Iterator<Item = (Position, [u8; SIDE])> {
        match self {
            Self::Planes(planes) => planes.chunks().flat_map(ChunkView::rows),
        }
    }

    /// Hands `visit` the same rows, ordered by z, then y, then x. It copies no cells.
    pub fn visit_rows_in_order<E>(
        self,
        visit: impl FnMut(Position, &[u8; SIDE]) -> Result<(), E>,
    ) -> Result<(), E> {
        match self {
            Self::Planes(planes) => planes.visit_rows_in_order(visit),
        }
    }

    /// Hands `visit` the cells that are not empty, in that order.
    pub fn visit_in_order<E>(self, mut visit: impl FnMut(Cell) -> Result<(), E>) -> Result<(), E> {
        self.visit_rows_in_order(|start, states| {
            for (x, &state) in (0..).zip(states).filter(|&(_, &state)| state != 0) {
                let position = add(start, [x, 0, 0]);
                visit(Cell { position, state })?;
            }
            Ok(())
        })
    }

    /// Small boxes that hold every cell between them, each tight around its own.
    fn boxes(self) -> impl Iterator<Item = Bounds> {
        match self {
            Self::Planes(planes) => planes.chunks().filter_map(|chunk| chunk.bounds()),
        }
    }

    /// Hands `visit` the cells with an exposed face in batches, until it returns `false`.
    pub fn visit_surface(self, visit: impl FnMut(Position, &[VisibleCell]) -> bool) {
        match self {
            Self::Planes(planes) => surface::visit(planes, visit),
        }
    }

    /// The cells that `crop` keeps, for work on whole words. They are copied only if they must be.
    pub fn planes(self, crop: Crop) -> Result<Cow<'a, BitPlanes>, UniverseError> {
        match self {
            Self::Planes(planes) if crop == Crop::none() => Ok(Cow::Borrowed(planes)),
            Self::Planes(planes) => crop.copy(planes).map(Cow::Owned),
        }
    }

    pub fn pattern(self) -> Result<Pattern, PatternError> {
        let mut builder = PatternBuilder::default();
        self.visit_rows_in_order(|start, states| builder.push_row(start, states))?;
        Ok(builder.finish())
    }

    pub fn bounds(self) -> Option<Bounds> {
        Bounds::around(self.boxes())
    }

    /// The box around the cells within `reach` of those that are nearest to `focus`.
    pub fn bounds_near(self, focus: Position, reach: i64) -> Option<Bounds> {
        let distance = |a: Position, b: Position| subtract(a, b).into_iter().map(i64::abs).max();
        let boxes: Vec<_> = self.boxes().collect();
        let nearest = boxes
            .iter()
            .min_by_key(|bounds| distance(bounds.min, focus))?
            .min;
        let is_in_reach = |bounds: &Bounds| distance(bounds.min, nearest) <= Some(reach);
        Bounds::around(boxes.into_iter().filter(is_in_reach))
    }
}
