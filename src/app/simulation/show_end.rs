//! Ends a preset's show, which is its run up to a set last generation, and restarts it after a moment.
//!
//! A world that the user has changed has no end.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use scene::Presentation;
use session::editor::Command;
use session::storage::entropy::fresh_seed;
use session::{Event, Request, Snapshot};

use super::{Playback, SessionEvent, Simulation};
use crate::app::action::{ExportAction, SessionAction};
use crate::app::schedule::AppSystems;
use crate::app::settings::UserSettings;

/// How long a finished show stays on screen before it restarts.
const HOLD: Duration = Duration::from_secs(4);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<CurrentShow>()
        .add_observer(load_from_new_world)
        .add_observer(remove_end_on_change)
        .add_observer(remove_end_for_film)
        .add_systems(
            PostUpdate,
            restart_finished_show.in_set(AppSystems::KeepAwake),
        );
}

#[derive(Resource, Default)]
pub struct CurrentShow(Presentation);

#[derive(SystemParam)]
pub struct ShowEnd<'w> {
    presentation: Res<'w, CurrentShow>,
    settings: Res<'w, UserSettings>,
}

impl ShowEnd<'_> {
    /// The generations until the show ends, or `None` if the world plays for ever. A dead or settled world has 0 left.
    pub fn generations_left(&self, simulation: &Simulation) -> Option<u64> {
        let presentation = self.presentation.0;
        let last = presentation
            .end
            .filter(|_| self.settings.get().grows_again)?;
        let snapshot = simulation.snapshot();
        if snapshot.fate.is_some() || (presentation.ends_at_walls && has_reached_wall(snapshot)) {
            return Some(0);
        }
        Some(last.saturating_sub(snapshot.generation))
    }
}

fn has_reached_wall(snapshot: &Snapshot) -> bool {
    let walls = snapshot.topology.bounds();
    let Some(cells) = snapshot
        .picture
        .cells
        .filter(|_| !snapshot.picture.is_tower)
    else {
        return false;
    };
    let touches =
        |axis: usize| cells.min[axis] == walls.min[axis] || cells.max[axis] == walls.max[axis];
    (0..snapshot.rule.dimensions().axes()).any(touches)
}

fn load_from_new_world(event: On<SessionEvent>, mut current: ResMut<CurrentShow>) {
    if let Event::Opened(_, presentation) = event.0 {
        current.0 = presentation;
    }
}

/// Removes the show's end once the user changes or steps the world. Resetting and reseeding keep the end.
fn remove_end_on_change(action: On<SessionAction>, mut current: ResMut<CurrentShow>) {
    let is_change = match &action.0 {
        Request::Apply(Command::Reset) => false,
        Request::Apply(_) | Request::SetSoup(_) | Request::Identify(_) => true,
        request => request.sets_generation(),
    };
    if is_change {
        current.0.end = None;
    }
}

fn remove_end_for_film(action: On<ExportAction>, mut current: ResMut<CurrentShow>) {
    if matches!(*action, ExportAction::Start(order) if order.film.is_some()) {
        current.0.end = None;
    }
}

fn restart_finished_show(
    mut held: Local<Duration>,
    end: ShowEnd,
    playback: Res<Playback>,
    mut simulation: ResMut<Simulation>,
    time: Res<Time<Real>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if !playback.is_playing() || end.generations_left(&simulation) != Some(0) {
        *held = Duration::ZERO;
        return;
    }
    redraw.write(RequestRedraw);
    *held += time.delta();
    // The restart waits for a running search, whose result would replace the new soup at once.
    if *held >= HOLD && !simulation.is_busy() && simulation.job().is_none() {
        *held = Duration::ZERO;
        simulation.send(Request::Regrow(fresh_seed()));
    }
}
