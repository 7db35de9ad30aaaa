//! What a model knows of each cell: its state, its age, its count of neighbours and its colour.

use std::borrow::Cow;
use std::sync::LazyLock;

use life::{ALIVE, BitPlanes, Bounds, NeighbourCounter, Position, Tones};
use scene::{CellColours, Colour, Colouring, linear, srgb, stage};

use super::model::Model;
use crate::{FormatError, ModelCells};

/// The side of the blocks in which a model's cells are read. A block's attributes stay in the cache.
const BLOCK_SIDE: i64 = 64;

/// The sRGB byte for each square root of linear light, in steps fine enough to miss no byte.
static SRGB_OF_ROOT: LazyLock<[u8; 2048]> =
    LazyLock::new(|| std::array::from_fn(|root| srgb([(root as f32 / 2047.0).powi(2); 3])[0]));

/// The linear light of each sRGB byte.
pub(super) static LINEAR: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|byte| linear([byte as u8; 3])[0]));

#[derive(Clone, Copy, Default)]
pub(super) struct CellData {
    pub neighbours: i32,
    pub colour: Colour,
    pub state: u8,
    pub age: u8,
}

/// How much a format stores of each cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    Colour,
    Everything,
}

pub(super) struct Attributes<'a> {
    model: &'a Model<'a>,
    colours: CellColours,
    /// The colour of each state, and of a live cell of each tone, unless cells are coloured by their place.
    by_state: Vec<Colour>,
    by_tone: Vec<Colour>,
    /// The tones that pick the colours of live cells, if the colouring has any.
    tones: Option<Cow<'a, Tones>>,
    /// The whole world and its counter, if neighbours are wanted. Cells that the model leaves out still count.
    neighbours: Option<(Cow<'a, BitPlanes>, NeighbourCounter)>,
}

/// The attributes of a box of cells.
pub(super) struct Block<'a> {
    attributes: &'a Attributes<'a>,
    pub region: Bounds,
    /// Each array has x changing fastest, and is empty if the attribute is not wanted or not known.
    pub states: Vec<u8>,
    ages: Vec<u8>,
    neighbours: Vec<i32>,
}

impl<'a> Attributes<'a> {
    pub fn of(model: &'a Model<'a>, detail: Detail) -> Result<Self, FormatError> {
        let export = model.export;
        let look = &export.model.look;
        let layout = model.cells.layout;
        let (rule, cells) = match &export.model.cells {
            ModelCells::Tower(tower) => (None, tower.bounds()),
            _ => (Some(export.universe.rule()), export.universe.bounds()),
        };
        let stage = stage(layout.topology.sides(), cells);
        let colours = CellColours::new(look, rule, layout.states, stage);
        let tones = match (look.colouring, rule) {
            _ if !colours.is_by_tone() => None,
            (Colouring::Neighbours, Some(rule)) => {
                Some(Cow::Owned(Tones::of_neighbours(&*export.planes()?, rule)))
            }
            _ => export.model.ages.map(Cow::Borrowed),
        };
        let neighbours = match rule.filter(|_| detail == Detail::Everything) {
            Some(rule) => Some((export.planes()?, NeighbourCounter::new(rule))),
            None => None,
        };
        let colour = |state, tone| srgb(colours.of(state, tone, stage.min));
        Ok(Self {
            model,
            by_state: (0..layout.states)
                .map(|state| colour(state as u8, 1))
                .collect(),
            by_tone: (0..=u8::MAX).map(|tone| colour(ALIVE, tone)).collect(),
            colours,
            tones,
            neighbours,
        })
    }

    /// The colour of each state, or `None` if a cell's colour depends on more than its state.
    pub fn state_colours(&self) -> Option<&[Colour]> {
        (!self.colours.is_by_place() && self.tones.is_none()).then_some(&self.by_state)
    }

    fn colour_by_place(&self, state: u8, position: Position) -> Colour {
        let light = self.colours.of(state, 0, position);
        light.map(|channel| SRGB_OF_ROOT[(channel.min(1.0).sqrt() * 2047.0 + 0.5) as usize])
    }

    #[inline(always)]
    pub fn colour(&self, state: u8, position: Position) -> Colour {
        match &self.tones {
            _ if self.colours.is_by_place() => self.colour_by_place(state, position),
            Some(tones) if state == ALIVE => {
                self.by_tone[usize::from(tones.at(&self.model.cells.layout, position))]
            }
            _ => self.by_state[usize::from(state)],
        }
    }

    pub fn block(&self, region: Bounds) -> Block<'_> {
        let cells = &self.model.cells;
        let ages = self
            .model
            .export
            .model
            .ages
            .filter(|_| self.neighbours.is_some());
        let neighbours = self.neighbours.as_ref();
        Block {
            attributes: self,
            region,
            states: cells.states_in(region),
            ages: ages.map_or(Vec::new(), |ages| ages.in_box(&cells.layout, region)),
            neighbours: neighbours
                .map_or(Vec::new(), |(world, counter)| counter.count(world, region)),
        }
    }

    /// Blocks that cover all the model's cells. Their corners are multiples of `grain`, which must divide 64.
    pub fn blocks(&self, grain: i64) -> impl Iterator<Item = Block<'_>> {
        let zoom_out = grain.ilog2();
        let regions = Bounds::split(self.model.cells.boxes(), [0; 3], BLOCK_SIDE).into_iter();
        regions.map(move |region| self.block(region.shrunk(zoom_out).magnified(zoom_out)))
    }

    /// Calls `visit` with each of the model's cells.
    pub fn for_each_cell<E>(
        &self,
        mut visit: impl FnMut(Position, CellData) -> Result<(), E>,
    ) -> Result<(), E> {
        for block in self.blocks(1) {
            let width = block.region.sides()[0] as usize;
            for ([left, y, z], states) in block.region.row_starts().zip(block.states.chunks(width))
            {
                let filled = states
                    .iter()
                    .rev()
                    .fold(0, |bits, &state| bits << 1 | u64::from(state != 0));
                for x in life::set_bits(filled) {
                    let position = [left + i64::from(x), y, z];
                    visit(position, block.cell(position))?;
                }
            }
        }
        Ok(())
    }
}

impl Block<'_> {
    #[inline(always)]
    pub fn cell(&self, position: Position) -> CellData {
        let index = self.region.index_of(position);
        let state = self.states[index];
        CellData {
            state,
            colour: self.attributes.colour(state, position),
            // With no known past, every live cell is newborn.
            age: self
                .ages
                .get(index)
                .copied()
                .unwrap_or((state == ALIVE).into()),
            neighbours: self.neighbours.get(index).copied().unwrap_or(0),
        }
    }
}
