//! Delivers actions from file dialogs, threads and the web page, and wakes the app to handle them.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::prelude::*;
use bevy::winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent};

use crate::app::action::Action;
use crate::app::schedule::AppSystems;

pub(super) fn plugin(app: &mut App) {
    let proxy = app.world().get_resource::<EventLoopProxyWrapper>();
    let proxy = proxy.map(|proxy| EventLoopProxy::clone(proxy));
    app.insert_resource(ActionSender {
        actions: Arc::default(),
        proxy,
    })
    .add_systems(PostUpdate, deliver.in_set(AppSystems::ReadInput));
}

#[derive(Resource, Clone, Default)]
pub struct ActionSender {
    actions: Arc<Mutex<Vec<Action>>>,
    /// Wakes the event loop. An app with no window has no proxy.
    proxy: Option<EventLoopProxy<WinitUserEvent>>,
}

impl ActionSender {
    pub fn send(&self, action: impl Into<Action>) {
        self.lock().push(action.into());
        self.wake();
    }

    pub fn wake(&self) {
        if let Some(proxy) = &self.proxy {
            // Sending fails only after the app has quit.
            let _ = proxy.send_event(WinitUserEvent::WakeUp);
        }
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Action>> {
        self.actions.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn deliver(sender: Res<ActionSender>, mut actions: MessageWriter<Action>) {
    actions.write_batch(sender.lock().drain(..));
}
