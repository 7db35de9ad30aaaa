//! Saves the world as a file, or starts the job that exports an animation.

use formats::PrintOptions;
use life::UniverseError;
use scene::View;

use super::OpenWorld;
use crate::jobs::{Animation, Job};
use crate::{Attempt, Event, Exporter, Frames};

impl OpenWorld {
    pub(super) fn save(
        &mut self,
        destination: &str,
        view: View,
        printing: PrintOptions,
    ) -> Result<(), UniverseError> {
        let timeline = &mut self.editor.timeline;
        let now = timeline.settle()?;
        let exporter = Exporter::of_view(now, destination, view, printing, self.editor.budget);
        match exporter.and_then(|exporter| exporter.encode(now, destination)) {
            Ok(mut file) => {
                if timeline.has_work() {
                    file.notices.push(format!(
                        "The file holds generation {}, since the world was still catching up to {}.",
                        timeline.generation(),
                        timeline.target()
                    ));
                }
                self.events.push(Event::Saved(file));
            }
            Err(error) => self.fail(
                Attempt::Save {
                    destination: destination.to_owned(),
                },
                error,
            ),
        }
        Ok(())
    }

    pub(super) fn animate(
        &mut self,
        destination: String,
        view: View,
        frames: Frames,
    ) -> Result<(), UniverseError> {
        let timeline = &mut self.editor.timeline;
        let copy = timeline.fork()?;
        let name = format!(".{}", frames.extension);
        let exporter = Exporter::of_view(
            timeline.settle()?,
            &name,
            view,
            PrintOptions::default(),
            self.editor.budget,
        );
        match exporter.and_then(|it| Animation::new(copy, it, frames, destination.clone())) {
            Ok(animation) => self.replace_job(Some(Job::Animate(Box::new(animation)))),
            Err(error) => self.fail(Attempt::Save { destination }, error),
        }
        Ok(())
    }
}
