//! Non-generic wrappers for egui's tooltips and areas. The web build would otherwise hold a copy of that code for each
//! caller.

use bevy_egui::egui::{Area, Context, Rect, Response, Tooltip, Ui};

pub trait WithTooltip {
    /// Shows the text while the pointer rests on the widget, even a disabled one.
    fn tooltip(self, text: &str) -> Self;
}

impl WithTooltip for Response {
    #[inline(never)]
    fn tooltip(self, text: &str) -> Self {
        let tooltip = match self.enabled() {
            true => Tooltip::for_enabled(&self),
            false => Tooltip::for_disabled(&self),
        };
        tooltip.show(|ui| {
            // A tooltip whose text changes would otherwise keep its narrowest width.
            ui.set_max_width(ui.spacing().tooltip_width);
            ui.label(text);
        });
        self
    }
}

/// Shows a floating area, and returns the rectangle that it covers.
#[inline(never)]
pub fn area_ui(area: Area, context: &Context, contents: &mut dyn FnMut(&mut Ui)) -> Rect {
    area.show(context, contents).response.rect
}
