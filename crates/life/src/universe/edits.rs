//! Edits a universe's cells. An engine sees every edit as rows.

#![warn(missing_docs)]

use std::sync::Arc;

use super::{Universe, check_rule};
use crate::cells::Row;
use crate::soup::soup_rows;
use crate::{
    Bounds, Cells, Edges, Pattern, Position, Rule, Soup, SoupRecipe, Topology, Tree, UniverseError,
    check_density,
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

    /// Empties the cells outside `shape`, and keeps them empty through every later generation and edit.
    pub fn confine(&mut self, shape: Arc<Pattern>) -> Result<(), UniverseError> {
        if !self.topology.is_bounded() {
            return Err(UniverseError::EndlessConfinement);
        }
        self.engine.confine(shape)
    }

    /// The shape that the world is confined to, if any.
    pub fn inside(&self) -> Option<&Arc<Pattern>> {
        Some(&self.engine.confinement.as_ref()?.shape)
    }

    /// Whether the world is confined to a shape that leaves out this cell.
    pub fn is_outside_shape(&self, position: Position) -> bool {
        let confinement = self.engine.confinement.as_ref();
        confinement.is_some_and(|shape| !shape.contains(position))
    }

    /// Adds a soup that may be symmetric.
    pub fn sow_recipe(&mut self, soup: SoupRecipe) -> Result<(), UniverseError> {
        check_density(soup.density)?;
        let bounds = soup
            .bounds(self.topology)
            .ok_or(UniverseError::EndlessSoup)?;
        self.engine.check_room(bounds, "a soup")?;
        self.engine.write(soup_rows(soup, bounds, &self.rule))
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
