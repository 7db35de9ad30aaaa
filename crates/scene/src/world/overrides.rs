//! Applies the user's options to a world that has a past: a saved world, a link or a screenshot.
//!
//! Options act on the generation that the world opens at, and never on how it got there.

use std::sync::Arc;

use life::{Limits, Rule, Universe, UniverseError, with_separators};

use crate::{Change, Checkpoint, Draft, Options, Scene, SceneError, Start, Story};

impl Story {
    /// Applies `options` to a story that has just been read. Any checkpoint must already include every change that is
    /// due.
    pub fn with_options(mut self, options: &Options) -> Result<Self, SceneError> {
        if options.is_empty() {
            return Ok(self);
        }
        // Applying the options to an empty world shows what they ask for, with no need to replay the cells.
        let empty = Scene {
            rule: self.rule(),
            topology: self.topology(),
            start: Start::Pattern(Arc::default()),
            generation: self.generation,
            inside: self.inside().cloned(),
        };
        let asked = self.restarted_from(empty, options)?;
        if asked.record.scene.soup().is_some() {
            return Ok(asked);
        }
        if asked.topology() != self.topology() || asked.inside() != self.inside() {
            let present = self.present_scene()?;
            let mut moved = self.restarted_from(present, options)?;
            if self.generation > self.record.scene.generation || !self.record.changes.is_empty() {
                moved.notices.push(format!(
                    "With another size, shape or kind of edge, the world's history starts again at generation {}, \
                     without its earlier or later changes.",
                    with_separators(self.generation)
                ));
            }
            return Ok(moved);
        }
        self.change_rule(asked.rule())?;
        self.notices.extend(asked.notices);
        Ok(self)
    }

    /// A story that starts from `scene` with no past, and keeps this story's title and view.
    fn restarted_from(&self, scene: Scene, options: &Options) -> Result<Self, SceneError> {
        let draft = Draft {
            title: self.title.clone(),
            annotation: self.annotation.clone(),
            ..scene.into()
        };
        let story = draft.complete(options)?;
        let has_same_dimensions = story.rule().dimensions() == self.rule().dimensions();
        Ok(Self {
            view: self.view.filter(|_| has_same_dimensions),
            opens_paused: self.opens_paused,
            ..story
        })
    }

    /// Returns the cells at the generation that the story opens at, and keeps them as its checkpoint.
    fn present_scene(&mut self) -> Result<Scene, UniverseError> {
        if let Some(checkpoint) = &self.checkpoint {
            return Ok(checkpoint.scene.clone());
        }
        let scene = Scene::capture(&self.present(Limits::default())?)?;
        let (past, _) = self.record.changes_around(self.generation);
        self.checkpoint = Some(Checkpoint {
            scene: scene.clone(),
            changes_made: past.len(),
        });
        Ok(scene)
    }

    fn change_rule(&mut self, rule: Rule) -> Result<(), SceneError> {
        if rule == self.rule() {
            return Ok(());
        }
        Universe::check_rule_suits(rule, self.topology())?;
        if rule.states() < self.rule().states() {
            let state = self.present_scene()?.start.highest_state();
            if u16::from(state) >= rule.states() {
                return Err(UniverseError::no_such_state(state, rule).into());
            }
        }
        let count = self.record.changes.len();
        self.record
            .changes
            .retain(|(made_at, change)| match change {
                _ if *made_at <= self.generation => true,
                Change::Rule(_) => false,
                Change::Edit(edit) => u16::from(edit.added.highest_state()) < rule.states(),
            });
        let dropped = count - self.record.changes.len();
        if dropped > 0 {
            self.notices.push(format!(
                "{dropped} of the changes after generation {} set another rule, or draw states that {rule} lacks, \
                 and will not happen.",
                with_separators(self.generation)
            ));
        }
        self.add_change(Change::Rule(rule));
        // The checkpoint takes the new rule, because the chosen engine may be unable to run the old one.
        if let Some(checkpoint) = &mut self.checkpoint {
            checkpoint.scene.rule = rule;
            checkpoint.changes_made += 1;
        }
        Ok(())
    }
}
