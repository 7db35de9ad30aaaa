//! The tools' state, and the edits that result from strokes and from operations on the selection.

use std::sync::{Arc, Weak};

use bevy::prelude::*;
use life::{Bounds, Dimensions, Limits, Pattern, Population, Position, Universe, Work};
use render::{Shot, WindowLens};
use scene::{Edit, Preset, Story};
use session::editor::tools::{
    Explanation, Lens, MAX_CELLS, Plane, Stamp, Tool, ToolContext, ToolError, Toolbox,
};
use session::{Snapshot, story_to_insert};

use super::arrows::step_of;
use super::preview::Preview;
use crate::app::action::{SelectionAction, Stroke};
use crate::app::simulation::{Playback, Simulation};

/// The most work that replaying a pasted link may take, since the frame waits for the replay.
const REPLAY_WORK: Work = Work::milliseconds(200);
const REPLAY_LIMITS: Limits = Limits::megabytes(100);

#[derive(Resource, Default)]
pub struct Tools {
    pub toolbox: Toolbox,
    pub preview: Preview,
    pub shows_next_step: bool,
    /// The pattern last copied and its world's dimensions. It can be inserted without the system's clipboard.
    pub copied: Option<(Pattern, Dimensions)>,
    /// Strokes that are waiting for the session to send the cells that they act on.
    strokes: Vec<Stroke>,
    /// The pixel under a resting mouse. The cell there changes with the tool, the world and the camera.
    hover_position: Option<Vec2>,
    /// The simulation's revision when cells were last lifted to be moved.
    lift_revision: u64,
    count: Option<CachedPopulation>,
    pub(super) has_waited_for_cells: bool,
}

/// A selection's cached population, which is too slow to count in every frame.
struct CachedPopulation {
    world: Weak<Universe>,
    bounds: Bounds,
    population: Option<Population>,
}

/// The effects of a tool's operation, for the rest of the app to apply.
#[derive(Default)]
pub struct ToolOutcome {
    pub edit: Option<Arc<Edit>>,
    pub clipboard: Option<String>,
    pub note: Option<String>,
    pub pauses: bool,
}

impl ToolOutcome {
    fn of_edit(edit: impl Into<Arc<Edit>>) -> Self {
        Self {
            edit: Some(edit.into()),
            ..Self::default()
        }
    }
}

impl Tools {
    /// Whether an editing tool has the pointer, which otherwise moves the camera.
    pub fn is_active(&self) -> bool {
        self.toolbox.tool != Tool::Look
    }

    pub fn needs_cells(&self) -> bool {
        self.is_active() || self.shows_next_step
    }

    /// The explanation of the cell that the Inspect tool points at.
    pub fn explanation(&self, snapshot: &Snapshot) -> Option<Explanation> {
        let cell = self
            .toolbox
            .target
            .filter(|_| self.toolbox.tool == Tool::Inspect)?;
        Some(Explanation::of(snapshot.cells.as_deref()?, cell))
    }

    /// The selection's population, or `None` if there is no selection or it is too large to count.
    pub fn selected_population(&self) -> Option<Population> {
        self.count.as_ref()?.population
    }

    pub(super) fn count_selection(&mut self, snapshot: &Snapshot) {
        let selected = self.toolbox.selection.as_ref().zip(snapshot.cells.as_ref());
        let Some((selection, universe)) = selected else {
            self.count = None;
            return;
        };
        let world = Arc::downgrade(universe);
        let bounds = selection.bounds();
        let is_current =
            |count: &CachedPopulation| count.world.ptr_eq(&world) && count.bounds == bounds;
        if !self.count.as_ref().is_some_and(is_current) {
            self.count = Some(CachedPopulation {
                world,
                bounds,
                population: selection.population(universe),
            });
        }
    }

    pub(super) fn inspect(&mut self, cell: Position) {
        self.hover_position = None;
        self.strokes.clear();
        self.toolbox.inspect(cell);
    }

    pub(super) fn push(&mut self, stroke: Stroke) {
        self.hover_position = if let Stroke::Hover(pixel) = stroke {
            pixel
        } else {
            None
        };
        if self.is_active() {
            self.strokes.push(stroke);
        }
    }

    /// Applies the queued strokes up to the first edit or error, whose result the later strokes must see.
    pub(super) fn apply_strokes(
        &mut self,
        snapshot: &Snapshot,
        shot: Shot,
    ) -> Option<Result<ToolOutcome, ToolError>> {
        if !self.is_active() {
            self.strokes.clear();
        }
        let lens = WindowLens {
            shot,
            is_flat: snapshot.picture.is_flat(),
        };
        let scope = ToolContext {
            universe: snapshot.cells.as_deref()?,
            look: shot.look,
            lens: &lens,
        };
        while !self.strokes.is_empty() {
            match self.strokes.remove(0) {
                Stroke::Hover(pixel) => self.toolbox.hover(&scope, pixel.map(Into::into)),
                Stroke::Press(pixel) => self.toolbox.press(&scope, pixel.into()),
                Stroke::Drag { from, to } => self.toolbox.drag(&scope, from.into(), to.into()),
                Stroke::Cancel => self.toolbox.cancel(),
                Stroke::Release => {
                    if let Some(edit) = self.toolbox.release(&scope).transpose() {
                        return Some(edit.map(ToolOutcome::of_edit));
                    }
                }
            }
        }
        if let Some(pixel) = self.hover_position.filter(|_| self.is_active()) {
            self.toolbox.hover(&scope, Some(pixel.into()));
        }
        None
    }

    /// Cancels a Move whose cells are about to change, and returns whether there was one.
    pub(super) fn cancel_stale_move(
        &mut self,
        simulation: &Simulation,
        playback: &Playback,
    ) -> bool {
        let is_stale = playback.is_playing() || simulation.revision() != self.lift_revision;
        self.toolbox
            .stamp
            .take_if(|stamp| stamp.is_moving() && is_stale)
            .is_some()
    }

    /// The cell at the camera's focus, projected onto the drawing plane.
    fn middle_of_view(&self, lens: &WindowLens) -> Position {
        let plane = if lens.is_flat {
            Plane::OF_FLAT_WORLD
        } else {
            self.toolbox.plane.within(lens.shot.look.cut)
        };
        let mut cell = lens.focus();
        cell[plane.axis] = plane.at;
        cell
    }

    pub(super) fn hold(
        &mut self,
        pattern: &Pattern,
        snapshot: &Snapshot,
        lens: &WindowLens,
    ) -> Result<ToolOutcome, ToolError> {
        let rule = snapshot.rule;
        let mut stamp = Stamp::new(pattern, rule.dimensions())?;
        let left_out = stamp.keep_states_below(rule.states());
        if !self.is_active() {
            self.toolbox.select_tool(Tool::Select);
        }
        self.toolbox.hold(stamp, self.middle_of_view(lens));
        self.preview.forget_behaviour();
        let note = (left_out > 0)
            .then(|| format!("Cells in states that {rule} lacks are left out: {left_out}."));
        Ok(ToolOutcome {
            note,
            ..ToolOutcome::default()
        })
    }

    pub(super) fn hold_text(
        &mut self,
        text: &str,
        snapshot: &Snapshot,
        lens: &WindowLens,
    ) -> Result<ToolOutcome, ToolError> {
        let story = story_to_insert(snapshot.rule, text)
            .map_err(|error| ToolError::Unreadable(error.into()))?;
        let pattern = upright(pattern_of(&story)?, story.rule().dimensions(), snapshot)?;
        let outcome = self.hold(&pattern, snapshot, lens)?;
        let ambiguity = story
            .ambiguity
            .map(|ambiguity| format!("{} Open it as a world to choose.", ambiguity.text));
        Ok(ToolOutcome {
            note: outcome.note.or(ambiguity),
            ..outcome
        })
    }

    /// Applies an operation to the selection or the held pattern. The session must be idle, so that the snapshot's
    /// cells are those that the edit will change.
    pub(super) fn handle(
        &mut self,
        action: SelectionAction,
        simulation: &Simulation,
        lens: &WindowLens,
    ) -> Result<ToolOutcome, ToolError> {
        let snapshot = simulation.snapshot();
        let selected = self
            .toolbox
            .selection
            .as_mut()
            .zip(snapshot.cells.as_deref());
        match (action, &mut self.toolbox.stamp, selected) {
            (SelectionAction::InsertCopied, ..) => {
                let (pattern, dimensions) = self.copied.clone().ok_or(ToolError::NothingCopied)?;
                self.hold(&upright(pattern, dimensions, snapshot)?, snapshot, lens)
            }
            (SelectionAction::InsertPreset(index), ..) => {
                let pattern = Preset::all()[index].scene.pattern();
                self.hold(pattern.ok_or(ToolError::SoupPreset)?, snapshot, lens)
            }
            (SelectionAction::Turn(turn), Some(stamp), _) => {
                let phase = stamp.phase() as i64;
                stamp.turn(turn);
                self.preview.forget_behaviour();
                if phase > 0 {
                    stamp.step(phase, None, snapshot.rule)?;
                }
                Ok(ToolOutcome::default())
            }
            (SelectionAction::StepPhase(generations), stamp, _) => {
                let stamp = stamp.as_mut().ok_or(ToolError::NothingHeld)?;
                stamp.step(generations, self.preview.period(), snapshot.rule)?;
                Ok(ToolOutcome::default())
            }
            (SelectionAction::Nudge(arrow), Some(_), _) => {
                if let Some(step) = step_of(arrow, lens) {
                    // A pointer resting outside the world would otherwise hide the nudged pattern again.
                    self.hover_position = None;
                    self.toolbox.nudge_stamp(step);
                }
                Ok(ToolOutcome::default())
            }
            // Delete and Cut discard a held pattern, and leave the cells that it was copied from.
            (SelectionAction::Delete | SelectionAction::Cut, Some(stamp), _)
                if !stamp.is_moving() =>
            {
                self.toolbox.back_out();
                self.toolbox.selection = None;
                Ok(ToolOutcome::default())
            }
            (SelectionAction::Place, ..) => {
                let edit = match snapshot.cells.as_deref() {
                    Some(universe) => self.toolbox.put_down(universe)?,
                    None => None,
                };
                Ok(edit.map(ToolOutcome::of_edit).unwrap_or_default())
            }
            // With no selection these operations are silent, because people press their keys for other reasons.
            (
                SelectionAction::Copy
                | SelectionAction::Cut
                | SelectionAction::Delete
                | SelectionAction::Nudge(_),
                _,
                None,
            ) => Ok(ToolOutcome::default()),
            (_, _, None) => Err(ToolError::NoSelection),
            (SelectionAction::Turn(turn), None, Some((selection, universe))) => {
                selection.turn(turn, universe).map(ToolOutcome::of_edit)
            }
            (SelectionAction::Nudge(arrow), None, Some((selection, universe))) => {
                let Some(step) = step_of(arrow, lens) else {
                    return Ok(ToolOutcome::default());
                };
                Ok(ToolOutcome {
                    pauses: true,
                    ..ToolOutcome::of_edit(selection.nudge(step, universe)?)
                })
            }
            (SelectionAction::Move, _, Some((selection, universe))) => {
                let lifted = selection.lift(universe)?;
                let place = lifted.centre();
                self.toolbox.hold(Stamp::moving(lifted)?, place);
                self.preview.forget_behaviour();
                self.lift_revision = simulation.revision();
                Ok(ToolOutcome {
                    pauses: true,
                    ..ToolOutcome::default()
                })
            }
            (SelectionAction::Delete, _, Some((selection, universe))) => Ok(ToolOutcome::of_edit(
                selection.lift(universe)?.into_removal(),
            )),
            (SelectionAction::Copy | SelectionAction::Cut, _, Some((selection, universe))) => {
                let lifted = selection.lift(universe)?;
                let text = formats::pattern_text(&lifted.cells, snapshot.rule)
                    .map_err(|error| ToolError::Unwritable(error.into()))?;
                self.copied = Some((lifted.cells.clone(), snapshot.rule.dimensions()));
                let edit =
                    (action == SelectionAction::Cut).then(|| Arc::new(lifted.into_removal()));
                Ok(ToolOutcome {
                    edit,
                    clipboard: Some(text),
                    ..ToolOutcome::default()
                })
            }
        }
    }
}

/// Flips a pattern from a 2D world, where y grows downward, so that it is the same way up in a 3D world.
fn upright(pattern: Pattern, own: Dimensions, snapshot: &Snapshot) -> Result<Pattern, ToolError> {
    Ok(match (own, snapshot.rule.dimensions()) {
        (Dimensions::Two, Dimensions::Three) => pattern.flipped_in_y()?,
        _ => pattern,
    })
}

/// The cells that opening the story would show, if they can be had within a frame or two.
fn pattern_of(story: &Story) -> Result<Pattern, ToolError> {
    let (scene, _) = story.opening_scene();
    if scene.soup().is_some() && !story.opens_paused {
        return Err(ToolError::NotAPattern);
    } else if scene.start.cell_count() > MAX_CELLS as u64 {
        return Err(ToolError::LargeStamp);
    }
    if let Some(pattern) = story.listed_cells() {
        return Ok(pattern.clone());
    }
    let too_long = |_| ToolError::LongReplay;
    let mut playhead = story.playhead(REPLAY_LIMITS).map_err(too_long)?;
    let mut done = Work::NONE;
    while !playhead.has_reached(&story.record, story.generation) {
        if done >= REPLAY_WORK {
            return Err(ToolError::LongReplay);
        }
        done += playhead
            .work(&story.record, story.generation, REPLAY_WORK)
            .map_err(too_long)?;
    }
    let universe = playhead.stepper.settle();
    if universe.population().total() > MAX_CELLS as u64 {
        return Err(ToolError::LargeStamp);
    }
    Ok(universe.pattern()?)
}
