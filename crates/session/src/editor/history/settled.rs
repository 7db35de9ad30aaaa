//! A view of a timeline that is not partway through a step, which is the only time that its cells can be read.

use formats::{Export, ModelOptions};
use life::{Rule, Universe, UniverseError};
use scene::{
    AgeCounter, DatedChange, Draft, Options, Playhead, Record, Scene, SceneError, Story, View,
};

use super::Title;
use super::keyframes::Keyframes;

#[derive(Clone, Copy)]
pub struct Settled<'a> {
    pub universe: &'a Universe,
    pub title: &'a Title,
    /// The whole record, including any changes that lie ahead after a rewind.
    pub record: &'a Record,
    /// The changes of the record that have been applied to `universe`.
    pub changes_made: &'a [DatedChange],
    pub(super) keyframes: &'a Keyframes,
}

impl<'a> Settled<'a> {
    /// A new world under a 3D rule, with this 2D world's cells as one layer.
    pub fn lifted(self, rule: Rule) -> Result<Story, SceneError> {
        let draft = Draft {
            title: self.title.text().to_owned(),
            generation: 0,
            ..Scene::capture(self.universe)?.into()
        };
        Ok(Story {
            is_user_work: true,
            opens_paused: true,
            ..draft.complete(&Options::default().under(rule))?
        })
    }

    pub fn export(self, view: Option<View>) -> Export<'a> {
        Export {
            title: self.title.text(),
            annotation: self.title.annotation(),
            universe: self.universe,
            record: self.record.clone(),
            view,
            model: ModelOptions {
                look: view.map_or(self.title.presentation().look(), |view| view.look),
                ..ModelOptions::default()
            },
        }
    }

    pub(crate) fn has_changes_ahead(self) -> bool {
        self.changes_made.len() < self.record.changes.len()
    }

    pub(crate) fn record_so_far(self) -> Record {
        Record {
            scene: self.record.scene.clone(),
            changes: self.changes_made.to_vec(),
        }
    }

    /// A playhead at the present generation.
    pub fn playhead(self) -> Playhead {
        Playhead {
            stepper: self.universe.clone().into(),
            applied: self.changes_made.len(),
        }
    }

    /// A counter of ages that has yet to reach the present, and starts early enough to count them in full.
    pub fn age_counter(self) -> Result<AgeCounter, UniverseError> {
        let first = self
            .universe
            .generation()
            .saturating_sub(AgeCounter::OLDEST);
        let playhead = self.playhead_before(first.max(self.record.scene.generation))?;
        AgeCounter::new(playhead, self.record, AgeCounter::FULL_BITS)
    }

    /// A playhead from which `generation` can be replayed.
    pub(crate) fn playhead_before(self, generation: u64) -> Result<Playhead, UniverseError> {
        self.keyframes
            .playhead_before(generation, self.record, self.universe.limits())
    }
}
