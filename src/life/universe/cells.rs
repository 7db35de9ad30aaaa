//! Puts cells into a universe and reads them out.

use std::hash::BuildHasher;

use fearless_simd::dispatch;
use rustc_hash::FxBuildHasher;

use super::chunk_view::ChunkView;
use super::{Universe, UniverseError};
use crate::life::kernel::{Changes, SIDE, Sheet};
use crate::life::{
    ALIVE, Bounds, Pattern, PatternBuilder, PatternError, Population, Position, Rule, Soup,
    Topology, add, check_density, subtract,
};

/// Up to 64 cells along x, as the chunks store them.
#[derive(Default)]
struct Row {
    alive: u64,
    fade: [u64; 8],
    /// Other cells that are 0 here stay as they were.
    emptied: u64,
}

impl Row {
    fn from_states(states: &[u8], rule: &Rule) -> Self {
        let mut row = Self::default();
        for (x, &state) in states.iter().enumerate() {
            row.alive |= u64::from(state == ALIVE) << x;
        }
        if rule.states() > 2 {
            for (x, &state) in states.iter().enumerate().filter(|&(_, &state)| state > ALIVE) {
                let generations_left = rule.states().saturating_sub(state.into());
                for (bit, plane) in row.fade.iter_mut().enumerate() {
                    *plane |= u64::from(generations_left >> bit & 1) << x;
                }
            }
        }
        row
    }

    fn map(&self, change: impl Fn(u64) -> u64) -> Self {
        Self {
            alive: change(self.alive),
            emptied: change(self.emptied),
            fade: self.fade.map(change),
        }
    }

    fn written(&self) -> u64 {
        self.fade.iter().fold(self.alive | self.emptied, |written, plane| written | plane)
    }
}

impl Universe {
    /// Writes the cells of `pattern` over what is there.
    ///
    /// One that does not suit the world or the rule changes nothing. One that outgrows the
    /// limits is left partly written.
    pub fn insert(&mut self, pattern: &Pattern) -> Result<(), UniverseError> {
        let (topology, state) = (self.topology(), pattern.highest_state());
        let mut corners = pattern.bounds().into_iter().flat_map(|bounds| [bounds.min, bounds.max]);
        if let Some(position) = corners.find(|&corner| !topology.bounds().contains(corner)) {
            return Err(UniverseError::Outside { position, topology });
        }
        if u16::from(state) >= self.rule.states() {
            return Err(UniverseError::NoSuchState { state, rule: self.rule });
        }
        for strip in pattern.strips() {
            self.write_row(strip.start, &Row::from_states(&strip.states, &self.rule))?;
        }
        Ok(())
    }

    /// Empties the places where `pattern` has cells.
    pub(crate) fn erase(&mut self, pattern: &Pattern) -> Result<(), UniverseError> {
        let world = self.topology().bounds();
        for strip in pattern.strips() {
            let is_erased = |&x: &usize| {
                strip.states[x] != 0 && world.contains(add(strip.start, [x as i64, 0, 0]))
            };
            let emptied =
                (0..strip.states.len()).filter(is_erased).fold(0, |bits, x| bits | 1 << x);
            self.write_row(strip.start, &Row { emptied, ..Row::default() })?;
        }
        Ok(())
    }

    /// A copy with only the cells inside `region`, for looking at or copying from.
    pub(crate) fn cropped(
        &self,
        region: Bounds,
        keeps_fading: bool,
    ) -> Result<Self, UniverseError> {
        let mut cropped = Self::new(self.rule, self.topology(), self.limits)?;
        cropped.generation = self.generation;
        for view in self.views() {
            let [first, last] =
                [region.min, region.max].map(|corner| subtract(corner, view.first_cell)[0]);
            let columns = (0..SIDE as i64)
                .filter(|x| (first..=last).contains(x))
                .fold(0, |bits, x| bits | 1u64 << x);
            for (y, z) in view.filled_rows() {
                let [_, row_y, row_z] = add(view.first_cell, [0, y as i64, z as i64]);
                if region.contains([region.min[0], row_y, row_z]) {
                    let planes = if keeps_fading { view.fade(z) } else { &[] };
                    let fade =
                        std::array::from_fn(|bit| planes.get(bit).map_or(0, |plane| plane.0[y]));
                    let row = Row { alive: view.alive[z].0[y], fade, emptied: 0 };
                    cropped.write_aligned(view.key, y, z, &row.map(|bits| bits & columns))?;
                }
            }
        }
        Ok(cropped)
    }

    /// Adds the live cells of a soup.
    pub fn sow(&mut self, soup: Soup) -> Result<(), UniverseError> {
        check_density(soup.density).map_err(UniverseError::Density)?;
        let bounds @ Bounds { min, max } =
            soup.bounds(self.topology()).ok_or(UniverseError::EndlessSoup)?;
        self.limits.check(&self.grid.layout, bounds, "a soup")?;
        let mut cells = soup.cells();
        for z in min[2]..=max[2] {
            for y in min[1]..=max[1] {
                for x in (min[0]..=max[0]).step_by(SIDE) {
                    let alive = cells.take((max[0] - x + 1).min(SIDE as i64) as u32);
                    self.write_row([x, y, z], &Row { alive, ..Row::default() })?;
                }
            }
        }
        Ok(())
    }

    /// The same cells and generation under another rule. Cells in states that it lacks are gone.
    pub fn with_rule(&self, rule: Rule) -> Result<Self, UniverseError> {
        let mut changed = Self::new(rule, self.topology(), self.limits)?;
        changed.generation = self.generation;
        for (start, states) in self.rows() {
            changed.write_row(start, &Row::from_states(&states, &rule))?;
        }
        Ok(changed)
    }

    /// The same cells in an infinite world, unless the rule needs walls.
    pub(crate) fn without_walls(self) -> Result<Self, UniverseError> {
        if self.rule.is_born(0) {
            return Ok(self);
        }
        let mut free =
            Self::new(self.rule, Topology::infinite(self.rule.dimensions()), self.limits)?;
        free.insert(&self.pattern()?)?;
        Ok(free)
    }

    /// The state of one cell: 0 for empty, 1 for alive, 2 and up for fading.
    pub fn state(&self, position: Position) -> u8 {
        if !self.topology().bounds().contains(position) {
            return 0;
        }
        let (key, [x, y, z]) = self.grid.layout.locate(position);
        self.view_at(key).states(y, z)[x]
    }

    /// A copy of its cells.
    pub fn pattern(&self) -> Result<Pattern, PatternError> {
        let mut builder = PatternBuilder::default();
        for (start, states) in self.rows() {
            builder.push_row(start, &states)?;
        }
        Ok(builder.finish())
    }

    /// Counts its cells.
    pub fn population(&self) -> Population {
        #[inline(always)]
        fn count(sheet: &Sheet) -> u64 {
            sheet.0.iter().map(|row| u64::from(row.count_ones())).sum()
        }
        let (mut alive, mut filled) = (0, 0);
        for view in self.views() {
            // The baseline x86 instructions have no population count.
            dispatch!(self.kernel.instruction_set.level(), _ => for z in 0..view.alive.len() {
                alive += count(&view.alive[z]);
                filled += count(&view.filled(z));
            });
        }
        Population { alive, fading: filled - alive }
    }

    /// The smallest box that holds every cell, unless there are none.
    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::around(self.views().filter_map(|view| view.bounds()))
    }

    /// The box around the cells within `reach` of the chunk that is nearest to `focus`.
    pub(crate) fn bounds_near(&self, focus: Position, reach: i64) -> Option<Bounds> {
        let distance = |a: Position, b: Position| subtract(a, b).into_iter().map(i64::abs).max();
        let boxes: Vec<_> = self.views().filter_map(|view| view.bounds()).collect();
        let nearest = boxes.iter().min_by_key(|bounds| distance(bounds.min, focus))?.min;
        Bounds::around(
            boxes.into_iter().filter(|bounds| distance(bounds.min, nearest) <= Some(reach)),
        )
    }

    /// Equal for equal cells, and all but surely different for others.
    pub(crate) fn fingerprint(&self) -> u64 {
        let of_chunk = |view: ChunkView| {
            let sheets = (0..view.alive.len())
                .flat_map(|z| std::iter::once(&view.alive[z]).chain(view.fade(z)));
            let filled = sheets.enumerate().filter(|(_, sheet)| !sheet.is_empty());
            filled
                .map(|(index, sheet)| FxBuildHasher.hash_one((view.key, index, sheet.0)))
                .fold(0, u64::wrapping_add)
        };
        self.views().map(of_chunk).fold(0, u64::wrapping_add)
    }

    fn rows(&self) -> impl Iterator<Item = (Position, [u8; SIDE])> {
        self.views().flat_map(|view| {
            view.filled_rows().map(move |(y, z)| {
                (add(view.first_cell, [0, y as i64, z as i64]), view.states(y, z))
            })
        })
    }

    fn write_row(&mut self, start: Position, row: &Row) -> Result<(), UniverseError> {
        debug_assert!(!self.is_mid_step());
        let (key, [x, y, z]) = self.grid.layout.locate(start);
        self.write_aligned(key, y, z, &row.map(|bits| bits << x))?;
        if x > 0 {
            self.write_aligned(add(key, [1, 0, 0]), y, z, &row.map(|bits| bits >> (SIDE - x)))?;
        }
        Ok(())
    }

    fn write_aligned(
        &mut self,
        key: Position,
        y: usize,
        z: usize,
        row: &Row,
    ) -> Result<(), UniverseError> {
        let written = row.written();
        if written == 0 {
            return Ok(());
        }
        let id = self.chunk_at(key)?;
        let (index, planes) = (id as usize, self.grid.layout.fade_planes);
        let fade = self.grid.fade[index][z * planes..][..planes].iter_mut().zip(row.fade);
        for (sheet, bits) in fade.chain([(&mut self.grid.front[index][z], row.alive)]) {
            sheet.0[y] = sheet.0[y] & !written | bits;
        }
        let [last_x, last_y, last_z] =
            self.grid.chunks[index].extent.sides.map(|side| usize::from(side - 1));
        let faces = [
            written & 1 == 1,
            written >> last_x & 1 == 1,
            y == 0,
            y == last_y,
            z == 0,
            z == last_z,
        ];
        self.schedule.note_edit(&self.grid, id, Changes::new(true, faces));
        Ok(())
    }
}
