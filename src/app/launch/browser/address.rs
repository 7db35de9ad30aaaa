//! Keeps the address bar and the open world in sync, including through Back and Forward.

use std::cell::Cell;

use bevy::prelude::*;
use session::{File, Request};
use wasm_bindgen::prelude::*;

use crate::app::action::Action;
use crate::app::platform::ActionSender;
use crate::app::schedule::AppSystems;
use crate::app::simulation::Simulation;
use crate::app::storage::Autosave;

/// The functions of `assets/web/address.js`.
#[wasm_bindgen(js_namespace = address)]
extern "C" {
    fn connect(receiver: &Closure<dyn Fn(Option<u32>, Option<String>, String)>);
    fn follow(world_id: u32, autosave: Option<&str>);
}

pub(super) fn plugin(app: &mut App) {
    let sender = app.world().resource::<ActionSender>().clone();
    let receiver = Closure::<dyn Fn(_, _, _)>::new(move |world_id, autosave, fragment| {
        PENDING_ENTRY.set(Some(HistoryEntry {
            world_id,
            autosave,
            fragment,
        }));
        sender.wake();
    });
    connect(&receiver);
    receiver.forget();
    app.add_systems(Update, open_pending_entry).add_systems(
        PostUpdate,
        update_history_entry.in_set(AppSystems::WatchWorld),
    );
}

/// An entry of the browser's history that the user has gone to.
struct HistoryEntry {
    /// The number of the entry's world, if that world was opened since the page loaded.
    world_id: Option<u32>,
    /// The name of the autosave of the work on the entry's world.
    autosave: Option<String>,
    fragment: String,
}

thread_local! {
    /// The history entry that has yet to be opened. A later one in the same frame replaces it.
    static PENDING_ENTRY: Cell<Option<HistoryEntry>> = const { Cell::new(None) };
}

fn open_pending_entry(autosave: Res<Autosave>, mut actions: MessageWriter<Action>) {
    if let Some(entry) = PENDING_ENTRY.take() {
        let work = entry.autosave.and_then(|name| autosave.file(&name));
        let link = (!entry.fragment.is_empty())
            .then(|| File::new("the link", format!("https://#{}", entry.fragment).into()));
        actions.write(Action::request(Request::Return {
            world_id: entry.world_id.map(u64::from),
            otherwise: work.or(link),
        }));
    }
}

fn update_history_entry(simulation: Res<Simulation>, autosave: Res<Autosave>) {
    let world_id = simulation.snapshot().world_id;
    follow(world_id as u32, autosave.name_of(world_id));
}
