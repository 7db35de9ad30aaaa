//! Runs a lesson: sets up each step's world, and waits for the learner.

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use session::Request;
use session::editor::Command;
use session::editor::tools::Tool;
use session::lessons::{Goal, Progress, Stage};

use crate::app::action::{Dispatch, LessonAction, PlaybackAction, Toast, ToolAction};
use crate::app::input::Tools;
use crate::app::schedule::AppSystems;
use crate::app::simulation::Simulation;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<CurrentLesson>()
        .add_observer(handle_action)
        .add_systems(PostUpdate, check_progress.in_set(AppSystems::WatchWorld));
}

#[derive(Resource, Default)]
pub struct CurrentLesson(pub Option<Progress>);

impl CurrentLesson {
    /// Whether the world with this title is the lesson's, unchanged except as the step asks.
    pub fn is_following(&self, title: &str) -> bool {
        self.0.as_ref().is_some_and(|progress| {
            progress.lesson().title == title
                && !matches!(progress.stage, Stage::OffTrack | Stage::Passed)
        })
    }
}

fn handle_action(
    action: On<LessonAction>,
    mut current: ResMut<CurrentLesson>,
    simulation: Res<Simulation>,
    mut commands: Commands,
) {
    let place = match (&*action, &current.0) {
        (LessonAction::Start(lesson), _) => Some((*lesson, 0)),
        (_, None) => return,
        (LessonAction::Leave, _) => None,
        (LessonAction::Next, Some(now)) if now.is_last_step() => None,
        (LessonAction::Next, Some(now)) => Some((now.lesson_index, now.step_index + 1)),
        (LessonAction::Back, Some(now)) => {
            Some((now.lesson_index, now.step_index.saturating_sub(1)))
        }
        (LessonAction::RestartStep, Some(now)) => Some((now.lesson_index, now.step_index)),
        (LessonAction::ShowMe, Some(now)) => {
            if let Some(requests) = now.solution(simulation.snapshot()) {
                for request in requests {
                    commands.dispatch(request);
                }
            } else if let Some(cell) = now.wanted_cell() {
                commands.dispatch(ToolAction::Inspect(cell));
            }
            return;
        }
    };
    current.0 = place.map(|(lesson, step)| Progress::at(lesson, step));
    commands.dispatch(PlaybackAction::StopAt(None));
    let Some(progress) = &current.0 else {
        commands.dispatch(ToolAction::SelectTool(Tool::Look));
        commands.dispatch(ToolAction::ShowNextStep(false));
        return;
    };
    match progress.lesson().story(progress.step()) {
        Ok(story) => commands.dispatch(Command::Open(Box::new(story))),
        Err(error) => commands.dispatch(Toast::error(format!("Cannot set up the step: {error}."))),
    }
    commands.dispatch(PlaybackAction::Pause);
    commands.dispatch(ToolAction::ShowNextStep(progress.step().shows_next_step));
}

fn check_progress(
    mut current: ResMut<CurrentLesson>,
    simulation: Res<Simulation>,
    tools: Res<Tools>,
    mut commands: Commands,
) {
    let Some(progress) = &mut current.0 else {
        return;
    };
    let before = progress.stage;
    let snapshot = simulation.snapshot();
    match before {
        // Opening a world deselects the tool, so the step's tool is chosen only after the world has opened.
        Stage::SettingUp => {
            progress.begin_waiting(snapshot);
            match progress.step().goal {
                Some(Goal::Inspect(_)) => commands.dispatch(ToolAction::SelectTool(Tool::Inspect)),
                Some(Goal::Draw(_)) => commands.dispatch(ToolAction::SelectTool(Tool::Draw)),
                Some(Goal::Reach(last)) => commands.dispatch(PlaybackAction::StopAt(Some(last))),
                Some(Goal::Inputs(_)) => commands.dispatch(PlaybackAction::Play),
                _ => {}
            }
        }
        Stage::Waiting => {
            let toolbox = &tools.toolbox;
            let inspected = toolbox.target.filter(|_| toolbox.tool == Tool::Inspect);
            progress.judge(snapshot, inspected);
            if progress.stage != Stage::Waiting {
                commands.dispatch(PlaybackAction::StopAt(None));
            }
            // A settled circuit repeats, so its outcome stays on screen while it runs.
            if progress.stage == Stage::Done && snapshot.circuit.is_none() {
                commands.dispatch(PlaybackAction::Pause);
                keep_outcome_on_screen(progress, snapshot.generation, &mut commands);
            }
        }
        Stage::Done | Stage::Passed => progress.check_outcome(snapshot),
        Stage::OffTrack => {}
    }
    if progress.stage != before {
        commands.write_message(RequestRedraw);
    }
}

/// Keeps on screen the generation or the cell that the step's closing text describes.
fn keep_outcome_on_screen(progress: &Progress, generation: u64, commands: &mut Commands) {
    match progress.step().goal {
        Some(Goal::Reach(last)) if generation > last => commands.dispatch(Request::Seek(last)),
        Some(Goal::Inspect(cell)) => commands.dispatch(ToolAction::Inspect(cell)),
        _ => {}
    }
}
