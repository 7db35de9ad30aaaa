//! The world being worked on: commands, undo, the timeline, and what is shown of it. No Bevy.

mod autosave;
mod fate;
mod job;
mod keyframes;
pub mod lab;
mod messages;
pub mod picture;
mod playhead;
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
pub use session::Session;
pub use snapshot::{Capture, Snapshot};
pub use timeline::Timeline;

use crate::formats::{Export, Format, ModelOptions, Printing};
use crate::life::{Dimensions, Limits, Rule, Soup, SoupExtent, Topology, UniverseError};
use crate::scene::{Change, Edit, Scene, Start, Story, View};
use timeline::Bookmark;
use undo::Bookmarks;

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
    /// What reseeding sows: the last soup, even after the world was cleared.
    soup: Soup,
    undo: Bookmarks,
    redo: Bookmarks,
}

impl Editor {
    pub fn new(story: Story, budget: Budget) -> Result<Self, UniverseError> {
        let soup = soup_for(&story.record.scene);
        let timeline = Timeline::open(story, budget.world, budget.history_bytes)?;
        Ok(Self {
            timeline,
            budget,
            soup,
            undo: Bookmarks::new(budget.history_bytes),
            redo: Bookmarks::new(budget.history_bytes),
        })
    }

    pub fn soup(&self) -> Soup {
        let topology = self.timeline.universe().topology();
        let is_endless = self.soup.extent == SoupExtent::Full && !topology.is_bounded();
        Soup {
            extent: if is_endless { Soup::default().extent } else { self.soup.extent },
            ..self.soup
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Drops the work asked for and applies `command`. If it fails, the world is as it was.
    pub fn apply(&mut self, command: Command) -> Result<(), UniverseError> {
        self.timeline.stop();
        self.timeline.settle()?;
        let scene = &self.timeline.record().scene;
        let sown = |soup| Scene { start: Start::Soup(soup), generation: 0, ..scene.clone() };
        let is_new_world = matches!(command, Command::Open(_));
        let next = match command {
            Command::Undo | Command::Redo => return self.travel(command == Command::Undo),
            Command::Open(story) => self.open(*story)?,
            Command::SetRule(rule) => self.timeline.branch(Change::Rule(rule))?,
            Command::Edit(edit) => self.timeline.branch(Change::Edit(edit))?,
            Command::Clear => self.start(Scene {
                start: Start::Pattern(Arc::default()),
                generation: 0,
                ..scene.clone()
            })?,
            Command::Reseed(seed) => self.start(sown(Soup { seed, ..self.soup() }))?,
            Command::SetSoup(soup) => self.start(sown(soup))?,
            Command::Reset => self.restart(scene.topology)?,
            Command::SetTopology(topology) => self.restart(topology)?,
        };
        let scene = &next.record().scene;
        let soup = if is_new_world { soup_for(scene) } else { scene.soup().unwrap_or(self.soup) };
        let left = self.switch_to(next, soup);
        self.undo.push(left);
        self.redo.clear();
        Ok(())
    }

    /// The bytes of a file with this name, and notices of what it leaves out. The timeline must be settled.
    fn encode(
        &self,
        name: &str,
        view: View,
        printing: Printing,
    ) -> anyhow::Result<(Vec<u8>, Vec<String>)> {
        let format = Format::for_file(name, self.timeline.universe().rule().dimensions())?;
        let tower = if view.look.tower && format.is_model { self.timeline.tower()? } else { None };
        let model = ModelOptions { printing, tower, max_bytes: self.budget.model_bytes };
        let mut bytes = Vec::new();
        let notices =
            format.write(&Export { model, ..self.timeline.export(Some(view)) }, &mut bytes)?;
        Ok((bytes, notices))
    }

    fn switch_to(&mut self, timeline: Timeline, soup: Soup) -> (Bookmark, Soup) {
        (replace(&mut self.timeline, timeline).into_bookmark(), replace(&mut self.soup, soup))
    }

    fn travel(&mut self, is_undo: bool) -> Result<(), UniverseError> {
        let Some((bookmark, soup)) = (if is_undo { self.undo.pop() } else { self.redo.pop() })
        else {
            return Ok(());
        };
        let left = self.switch_to(self.timeline.resume(bookmark, self.budget.world)?, soup);
        if is_undo {
            self.redo.push(left)
        } else {
            self.undo.push(left)
        }
        Ok(())
    }

    fn open(&self, story: Story) -> Result<Timeline, UniverseError> {
        Timeline::open(story, self.budget.world, self.budget.history_bytes)
    }

    fn start(&self, scene: Scene) -> Result<Timeline, UniverseError> {
        self.open(Story::new(
            self.timeline.title(),
            Scene { rule: *self.timeline.universe().rule(), ..scene },
        ))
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
            return self.start(record.scene);
        }
        // The cells may have states that only their own rule has, so the rule changes after they are in.
        record.changes.push((scene.generation, Change::Rule(rule)));
        let mut timeline = self.open(Story {
            record: record.clone(),
            ..Story::new(self.timeline.title(), record.scene)
        })?;
        timeline.settle()?;
        Ok(timeline)
    }
}

/// A scene's own soup, or one that suits its world.
fn soup_for(scene: &Scene) -> Soup {
    scene.soup().unwrap_or(match scene.rule.dimensions() {
        Dimensions::Two => Soup { extent: SoupExtent::Side(64), density: 0.35, ..Soup::default() },
        Dimensions::Three => Soup::default(),
    })
}
