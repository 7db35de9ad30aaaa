//! What differs between the desktop and the browser. Both halves offer the same names.

#[cfg_attr(not(target_arch = "wasm32"), path = "native/mod.rs")]
#[cfg_attr(target_arch = "wasm32", path = "web/mod.rs")]
mod target;

use std::sync::{Arc, Mutex, PoisonError};

use bevy::prelude::*;
use bevy::winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent};
pub use target::*;

use super::AppSystems;
use super::action::Action;

pub(super) fn plugin(app: &mut App) {
    let proxy = app.world().get_resource::<EventLoopProxyWrapper>();
    let proxy = proxy.map(|proxy| EventLoopProxy::clone(proxy));
    app.insert_resource(Courier { actions: Arc::default(), proxy })
        .insert_resource(TakesDrops(target::takes_drops()))
        .add_systems(PostUpdate, deliver.in_set(AppSystems::ReadInput))
        .add_plugins(target::connect);
}

/// Whether a file can be dropped on the window.
#[derive(Resource)]
pub struct TakesDrops(pub bool);

/// Brings actions from dialogs, threads and the page, and wakes the app for them.
#[derive(Resource, Clone)]
pub struct Courier {
    actions: Arc<Mutex<Vec<Action>>>,
    /// An app with no window has no event loop to wake.
    proxy: Option<EventLoopProxy<WinitUserEvent>>,
}

impl Courier {
    pub fn send(&self, action: Action) {
        self.actions.lock().unwrap_or_else(PoisonError::into_inner).push(action);
        self.wake();
    }

    fn wake(&self) {
        if let Some(proxy) = &self.proxy {
            // It fails only once the app has quit.
            let _ = proxy.send_event(WinitUserEvent::WakeUp);
        }
    }
}

fn deliver(courier: Res<Courier>, mut actions: MessageWriter<Action>) {
    actions.write_batch(std::mem::take(
        &mut *courier.actions.lock().unwrap_or_else(PoisonError::into_inner),
    ));
}
