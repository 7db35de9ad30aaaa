//! A mesh or some letters that have been turned into cells, and wait for the user to say what they are for.

use borsh::{BorshDeserialize, BorshSerialize};
use life::{Dimensions, Limits};
use scene::{
    Draft, Mask, Options, Placement, Presentation, Preset, Scene, SceneError, Start, Story,
};

use crate::File;
use crate::editor::Settled;

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum ShapeUse {
    /// Start a world from the shape's cells, under the present rule.
    Start,
    /// Start the present world again, confined to the shape.
    GrowInside,
}

/// What the user is told of a shape.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct ShapeOffer {
    pub title: String,
    pub sides: [i64; 3],
    /// The shape's size as a number of voxels: a mesh's longest side, or the width of letters.
    pub voxels: u32,
}

/// What a shape was made from, which can make it again at another size.
#[derive(Clone)]
pub(crate) enum ShapeSource {
    Mesh(File),
    Letters(String),
}

pub(crate) struct OfferedShape {
    pub source: ShapeSource,
    title: String,
    mask: Mask,
}

impl OfferedShape {
    pub fn new(source: ShapeSource, story: &Story) -> Result<Self, SceneError> {
        Ok(Self {
            source,
            title: story.title.clone(),
            mask: Mask::of(story)?,
        })
    }

    pub fn offer(&self) -> ShapeOffer {
        let sides = self
            .mask
            .cells
            .bounds()
            .map_or([0; 3], |cells| cells.sides());
        let voxels = match self.source {
            ShapeSource::Mesh(_) => sides.into_iter().fold(0, i64::max),
            ShapeSource::Letters(_) => sides[0],
        };
        ShapeOffer {
            title: self.title.clone(),
            sides,
            voxels: voxels as u32,
        }
    }

    /// The world that comes of using the shape with the present one.
    pub fn story(&self, usage: ShapeUse, now: Settled) -> Result<Story, SceneError> {
        let dimensions = self.mask.dimensions;
        let base = match dimensions {
            _ if now.universe.rule().dimensions() == dimensions => draft_of(now)?,
            Dimensions::Two => Draft::default(),
            Dimensions::Three => Preset::for_shapes()?.draft(),
        };
        let presentation = Presentation {
            style: base.presentation.style,
            speed: base.presentation.speed,
            ..Presentation::default()
        };
        let story = match usage {
            ShapeUse::Start => Draft {
                title: self.title.clone(),
                rule: base.rule,
                is_shape: true,
                start: Some(Start::Pattern(self.mask.cells.clone())),
                dimensions: Some(dimensions),
                ..Draft::default()
            }
            .complete(&Options::default())?,
            ShapeUse::GrowInside => self.confine(base)?,
        };
        Ok(Story {
            presentation,
            is_user_work: true,
            notices: Vec::new(),
            ..story
        })
    }

    /// Confines a world to the shape. If none of its cells are inside, a soup takes their place.
    fn confine(&self, base: Draft) -> Result<Story, SceneError> {
        let draft = Draft {
            title: format!("Inside {}", self.title),
            has_fixed_size: false,
            placement: Placement::Fixed,
            generation: 0,
            ..base
        };
        let options = Options {
            inside: Some(self.mask.clone()),
            ..Options::default()
        };
        let story = draft.clone().complete(&options)?;
        if story.present(Limits::default())?.bounds().is_some() {
            return Ok(story);
        }
        Draft {
            start: None,
            ..draft
        }
        .complete(&options)
    }
}

/// The world under its present rule: its soup if it has only that, and otherwise its present cells.
fn draft_of(now: Settled) -> Result<Draft, SceneError> {
    let scene = match now.record.scene.soup() {
        Some(_) if !now.record.is_drawn_on() => Scene {
            rule: *now.universe.rule(),
            ..now.record.scene.clone()
        },
        _ => Scene::capture(now.universe)?,
    };
    Ok(Draft {
        presentation: now.title.presentation(),
        ..scene.into()
    })
}
