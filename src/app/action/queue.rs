//! Delivers actions to the plugins in the order that they arrived.
//!
//! One slow frame can hold a stroke, a key and a paste, and each must see the effects of the earlier ones. Plugins
//! therefore observe actions one at a time instead of each reading a batch of messages.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::{Action, CameraAction, ToolAction};
use crate::app::schedule::AppSystems;

pub fn plugin(app: &mut App) {
    app.add_message::<Action>()
        .init_resource::<ActionQueue>()
        .add_systems(
            PostUpdate,
            run_queued_actions.in_set(AppSystems::HandleActions),
        );
}

#[derive(Resource, Default)]
pub struct ActionQueue {
    waiting: VecDeque<Action>,
    is_blocked: bool,
}

impl ActionQueue {
    /// Puts back an action that cannot be handled yet. The actions queued behind it wait too.
    pub fn retry_next_frame(&mut self, action: Action) {
        self.waiting.push_front(action);
        self.is_blocked = true;
    }

    fn next(&mut self) -> Option<Action> {
        if self.is_blocked {
            None
        } else {
            self.waiting.pop_front()
        }
    }
}

/// Triggered before each queued action, except pointer movements.
#[derive(Event)]
pub struct BeforeAction;

pub trait Dispatch {
    /// Handles an action as a consequence of the current one, ahead of the actions in the queue.
    fn dispatch(&mut self, action: impl Into<Action>);
}

impl Dispatch for Commands<'_, '_> {
    fn dispatch(&mut self, action: impl Into<Action>) {
        let action = action.into();
        self.queue(move |world: &mut World| trigger_action(world, action));
    }
}

fn run_queued_actions(world: &mut World) {
    let arrived: Vec<Action> = world.resource_mut::<Messages<Action>>().drain().collect();
    let mut queue = world.resource_mut::<ActionQueue>();
    queue.waiting.extend(arrived);
    queue.is_blocked = false;
    while let Some(action) = world.resource_mut::<ActionQueue>().next() {
        let is_pointer_move = matches!(
            action,
            Action::Tool(ToolAction::Stroke(_)) | Action::Camera(CameraAction::Move(_))
        );
        if !is_pointer_move {
            world.trigger(BeforeAction);
            world.flush();
        }
        trigger_action(world, action);
    }
}

fn trigger_action(world: &mut World, action: Action) {
    match action {
        Action::Session(action) => world.trigger(action),
        Action::Playback(action) => world.trigger(action),
        Action::World(action) => world.trigger(action),
        Action::Camera(action) => world.trigger(action),
        Action::Look(action) => world.trigger(action),
        Action::Tool(action) => world.trigger(action),
        Action::Export(action) => world.trigger(action),
        Action::File(action) => world.trigger(action),
        Action::Share(action) => world.trigger(action),
        Action::Recent(action) => world.trigger(action),
        Action::Settings(action) => world.trigger(action),
        Action::Panel(action) => world.trigger(action),
        Action::Projector(action) => world.trigger(action),
        Action::Lesson(action) => world.trigger(action),
        Action::Toast(toast) => world.trigger(toast),
    }
    world.flush();
    world.write_message(RequestRedraw);
}
