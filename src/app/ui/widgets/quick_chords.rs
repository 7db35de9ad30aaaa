//! Restores for text boxes the Ctrl shortcuts that begin and end inside one slow frame.
//!
//! bevy_egui reads the modifiers at the end of a frame, so a quick Ctrl+A would type an "a".

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy_egui::helpers::bevy_to_egui_key;
use bevy_egui::input::ModifierKeysState;
use bevy_egui::{EguiClipboard, EguiInput, egui};

use crate::app::input::as_latin;
use crate::app::platform;

pub(crate) fn restore(
    mut keys: MessageReader<KeyboardInput>,
    at_frame_end: Res<ModifierKeysState>,
    mut input: Single<&mut EguiInput>,
    mut clipboard: ResMut<EguiClipboard>,
    mut is_held: Local<bool>,
) {
    let is_still_held = at_frame_end.ctrl || at_frame_end.win;
    for key in keys.read() {
        match &key.logical_key {
            Key::Control | Key::Super | Key::Meta => *is_held = key.state.is_pressed(),
            Key::Character(letter) if *is_held && !is_still_held && key.state.is_pressed() => {
                let typed = egui::Event::Text(letter.to_string());
                let Some(place) = input.events.iter().position(|event| *event == typed) else {
                    continue;
                };
                let chord = match bevy_to_egui_key(&as_latin(key)) {
                    Some(egui::Key::C) => Some(egui::Event::Copy),
                    Some(egui::Key::X) => Some(egui::Event::Cut),
                    Some(egui::Key::V) => {
                        platform::clipboard_text(&mut clipboard).map(egui::Event::Paste)
                    }
                    key => key.map(|key| egui::Event::Key {
                        key,
                        physical_key: None,
                        pressed: true,
                        repeat: false,
                        modifiers: egui::Modifiers::COMMAND,
                    }),
                };
                input.events.splice(place..=place, chord);
            }
            _ => {}
        }
    }
    *is_held = is_still_held;
}
