//! Tracks whether the last input was a touch. A laptop can have a touch screen, a mouse and a keyboard.

use bevy::prelude::*;
use bevy::window::WindowEvent;

#[derive(Resource, Default)]
pub(crate) struct TouchMode(pub bool);

pub(crate) fn follow(mut events: MessageReader<WindowEvent>, mut mode: ResMut<TouchMode>) {
    for event in events.read() {
        match event {
            WindowEvent::TouchInput(_) => mode.0 = true,
            WindowEvent::CursorMoved(_) | WindowEvent::MouseButtonInput(_) => mode.0 = false,
            WindowEvent::KeyboardInput(key) if key.state.is_pressed() => mode.0 = false,
            _ => {}
        }
    }
}
