//! Keeps the focus in a number field whose text is not a number.
//!
//! Enter would otherwise apply the digits before the typo, and the correction would be taken for shortcuts.

use bevy::prelude::*;
use bevy_egui::egui::{Event, Key};
use bevy_egui::{EguiContext, EguiInput};

use crate::app::action::{Action, Toast};

pub(crate) fn hold_enter(
    mut context: Single<&mut EguiContext>,
    mut input: Single<&mut EguiInput>,
    mut actions: MessageWriter<Action>,
) {
    let context = context.get_mut();
    // egui keeps what is typed into a number field under that field's id.
    let typed = context
        .memory(|memory| memory.focused())
        .and_then(|field| context.data(|data| data.get_temp::<String>(field)));
    let is_edit = |event: &Event| matches!(event, Event::Text(_) | Event::Paste(_));
    let is_enter = |event: &Event| {
        matches!(
            event,
            Event::Key {
                key: Key::Enter,
                pressed: true,
                ..
            }
        )
    };
    if let Some(text) = typed.filter(|text| !is_number(text))
        && !input.events.iter().any(is_edit)
        && input.events.extract_if(.., |event| is_enter(event)).count() > 0
    {
        actions.write(Toast::error(format!("{text:?} is not a number, such as 12 or 0.5.")).into());
    }
}

/// Whether egui would parse the text as a number.
fn is_number(text: &str) -> bool {
    let plain = text.replace(char::is_whitespace, "").replace('−', "-");
    plain.parse::<f64>().is_ok()
}
