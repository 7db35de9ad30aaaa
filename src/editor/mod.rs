//! The world being worked on: commands, undo, the timeline, and what is shown of it. No Bevy.

mod autosave;
mod fate;
mod job;
mod keyframes;
pub mod lab;
mod messages;
pub mod picture;
mod playhead;
mod population_log;
mod remembered;
mod session;
mod snapshot;
#[cfg(test)]
mod tests;
mod timeline;
mod tower;
mod undo;

use std::mem::replace;
use std::sync::Arc;

pub use fate::Fate;
pub use job::Answer;
pub use messages::{Event, Request};
pub use population_log::Sample;
pub use session::Session;
pub use snapshot::{Capture, Snapshot, file_stem};
pub use timeline::Timeline;

use crate::formats::{Format, ModelOptions, Printing};
use crate::life::{Limits, Rule, Soup, SoupExtent, Topology, UniverseError};
use crate::scene::{Change, Edit, Preset, Scene, Start, Story, View};
use remembered::Remembered;
use timeline::Bookmark;
use undo::Bookmarks;

/// For a pattern's world once that pattern has been cleared away.
const CLEARED_TITLE: &str = "Drawing";

/// Every way to change the world, apart from moving along its timeline.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Open(Box<Story>),
    /// Changes the rule under the running cells.
    SetRule(Rule),
    Edit(Arc<Edit>),
    /// These start again, under the current rule.
    Clear,
    Reset,
    Reseed(u64),
    SetSoup(Soup),
    SetTopology(Topology),
    Undo,
    Redo,
}

/// The memory that an editor may use.
#[derive(Clone, Copy)]
pub struct Budget {
    pub world: Limits,
    /// For keyframes. Undo and redo may each take as much again.
    pub history_bytes: u64,
    /// A model is made in memory before it is saved.
    pub model_bytes: u64,
}

pub struct Editor {
    pub timeline: Timeline,
    budget: Budget,
    remembered: Remembered,
    /// How many worlds have been opened.
    openings: u64,
    undo: Bookmarks,
    redo: Bookmarks,
}

impl Editor {
    pub fn new(story: Story, budget: Budget) -> Result<Self, UniverseError> {
        let remembered = Remembered::of(&story.record.scene, 0);
        let timeline = Timeline::open(story, budget.world, budget.history_bytes)?;
        Ok(Self {
            timeline,
            budget,
            remembered,
            openings: 0,
            undo: Bookmarks::new(budget.history_bytes),
            redo: Bookmarks::new(budget.history_bytes),
        })
    }

    pub fn soup(&self) -> Soup {
        let topology = self.timeline.universe().topology();
        let soup = self.remembered.soup;
        let is_endless = soup.extent == SoupExtent::Full && !topology.is_bounded();
        Soup { extent: if is_endless { Soup::default().extent } else { soup.extent }, ..soup }
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Drops the work asked for and applies `command`. If it fails, the world is as it was.
    ///
    /// Returns whether anything changed. A command that changes nothing leaves undo, redo and the
    /// future as they were.
    pub fn apply(&mut self, command: Command) -> Result<bool, UniverseError> {
        self.timeline.stop();
        self.timeline.settle()?;
        let universe = self.timeline.universe();
        let topology = universe.topology();
        let is_new_world = matches!(command, Command::Open(_));
        let next = match command {
            Command::Undo | Command::Redo => return self.travel(command == Command::Undo),
            Command::Open(story) => self.open(*story)?,
            Command::SetRule(rule) if rule == *universe.rule() => return Ok(false),
            Command::SetRule(rule) => self.timeline.branch(Change::Rule(rule))?,
            Command::Edit(edit) if !edit.changes(universe) => return Ok(false),
            Command::Edit(edit) => self.timeline.branch(Change::Edit(edit))?,
            Command::Clear => self.replace_cells(Start::Pattern(Arc::default()))?,
            Command::Reseed(seed) => {
                self.replace_cells(Start::Soup(Soup { seed, ..self.soup() }))?
            }
            Command::SetSoup(soup) => self.replace_cells(Start::Soup(soup))?,
            Command::Reset => self.restart(topology)?,
            Command::SetTopology(topology) => self.restart(topology)?,
        };
        let remembered = if is_new_world {
            self.openings += 1;
            Remembered::of(&next.record().scene, self.openings)
        } else if next.target() == self.timeline.target() && next.record() == self.timeline.record()
        {
            return Ok(false);
        } else {
            self.remembered.updated(&next.record().scene)
        };
        let left = self.switch_to(next, remembered);
        self.undo.push(left);
        self.redo.clear();
        Ok(true)
    }

    /// The bytes of a file with this name, and notices of what it leaves out. The timeline must be settled.
    fn encode(
        &self,
        name: &str,
        view: View,
        printing: Printing,
    ) -> anyhow::Result<(Vec<u8>, Vec<String>)> {
        let universe = self.timeline.universe();
        let format = Format::for_file(name, universe.rule().dimensions())?;
        let mut export = self.timeline.export(Some(view));
        if format.is_model {
            export.model = ModelOptions {
                printing,
                tower: if view.look.tower { self.timeline.tower()? } else { None },
                shown: picture::shown_cells(universe, view.look.cut, view.look.hides_fading)?,
                max_bytes: self.budget.model_bytes,
            };
        }
        let mut bytes = Vec::new();
        let notices = format.write(&export, &mut bytes)?;
        Ok((bytes, notices))
    }

    fn switch_to(&mut self, timeline: Timeline, remembered: Remembered) -> (Bookmark, Remembered) {
        let bookmark = replace(&mut self.timeline, timeline).into_bookmark();
        (bookmark, replace(&mut self.remembered, remembered))
    }

    /// Returns whether there was anywhere to go.
    fn travel(&mut self, is_undo: bool) -> Result<bool, UniverseError> {
        let destination = if is_undo { self.undo.pop() } else { self.redo.pop() };
        let Some((bookmark, remembered)) = destination else { return Ok(false) };
        let left = self.switch_to(self.timeline.resume(bookmark, self.budget.world)?, remembered);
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

    fn start(&self, title: &str, scene: Scene) -> Result<Timeline, UniverseError> {
        self.open(Story::new(title, Scene { rule: *self.timeline.universe().rule(), ..scene }))
    }

    /// Starts again from other cells. A rule keeps its name, and a pattern takes its name with it.
    fn replace_cells(&self, start: Start) -> Result<Timeline, UniverseError> {
        let title = self.timeline.title();
        let scene = &self.timeline.record().scene;
        let is_rule_preset =
            |preset: &Preset| preset.name == title && preset.scene.soup().is_some();
        let title = match start {
            _ if scene.soup().is_some() || Preset::all().iter().any(is_rule_preset) => title,
            Start::Soup(_) => Story::SOUP_TITLE,
            Start::Pattern(_) => CLEARED_TITLE,
        };
        self.start(title, Scene { start, generation: 0, ..scene.clone() })
    }

    /// Goes back to the first generation, with what was drawn on it.
    fn restart(&self, topology: Topology) -> Result<Timeline, UniverseError> {
        let (mut record, rule) = (self.timeline.record_so_far(), *self.timeline.universe().rule());
        let scene = &mut record.scene;
        if let Some(soup) =
            scene.soup().filter(|soup| soup.extent == SoupExtent::Full && !topology.is_bounded())
        {
            let side = scene.topology.sides().into_iter().max().unwrap_or(1);
            scene.start = Start::Soup(Soup { extent: SoupExtent::Side(side), ..soup });
        }
        scene.topology = topology;
        record.changes.retain(|&(generation, _)| generation == scene.generation);
        let scene = &record.scene;
        if !record.is_drawn_on() && (scene.soup().is_some() || rule.states() >= scene.rule.states())
        {
            return self.start(self.timeline.title(), record.scene);
        }
        // The cells may have states that only their own rule has, so the rule changes after they are in.
        let last_rule = record.changes.iter().rev().find_map(|(_, change)| match change {
            Change::Rule(rule) => Some(*rule),
            Change::Edit(_) => None,
        });
        if last_rule.unwrap_or(scene.rule) != rule {
            record.changes.push((scene.generation, Change::Rule(rule)));
        }
        let mut timeline = self.open(Story {
            record: record.clone(),
            ..Story::new(self.timeline.title(), record.scene)
        })?;
        timeline.settle()?;
        Ok(timeline)
    }
}
