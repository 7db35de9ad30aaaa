//! Keeps the keyboard in a number field whose text is no number.
//!
//! Enter would otherwise apply the digits before the slip, and the correction would run as shortcuts.

use bevy::prelude::*;
use bevy_egui::egui::{Event, Key};
use bevy_egui::{EguiContext, EguiInput};

pub(super) fn hold_enter(mut context: Single<&mut EguiContext>, mut input: Single<&mut EguiInput>) {
    let context = context.get_mut();
    // egui keeps what is typed into a number field under that field's id.
    let typed = context
        .memory(|memory| memory.focused())
        .and_then(|field| context.data(|data| data.get_temp::<String>(field)));
    let is_edit = |event: &Event| matches!(event, Event::Text(_) | Event::Paste(_));
    if typed.is_some_and(|text| !is_number(&text)) && !input.events.iter().any(is_edit) {
        input.events.retain(|event| {
            !matches!(
                event,
                Event::Key {
                    key: Key::Enter,
                    ..
                }
            )
        });
    }
}

/// As egui reads one.
fn is_number(text: &str) -> bool {
    let plain = text.replace(char::is_whitespace, "").replace('−', "-");
    plain.parse::<f64>().is_ok()
}
