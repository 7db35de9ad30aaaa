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
    fn follow(opening: u32, autosave: Option<&str>);
}

pub(super) fn plugin(app: &mut App) {
    let sender = app.world().resource::<ActionSender>().clone();
    let receiver = Closure::<dyn Fn(_, _, _)>::new(move |opening, autosave, fragment| {
        VISIT.set(Some(Visit {
            opening,
            autosave,
            fragment,
        }));
        sender.wake();
    });
    connect(&receiver);
    receiver.forget();
    app.add_systems(Update, open_visited)
        .add_systems(PostUpdate, name_world.in_set(AppSystems::WatchWorld));
}

/// An entry of the browser's history that the user has gone to.
struct Visit {
    /// The number of the entry's world, if that world was opened since the page loaded.
    opening: Option<u32>,
    /// The name of the autosave of the work on the entry's world.
    autosave: Option<String>,
    fragment: String,
}

thread_local! {
    /// The history entry that has yet to be opened. A later one in the same frame replaces it.
    static VISIT: Cell<Option<Visit>> = const { Cell::new(None) };
}

fn open_visited(autosave: Res<Autosave>, mut actions: MessageWriter<Action>) {
    if let Some(visit) = VISIT.take() {
        let work = visit.autosave.and_then(|name| autosave.file(&name));
        let link = (!visit.fragment.is_empty())
            .then(|| File::new("the link", format!("https://#{}", visit.fragment).into()));
        actions.write(Action::request(Request::Return {
            opening: visit.opening.map(u64::from),
            otherwise: work.or(link),
        }));
    }
}

fn name_world(simulation: Res<Simulation>, autosave: Res<Autosave>) {
    let opening = simulation.snapshot().opening;
    follow(opening as u32, autosave.name_of(opening));
}
