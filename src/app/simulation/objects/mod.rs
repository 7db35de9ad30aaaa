//! The objects that can be browsed: the catalogue's, and those that a census has found.

mod object;

use bevy::prelude::*;
use bevy::window::RequestRedraw;
pub use object::{CODE_LABEL, Object, ObjectId};
use session::{CensusStatus, Event};

use super::SessionEvent;
use crate::app::schedule::AppSystems;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<FoundObjects>()
        .add_observer(take_findings)
        .add_systems(PostUpdate, keep_awake.in_set(AppSystems::KeepAwake));
}

/// The objects found by the last census. A change of rule keeps them until another census begins.
#[derive(Resource, Default)]
pub struct FoundObjects {
    pub status: Option<CensusStatus>,
    pub objects: Vec<Object>,
}

impl FoundObjects {
    /// The progress from 0 to 1 of a running census.
    pub fn progress(&self) -> Option<f32> {
        self.status.as_ref()?.share
    }

    /// Looks up an object among those found, and then in the catalogue.
    pub fn get(&self, id: ObjectId) -> Option<&Object> {
        let mut all = self.objects.iter().chain(Object::catalogue());
        all.find(|object| object.id == id)
    }
}

fn take_findings(event: On<SessionEvent>, mut found: ResMut<FoundObjects>) {
    let Event::Found(findings) = &event.0 else {
        return;
    };
    let status = &findings.status;
    if found.status.as_ref().map(|last| last.seed) != Some(status.seed) {
        found.objects.clear();
    }
    for (index, find) in findings.finds.iter().enumerate() {
        match found.objects.get_mut(index) {
            Some(object) => object.count = Some(find.count),
            None => found.objects.push(Object::of_find(find, index, status)),
        }
    }
    found.status = Some(status.clone());
}

fn keep_awake(found: Res<FoundObjects>, mut redraw: MessageWriter<RequestRedraw>) {
    if found.progress().is_some() {
        redraw.write(RequestRedraw);
    }
}
