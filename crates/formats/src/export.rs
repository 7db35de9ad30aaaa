//! The input of every writer: a world, its history and the options for 3D models.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use borsh::{BorshDeserialize, BorshSerialize};
use life::{
    BitPlanes, Bounds, Cells, Crop, Dimensions, Tones, Universe, UniverseError, with_separators,
};
use scene::{Annotation, Look, Record, Scene, View};

use crate::FormatError;

/// A world and everything else that a file may store with it.
pub struct Export<'a> {
    pub title: &'a str,
    pub annotation: &'a Annotation,
    pub universe: &'a Universe,
    /// The world's whole history, including any changes dated after the generation of `universe`.
    pub record: Record,
    pub view: Option<View>,
    pub model: ModelOptions<'a>,
}

/// The options of a model for 3D printing.
#[derive(Clone, Copy, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct PrintOptions {
    pub cell_millimetres: f32,
    /// Whether to leave out all but the largest connected piece.
    pub is_one_piece: bool,
    /// Whether to thicken cells, so that cells that touch only along an edge or at a corner hold together.
    pub joins_edges: bool,
    /// Whether the model stands on a base plate.
    pub has_base: bool,
    /// Whether to fill the sealed voids. Any model may have this option, and not only a print.
    pub is_solid: bool,
}

impl PrintOptions {
    pub const CELL_MILLIMETRES: RangeInclusive<f32> = 0.01..=1000.0;
}

impl Default for PrintOptions {
    fn default() -> Self {
        Self {
            cell_millimetres: 2.0,
            is_one_piece: false,
            joins_edges: false,
            has_base: false,
            is_solid: false,
        }
    }
}

/// The cells that a 3D model is built from.
pub enum ModelCells {
    All,
    /// The cells that the view shows.
    Shown(BitPlanes),
    /// A 2D world's past generations, stacked as layers. A cell's state gives the age of its layer.
    Tower(BitPlanes),
}

pub struct ModelOptions<'a> {
    pub printing: PrintOptions,
    pub cells: ModelCells,
    /// The look that gives the model its shape and its colours.
    pub look: Look,
    /// The ages of the world's cells. With none, every live cell is newborn.
    pub ages: Option<&'a Tones>,
    /// Whether the model is a frame of an animation, and so keeps its place in the world.
    pub is_frame: bool,
    pub max_bytes: u64,
}

impl Default for ModelOptions<'_> {
    fn default() -> Self {
        Self {
            printing: PrintOptions::default(),
            cells: ModelCells::All,
            look: Look::default(),
            ages: None,
            is_frame: false,
            max_bytes: u64::MAX,
        }
    }
}

impl<'a> Export<'a> {
    pub fn without_past(universe: &'a Universe) -> Result<Self, FormatError> {
        let record = Record {
            scene: Scene::capture(universe)?,
            changes: Vec::new(),
        };
        Ok(Self {
            title: "",
            annotation: Annotation::NONE,
            universe,
            record,
            view: None,
            model: ModelOptions::default(),
        })
    }

    /// Returns the cells as bit planes, for a format that lists cells one by one.
    pub fn planes(&self) -> Result<Cow<'_, BitPlanes>, FormatError> {
        let planes = self.universe.cells().planes(Crop::none());
        planes.map_err(|error| self.too_many_to_list(error))
    }

    fn too_many_to_list(&self, error: UniverseError) -> FormatError {
        FormatError::new(format!("{error}. {}", self.tree_advice()))
    }

    /// Returns a notice if some cells are too far from the origin to be read back. A run can take cells further out
    /// than a file of coordinates may place them.
    pub(crate) fn far_cells_notice(&self) -> Option<String> {
        if self.universe.bounds()?.is_within_coordinate_limit() {
            return None;
        }
        Some(format!(
            "Lifecube cannot open this file again: it has cells past coordinate 10^18. {}.",
            self.tree_advice()
        ))
    }

    /// Returns a notice if a rewound world has later changes, for a format that cannot store those.
    pub(crate) fn later_changes_notice(&self, subject: &str) -> Option<String> {
        let generation = self.universe.generation();
        let (_, later) = self.record.changes_around(generation);
        (!later.is_empty()).then(|| {
            format!(
                "{subject} leaves out the edits and rule changes that come after generation {}. \
                 A .ron file keeps them.",
                with_separators(generation)
            )
        })
    }

    fn tree_advice(&self) -> &'static str {
        match self.universe.rule().dimensions() {
            Dimensions::Two => "A .mc or .ron file can hold them",
            Dimensions::Three => "A .mc3 or .ron file can hold them",
        }
    }

    /// Returns the bounding box of a model's cells. A tree with too many cells to list is refused without being
    /// expanded.
    pub(crate) fn model_bounds(&self) -> Result<Option<Bounds>, FormatError> {
        if let ModelCells::Shown(planes) | ModelCells::Tower(planes) = &self.model.cells {
            return Ok(planes.bounds());
        }
        if let Cells::Tree(tree, limits) = self.universe.cells() {
            let room = tree.check_expansion(limits);
            room.map_err(|error| self.too_many_to_list(error))?;
        }
        Ok(self.universe.bounds())
    }

    pub(crate) fn model_cells(&self) -> Result<Cow<'_, BitPlanes>, FormatError> {
        match &self.model.cells {
            ModelCells::All => self.planes(),
            ModelCells::Shown(planes) | ModelCells::Tower(planes) => Ok(Cow::Borrowed(planes)),
        }
    }

    /// Returns a notice of whether the model includes the cells that the view hides, if the view hides any.
    pub(crate) fn hidden_cells_notice(&self) -> Option<String> {
        let notice = match self.model.cells {
            ModelCells::All => "The model has every cell, even those that the saved view hides.",
            ModelCells::Shown(_) => {
                "The model has only the cells that are shown, and not the hidden ones."
            }
            ModelCells::Tower(_) => return None,
        };
        self.view?
            .look
            .hides_cells(self.universe.rule())
            .then(|| notice.to_owned())
    }
}
