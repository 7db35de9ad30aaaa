//! Fits a model's colours into MagicaVoxel's palette of 255.

use std::collections::BTreeSet;
use std::convert::Infallible;

use life::Cell;
use rustc_hash::{FxHashMap, FxHashSet};
use scene::Colour;

use crate::models::attributes::Attributes;
use crate::models::model::Model;

const SIZE: usize = 255;

pub(super) struct Palette<'a> {
    attributes: &'a Attributes<'a>,
    /// The colours from index 1.
    colours: Vec<Colour>,
    /// The index for each of the model's colours. It is empty if the indices are the states.
    indices: FxHashMap<Colour, u8>,
}

impl<'a> Palette<'a> {
    /// Merges the colours in each cube of the finest grid that leaves few enough.
    pub fn of(model: &Model, attributes: &'a Attributes<'a>) -> Self {
        let mut palette = Self {
            attributes,
            colours: Vec::new(),
            indices: FxHashMap::default(),
        };
        if let Some(colours) = attributes.state_colours() {
            palette.colours = colours[1..].to_vec();
            return palette;
        }
        let mut used = FxHashSet::default();
        let Ok(()) = model.cells.visit_in_order(|cell| {
            used.insert(attributes.colour(cell.state, cell.position));
            Ok::<_, Infallible>(())
        });
        let cube_of = |colour: &Colour, step: u8| colour.map(|channel| channel / step);
        let leaves_few = |&step: &u8| {
            let mut cubes = BTreeSet::new();
            used.iter().all(|colour| {
                cubes.insert(cube_of(colour, step));
                cubes.len() <= SIZE
            })
        };
        let step = (1..=u8::MAX).find(leaves_few).unwrap_or(u8::MAX);
        let mut used = Vec::from_iter(used);
        used.sort_unstable_by_key(|colour| cube_of(colour, step));
        for group in used.chunk_by(|a, b| cube_of(a, step) == cube_of(b, step)) {
            let sum = |channel: usize| {
                group
                    .iter()
                    .map(|it| usize::from(it[channel]))
                    .sum::<usize>()
            };
            palette
                .colours
                .push([0, 1, 2].map(|channel| (sum(channel) / group.len()) as u8));
            let index = palette.colours.len() as u8;
            palette
                .indices
                .extend(group.iter().map(|&colour| (colour, index)));
        }
        palette
    }

    pub fn index_of(&self, cell: Cell) -> u8 {
        match self.indices.is_empty() {
            true => cell.state,
            false => self.indices[&self.attributes.colour(cell.state, cell.position)],
        }
    }

    /// The content of the RGBA chunk.
    pub fn bytes(&self) -> Vec<u8> {
        let colours = self
            .colours
            .iter()
            .copied()
            .chain(std::iter::repeat([0; 3]));
        let opaque = |[red, green, blue]: Colour| [red, green, blue, u8::MAX];
        colours.take(SIZE + 1).flat_map(opaque).collect()
    }
}
