//! Exports the coming generations as an animation, from a copy of the world.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use formats::{AnimationFile, FormatError};
use life::Work;

use crate::editor::Timeline;
use crate::{Attempt, Event, Exporter, Failure, SavedFile};

const SLICE: Work = Work::milliseconds(2);

#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Frames {
    /// The extension of the frames' format.
    pub extension: String,
    pub count: u32,
    /// The generations from one frame to the next.
    pub every: u32,
}

pub(crate) struct Animation {
    timeline: Timeline,
    exporter: Exporter,
    frames: Frames,
    destination: String,
    /// The file, until it is finished.
    file: Option<AnimationFile>,
}

impl Animation {
    pub fn new(
        timeline: Timeline,
        mut exporter: Exporter,
        frames: Frames,
        destination: String,
    ) -> Result<Self, FormatError> {
        exporter.is_animation = true;
        Ok(Self {
            file: Some(AnimationFile::new(
                exporter.format,
                exporter.look.shape,
                frames.count,
            )?),
            timeline,
            exporter,
            frames,
            destination,
        })
    }

    fn frames_added(&self) -> u32 {
        self.file.as_ref().map_or(0, AnimationFile::frames_added)
    }

    pub fn progress(&self) -> f32 {
        self.frames_added() as f32 / self.frames.count as f32
    }

    /// Does a slice of work, and returns the file or the failure once the animation has ended.
    pub fn work(&mut self) -> Option<Event> {
        match self.advance() {
            Ok(()) if self.frames_added() < self.frames.count => None,
            Ok(()) => self.finish(None),
            Err(error) if self.frames_added() == 0 => Some(self.failure(error)),
            Err(error) => self.finish(Some(format!("since {error}"))),
        }
    }

    /// Ends the animation early, and returns the frames so far if there are any.
    pub fn stop(&mut self) -> Option<Event> {
        (self.frames_added() > 0).then(|| self.finish(Some("since it was stopped".to_owned())))?
    }

    fn advance(&mut self) -> Result<(), FormatError> {
        if self.timeline.has_work() {
            return Ok(self.timeline.work(SLICE)?);
        }
        let now = self.timeline.settle()?;
        if self.exporter.prepare(now)?
            && let Some(file) = &mut self.file
        {
            file.add(&self.exporter.export(now)?)?;
            self.timeline.request(self.frames.every.into())?;
        }
        Ok(())
    }

    fn finish(&mut self, cause_of_early_end: Option<String>) -> Option<Event> {
        let (added, count) = (self.frames_added(), self.frames.count);
        let notice = |cause| format!("The animation has {added} of its {count} frames, {cause}.");
        Some(match self.file.take()?.finish() {
            Ok(bytes) => Event::Saved(SavedFile {
                destination: self.destination.clone(),
                bytes: Arc::new(bytes),
                notices: Vec::from_iter(cause_of_early_end.map(notice)),
            }),
            Err(error) => self.failure(error),
        })
    }

    fn failure(&self, error: FormatError) -> Event {
        let destination = self.destination.clone();
        Event::Failed(Failure::new(Attempt::Save { destination }, error))
    }
}
