//! Connects the editor's tools to the window: its pointer, the snapshot and the clipboard.

pub mod arrows;
mod preview;
mod state;

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use life::{Axis, Dimensions};
use render::{Shot, WindowLens};
use session::editor::Command;
use session::editor::tools::{Lens, Selection, Tool, ToolError};
use session::{Event, Request};
use state::ToolOutcome;
pub use state::Tools;

use crate::app::action::{
    Action, ActionQueue, BeforeAction, Dispatch, Gesture, LookAction, PanelAction, PlaybackAction,
    SelectionAction, ShareAction, Stroke, Toast, ToolAction,
};
use crate::app::camera::CurrentShot;
use crate::app::schedule::AppSystems;
use crate::app::simulation::{Playback, SessionEvent, Simulation};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tools>()
        .add_plugins(preview::plugin)
        .add_observer(handle_action)
        .add_observer(finish_strokes)
        .add_observer(reset_for_new_world)
        .add_systems(Update, sync_with_world)
        .add_systems(PostUpdate, apply_strokes.in_set(AppSystems::FollowStrokes));
}

fn handle_action(
    action: On<ToolAction>,
    mut tools: ResMut<Tools>,
    simulation: Res<Simulation>,
    shot: CurrentShot,
    mut queue: ResMut<ActionQueue>,
    mut commands: Commands,
) {
    let lens = WindowLens {
        shot: shot.get(),
        is_flat: simulation.snapshot().rule.dimensions() == Dimensions::Two,
    };
    // The drawing plane moves with a following camera, since a spaceship would otherwise leave the plane behind.
    if lens.shot.look.follow && !lens.is_flat && !tools.is_active() {
        let plane = &mut tools.toolbox.plane;
        plane.at = lens.focus()[plane.axis];
    }
    match &*action {
        ToolAction::SelectTool(tool) => {
            // Choosing a tool pauses the world, because moving cells are hard to hit.
            if *tool != Tool::Look && !tools.is_active() {
                commands.dispatch(PlaybackAction::Pause);
            }
            tools.toolbox.select_tool(*tool);
        }
        ToolAction::Cancel => tools.toolbox.back_out(),
        ToolAction::SetPlane {
            plane,
            ignores_cubes,
        } => {
            tools.toolbox.plane = *plane;
            tools.toolbox.ignores_cubes = *ignores_cubes;
        }
        ToolAction::SetState(state) => tools.toolbox.state = Some(*state),
        ToolAction::SetMirror(symmetry) => tools.toolbox.mirror = *symmetry,
        ToolAction::Stroke(stroke) => {
            if let Stroke::Drag { from, to } = *stroke
                && !tools.is_active()
            {
                commands.dispatch(Gesture::Drag(to - from));
            }
            tools.push(*stroke);
        }
        // An operation on a selection reads the snapshot's cells, so it waits until the snapshot is up to date.
        ToolAction::Selection(action)
            if tools.toolbox.selection.is_some() && simulation.is_busy() =>
        {
            if simulation.catching_up_to().is_some() {
                commands.dispatch(Request::Stop);
            }
            queue.retry_next_frame(Action::selection(*action));
        }
        // A phase wraps round the held pattern's period, so it waits until the session has looked for that.
        ToolAction::Selection(action @ SelectionAction::StepPhase(_))
            if tools.toolbox.stamp.is_some()
                && tools.preview.behaviour().is_none()
                && simulation.catching_up_to().is_none() =>
        {
            queue.retry_next_frame(Action::selection(*action));
        }
        ToolAction::Selection(action) => {
            apply_outcome(tools.handle(*action, &simulation, &lens), &mut commands);
        }
        ToolAction::SelectAll => select_all(&mut tools, &simulation, &mut queue, &mut commands),
        ToolAction::Arrow(arrow) if tools.toolbox.can_nudge() => {
            commands.dispatch(Action::selection(SelectionAction::Nudge(*arrow)));
        }
        // The arrows do not change the preset while a tool is active, since that would replace the world being edited.
        ToolAction::Arrow(_) if tools.is_active() => {
            commands.dispatch(Toast::note(
                "With a tool active, the arrows nudge the selection or the held pattern.",
            ));
        }
        ToolAction::Arrow(arrow) => {
            if let Some(action) = arrow.fallback_action() {
                commands.dispatch(action);
            }
        }
        ToolAction::Pasted(text) if !tools.is_active() => {
            commands.dispatch(Request::OpenText(text.clone()))
        }
        ToolAction::Pasted(text) | ToolAction::InsertText(text) => {
            apply_outcome(
                tools.hold_text(text, simulation.snapshot(), &lens),
                &mut commands,
            );
        }
        ToolAction::InsertPattern(pattern) => {
            apply_outcome(
                tools.hold(pattern, simulation.snapshot(), &lens),
                &mut commands,
            );
        }
        ToolAction::Inspect(cell) => tools.inspect(*cell),
        ToolAction::ToggleNextStep => {
            commands.dispatch(ToolAction::ShowNextStep(!tools.shows_next_step));
        }
        ToolAction::ShowNextStep(is_on) => {
            tools.shows_next_step = *is_on;
            // Marks that change ten times a second cannot be read, and a tower has no place for them.
            if *is_on {
                commands.dispatch(PlaybackAction::Pause);
                commands.dispatch(LookAction::HideTower);
            }
        }
        ToolAction::Identify => {
            let selection = tools.toolbox.selection.as_ref().map(Selection::bounds);
            commands.dispatch(Request::Identify(selection));
        }
    }
}

/// Selects every cell. The action waits for the cells, which a snapshot carries only once a tool has asked for them.
fn select_all(
    tools: &mut Tools,
    simulation: &Simulation,
    queue: &mut ActionQueue,
    commands: &mut Commands,
) {
    commands.dispatch(PlaybackAction::Pause);
    tools.toolbox.select_tool(Tool::Select);
    if simulation.catching_up_to().is_some() {
        commands.dispatch(Request::Stop);
    }
    let cells = simulation.snapshot().cells.as_deref();
    // The cells are requested in a frame in which the session is idle. If that request fails they never come, so only
    // one such frame is waited for.
    let will_come = simulation.is_busy()
        || (cells.is_none() && !std::mem::replace(&mut tools.has_waited_for_cells, true));
    if will_come {
        queue.retry_next_frame(ToolAction::SelectAll.into());
        return;
    }
    tools.has_waited_for_cells = false;
    if let Some(universe) = cells {
        let selected = tools.toolbox.select_all(universe);
        apply_outcome(selected.map(|()| ToolOutcome::default()), commands);
    }
}

/// Applies the queued strokes before the next action, so that they cannot go to another tool or land after a step.
fn finish_strokes(
    _: On<BeforeAction>,
    mut tools: ResMut<Tools>,
    simulation: Res<Simulation>,
    playback: Res<Playback>,
    shot: CurrentShot,
    mut commands: Commands,
) {
    let shot = shot.get();
    cancel_conflicts(&mut tools, &simulation, &playback, &shot, &mut commands);
    while let Some(outcome) = tools.apply_strokes(simulation.snapshot(), shot) {
        apply_outcome(outcome, &mut commands);
    }
}

fn apply_strokes(
    mut tools: ResMut<Tools>,
    simulation: Res<Simulation>,
    playback: Res<Playback>,
    shot: CurrentShot,
    mut commands: Commands,
) {
    let shot = shot.get();
    cancel_conflicts(&mut tools, &simulation, &playback, &shot, &mut commands);
    let is_snapshot_behind = simulation.is_busy() && !playback.is_playing();
    if is_snapshot_behind {
        return;
    }
    let target = tools.toolbox.target;
    if let Some(outcome) = tools.apply_strokes(simulation.snapshot(), shot) {
        apply_outcome(outcome, &mut commands);
    }
    if tools.toolbox.target != target {
        commands.write_message(RequestRedraw);
    }
}

fn cancel_conflicts(
    tools: &mut Tools,
    simulation: &Simulation,
    playback: &Playback,
    shot: &Shot,
    commands: &mut Commands,
) {
    if tools.cancel_stale_move(simulation, playback) {
        commands.dispatch(Toast::note(
            "The move was cancelled, because the world has changed.",
        ));
    }
    // The tools work on the 2D world, and not on its tower.
    if tools.is_active() && shot.look.tower {
        commands.dispatch(LookAction::HideTower);
    }
}

fn apply_outcome(outcome: Result<ToolOutcome, ToolError>, commands: &mut Commands) {
    let toast = outcome
        .as_ref()
        .err()
        .map(|error| Toast::error(error.to_string()));
    commands.dispatch(PanelAction::ShowToolError(toast));
    let Ok(ToolOutcome {
        edit,
        clipboard,
        note,
        pauses,
    }) = outcome
    else {
        return;
    };
    if pauses {
        commands.dispatch(PlaybackAction::Pause);
    }
    if let Some(text) = clipboard {
        commands.dispatch(ShareAction::CopyText(text));
    }
    if let Some(edit) = edit {
        commands.dispatch(Command::Edit(edit));
    }
    if let Some(note) = note {
        commands.dispatch(Toast::note(note));
    }
}

fn reset_for_new_world(event: On<SessionEvent>, mut tools: ResMut<Tools>) {
    let tool = match event.0 {
        Event::Opened(Some(_), _) => Tool::Look,
        Event::Opened(None, _) | Event::Resized => tools.toolbox.tool,
        _ => return,
    };
    tools.toolbox.select_tool(tool);
    if matches!(event.0, Event::Opened(..)) {
        tools.toolbox.plane.at = 0;
    }
}

fn sync_with_world(mut tools: ResMut<Tools>, simulation: Res<Simulation>) {
    let snapshot = simulation.snapshot();
    let soup = Some(snapshot.soup).filter(|soup| !soup.symmetry.is_none());
    let soup_box = soup.and_then(|soup| soup.bounds(snapshot.topology));
    tools.toolbox.mirrored_width = soup_box.unwrap_or(snapshot.topology.bounds()).sides()[Axis::X];
    if let Some(selection) = &mut tools.toolbox.selection {
        selection.follow(&snapshot.changes, snapshot.generation);
    }
    tools.count_selection(snapshot);
}
