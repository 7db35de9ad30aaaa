//! Switches to another world: a preset, a new soup or a rule found by search.

use bevy::prelude::*;
use scene::Preset;
use session::editor::Command;
use session::storage::entropy::fresh_seed;
use session::{Answer, Event, Request};

use super::{SessionEvent, Simulation};
use crate::app::action::{Dispatch, PlaybackAction, WorldAction};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PresetCursor>()
        .add_observer(handle_action)
        .add_observer(open_surprise)
        .add_systems(Update, follow_shown_preset);
}

/// The preset that Previous and Next count from. The cursor runs ahead of the snapshot, and stays put while the world
/// is not a preset.
#[derive(Resource, Default)]
struct PresetCursor(Option<usize>);

impl PresetCursor {
    fn flip(&mut self, by: isize) -> Command {
        let next = self.0.map_or(by.min(0), |current| current as isize + by);
        self.open(next.rem_euclid(Preset::all().len() as isize) as usize)
    }

    fn open(&mut self, index: usize) -> Command {
        self.0 = Some(index);
        Command::Open(Box::new(Preset::all()[index].story()))
    }
}

fn follow_shown_preset(mut cursor: ResMut<PresetCursor>, simulation: Res<Simulation>) {
    if !simulation.is_busy() || cursor.0.is_none() {
        cursor.0 = simulation.snapshot().title.preset_index().or(cursor.0);
    }
}

fn handle_action(
    action: On<WorldAction>,
    mut cursor: ResMut<PresetCursor>,
    mut commands: Commands,
) {
    match *action {
        WorldAction::Reseed => commands.dispatch(Request::Reseed(fresh_seed())),
        WorldAction::Surprise => commands.dispatch(Request::Surprise { seed: fresh_seed() }),
        WorldAction::MoreLikeThis => commands.dispatch(Request::Relatives { seed: fresh_seed() }),
        WorldAction::FindObjects => commands.dispatch(Request::FindObjects { seed: fresh_seed() }),
        WorldAction::PreviousPreset => commands.dispatch(cursor.flip(-1)),
        WorldAction::NextPreset => commands.dispatch(cursor.flip(1)),
        WorldAction::OpenPreset(index) => commands.dispatch(cursor.open(index)),
    }
}

fn open_surprise(event: On<SessionEvent>, mut commands: Commands) {
    if let Event::Answered(Answer::Surprise(story)) = &event.0 {
        commands.dispatch(PlaybackAction::Play);
        commands.dispatch(Command::Open(story.clone()));
    }
}
