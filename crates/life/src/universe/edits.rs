//! Edits a universe's cells. An engine sees every edit as rows.

#![warn(missing_docs)]

use std::sync::Arc;

use super::{Universe, check_rule};
use crate::cells::Row;
use crate::{
    Bounds, Cells, Edges, Family, Pattern, Position, Rule, SIDE, Soup, SoupRecipe, Topology, Tree,
    UniverseError, add, check_density, subtract,
};

impl Universe {
    /// Writes the cells of `pattern` over what is there.
    ///
    /// A pattern that does not suit the world, the rule or the limits changes nothing. A pattern that
    /// outgrows the limits only together with what is there is left partly written.
    pub fn insert(&mut self, pattern: &Pattern) -> Result<(), UniverseError> {
        Self::check_fit(
            self.rule,
            self.topology,
            pattern.bounds(),
            pattern.highest_state(),
        )?;
        self.engine.make_room_for(pattern)?;
        self.engine.write(Row::adding(pattern, self.rule.states()))
    }

    /// Adds the live cells of a soup.
    pub fn sow(&mut self, soup: Soup) -> Result<(), UniverseError> {
        self.sow_recipe(soup.into())
    }

    /// Adds a soup for a cyclic rule, in which all states are equally likely whatever the density.
    fn sow_every_state(
        &mut self,
        soup: SoupRecipe,
        bounds: Bounds,
        states: u16,
    ) -> Result<(), UniverseError> {
        let [width, height, depth] = bounds.sides();
        let mut cells = soup.cells();
        let plain: Vec<u8> = (0..width * height * depth)
            .map(|_| cells.take_state(states))
            .collect();
        let symmetry = soup.symmetry.about_centre(self.rule.dimensions(), width);
        let state_at = |cell: Position| {
            let [x, y, z] = subtract(symmetry.first_image(cell), bounds.min);
            plain[((z * height + y) * width + x) as usize]
        };
        self.fill(bounds, |start, count| {
            let row: Vec<u8> = (0..count.into())
                .map(|x| state_at(add(start, [x, 0, 0])))
                .collect();
            Row::from_states(&row, states)
        })
    }

    /// Writes a box, calling `cells` with the first position and the length of each row, in reading order.
    fn fill(
        &mut self,
        Bounds { min, max }: Bounds,
        mut cells: impl FnMut(Position, u32) -> Row,
    ) -> Result<(), UniverseError> {
        let columns = move |y, z| (min[0]..=max[0]).step_by(SIDE).map(move |x| [x, y, z]);
        let layer = move |z| (min[1]..=max[1]).flat_map(move |y| columns(y, z));
        let rows = (min[2]..=max[2]).flat_map(layer).map(|start| {
            let count = (max[0] - start[0] + 1).min(SIDE as i64);
            (start, cells(start, count as u32))
        });
        self.engine.write(rows)
    }

    /// The same cells and generation under another rule. Cells in states that the rule lacks are removed.
    pub fn with_rule(&self, rule: Rule) -> Result<Self, UniverseError> {
        check_rule(rule, self.topology)?;
        Ok(Self {
            rule,
            engine: self.engine.with_rule(&rule)?,
            ..*self
        })
    }
}

#[doc(hidden)]
impl Universe {
    /// Empties the places where `pattern` has cells.
    pub fn erase(&mut self, pattern: &Pattern) -> Result<(), UniverseError> {
        self.engine
            .write(Row::erasing(pattern, self.topology.bounds()))
    }

    /// Adds a soup that may be symmetric. Each cell then copies the first of its images in the soup without symmetry.
    pub fn sow_recipe(&mut self, soup: SoupRecipe) -> Result<(), UniverseError> {
        check_density(soup.density)?;
        let bounds = soup
            .bounds(self.topology)
            .ok_or(UniverseError::EndlessSoup)?;
        self.engine.check_room(bounds, "a soup")?;
        if let Family::Cyclic(rule) = self.rule.family() {
            return self.sow_every_state(soup, bounds, rule.states);
        }
        let mut cells = soup.cells();
        if soup.symmetry.is_none() {
            return self.fill(bounds, |_, count| Row::of_alive(cells.take(count)));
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
            let bits = (0..i64::from(count)).map(|x| bit_at(add(start, [x, 0, 0])) << x);
            Row::of_alive(bits.sum())
        })
    }

    /// Fills an empty world from a tree, which is expanded only if the world has a bounded axis.
    pub fn start_from(&mut self, tree: &Arc<Tree>) -> Result<(), UniverseError> {
        Self::check_fit(
            self.rule,
            self.topology,
            tree.bounds(),
            tree.highest_state(),
        )?;
        match self.topology.edges() {
            Edges::Infinite => self.engine.start_from(tree),
            _ => self.insert(&Cells::Tree(tree, self.limits()).pattern()?),
        }
    }

    /// Checks that the box `cells` is inside the world, and that the rule has states up to `state`.
    pub fn check_fit(
        rule: Rule,
        topology: Topology,
        cells: Option<Bounds>,
        state: u8,
    ) -> Result<(), UniverseError> {
        let mut corners = cells.into_iter().flat_map(|cells| [cells.min, cells.max]);
        if let Some(position) = corners.find(|&corner| !topology.bounds().contains(corner)) {
            return Err(UniverseError::Outside { position, topology });
        }
        if u16::from(state) >= rule.states() {
            return Err(UniverseError::NoSuchState { state, rule });
        }
        Ok(())
    }
}
