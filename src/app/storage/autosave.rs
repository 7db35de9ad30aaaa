//! Requests autosaves from the session, stores them, and restores them at start-up and from File > Recent.

use std::sync::Arc;

use bevy::prelude::*;
use formats::AutosaveFile;
use rustc_hash::FxHashMap;
use session::storage::{Autosaves, LoadError};
use session::{Event, File, Request, SavedFile, file_stem};

use crate::app::action::{Dialog, Dispatch, PanelAction, RecentAction, Toast};
use crate::app::camera::CurrentShot;
use crate::app::lessons::CurrentLesson;
use crate::app::platform;
use crate::app::platform::{ActionSender, UserStorage};
use crate::app::schedule::AppSystems;
use crate::app::simulation::{SessionEvent, Simulation};

pub(super) fn plugin(app: &mut App) {
    let storage = app.world().resource::<UserStorage>().0.clone();
    platform::find_unclaimed_names(&storage, app.world().resource::<ActionSender>());
    app.insert_resource(Autosave {
        autosaves: Autosaves::new(storage),
        slots: FxHashMap::default(),
        has_new_snapshot: false,
        failing_slot: None,
    })
    .add_observer(handle_action)
    .add_observer(list_for_dialog)
    .add_observer(store)
    .add_systems(
        PostUpdate,
        request_autosave.in_set(AppSystems::AskForAutosave),
    );
}

#[derive(Resource)]
pub struct Autosave {
    pub autosaves: Autosaves,
    /// Maps the number of each opened world to the autosave slot that holds the latest work on it.
    slots: FxHashMap<u64, usize>,
    /// Whether a snapshot has arrived since the session was last asked for an autosave.
    has_new_snapshot: bool,
    /// The slot whose last autosave failed. The user has already been warned about it.
    failing_slot: Option<usize>,
}

impl Autosave {
    /// The storage name of the latest autosave of an opened world.
    #[cfg(target_arch = "wasm32")]
    pub fn name_of(&self, world_id: u64) -> Option<&str> {
        self.autosaves.name_of(*self.slots.get(&world_id)?)
    }

    /// An autosave as a file to open, or `None` if it has been deleted.
    pub fn file(&self, name: &str) -> Option<File> {
        Some(File {
            autosave: Some(name.to_owned()),
            ..File::new("the kept world", self.autosaves.text(name)?.into())
        })
    }

    /// Stores an autosave, and warns once for each slot that cannot be stored.
    fn store(&mut self, autosave: &session::Autosave, commands: &mut Commands) {
        self.slots.insert(autosave.world_id, autosave.slot);
        let stored = match autosave.text.clone() {
            Some(text) => self
                .autosaves
                .store(autosave.slot, text)
                .map_err(StoreError::Storage),
            None => Err(StoreError::TooLarge),
        };
        let failing_slot = stored.is_err().then_some(autosave.slot);
        let was_failing = std::mem::replace(&mut self.failing_slot, failing_slot);
        match stored {
            Ok(()) => self.autosaves.store_refused(),
            Err(cause) if was_failing != failing_slot => commands.dispatch(Toast::note(format!(
                "This world is not being saved automatically: {cause}."
            ))),
            Err(_) => {}
        }
    }
}

#[derive(Debug, thiserror::Error)]
enum StoreError {
    #[error("it is too large")]
    TooLarge,
    #[error(transparent)]
    Storage(std::io::Error),
}

fn request_autosave(
    mut autosave: ResMut<Autosave>,
    mut simulation: ResMut<Simulation>,
    shot: CurrentShot,
) {
    if std::mem::take(&mut autosave.has_new_snapshot) && simulation.snapshot().is_user_work {
        simulation.send(Request::Autosave(shot.view()));
    }
}

fn store(
    event: On<SessionEvent>,
    mut autosave: ResMut<Autosave>,
    lesson: Res<CurrentLesson>,
    mut commands: Commands,
) {
    match &event.0 {
        Event::Snapshot(_) => autosave.has_new_snapshot = true,
        Event::Autosave(new) if !lesson.is_following(&new.title) => {
            autosave.store(new, &mut commands);
        }
        Event::Restored {
            slot,
            world_id,
            file,
        } => {
            let name = file.autosave.clone().unwrap_or_default();
            autosave.autosaves.note_restored(*slot, name, &file.bytes);
            autosave.slots.insert(*world_id, *slot);
        }
        _ => {}
    }
}

fn list_for_dialog(
    action: On<PanelAction>,
    mut autosave: ResMut<Autosave>,
    mut commands: Commands,
) {
    if *action == PanelAction::Toggle(Dialog::Recent) {
        autosave.autosaves.hide_offers();
        report_load_errors(autosave.autosaves.list(), &mut commands);
    }
}

fn report_load_errors(problems: Vec<LoadError>, commands: &mut Commands) {
    for problem in problems {
        commands.dispatch(Toast::error(format!(
            "A kept world cannot be restored: {problem}."
        )));
    }
}

fn handle_action(
    action: On<RecentAction>,
    mut autosave: ResMut<Autosave>,
    sender: Res<ActionSender>,
    mut commands: Commands,
) {
    match &*action {
        RecentAction::Found(names) => {
            report_load_errors(autosave.autosaves.offer(names.clone()), &mut commands)
        }
        RecentAction::Restore(name) => {
            autosave.autosaves.hide_offers();
            match autosave.file(name) {
                Some(file) => commands.dispatch(Request::Open(vec![file])),
                None => commands.dispatch(Toast::error(
                    "That world has been deleted in another window.",
                )),
            }
        }
        RecentAction::Save(name) => {
            let mut entries = autosave
                .autosaves
                .recent()
                .iter()
                .chain(autosave.autosaves.offers());
            if let Some(entry) = entries.find(|entry| entry.name == *name) {
                platform::save(as_file(&entry.world), &sender);
            }
        }
        RecentAction::Delete(name) => autosave.autosaves.delete(name),
        RecentAction::Undelete(name) => {
            if let Err(cause) = autosave.autosaves.undelete(name) {
                commands.dispatch(Toast::error(format!(
                    "The deleted world cannot be put back: {cause}."
                )));
            }
        }
        RecentAction::DismissOffers => autosave.autosaves.dismiss_offers(),
    }
}

fn as_file(world: &AutosaveFile) -> SavedFile {
    SavedFile {
        destination: platform::unused_name(&file_stem(&world.title, "kept"), world.extension()),
        bytes: Arc::new(world.text.clone().into()),
        notices: Vec::new(),
    }
}
