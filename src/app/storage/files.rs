//! Opens and saves the user's files.

use bevy::prelude::*;
use formats::PrintOptions;
use session::{Event, Request};

use crate::app::action::{Dispatch, FileAction};
use crate::app::camera::CurrentShot;
use crate::app::platform;
use crate::app::platform::ActionSender;
use crate::app::simulation::{SessionEvent, Simulation};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(handle_action)
        .add_observer(write_saved_file);
}

fn handle_action(
    action: On<FileAction>,
    simulation: Res<Simulation>,
    shot: CurrentShot,
    sender: Res<ActionSender>,
    mut commands: Commands,
) {
    let save = |destination, printing| Request::Save {
        destination,
        view: shot.view(),
        printing,
    };
    match &*action {
        FileAction::ChooseFile => platform::choose_file(&sender),
        FileAction::OpenPath(path) => platform::open_paths(vec![path.into()], &sender),
        FileAction::ChooseDestination(name) => platform::choose_destination(name, &sender),
        FileAction::Save(destination) => {
            commands.dispatch(save(destination.clone(), PrintOptions::default()))
        }
        FileAction::SaveUnderNewName {
            extension,
            printing,
        } => {
            let destination = platform::unused_name(&simulation.snapshot().file_stem(), extension);
            commands.dispatch(save(destination, *printing));
        }
        FileAction::SaveAnimation { extension, frames } => commands.dispatch(Request::Animate {
            destination: platform::unused_name(&simulation.snapshot().file_stem(), extension),
            view: shot.view(),
            frames: frames.clone(),
        }),
    }
}

fn write_saved_file(event: On<SessionEvent>, sender: Res<ActionSender>) {
    if let Event::Saved(file) = &event.0 {
        platform::save(file.clone(), &sender);
    }
}
