//! The world being worked on: commands, its history, and the tools that make edits.

mod budget;
mod circuit;
mod command;
pub(crate) mod history;
mod rule_description;
pub mod tools;
mod world_state;

use std::mem::replace;
use std::sync::Arc;

pub use budget::MemoryBudget;
pub use circuit::CircuitReading;
pub use command::Command;
use history::{Bookmark, Bookmarks};
pub use history::{Sample, Settled, Timeline, Title};
use life::{SoupExtent, SoupRecipe, Topology, UniverseError};
pub use rule_description::describe_rule;
use scene::{Change, DatedChange, Record, Scene, Start, Story};
use world_state::WorldState;

/// The title that a pattern's world gets when it is cleared.
const CLEARED_TITLE: &str = "Drawing";

/// The most undo steps rebuilt for restored work. The figure is half of the undo stack, so that undo still leads to the
/// world that was open before.
const MAX_REBUILT_STEPS: usize = 100;

pub struct Editor {
    pub timeline: Timeline,
    pub budget: MemoryBudget,
    state: WorldState,
    /// How many worlds have been opened.
    openings: u64,
    undo: Bookmarks,
    redo: Bookmarks,
}

impl Editor {
    pub fn new(story: Story, budget: MemoryBudget) -> Result<Self, UniverseError> {
        let state = WorldState::of(&story, 0);
        let timeline = Timeline::open(story, budget.world, budget.history_bytes)?;
        Ok(Self {
            timeline,
            budget,
            state,
            openings: 0,
            undo: Bookmarks::new(budget.history_bytes),
            redo: Bookmarks::new(budget.history_bytes),
        })
    }

    pub fn soup(&self) -> SoupRecipe {
        let topology = self.timeline.record().scene.topology;
        let soup = self.state.soup;
        let is_endless = soup.extent == SoupExtent::Full && !topology.is_bounded();
        SoupRecipe {
            extent: if is_endless {
                SoupRecipe::default().extent
            } else {
                soup.extent
            },
            ..soup
        }
    }

    /// The sides of the world, or its last sides if it is now infinite.
    pub fn sides(&self) -> [u32; 3] {
        self.state.sides
    }

    /// A number that identifies the opened world, and stays the same whatever is done to that world.
    pub fn world_id(&self) -> u64 {
        self.state.world_id
    }

    /// Whether the user has changed the world, rather than only looked at it.
    pub fn is_user_work(&self) -> bool {
        self.state.is_user_work
    }

    /// Whether an opened world is the present one, or undo or redo still leads to it.
    pub(crate) fn remembers(&self, world_id: u64) -> bool {
        world_id == self.world_id() || self.last_bookmark(world_id).is_some()
    }

    fn last_bookmark(&self, world_id: u64) -> Option<&(Bookmark, WorldState)> {
        let undone = || self.redo.of_world(world_id).next();
        self.undo.of_world(world_id).next_back().or_else(undone)
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Cancels any requested stepping and applies `command`. If the command fails, the world stays as it was.
    ///
    /// Returns whether anything changed. A command that changes nothing leaves undo, redo and the future as they were.
    pub fn apply(&mut self, command: Command) -> Result<bool, UniverseError> {
        let was_work = self.is_user_work();
        self.timeline.stop();
        let universe = self.timeline.settle()?.universe;
        let topology = universe.topology();
        let is_user_work = match command {
            Command::Clear => false,
            Command::Reset | Command::Reseed(_) | Command::Regrow(_) | Command::FlipInputs(_) => {
                was_work
            }
            _ => true,
        };
        let is_restoring = matches!(&command, Command::Open(story) if story.is_user_work);
        let mut other_state = None;
        let adds_undo_step = !matches!(command, Command::Regrow(_));
        let next = match command {
            Command::Undo | Command::Redo => return self.undo_or_redo(command == Command::Undo),
            Command::Open(story) => {
                self.openings += 1;
                other_state = Some(WorldState::of(&story, self.openings));
                self.open(*story)?
            }
            Command::Revisit(world_id) => {
                let visit = self
                    .last_bookmark(world_id)
                    .filter(|_| world_id != self.world_id());
                let Some((bookmark, state)) = visit.cloned() else {
                    return Ok(false);
                };
                other_state = Some(state);
                self.timeline.resume(bookmark, self.budget.world)?
            }
            Command::SetRule(rule) if rule == *universe.rule() => return Ok(false),
            Command::SetRule(rule) => self.timeline.branch(Change::Rule(rule))?,
            Command::Edit(edit) if !edit.changes(universe.cells()) => return Ok(false),
            Command::Edit(edit) => self.timeline.branch(Change::Edit(edit))?,
            Command::FlipInputs(inputs) => match circuit::flip(&mut self.timeline, &inputs)? {
                Some(change) => self.timeline.branch(change)?,
                None => return Ok(false),
            },
            Command::Clear => self.replace_cells(Start::Pattern(Arc::default()))?,
            Command::Regrow(_) if self.timeline.record().scene.soup().is_none() => {
                self.restart(topology)?
            }
            Command::Reseed(seed) | Command::Regrow(seed) => {
                let soup = SoupRecipe {
                    seed,
                    ..self.soup()
                };
                self.replace_cells(Start::Soup(soup))?
            }
            Command::SetSoup(soup) => self.replace_cells(Start::Soup(soup))?,
            Command::Reset if self.has_later_work() => self.rewind()?,
            Command::Reset => self.restart(topology)?,
            Command::SetTopology(topology) => self.restart(topology)?,
            Command::RemoveShape if self.timeline.record().scene.inside.is_none() => {
                return Ok(false);
            }
            Command::RemoveShape => {
                let scene = Scene {
                    inside: None,
                    ..Scene::capture(self.timeline.settle()?.universe)?
                };
                self.start_scene(self.timeline.title().clone(), scene)?
            }
        };
        let state = if let Some(state) = other_state {
            state
        } else if next.target() == self.timeline.target() && next.record() == self.timeline.record()
        {
            return Ok(false);
        } else {
            WorldState {
                is_user_work,
                ..self.state.updated(&next.record().scene)
            }
        };
        let left = self.switch_to(next, state);
        if adds_undo_step {
            self.undo.push(left);
            self.redo.clear();
        }
        if is_restoring {
            self.rebuild_undo_steps();
        }
        Ok(true)
    }

    /// Lets undo go back through the last changes of restored work, as it could before the work was stored.
    fn rebuild_undo_steps(&mut self) {
        let count = self.timeline.record().changes.len();
        for kept in count.saturating_sub(MAX_REBUILT_STEPS)..count {
            let state = WorldState {
                is_user_work: kept > 0,
                ..self.state
            };
            self.undo.push((self.timeline.bookmark_before(kept), state));
        }
    }

    fn switch_to(&mut self, timeline: Timeline, state: WorldState) -> (Bookmark, WorldState) {
        let bookmark = replace(&mut self.timeline, timeline).into_bookmark();
        (bookmark, replace(&mut self.state, state))
    }

    /// Undoes or redoes one step, and returns whether there was a step to take.
    fn undo_or_redo(&mut self, is_undo: bool) -> Result<bool, UniverseError> {
        let destination = if is_undo {
            self.undo.pop()
        } else {
            self.redo.pop()
        };
        let Some((bookmark, state)) = destination else {
            return Ok(false);
        };
        let left = self.switch_to(self.timeline.resume(bookmark, self.budget.world)?, state);
        if is_undo {
            self.redo.push(left)
        } else {
            self.undo.push(left)
        }
        Ok(true)
    }

    fn open(&self, story: Story) -> Result<Timeline, UniverseError> {
        Timeline::open(story, self.budget.world, self.budget.history_bytes)
    }

    /// Opens a timeline at the first generation of `record`.
    fn start(&self, title: Title, record: Record) -> Result<Timeline, UniverseError> {
        let story = Story::new("", record.scene.clone());
        Ok(self.open(Story { record, ..story })?.with_title(title))
    }

    /// Starts a scene under the current rule.
    fn start_scene(&self, title: Title, scene: Scene) -> Result<Timeline, UniverseError> {
        let scene = Scene {
            rule: self.timeline.rule(),
            ..scene
        };
        self.start(
            title,
            Record {
                scene,
                changes: Vec::new(),
            },
        )
    }

    /// Starts again from other cells. A soup's world keeps its title, and a pattern's title goes with the pattern.
    fn replace_cells(&self, start: Start) -> Result<Timeline, UniverseError> {
        let title = self.timeline.title();
        let scene = &self.timeline.record().scene;
        let is_rule_preset = title
            .preset()
            .is_some_and(|preset| preset.scene.soup().is_some());
        let title = match start {
            _ if scene.soup().is_some() || is_rule_preset => title.clone(),
            Start::Soup(_) => Title::plain(Story::SOUP_TITLE),
            Start::Pattern(_) | Start::Tree(_) => Title::plain(CLEARED_TITLE),
        };
        self.start_scene(
            title,
            Scene {
                start,
                generation: 0,
                ..scene.clone()
            },
        )
    }

    /// Whether starting again under the present rule would lose an edit, or a change that lies ahead.
    fn has_later_work(&self) -> bool {
        let record = self.timeline.record();
        let (_, later) = record.changes_around(record.scene.generation);
        let is_lost = |(made_at, change): &DatedChange| {
            change.rule().is_none() || *made_at > self.timeline.generation()
        };
        later.iter().any(is_lost)
    }

    /// Goes back to the first generation, with every change still to come.
    fn rewind(&self) -> Result<Timeline, UniverseError> {
        let record = self.timeline.record().clone();
        let mut timeline = self.start(self.timeline.title().clone(), record)?;
        timeline.settle()?;
        Ok(timeline)
    }

    /// Goes back to the first generation in `topology`, keeping only the edits that were made at that generation.
    fn restart(&mut self, topology: Topology) -> Result<Timeline, UniverseError> {
        let mut record = self.timeline.settle()?.record_so_far();
        let rule = self.timeline.rule();
        let title = self.timeline.title().clone();
        let scene = &mut record.scene;
        if let Some(soup) = scene
            .soup()
            .filter(|soup| soup.extent == SoupExtent::Full && !topology.is_bounded())
        {
            let side = scene.topology.sides().into_iter().max().unwrap_or(1);
            scene.start = Start::Soup(SoupRecipe {
                extent: SoupExtent::Side(side),
                ..soup
            });
        }
        scene.topology = topology;
        record
            .changes
            .retain(|&(generation, _)| generation == scene.generation);
        let scene = &record.scene;
        if !record.is_drawn_on() && (scene.soup().is_some() || rule.states() >= scene.rule.states())
        {
            return self.start_scene(title, record.scene);
        }
        // The starting cells may have states that only their own rule has, so the present rule is applied as a change
        // after them.
        let mut changes = record.changes.iter().rev();
        let last_rule = changes.find_map(|(_, change)| change.rule());
        if last_rule.unwrap_or(scene.rule) != rule {
            record.changes.push((scene.generation, Change::Rule(rule)));
        }
        let mut timeline = self.start(title, record)?;
        timeline.settle()?;
        Ok(timeline)
    }
}
