//! The UI's own state, such as which dialog is open, and how actions and session events change it.

use bevy::prelude::*;
use session::editor::tools::Tool;
use session::{Answer, Event, Request};

use super::dialogs::{FileDialogs, Gallery, LinkDialog, help};
use super::layout::Layout;
use super::overlay::Toasts;
use super::panels::{Controls, ExportDialog};
use super::projector::Projector;
use crate::app::action::{
    Act, Dialog, ExportAction, FileAction, LessonAction, PanelAction, PlaybackAction,
    ProjectorAction, SessionAction, Toast, ToolAction, WorldAction,
};
use crate::app::export::ExportQueue;
use crate::app::input::Tools;
use crate::app::simulation::{FoundObjects, SessionEvent, Simulation};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Panels>()
        .add_observer(handle_action)
        .add_observer(show_toast)
        .add_observer(show_report)
        .add_observer(drop_notes_on_opening)
        .add_observer(make_room_for_relatives)
        .add_observer(make_room_for_lesson)
        .add_observer(close_dialog_on_saving)
        .add_observer(close_dialog_on_exporting);
}

#[derive(Resource, Default)]
pub struct Panels {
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
    pub export: ExportDialog,
    pub link: LinkDialog,
}

impl Panels {
    /// Whether the controls are open on a phone, where they leave no room for an answer or the tools.
    pub fn crowds_world(&self) -> bool {
        self.shows_controls && self.layout.is_some_and(Layout::is_small)
    }

    pub fn uncover_world(&mut self) {
        if self.crowds_world() {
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
impl Panels {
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
            .take(super::dialogs::recent::MOST_ON_CARD)
            .map(|offer| super::dialogs::recent::announcement(&offer.world));
        self.toasts.texts().chain(link).chain(offers).collect()
    }
}

fn handle_action(
    action: On<PanelAction>,
    mut panels: ResMut<Panels>,
    simulation: Res<Simulation>,
    exports: Res<ExportQueue>,
    projector: Res<Projector>,
    found: Res<FoundObjects>,
    tools: Res<Tools>,
    mut commands: Commands,
) {
    match &*action {
        PanelAction::ToggleControls | PanelAction::Close
            if projector.hides_bars && panels.dialog.is_none() =>
        {
            commands.act(ProjectorAction::ToggleBars);
        }
        PanelAction::ToggleControls => {
            panels.shows_controls = !panels.shows_controls;
            if panels.crowds_world() {
                commands.act(ToolAction::TakeUp(Tool::Look));
            }
        }
        PanelAction::Toggle(dialog) => {
            // The world is paused so that it cannot change while its export is being set up.
            if *dialog == Dialog::Export {
                commands.act(PlaybackAction::Pause);
            }
            let is_open = panels.dialog.as_ref() == Some(dialog);
            panels.dialog = if is_open { None } else { Some(dialog.clone()) };
        }
        PanelAction::ShowFinds { inserts } => {
            panels.gallery = Gallery::of_finds(*inserts);
            panels.dialog = Some(Dialog::Gallery);
        }
        PanelAction::Close => {
            let is_census_last = found.progress().is_some() && !tools.is_in_hand();
            close_topmost(
                &mut panels,
                &simulation,
                &exports,
                is_census_last,
                &mut commands,
            );
        }
        PanelAction::DismissAnswer => panels.answer = None,
        PanelAction::ShowLink(link) => {
            panels.link = default();
            panels.dialog = Some(Dialog::Link(link.clone()));
        }
        PanelAction::Copied(is_copied) if matches!(panels.dialog, Some(Dialog::Link(_))) => {
            panels.link.is_copied = Some(*is_copied);
        }
        PanelAction::Copied(true) => {}
        PanelAction::Copied(false) => {
            panels.toasts.add(Toast::error(
                "Nothing was put on the clipboard, which could not be used.",
            ));
        }
        PanelAction::ShowRefusal(problem) => panels.toasts.replace_refusal(problem.as_deref()),
    }
}

fn close_topmost(
    panels: &mut Panels,
    simulation: &Simulation,
    exports: &ExportQueue,
    is_census_last: bool,
    commands: &mut Commands,
) {
    if panels.dialog.is_some() {
        panels.dialog = None;
    } else if exports.progress().is_some() {
        commands.act(ExportAction::Cancel);
    } else if simulation.is_opening_large_file() {
        commands.act(Request::StopOpening);
    } else if simulation.catching_up_to().is_some() {
        commands.act(Request::Stop);
    } else if simulation.job().is_some() {
        commands.act(Request::StopJob);
    } else if panels.answer.is_some() {
        panels.answer = None;
    } else if is_census_last {
        commands.act(Request::StopFinding);
    } else {
        commands.act(ToolAction::BackOut);
    }
}

fn show_toast(toast: On<Toast>, mut panels: ResMut<Panels>) {
    panels.toasts.add(toast.clone());
}

fn show_report(event: On<SessionEvent>, mut panels: ResMut<Panels>, mut commands: Commands) {
    match &event.0 {
        Event::Opened(..) => {
            panels.controls.forget_typing();
            panels.toasts.drop_buttons();
            // The proposed file name and the link both belong to the previous world.
            panels.files.forget();
            panels
                .dialog
                .take_if(|dialog| matches!(dialog, Dialog::Link(_)));
        }
        Event::Snapshot(snapshot) => panels.note_edition(snapshot.edition),
        Event::Answered(answer @ (Answer::Identity { .. } | Answer::Relatives(_))) => {
            panels.answer = Some(answer.clone());
        }
        Event::Notice(text) => commands.act(Toast::note(text)),
        Event::Doubt(ambiguity, other_way) => commands.act(Toast {
            button: Some((
                format!("Read it as a {}", ambiguity.other),
                other_way.clone().into(),
            )),
            ..Toast::note(&ambiguity.text)
        }),
        Event::Failed(text) | Event::Halted(text) => commands.act(Toast::error(text)),
        _ => {}
    }
}

fn drop_notes_on_opening(action: On<SessionAction>, mut panels: ResMut<Panels>) {
    if matches!(action.0, Request::OpenText(_))
        || matches!(&action.0, Request::Open(files) if files.iter().any(|file| file.table.is_some()))
    {
        panels.toasts.drop_seen();
    }
}

fn make_room_for_relatives(action: On<WorldAction>, mut panels: ResMut<Panels>) {
    if *action == WorldAction::MoreLikeThis {
        panels.uncover_world();
    }
}

fn make_room_for_lesson(_: On<LessonAction>, mut panels: ResMut<Panels>) {
    panels.dialog.take_if(|dialog| *dialog == Dialog::Help);
    panels.uncover_world();
}

fn close_dialog_on_saving(action: On<FileAction>, mut panels: ResMut<Panels>) {
    if matches!(
        *action,
        FileAction::Save(_) | FileAction::SaveUnderNewName { .. }
    ) {
        panels.dialog = None;
    }
}

fn close_dialog_on_exporting(action: On<ExportAction>, mut panels: ResMut<Panels>) {
    if matches!(*action, ExportAction::Start(_)) {
        panels.dialog = None;
    }
}
