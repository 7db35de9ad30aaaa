//! Connects the lab's tools to the window: its camera, the snapshot and the clipboard.

use bevy::math::Vec2;
use bevy::prelude::Resource;

use super::lens::WindowLens;
use super::render::Shot;
use crate::editor::Snapshot;
use crate::editor::lab::{Explanation, Lab, Scope, Stamp, Tool, Turn};
use crate::formats;
use crate::life::{Pattern, Universe};
use crate::scene::{Edit, Options, Preset};

#[derive(Resource, Default)]
pub struct Tools {
    pub lab: Lab,
    /// What was last copied, for inserting without the system's clipboard.
    pub copied: Option<Pattern>,
    /// Strokes wait here until the worker has sent the cells that they act on.
    strokes: Vec<Stroke>,
    /// Where the mouse rests. What lies under it changes with the tool, the world and the camera.
    resting_at: Option<Vec2>,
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
    pub edit: Option<Edit>,
    pub clipboard: Option<String>,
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

    /// Follows the waiting strokes as far as the first edit, which the next must see.
    pub fn follow_strokes(
        &mut self,
        snapshot: &Snapshot,
        shot: Shot,
        is_busy: bool,
    ) -> Option<Edit> {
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
                    if let Some(edit) = self.lab.release(&scope) {
                        return Some(edit);
                    }
                }
            }
        }
        if let Some(pixel) = self.resting_at.filter(|_| self.is_in_hand()) {
            self.lab.hover(&scope, Some(pixel.into()));
        }
        None
    }

    fn hold(&mut self, pattern: &Pattern, snapshot: &Snapshot) -> Result<(), String> {
        let stamp = Stamp::new(pattern, snapshot.rule.dimensions())?;
        if !self.is_in_hand() {
            self.lab.take_up(Tool::Select);
        }
        self.lab.stamp = Some(stamp);
        Ok(())
    }

    pub fn hold_text(&mut self, text: &str, snapshot: &Snapshot) -> Result<(), String> {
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

    pub fn handle(&mut self, handling: Handling, snapshot: &Snapshot) -> Result<Outcome, String> {
        let universe = || -> Result<&Universe, String> {
            Ok(snapshot
                .cells
                .as_deref()
                .ok_or("Take the Select tool first, and drag around some cells.")?)
        };
        let mut outcome = Outcome::default();
        match handling {
            Handling::InsertCopied => {
                self.hold(&self.copied.clone().ok_or("Nothing has been copied.")?, snapshot)?
            }
            Handling::InsertPreset(index) => self.hold(
                Preset::all()[index].scene.pattern().ok_or("That preset is a soup.")?,
                snapshot,
            )?,
            Handling::Turn(turn) => outcome.edit = self.lab.turn(turn, universe()?)?,
            Handling::Move => {
                self.lab.stamp = Some(Stamp::lifted(self.lab.selected_cells(universe()?)?)?.0)
            }
            // These have keys that people press for other reasons.
            Handling::Copy | Handling::Cut | Handling::Delete if self.lab.selection.is_none() => {}
            Handling::Copy | Handling::Cut | Handling::Delete => {
                let cells = self.lab.selected_cells(universe()?)?;
                if handling != Handling::Delete {
                    outcome.clipboard = Some(
                        formats::pattern_text(&cells, snapshot.rule)
                            .map_err(|error| error.to_string())?,
                    );
                    self.copied = Some(cells.clone());
                }
                outcome.edit =
                    (handling != Handling::Copy).then(|| Edit { erased: cells, ..Edit::default() });
            }
        }
        Ok(outcome)
    }
}
