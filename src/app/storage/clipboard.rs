//! Copies links, and reads and writes the clipboard.

use bevy::prelude::*;
use bevy_egui::EguiClipboard;
use formats::link;
use session::{Event, Request};

use crate::app::action::{Dispatch, LinkOutcome, PanelAction, ShareAction};
use crate::app::camera::CurrentShot;
use crate::app::platform;
use crate::app::platform::ActionSender;
use crate::app::settings::UserSettings;
use crate::app::simulation::SessionEvent;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(handle_action)
        .add_observer(copy_and_show_link);
}

fn handle_action(
    action: On<ShareAction>,
    shot: CurrentShot,
    mut clipboard: ResMut<EguiClipboard>,
    sender: Res<ActionSender>,
    mut commands: Commands,
) {
    match &*action {
        ShareAction::CopyLink => commands.dispatch(Request::Link(shot.view())),
        ShareAction::CopyText(text) => platform::copy(&mut clipboard, text, &sender),
        ShareAction::Paste => platform::paste(&mut clipboard, &sender),
    }
}

fn copy_and_show_link(
    event: On<SessionEvent>,
    settings: Res<UserSettings>,
    mut commands: Commands,
) {
    let outcome = match &event.0 {
        Event::Link(Ok(fragment)) => {
            let link = link::with_address(&platform::site_address(settings.get()), fragment);
            commands.dispatch(ShareAction::CopyText(link.clone()));
            LinkOutcome::Made(link)
        }
        Event::Link(Err(failure)) => LinkOutcome::Refused(failure.clone()),
        _ => return,
    };
    commands.dispatch(PanelAction::ShowLink(outcome));
}
