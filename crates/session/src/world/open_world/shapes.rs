//! Offers a mesh or some letters as a shape, and opens the world that the user then chooses.

use formats::FormatError;
use life::UniverseError;
use scene::{Draft, Options, Story};

use super::OpenWorld;
use crate::editor::Command;
use crate::files::{OfferedShape, ShapeSource};
use crate::{Answer, Attempt, Event, ShapeUse};

impl OpenWorld {
    /// Makes a shape with this many voxels, or else the usual number, and offers it.
    pub(super) fn offer_shape(&mut self, source: ShapeSource, voxels: Option<u32>) {
        let story = match &source {
            ShapeSource::Mesh(file) => self.opener.story_at_size(file, voxels),
            ShapeSource::Letters(text) => {
                let options = Options {
                    voxels,
                    dimensions: Some(self.editor.timeline.rule().dimensions()),
                    ..Options::default()
                };
                let story =
                    Draft::of_text(text, &options).and_then(|draft| draft.complete(&options));
                story.map_err(Into::into)
            }
        };
        self.hold_shape(source, story);
    }

    /// Offers the shape that was read from `source`, or reports why there is none.
    pub(super) fn hold_shape(&mut self, source: ShapeSource, story: Result<Story, FormatError>) {
        match story.and_then(|story| Ok(OfferedShape::new(source, &story)?)) {
            Ok(shape) => {
                self.events
                    .push(Event::Answered(Answer::Shape(shape.offer())));
                self.shape = Some(shape);
            }
            Err(error) => self.fail(Attempt::Command, error),
        }
    }

    pub(super) fn use_shape(&mut self, usage: ShapeUse) -> Result<(), UniverseError> {
        let now = self.editor.timeline.settle()?;
        match self.shape.as_ref().map(|shape| shape.story(usage, now)) {
            Some(Ok(story)) => _ = self.apply(Command::Open(Box::new(story)), Attempt::Command),
            Some(Err(error)) => self.fail(Attempt::Command, error),
            None => {}
        }
        Ok(())
    }
}
