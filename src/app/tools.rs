//! Connects the lab's tools to the window: its camera, the snapshot and the clipboard.

use std::sync::Arc;

use bevy::prelude::*;

use super::lens::WindowLens;
use super::render::Shot;
use super::simulation::Simulation;
use crate::editor::Snapshot;
use crate::editor::lab::{Explanation, Lab, Scope, Stamp, Tool, Turn};
use crate::formats;
use crate::life::Pattern;
use crate::scene::{Edit, Options, Preset};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tools>().add_systems(Update, follow_world);
}

fn follow_world(mut tools: ResMut<Tools>, simulation: Res<Simulation>) {
    if let Some(selection) = &mut tools.lab.selection {
        selection.follow(&simulation.snapshot.changes, simulation.snapshot.generation);
    }
}

#[derive(Resource, Default)]
pub struct Tools {
    pub lab: Lab,
    /// What was last copied, for inserting without the system's clipboard.
    pub copied: Option<Pattern>,
    /// Strokes wait here until the worker has sent the cells that they act on.
    strokes: Vec<Stroke>,
    /// Where the mouse rests. What lies under it changes with the tool, the world and the camera.
    resting_at: Option<Vec2>,
    /// The simulation's revision when cells were last lifted to be moved.
    lifted_at: u64,
}

/// What the left button or one finger does, in physical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stroke {
    /// `None` is away from the world.
    Hover(Option<Vec2>),
    Press(Vec2),
    Drag {
        from: Vec2,
        to: Vec2,
    },
    Release,
    /// A second finger came down, so the first meant no stroke.
    Cancel,
}

/// What can be done with the selection or the stamp.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handling {
    Copy,
    Cut,
    Delete,
    Move,
    Turn(Turn),
    InsertCopied,
    InsertPreset(usize),
}

/// What the rest of the app must do about it.
#[derive(Default)]
pub struct Outcome {
    pub edit: Option<Arc<Edit>>,
    pub clipboard: Option<String>,
    pub note: Option<String>,
}

impl Outcome {
    fn of_edit(edit: impl Into<Arc<Edit>>) -> Self {
        Self { edit: Some(edit.into()), ..Self::default() }
    }
}

impl Tools {
    pub fn is_in_hand(&self) -> bool {
        self.lab.tool != Tool::Look
    }

    /// Of the cell that the Inspect tool points at.
    pub fn explanation(&self, snapshot: &Snapshot) -> Option<Explanation> {
        let cell = self.lab.target.filter(|_| self.lab.tool == Tool::Inspect)?;
        Some(Explanation::of(snapshot.cells.as_deref()?, cell))
    }

    pub fn push(&mut self, stroke: Stroke) {
        self.resting_at = if let Stroke::Hover(pixel) = stroke { pixel } else { None };
        self.strokes.extend(self.is_in_hand().then_some(stroke));
    }

    /// Follows the waiting strokes as far as the first edit or refusal, which the next must see.
    pub fn follow_strokes(
        &mut self,
        snapshot: &Snapshot,
        shot: Shot,
        is_busy: bool,
    ) -> Option<Result<Outcome, String>> {
        if !self.is_in_hand() {
            self.strokes.clear();
        }
        let lens = WindowLens { shot, is_flat: snapshot.picture.is_flat() };
        let scope = Scope {
            universe: snapshot.cells.as_deref().filter(|_| !is_busy)?,
            look: shot.look,
            lens: &lens,
        };
        while !self.strokes.is_empty() {
            match self.strokes.remove(0) {
                Stroke::Hover(pixel) => self.lab.hover(&scope, pixel.map(Into::into)),
                Stroke::Press(pixel) => self.lab.press(&scope, pixel.into()),
                Stroke::Drag { from, to } => self.lab.drag(&scope, from.into(), to.into()),
                Stroke::Cancel => self.lab.cancel(),
                Stroke::Release => {
                    if let Some(edit) = self.lab.release(&scope).transpose() {
                        return Some(edit.map(Outcome::of_edit));
                    }
                }
            }
        }
        if let Some(pixel) = self.resting_at.filter(|_| self.is_in_hand()) {
            self.lab.hover(&scope, Some(pixel.into()));
        }
        None
    }

    /// Gives up a Move whose cells are about to change, and returns whether there was one.
    pub fn drop_stale_move(&mut self, simulation: &Simulation) -> bool {
        let is_stale = simulation.is_playing || simulation.revision() != self.lifted_at;
        self.lab.stamp.take_if(|stamp| stamp.is_moving() && is_stale).is_some()
    }

    fn hold(&mut self, pattern: &Pattern, snapshot: &Snapshot) -> Result<Outcome, String> {
        let rule = snapshot.rule;
        let mut stamp = Stamp::new(pattern, rule.dimensions())?;
        let left_out = stamp.keep_states_below(rule.states());
        if !self.is_in_hand() {
            self.lab.take_up(Tool::Select);
        }
        self.lab.stamp = Some(stamp);
        let note = (left_out > 0)
            .then(|| format!("Its cells in states that {rule} lacks are left out: {left_out}."));
        Ok(Outcome { note, ..Outcome::default() })
    }

    pub fn hold_text(&mut self, text: &str, snapshot: &Snapshot) -> Result<Outcome, String> {
        let story = formats::read(text.as_bytes(), "", &Options::default())
            .map_err(|error| format!("Cannot insert the text: {error}."))?;
        let scene = story.checkpoint.unwrap_or(story.record.scene);
        self.hold(
            scene
                .pattern()
                .ok_or("That is a whole world, not a pattern. Put the tools away to open it.")?,
            snapshot,
        )
    }

    /// The worker must be idle, so that the snapshot has the cells that an edit will meet.
    pub fn handle(
        &mut self,
        handling: Handling,
        simulation: &mut Simulation,
    ) -> Result<Outcome, String> {
        let snapshot = &simulation.snapshot;
        let selected = self.lab.selection.as_mut().zip(snapshot.cells.as_deref());
        match (handling, &mut self.lab.stamp, selected) {
            (Handling::InsertCopied, ..) => {
                self.hold(&self.copied.clone().ok_or("Nothing has been copied.")?, snapshot)
            }
            (Handling::InsertPreset(index), ..) => {
                let pattern = Preset::all()[index].scene.pattern();
                self.hold(pattern.ok_or("That preset is a soup.")?, snapshot)
            }
            (Handling::Turn(turn), Some(stamp), _) => {
                stamp.turn(turn);
                Ok(Outcome::default())
            }
            // These have keys that people press for other reasons.
            (Handling::Copy | Handling::Cut | Handling::Delete, _, None) => Ok(Outcome::default()),
            (_, _, None) => {
                Err("Nothing is selected. Take the Select tool, and drag around some cells.".into())
            }
            (Handling::Turn(turn), None, Some((selection, universe))) => {
                selection.turn(turn, universe).map(Outcome::of_edit)
            }
            (Handling::Move, stamp, Some((selection, universe))) => {
                *stamp = Some(Stamp::moving(selection.lift(universe)?)?);
                self.lifted_at = simulation.revision();
                simulation.is_playing = false;
                Ok(Outcome::default())
            }
            (Handling::Delete, _, Some((selection, universe))) => {
                Ok(Outcome::of_edit(selection.lift(universe)?.into_removal()))
            }
            (Handling::Copy | Handling::Cut, _, Some((selection, universe))) => {
                let lifted = selection.lift(universe)?;
                let text = formats::pattern_text(&lifted.cells, snapshot.rule)
                    .map_err(|error| error.to_string())?;
                self.copied = Some(lifted.cells.clone());
                let edit = (handling == Handling::Cut).then(|| Arc::new(lifted.into_removal()));
                Ok(Outcome { edit, clipboard: Some(text), note: None })
            }
        }
    }
}
