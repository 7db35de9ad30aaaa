//! Puts cells into a universe. An engine sees every edit as rows.

use super::Universe;
use crate::life::cells::Row;
use crate::life::{
    Bounds, Pattern, Position, Rule, SIDE, Soup, SoupRecipe, UniverseError, add, check_density,
    subtract,
};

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
        self.sow_recipe(soup.into())
    }

    /// In a symmetric soup, each cell is what the first of its images would be without the symmetry.
    pub(crate) fn sow_recipe(&mut self, soup: SoupRecipe) -> Result<(), UniverseError> {
        check_density(soup.density)?;
        let bounds = soup
            .bounds(self.topology)
            .ok_or(UniverseError::EndlessSoup)?;
        self.engine.check_room(bounds, "a soup")?;
        let mut cells = soup.cells();
        if soup.symmetry.is_none() {
            return self.fill(bounds, |_, count| cells.take(count));
        }
        let [width, height, depth] = bounds.sides();
        let words = ((width * height * depth) as usize).div_ceil(SIDE);
        let plain: Vec<u64> = (0..words).map(|_| cells.take(SIDE as u32)).collect();
        let symmetry = soup.symmetry.about_centre(self.rule.dimensions(), width);
        let bit_at = |cell: Position| {
            let [x, y, z] = subtract(symmetry.first_image(cell), bounds.min);
            let index = ((z * height + y) * width + x) as usize;
            plain[index / SIDE] >> (index % SIDE) & 1
        };
        self.fill(bounds, |start, count| {
            (0..i64::from(count)).fold(0, |row, x| row | bit_at(add(start, [x, 0, 0])) << x)
        })
    }

    /// Asks `live_cells` for each row of a box in reading order, by its first cell and its length.
    fn fill(
        &mut self,
        Bounds { min, max }: Bounds,
        mut live_cells: impl FnMut(Position, u32) -> u64,
    ) -> Result<(), UniverseError> {
        for z in min[2]..=max[2] {
            for y in min[1]..=max[1] {
                for x in (min[0]..=max[0]).step_by(SIDE) {
                    let row = Row {
                        alive: live_cells([x, y, z], (max[0] - x + 1).min(SIDE as i64) as u32),
                        ..Row::default()
                    };
                    self.engine.write([x, y, z], &row)?;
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
