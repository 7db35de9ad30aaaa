//! The UI's own state, such as which dialog is open, and how actions and session events change it.

use bevy::prelude::*;
use session::editor::tools::Tool;
use session::{Answer, Event, Request};

use super::dialogs::{FileDialogs, Gallery, LinkDialog, help};
use super::layout::Layout;
use super::overlay::Toasts;
use super::panels::{Controls, ExportPanel};
use super::projector::Projector;
use crate::app::action::{
    Dialog, Dispatch, ExportAction, FileAction, LessonAction, PanelAction, PlaybackAction,
    ProjectorAction, SessionAction, Toast, ToolAction, WorldAction,
};
use crate::app::export::ExportQueue;
use crate::app::input::Tools;
use crate::app::simulation::{FoundObjects, SessionEvent, Simulation};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<UiState>()
        .add_observer(handle_action)
        .add_observer(show_toast)
        .add_observer(handle_session_event)
        .add_observer(drop_toasts_on_opening)
        .add_observer(make_room_for_relatives)
        .add_observer(make_room_for_lesson)
        .add_observer(close_dialog_on_saving)
        .add_observer(close_dialog_on_exporting);
}

#[derive(Resource, Default)]
pub struct UiState {
    pub dialog: Option<Dialog>,
    pub answer: Option<Answer>,
    /// The `edition` of the last snapshot, which changes when the cells are edited or replaced.
    edition: u64,
    /// The layout, or `None` until the first frame gives the window's size.
    pub layout: Option<Layout>,
    pub shows_controls: bool,
    pub showed_tools: bool,
    pub toasts: Toasts,
    pub gallery: Gallery,
    pub controls: Controls,
    pub help_page: help::Page,
    pub typed_generation: String,
    pub files: FileDialogs,
    pub export: ExportPanel,
    pub link: LinkDialog,
}

impl UiState {
    /// Whether the controls are open on a phone, where they leave no room for an answer or the tools.
    pub fn controls_cover_world(&self) -> bool {
        self.shows_controls && self.layout.is_some_and(Layout::is_small)
    }

    pub fn close_controls_on_phone(&mut self) {
        if self.controls_cover_world() {
            self.shows_controls = false;
        }
    }

    /// Dismisses an identification once the cells that it describes have been edited or replaced.
    pub fn note_edition(&mut self, edition: u64) {
        if std::mem::replace(&mut self.edition, edition) != edition {
            self.answer
                .take_if(|answer| matches!(answer, Answer::Identity { .. }));
        }
    }
}

/// The UI's text for screen readers.
#[cfg(any(test, target_arch = "wasm32"))]
impl UiState {
    #[cfg(target_arch = "wasm32")]
    pub fn answer(&self) -> Option<&Answer> {
        self.answer.as_ref()
    }

    /// The words on screen that should be read out as they appear.
    pub fn announcements(&self, offers: &[session::storage::Entry]) -> Vec<String> {
        let has_link = matches!(
            self.dialog,
            Some(Dialog::Link(crate::app::action::LinkOutcome::Made(_)))
        );
        let link = has_link.then(|| self.link.status());
        // An offer is announced without its age, which would be read out again at every tick.
        let offers = offers
            .iter()
            .take(super::dialogs::recent::MAX_OFFERS_ON_CARD)
            .map(|offer| super::dialogs::recent::announcement(&offer.world));
        self.toasts.texts().chain(link).chain(offers).collect()
    }
}

fn handle_action(
    action: On<PanelAction>,
    mut state: ResMut<UiState>,
    simulation: Res<Simulation>,
    exports: Res<ExportQueue>,
    projector: Res<Projector>,
    found: Res<FoundObjects>,
    tools: Res<Tools>,
    mut commands: Commands,
) {
    match &*action {
        PanelAction::ToggleControls | PanelAction::Close
            if projector.hides_bars && state.dialog.is_none() =>
        {
            commands.dispatch(ProjectorAction::ToggleBars);
        }
        PanelAction::ToggleControls => {
            state.shows_controls = !state.shows_controls;
            if state.controls_cover_world() {
                commands.dispatch(ToolAction::SelectTool(Tool::Look));
            }
        }
        PanelAction::Toggle(dialog) => {
            // The world is paused so that it cannot change while its export is being set up.
            if *dialog == Dialog::Export {
                commands.dispatch(PlaybackAction::Pause);
            }
            let is_open = state.dialog.as_ref() == Some(dialog);
            state.dialog = if is_open { None } else { Some(dialog.clone()) };
        }
        PanelAction::ShowFoundObjects { inserts } => {
            state.gallery = Gallery::for_found_objects(*inserts);
            state.dialog = Some(Dialog::Gallery);
        }
        PanelAction::Close => {
            let is_census_last = found.progress().is_some() && !tools.is_active();
            close_topmost(
                &mut state,
                &simulation,
                &exports,
                is_census_last,
                &mut commands,
            );
        }
        PanelAction::DismissAnswer => state.answer = None,
        PanelAction::ShowLink(link) => {
            state.link = default();
            state.dialog = Some(Dialog::Link(link.clone()));
        }
        PanelAction::Copied(is_copied) if matches!(state.dialog, Some(Dialog::Link(_))) => {
            state.link.is_copied = Some(*is_copied);
        }
        PanelAction::Copied(true) => {}
        PanelAction::Copied(false) => {
            state.toasts.add(Toast::error(
                "Nothing was copied, because the clipboard could not be used.",
            ));
        }
        PanelAction::ShowToolError(toast) => state.toasts.replace_tool_error(toast.clone()),
    }
}

fn close_topmost(
    state: &mut UiState,
    simulation: &Simulation,
    exports: &ExportQueue,
    is_census_last: bool,
    commands: &mut Commands,
) {
    if state.dialog.is_some() {
        state.dialog = None;
    } else if exports.progress().is_some() {
        commands.dispatch(ExportAction::Cancel);
    } else if simulation.is_opening_large_file() {
        commands.dispatch(Request::StopOpening);
    } else if simulation.catching_up_to().is_some() {
        commands.dispatch(Request::Stop);
    } else if simulation.job().is_some() {
        commands.dispatch(Request::StopJob);
    } else if state.answer.is_some() {
        state.answer = None;
    } else if is_census_last {
        commands.dispatch(Request::StopFinding);
    } else {
        commands.dispatch(ToolAction::Cancel);
    }
}

fn show_toast(toast: On<Toast>, mut state: ResMut<UiState>) {
    state.toasts.add(toast.clone());
}

fn handle_session_event(
    event: On<SessionEvent>,
    mut state: ResMut<UiState>,
    mut commands: Commands,
) {
    match &event.0 {
        Event::Opened(..) => {
            state.controls.discard_typing();
            state.toasts.drop_buttons();
            // The proposed file name and the link both belong to the previous world.
            state.files.forget();
            state
                .dialog
                .take_if(|dialog| matches!(dialog, Dialog::Link(_)));
        }
        Event::Snapshot(snapshot) => state.note_edition(snapshot.edition),
        Event::Answered(answer @ (Answer::Identity { .. } | Answer::Relatives(_))) => {
            state.answer = Some(answer.clone());
        }
        Event::Answered(answer @ Answer::Shape(_)) => {
            state.answer = Some(answer.clone());
            state.close_controls_on_phone();
        }
        Event::Notice(text) => commands.dispatch(Toast::note(text)),
        Event::Doubt(ambiguity, other_way) => commands.dispatch(Toast {
            button: Some((
                format!("Read it as a {}", ambiguity.other),
                other_way.clone().into(),
            )),
            ..Toast::note(&ambiguity.text)
        }),
        Event::Failed(failure) | Event::Halted(failure) => {
            commands.dispatch(Toast::error(failure.to_string()))
        }
        _ => {}
    }
}

fn drop_toasts_on_opening(action: On<SessionAction>, mut state: ResMut<UiState>) {
    if matches!(action.0, Request::OpenText(_))
        || matches!(&action.0, Request::Open(files) if files.iter().any(|file| file.table.is_some()))
    {
        state.toasts.drop_seen();
    }
}

fn make_room_for_relatives(action: On<WorldAction>, mut state: ResMut<UiState>) {
    if *action == WorldAction::MoreLikeThis {
        state.close_controls_on_phone();
    }
}

fn make_room_for_lesson(_: On<LessonAction>, mut state: ResMut<UiState>) {
    state.dialog.take_if(|dialog| *dialog == Dialog::Help);
    state.close_controls_on_phone();
}

fn close_dialog_on_saving(action: On<FileAction>, mut state: ResMut<UiState>) {
    if matches!(
        *action,
        FileAction::Save(_)
            | FileAction::SaveUnderNewName { .. }
            | FileAction::SaveAnimation { .. }
    ) {
        state.dialog = None;
    }
}

fn close_dialog_on_exporting(action: On<ExportAction>, mut state: ResMut<UiState>) {
    if matches!(*action, ExportAction::Start(_)) {
        state.dialog = None;
    }
}
