//! Where a learner is in a lesson, and whether the world shows that its step is done.

use std::sync::Arc;

use super::lesson::{Goal, Lesson, Step};
use crate::editor::Command;
use crate::life::{ALIVE, Cell, Pattern, Position, Rule, Topology};
use crate::scene::Edit;
use crate::session::{Request, Snapshot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The step's world has been asked for.
    SettingUp,
    Waiting,
    Done,
    /// The world is no longer one that the step's words are true of.
    Astray,
}

pub struct Progress {
    /// A place in [`Lesson::all`].
    pub lesson_index: usize,
    pub step_index: usize,
    pub stage: Stage,
    /// The world has been changed by more than moving along its timeline.
    is_altered: bool,
}

impl Progress {
    pub fn at(lesson_index: usize, step_index: usize) -> Self {
        Self {
            lesson_index,
            step_index,
            stage: Stage::SettingUp,
            is_altered: false,
        }
    }

    pub fn lesson(&self) -> &'static Lesson {
        &Lesson::all()[self.lesson_index]
    }

    pub fn step(&self) -> &'static Step {
        &self.lesson().steps[self.step_index]
    }

    pub fn is_last_step(&self) -> bool {
        self.step_index + 1 == self.lesson().steps.len()
    }

    pub fn words(&self) -> &'static str {
        let step = self.step();
        match self.stage {
            Stage::Done if step.goal.is_some() => &step.outcome,
            Stage::Astray => "The world has been changed, so this step needs setting up again.",
            _ => &step.task,
        }
    }

    /// The one that the learner should point at.
    pub fn wanted_cell(&self) -> Option<Position> {
        match self.step().goal {
            Some(Goal::Inspect(cell) | Goal::Draw(cell)) if self.stage == Stage::Waiting => {
                Some(cell)
            }
            _ => None,
        }
    }

    pub fn note_request(&mut self, request: &Request) {
        let is_rewind = *request == Request::Apply(Command::Reset);
        if request.may_replace_settings() && !is_rewind {
            self.is_altered = true;
        }
    }

    pub fn begin_waiting(&mut self) {
        self.stage = if self.step().goal.is_some() {
            Stage::Waiting
        } else {
            Stage::Done
        };
    }

    /// For a step that is waiting. The snapshot must show all that has been asked of the world.
    pub fn judge(&self, snapshot: &Snapshot, inspected: Option<Position>) -> Stage {
        let step = self.step();
        let has_moved = snapshot.generation != step.generation;
        let is_alive = |cell| {
            snapshot
                .cells
                .as_ref()
                .is_some_and(|cells| cells.state(cell) == ALIVE)
        };
        let (is_astray, is_met) = match &step.goal {
            None => (false, true),
            Some(Goal::Reach(generation)) => (self.is_altered, snapshot.generation >= *generation),
            Some(Goal::Inspect(cell)) => (self.is_altered || has_moved, inspected == Some(*cell)),
            Some(Goal::Draw(cell)) => (has_moved, is_alive(*cell)),
            Some(Goal::Rule(text)) => (false, rule_for(snapshot, text) == Some(snapshot.rule)),
            Some(Goal::Edges(edges)) => (false, snapshot.topology.edges() == *edges),
        };
        if is_astray || snapshot.title.text() != self.lesson().title {
            Stage::Astray
        } else if is_met {
            Stage::Done
        } else {
            Stage::Waiting
        }
    }

    /// What meets the goal, unless that takes a tool.
    pub fn solution(&self, snapshot: &Snapshot) -> Option<Request> {
        let command = match self.step().goal.as_ref()? {
            Goal::Reach(generation) => return Some(Request::Seek(*generation)),
            Goal::Inspect(_) => return None,
            Goal::Draw(cell) => Command::Edit(Arc::new(Edit {
                added: Pattern::from_cells([Cell::alive(*cell)]).ok()?,
                ..Edit::default()
            })),
            Goal::Rule(text) => Command::SetRule(rule_for(snapshot, text)?),
            Goal::Edges(edges) => Command::SetTopology(Topology::new(
                snapshot.rule.dimensions(),
                snapshot.sides,
                *edges,
            )),
        };
        Some(Request::Apply(command))
    }
}

fn rule_for(snapshot: &Snapshot, text: &str) -> Option<Rule> {
    Rule::parse(text, snapshot.rule.dimensions()).ok()
}
