//! Reads and writes a universe's cells in bulk, as an array with a byte for each.

#![warn(missing_docs)]

use super::Universe;
use crate::cells::ArrayShape;
use crate::{BitPlanes, Bounds, Order, PatternError, UniverseError};

impl Universe {
    /// Empties the world, and gives the cells of `region` these states. On an error, nothing changes.
    ///
    /// ```
    /// # use lifecube_life as lifecube;
    /// use lifecube::{Dimensions, Edges, Limits, Order, Rule, Topology, Universe};
    ///
    /// let square = Topology::new(Dimensions::Two, [3, 3, 1], Edges::Dead);
    /// let mut blinker = Universe::new(Rule::LIFE, square, Limits::default())?;
    /// let mut states = [0, 0, 0, 1, 1, 1, 0, 0, 0];
    /// blinker.replace_with_states(square.bounds(), Order::XFastest, &states)?;
    /// blinker.step()?;
    /// blinker.copy_states(square.bounds(), Order::XFastest, &mut states)?;
    /// assert_eq!(states, [0, 1, 0, 0, 1, 0, 0, 1, 0]);
    /// # Ok::<(), lifecube::UniverseError>(())
    /// ```
    pub fn replace_with_states(
        &mut self,
        region: Bounds,
        order: Order,
        states: &[u8],
    ) -> Result<(), UniverseError> {
        let shape = ArrayShape::new(region, order, states.len())?;
        if !region.is_within_coordinate_limit() {
            return Err(PatternError::TooFar.into());
        }
        Self::check_fit(
            self.rule,
            self.topology,
            (!states.is_empty()).then_some(region),
            0,
        )?;
        let mut planes = BitPlanes::new(self.topology, self.rule.states(), self.limits());
        planes.instruction_set = self.engine.instruction_set();
        let highest_state = planes.fill_from_array(states, shape)?;
        Self::check_fit(self.rule, self.topology, None, highest_state)?;
        self.engine.start_from_planes(planes)
    }

    /// Fills `states` with the states of the cells of `region`. Positions outside the world are 0.
    pub fn copy_states(
        &self,
        region: Bounds,
        order: Order,
        states: &mut [u8],
    ) -> Result<(), UniverseError> {
        let shape = ArrayShape::new(region, order, states.len())?;
        let planes = self.cells().planes_covering(region)?;
        planes.copy_to_array(states, shape);
        Ok(())
    }
}

#[doc(hidden)]
impl Universe {
    /// The box of an array of the whole world: each bounded side in full, and the cells' extent along any other.
    pub fn array_bounds(&self) -> Bounds {
        let sides = self.topology.sides();
        let cells = sides.contains(&0).then(|| self.bounds()).flatten();
        let mut region = cells.unwrap_or(Bounds {
            min: [0; 3],
            max: [-1; 3],
        });
        let world = self.topology.bounds();
        for axis in (0..3).filter(|&axis| sides[axis] > 0) {
            (region.min[axis], region.max[axis]) = (world.min[axis], world.max[axis]);
        }
        region
    }
}
