//! Asks for autosaves, stores them, and offers those of earlier runs.

use std::fmt::Display;
use std::sync::Arc;

use bevy::prelude::*;

use super::action::{Act, OfferAction, Toast};
use super::camera::CurrentShot;
use super::lessons::CurrentLesson;
use super::platform::{self, ActionSender, UserStorage};
use super::schedule::AppSystems;
use super::simulation::{SessionEvent, Simulation};
use crate::session::{Event, Request, SavedFile, file_stem};
use crate::storage::{Autosaves, Offer};

pub(super) fn plugin(app: &mut App) {
    let storage = app.world().resource::<UserStorage>().0.clone();
    platform::find_unclaimed_names(&storage, app.world().resource::<ActionSender>());
    app.insert_resource(Autosave {
        kept: Autosaves::new(storage),
        has_news: false,
        is_failing: false,
    })
    .add_observer(carry_out)
    .add_observer(store)
    .add_systems(
        PostUpdate,
        ask_for_autosave.in_set(AppSystems::AskForAutosave),
    );
}

#[derive(Resource)]
pub struct Autosave {
    kept: Autosaves,
    /// A snapshot has come since the session was last asked.
    has_news: bool,
    is_failing: bool,
}

impl Autosave {
    pub fn offers(&self) -> &[Offer] {
        self.kept.offers()
    }

    /// Warns once for each spell of failures.
    fn note_attempt(&mut self, attempt: Result<(), impl Display>, commands: &mut Commands) {
        if let Err(cause) = &attempt
            && !self.is_failing
        {
            commands.act(Toast::note(format!(
                "This world is not being saved automatically: {cause}."
            )));
        }
        self.is_failing = attempt.is_err();
    }
}

fn ask_for_autosave(
    mut autosave: ResMut<Autosave>,
    mut simulation: ResMut<Simulation>,
    shot: CurrentShot,
    lesson: Res<CurrentLesson>,
) {
    // Neither is the user's own work, which it would replace.
    if platform::is_embedded() || lesson.0.is_some() {
        autosave.has_news = false;
        return;
    }
    // Merely starting on some file must not add to the worlds that are on offer.
    let may_autosave = simulation.snapshot().can_undo || autosave.kept.has_nothing_to_offer();
    if may_autosave && autosave.has_news {
        autosave.has_news = false;
        simulation.send(Request::Autosave(shot.view()));
    }
}

fn store(event: On<SessionEvent>, mut autosave: ResMut<Autosave>, mut commands: Commands) {
    match &event.0 {
        Event::Snapshot(_) => autosave.has_news = true,
        Event::Autosave(Ok(text)) => {
            let attempt = autosave.kept.store(text.clone());
            autosave.note_attempt(attempt, &mut commands);
        }
        Event::Autosave(Err(cause)) => autosave.note_attempt(Err(cause), &mut commands),
        _ => {}
    }
}

fn carry_out(
    action: On<OfferAction>,
    mut autosave: ResMut<Autosave>,
    sender: Res<ActionSender>,
    mut commands: Commands,
) {
    match &*action {
        OfferAction::Found(names) => {
            for problem in autosave.kept.offer(names.clone()) {
                let text = format!("The world from last time cannot be restored: {problem}.");
                commands.act(Toast::error(text));
            }
        }
        OfferAction::Restore(index) => {
            if let Some(text) = autosave.kept.restore(*index) {
                commands.act(Request::open_bytes("the kept world", text.into()));
            }
        }
        OfferAction::Save(index) => {
            if let Some(offer) = autosave.offers().get(*index) {
                platform::save(as_file(offer), &sender);
            }
        }
        OfferAction::Decline => {
            if let Some(attempt) = autosave.kept.decline() {
                autosave.note_attempt(attempt, &mut commands);
            }
        }
    }
}

fn as_file(offer: &Offer) -> SavedFile {
    let world = &offer.world;
    SavedFile {
        destination: platform::unused_name(&file_stem(&world.title, "kept"), world.extension()),
        bytes: Arc::new(world.text.clone().into()),
        notices: Vec::new(),
    }
}
