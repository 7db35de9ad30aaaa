//! Remembers the name of the field under the pointer. On a phone, that name labels the HTML field that is typed into
//! instead.

use bevy_egui::egui::{Id, Rect, Ui};

const KEY: &str = "field name";

/// The number of the egui pass that set the name, and the name.
type FieldName = (u64, String);

/// Names the fields in `area`, unless something drawn inside it has named them already.
pub fn set(ui: &Ui, area: Rect, name: &str) {
    if name.is_empty() || !ui.rect_contains_pointer(area) {
        return;
    }
    let pass = ui.ctx().cumulative_pass_nr();
    ui.data_mut(|data| {
        let known = data.get_temp_mut_or_default::<FieldName>(Id::new(KEY));
        if known.0 != pass {
            *known = (pass, name.to_owned());
        }
    });
}

#[cfg(any(test, target_arch = "wasm32"))]
pub fn under_pointer(context: &bevy_egui::egui::Context) -> String {
    let known = context.data(|data| data.get_temp::<FieldName>(Id::new(KEY)));
    known.unwrap_or_default().1
}
