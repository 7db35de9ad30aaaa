//! Hands each action to its plugins, in the order that they came.
//!
//! One slow frame can hold a stroke, a key and a paste, and each must see what those before it did.
//! So plugins observe actions one at a time, and do not each read a batch of messages.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::{Action, CameraAction, ToolAction};
use crate::app::schedule::AppSystems;

pub(in crate::app) fn plugin(app: &mut App) {
    app.add_message::<Action>()
        .init_resource::<ActionQueue>()
        .add_systems(PostUpdate, work_through_queue.in_set(AppSystems::Act));
}

#[derive(Resource, Default)]
pub struct ActionQueue {
    waiting: VecDeque<Action>,
    is_held_up: bool,
}

impl ActionQueue {
    /// For an action that cannot be carried out yet. Those behind it wait too.
    pub fn retry_next_frame(&mut self, action: Action) {
        self.waiting.push_front(action);
        self.is_held_up = true;
    }

    fn next(&mut self) -> Option<Action> {
        if self.is_held_up {
            None
        } else {
            self.waiting.pop_front()
        }
    }
}

/// Comes before each queued action, apart from a move of the pointer.
#[derive(Event)]
pub struct BeforeAction;

pub trait Act {
    /// Carries out a consequence of the present action, ahead of those that are waiting.
    fn act(&mut self, action: impl Into<Action>);
}

impl Act for Commands<'_, '_> {
    fn act(&mut self, action: impl Into<Action>) {
        let action = action.into();
        self.queue(move |world: &mut World| carry_out(world, action));
    }
}

fn work_through_queue(world: &mut World) {
    let arrived: Vec<Action> = world.resource_mut::<Messages<Action>>().drain().collect();
    let mut queue = world.resource_mut::<ActionQueue>();
    queue.waiting.extend(arrived);
    queue.is_held_up = false;
    while let Some(action) = world.resource_mut::<ActionQueue>().next() {
        let is_pointer_move = matches!(
            action,
            Action::Tool(ToolAction::Stroke(_)) | Action::Camera(CameraAction::Move(_))
        );
        if !is_pointer_move {
            world.trigger(BeforeAction);
            world.flush();
        }
        carry_out(world, action);
    }
}

fn carry_out(world: &mut World, action: Action) {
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
        Action::Tell(toast) => world.trigger(toast),
    }
    world.flush();
    world.write_message(RequestRedraw);
}
