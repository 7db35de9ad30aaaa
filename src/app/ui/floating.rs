//! Tooltips and floating areas. egui's code for these is generic, and the site would carry a copy of it for each caller.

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

/// Returns what the area covers.
#[inline(never)]
pub fn area_ui(area: Area, context: &Context, contents: &mut dyn FnMut(&mut Ui)) -> Rect {
    area.show(context, contents).response.rect
}
