//! Lets a touch screen's keyboard type into the panels' fields.
//!
//! A phone shows its keyboard only for HTML fields, so an HTML field stands in for the egui one.

use std::sync::mpsc::{Receiver, channel};

use bevy::prelude::*;
use bevy_egui::egui::output::OutputEvent;
use bevy_egui::egui::{Event, Key, Modifiers, WidgetType};
use bevy_egui::{EguiContext, EguiInput, EguiOutput, EguiPreUpdateSet};
use wasm_bindgen::prelude::*;

use crate::app::platform::ActionSender;
use crate::app::ui::widgets::field_name;

/// The functions of `assets/web/text-sheet.js`.
#[wasm_bindgen(js_namespace = textSheet)]
extern "C" {
    #[wasm_bindgen(js_name = connect)]
    fn connect_sheet(receiver: &Closure<dyn Fn(Option<String>)>);
    #[wasm_bindgen(js_name = offerKeyboard)]
    fn offer_keyboard(name: &str, text: &str);
}

pub(super) fn plugin(app: &mut App) {
    let app_sender = app.world().resource::<ActionSender>().clone();
    let (sender, answers) = channel();
    let receiver = Closure::<dyn Fn(Option<String>)>::new(move |answer| {
        // Sending fails only after the app has quit.
        let _ = sender.send(answer);
        app_sender.wake();
    });
    connect_sheet(&receiver);
    receiver.forget();
    app.insert_non_send(Answers(answers))
        .add_systems(Last, offer_keyboard_for_field)
        .add_systems(
            PreUpdate,
            fill_field
                .after(EguiPreUpdateSet::ProcessInput)
                .before(EguiPreUpdateSet::BeginPass),
        );
}

/// Receives the field's new text, or `None` if the user cancelled.
struct Answers(Receiver<Option<String>>);

fn offer_keyboard_for_field(output: Single<&EguiOutput>, mut context: Single<&mut EguiContext>) {
    let name = field_name::under_pointer(context.get_mut());
    let output = &output.platform_output;
    let is_editable = output.mutable_text_under_cursor || output.ime.is_some();
    for event in &output.events {
        let (OutputEvent::Clicked(field) | OutputEvent::TextSelectionChanged(field)) = event else {
            continue;
        };
        match (field.typ, &field.current_text_value, field.value) {
            (WidgetType::TextEdit, Some(text), _) if is_editable => offer_keyboard(&name, text),
            (WidgetType::DragValue, _, Some(number)) => offer_keyboard(
                &name,
                format!("{number:.3}")
                    .trim_end_matches('0')
                    .trim_end_matches('.'),
            ),
            _ => {}
        }
    }
}

fn fill_field(answers: NonSend<Answers>, mut input: Single<&mut EguiInput>) {
    let stroke = |key, modifiers| {
        [true, false].map(|pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        })
    };
    for answer in answers.0.try_iter() {
        let Some(text) = answer else {
            input.events.extend(stroke(Key::Escape, Modifiers::NONE));
            continue;
        };
        input.events.extend(stroke(Key::A, Modifiers::COMMAND));
        input.events.extend(stroke(Key::Backspace, Modifiers::NONE));
        input.events.push(Event::Paste(text));
        input.events.extend(stroke(Key::Enter, Modifiers::NONE));
    }
}
