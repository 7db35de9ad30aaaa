//! Where a learner is in a lesson, and whether the world shows that its step is done.

use std::sync::Arc;

use life::{Cell, Pattern, Position, Rule, Topology};
use scene::Edit;

use super::lesson::{Goal, Lesson, Step};
use crate::editor::{CircuitReading, Command};
use crate::{Request, Snapshot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The step's world has been requested, and has not arrived yet.
    SettingUp,
    Waiting,
    Done,
    /// The step was done, but the world has changed, so the text of its outcome no longer applies.
    Passed,
    /// The world was changed before the step was done, so the text of its task no longer applies.
    OffTrack,
}

pub struct Progress {
    /// An index into [`Lesson::all`].
    pub lesson_index: usize,
    pub step_index: usize,
    pub stage: Stage,
    /// The id of the step's own world, among all the worlds that have been opened.
    world_id: u64,
    /// The edition of the cells that the step's text describes: first as they were set up, and then as they met the goal.
    edition: u64,
}

impl Progress {
    pub fn at(lesson_index: usize, step_index: usize) -> Self {
        Self {
            lesson_index,
            step_index,
            stage: Stage::SettingUp,
            world_id: 0,
            edition: 0,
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
            Stage::Passed => "You have done this step, and the world has changed since.",
            Stage::OffTrack => "The world has been changed, so this step needs setting up again.",
            _ => &step.task,
        }
    }

    /// The cell that the learner should point at.
    pub fn wanted_cell(&self) -> Option<Position> {
        match self.step().goal {
            Some(Goal::Inspect(cell) | Goal::Draw(cell)) if self.stage == Stage::Waiting => {
                Some(cell)
            }
            _ => None,
        }
    }

    /// Starts the step. `snapshot` must show the step's world as it was set up.
    pub fn begin_waiting(&mut self, snapshot: &Snapshot) {
        self.world_id = snapshot.world_id;
        self.edition = snapshot.edition;
        self.stage = if self.step().goal.is_some() {
            Stage::Waiting
        } else {
            Stage::Done
        };
    }

    /// Checks whether a waiting step is done or off track. `snapshot` must reflect every request sent so far.
    pub fn judge(&mut self, snapshot: &Snapshot, inspected: Option<Position>) {
        let step = self.step();
        let has_moved = snapshot.generation != step.generation;
        let is_altered = snapshot.edition != self.edition;
        let is_drawn_on = snapshot
            .changes
            .iter()
            .any(|(_, change)| change.rule().is_none());
        let (is_off_track, is_met) = match &step.goal {
            None => (false, true),
            Some(Goal::Reach(generation)) => (is_altered, snapshot.generation >= *generation),
            Some(Goal::Inspect(cell)) => (is_altered || has_moved, inspected == Some(*cell)),
            Some(Goal::Draw(cell)) => {
                let is_met = self.is_set_up_with(Some(*cell), snapshot);
                let is_wrong = is_altered && !is_met && !self.is_set_up_with(None, snapshot);
                (has_moved || is_wrong, is_met)
            }
            Some(Goal::Rule(text)) => {
                (is_drawn_on, rule_for(snapshot, text) == Some(snapshot.rule))
            }
            Some(Goal::Edges(edges)) => (is_drawn_on, snapshot.topology.edges() == *edges),
            Some(Goal::Inputs(names)) => match &snapshot.circuit {
                Some(circuit) => (
                    false,
                    circuit.is_settled && wrong_inputs(circuit, names).is_empty(),
                ),
                None => (true, false),
            },
        };
        if is_off_track || snapshot.world_id != self.world_id {
            self.stage = Stage::OffTrack;
        } else if is_met {
            self.stage = Stage::Done;
            self.edition = snapshot.edition;
        }
    }

    /// Checks whether the outcome of a finished step still applies.
    pub fn check_outcome(&mut self, snapshot: &Snapshot) {
        let step = self.step();
        let is_in_time = match step.goal {
            Some(Goal::Reach(generation)) => snapshot.generation >= generation,
            Some(Goal::Inspect(_)) => snapshot.generation == step.generation,
            _ => true,
        };
        self.stage = if is_in_time && snapshot.edition == self.edition {
            Stage::Done
        } else {
            Stage::Passed
        };
    }

    /// Whether the snapshot has exactly the rule and the cells that the step starts with, plus `cell`.
    fn is_set_up_with(&self, cell: Option<Position>, snapshot: &Snapshot) -> bool {
        let same = || {
            let story = self.lesson().story(self.step()).ok()?;
            let start = story.listed_cells()?.cells();
            let expected = Pattern::from_cells(start.chain(cell.map(Cell::alive)));
            Some(story.rule() == snapshot.rule && snapshot.cells.as_ref()?.pattern() == expected)
        };
        same().unwrap_or(false)
    }

    /// The requests that meet the goal, or `None` if the goal takes a tool.
    pub fn solution(&self, snapshot: &Snapshot) -> Option<Vec<Request>> {
        let command = match self.step().goal.as_ref()? {
            Goal::Reach(generation) => return Some(vec![Request::Seek(*generation)]),
            Goal::Inspect(_) => return None,
            Goal::Inputs(names) => {
                let circuit = snapshot.circuit.as_ref()?;
                let flip = Command::FlipInputs(wrong_inputs(circuit, names));
                let wait = circuit.ports.settling_time as i64;
                return Some(vec![Request::Apply(flip), Request::StepBy(wait)]);
            }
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
        Some(vec![Request::Apply(command)])
    }
}

/// The numbers of the inputs that must be flipped to leave just those with these names on.
fn wrong_inputs(circuit: &CircuitReading, names: &[String]) -> Vec<usize> {
    let is_wrong = |&number: &usize| {
        circuit.inputs[number] != names.contains(&circuit.ports.inputs[number].name)
    };
    (0..circuit.inputs.len()).filter(is_wrong).collect()
}

fn rule_for(snapshot: &Snapshot, text: &str) -> Option<Rule> {
    Rule::parse(text, snapshot.rule.dimensions()).ok()
}
