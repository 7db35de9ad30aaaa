//! Lists the cells of bit planes, by row or one by one, and finds their bounding box.

use super::{ArrayShape, BitPlanes, ChunkKey, ChunkView, Order, SIDE};
use crate::{
    Axis, Bounds, Cell, Pattern, PatternBuilder, PatternError, Position, add, set_bits, subtract,
};

impl BitPlanes {
    /// Each row that has a cell, in any order: its first position, and its states along x.
    pub fn rows(&self) -> impl Iterator<Item = (Position, [u8; SIDE])> {
        self.chunks().flat_map(ChunkView::rows)
    }

    /// Calls `visit` with each row that has a cell, ordered by z, then y, then x. No chunk is copied.
    pub fn visit_rows_in_order<E>(
        &self,
        mut visit: impl FnMut(Position, &[u8; SIDE]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut chunks: Vec<_> = self.chunks().collect();
        chunks.sort_unstable_by_key(|chunk| {
            let ChunkKey([x, y, z]) = chunk.key;
            [z, y, x]
        });
        for slab in chunks.chunk_by(|a, b| a.key.0[Axis::Z] == b.key.0[Axis::Z]) {
            for z in 0..self.layout.layers() {
                for band in slab.chunk_by(|a, b| a.key.0[Axis::Y] == b.key.0[Axis::Y]) {
                    let filled = band
                        .iter()
                        .fold(0, |rows, chunk| rows | chunk.filled(z).rows());
                    for y in set_bits(filled).map(|y| y as usize) {
                        for chunk in band.iter().filter(|chunk| chunk.filled_row(y, z) != 0) {
                            visit(chunk.row_start(y, z), &chunk.states(y, z))?;
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Calls `visit` with each cell that is not empty, ordered by z, then y, then x.
    pub fn visit_in_order<E>(&self, mut visit: impl FnMut(Cell) -> Result<(), E>) -> Result<(), E> {
        self.visit_rows_in_order(|start, states| {
            for (x, &state) in (0..).zip(states).filter(|&(_, &state)| state != 0) {
                let position = add(start, [x, 0, 0]);
                visit(Cell { position, state })?;
            }
            Ok(())
        })
    }

    pub fn pattern(&self) -> Result<Pattern, PatternError> {
        let mut builder = PatternBuilder::default();
        self.visit_rows_in_order(|start, states| builder.push_row(start, states))?;
        Ok(builder.finish())
    }

    /// The bounding box of each chunk's cells.
    pub fn boxes(&self) -> impl Iterator<Item = Bounds> {
        self.chunks().filter_map(|chunk| chunk.bounds())
    }

    /// The states of a box of cells, with x changing fastest.
    pub fn states_in(&self, region: Bounds) -> Vec<u8> {
        let mut states = vec![0; region.volume()];
        if let Ok(shape) = ArrayShape::new(region, Order::XFastest, states.len()) {
            self.copy_to_array(&mut states, shape);
        }
        states
    }

    pub fn bounds(&self) -> Option<Bounds> {
        self.chunks().fold(None, |so_far: Option<Bounds>, chunk| {
            if so_far.is_some_and(|so_far| so_far.contains_box(chunk.extent())) {
                return so_far;
            }
            Bounds::around(so_far.into_iter().chain(chunk.bounds()))
        })
    }

    /// The bounding box of the cluster nearest to `focus`: the nearest chunk's cells, and those of chunks
    /// within `reach` of it.
    pub fn bounds_near(&self, focus: Position, reach: i64) -> Option<Bounds> {
        let all = self.bounds()?;
        if all.longest_side() <= reach {
            return Some(all);
        }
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
