//! Corrects the keys that reach egui's text boxes and number fields.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy_egui::helpers::bevy_to_egui_key;
use bevy_egui::input::ModifierKeysState;
use bevy_egui::{EguiClipboard, EguiContext, EguiInput, EguiPreUpdateSet, egui};

use crate::app::action::{Action, Toast};
use crate::app::input::as_latin;
use crate::app::platform;

pub fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (restore_quick_chords, block_enter_on_invalid_number)
            .chain()
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    );
}

/// Restores for text boxes the Ctrl shortcuts that begin and end inside one slow frame.
///
/// bevy_egui reads the modifiers at the end of a frame, so a quick Ctrl+A would type an "a".
fn restore_quick_chords(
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

/// Keeps the focus in a number field whose text is not a number.
///
/// Enter would otherwise apply the digits before the typo, and the correction would be taken for shortcuts.
fn block_enter_on_invalid_number(
    mut context: Single<&mut EguiContext>,
    mut input: Single<&mut EguiInput>,
    mut actions: MessageWriter<Action>,
) {
    let context = context.get_mut();
    // egui keeps what is typed into a number field under that field's id.
    let typed = context
        .memory(|memory| memory.focused())
        .and_then(|field| context.data(|data| data.get_temp::<String>(field)));
    let is_edit =
        |event: &egui::Event| matches!(event, egui::Event::Text(_) | egui::Event::Paste(_));
    let is_enter = |event: &egui::Event| {
        matches!(
            event,
            egui::Event::Key {
                key: egui::Key::Enter,
                pressed: true,
                ..
            }
        )
    };
    if let Some(text) = typed.filter(|text| !is_number(text))
        && !input.events.iter().any(is_edit)
        && input.events.extract_if(.., |event| is_enter(event)).count() > 0
    {
        actions.write(
            Toast::error(format!(
                "{text:?} is not a number. Type one such as 12 or 0.5."
            ))
            .into(),
        );
    }
}

/// Whether egui would parse the text as a number.
fn is_number(text: &str) -> bool {
    let plain = text.replace(char::is_whitespace, "").replace('−', "-");
    plain.parse::<f64>().is_ok()
}
