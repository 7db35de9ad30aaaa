//! Selects cells by region and by state, for viewing or copying.

use super::{BitPlanes, RowPlace, SIDE};
use crate::{Bounds, StateSet, UniverseError, add};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crop {
    pub region: Bounds,
    pub states: StateSet,
}

impl Crop {
    /// The crop that keeps every cell.
    pub fn none() -> Self {
        Self::to(Bounds::everywhere())
    }

    pub fn to(region: Bounds) -> Self {
        Self {
            region,
            states: StateSet::ALL,
        }
    }

    pub(super) fn copy(self, whole: &BitPlanes) -> Result<BitPlanes, UniverseError> {
        let Bounds { min, max } = self.region;
        let mut copy = BitPlanes::new(whole.layout.topology, whole.layout.states, whole.limits);
        for chunk in whole.chunks() {
            let is_inside = |x: &i64| (min[0]..=max[0]).contains(&(chunk.first_cell[0] + x));
            let columns = (0..SIDE as i64)
                .filter(is_inside)
                .fold(0, |bits, x| bits | 1u64 << x);
            for (y, z) in chunk.filled_rows() {
                let [_, row_y, row_z] = add(chunk.first_cell, [0, y as i64, z as i64]);
                if !self.region.contains([min[0], row_y, row_z]) {
                    continue;
                }
                let row = chunk.bit_row(y, z);
                let states = whole.layout.states;
                let kept = columns & self.states.cells_among(&row.state_planes(states), states);
                let place = RowPlace {
                    key: chunk.key,
                    y,
                    z,
                };
                copy.write_in_chunk(place, &row.map(|bits| bits & kept))?;
            }
        }
        Ok(copy)
    }
}
