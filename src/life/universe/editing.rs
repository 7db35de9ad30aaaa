//! Puts cells into a universe. An engine sees every edit as rows.

use super::Universe;
use crate::life::cells::Row;
use crate::life::{Bounds, Pattern, Position, Rule, SIDE, Soup, UniverseError, check_density};

impl Universe {
    /// Writes the cells of `pattern` over what is there.
    ///
    /// One that does not suit the world, the rule or the limits changes nothing. One that outgrows
    /// the limits only together with what is there is left partly written.
    pub fn insert(&mut self, pattern: &Pattern) -> Result<(), UniverseError> {
        let Self { rule, topology, .. } = *self;
        let mut corners = pattern
            .bounds()
            .into_iter()
            .flat_map(|bounds| [bounds.min, bounds.max]);
        if let Some(position) = corners.find(|&corner| !topology.bounds().contains(corner)) {
            return Err(UniverseError::Outside { position, topology });
        }
        let state = pattern.highest_state();
        if u16::from(state) >= rule.states() {
            return Err(UniverseError::NoSuchState { state, rule });
        }
        self.engine.check_room_for(pattern)?;
        self.write(Row::adding(pattern, rule.states()))
    }

    /// Empties the places where `pattern` has cells.
    pub(crate) fn erase(&mut self, pattern: &Pattern) -> Result<(), UniverseError> {
        self.write(Row::erasing(pattern, self.topology.bounds()))
    }

    /// Adds the live cells of a soup.
    pub fn sow(&mut self, soup: Soup) -> Result<(), UniverseError> {
        check_density(soup.density)?;
        let bounds = soup
            .bounds(self.topology)
            .ok_or(UniverseError::EndlessSoup)?;
        self.engine.check_room(bounds, "a soup")?;
        let Bounds { min, max } = bounds;
        let mut cells = soup.cells();
        for z in min[2]..=max[2] {
            for y in min[1]..=max[1] {
                for x in (min[0]..=max[0]).step_by(SIDE) {
                    let alive = cells.take((max[0] - x + 1).min(SIDE as i64) as u32);
                    self.engine.write(
                        [x, y, z],
                        &Row {
                            alive,
                            ..Row::default()
                        },
                    )?;
                }
            }
        }
        Ok(())
    }

    /// The same cells and generation under another rule. Cells in states that it lacks are gone.
    pub fn with_rule(&self, rule: Rule) -> Result<Self, UniverseError> {
        let mut changed = Self::new(rule, self.topology, self.limits())?;
        changed.generation = self.generation;
        for (start, states) in self.cells().rows() {
            changed
                .engine
                .write(start, &Row::from_states(&states, rule.states()))?;
        }
        Ok(changed)
    }

    fn write(&mut self, rows: impl Iterator<Item = (Position, Row)>) -> Result<(), UniverseError> {
        for (start, row) in rows {
            self.engine.write(start, &row)?;
        }
        Ok(())
    }
}
