//! Short messages that float over the world and disappear by themselves.

use bevy_egui::egui::{self, Align2, Label, Rect, RichText, Sense, Ui, UiBuilder};
use session::Request;

use crate::app::action::Toast;
use crate::app::ui::frame::UiFrame;
use crate::app::ui::theme;
use crate::app::ui::widgets::area_ui;

const MAX_SHOWN: usize = 4;

fn seconds_to_read(toast: &Toast) -> f64 {
    let least = match toast {
        Toast {
            button: Some(_), ..
        } => 20.0,
        Toast { is_error: true, .. } => 8.0,
        _ => 2.5,
    };
    least + toast.text.len().min(200) as f64 / 30.0
}

#[derive(Default)]
pub struct Toasts {
    /// The toasts, each with its expiry time once it has been drawn.
    shown: Vec<(Toast, Option<f64>)>,
    /// The last error from a tool.
    tool_error: Option<Toast>,
}

impl Toasts {
    pub fn add(&mut self, toast: Toast) {
        self.remove(&toast);
        self.shown.push((toast, None));
        self.shown
            .drain(..self.shown.len().saturating_sub(MAX_SHOWN));
    }

    pub fn replace_tool_error(&mut self, error: Option<Toast>) {
        if let Some(outdated) = std::mem::replace(&mut self.tool_error, error.clone()) {
            self.remove(&outdated);
        }
        if let Some(error) = error {
            self.add(error);
        }
    }

    /// Removes the toasts that the user has seen and acted on. A toast that has yet to be drawn stays.
    pub fn drop_seen(&mut self) {
        self.shown.retain(|(_, end)| end.is_none());
    }

    /// Removes the toasts that have buttons, which applied to the previous world.
    pub fn drop_buttons(&mut self) {
        self.shown.retain(|(toast, _)| toast.button.is_none());
    }

    pub fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }

    fn remove(&mut self, toast: &Toast) {
        self.shown.retain(|(shown, _)| shown != toast);
    }

    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn texts(&self) -> impl Iterator<Item = String> {
        self.shown.iter().map(|(toast, _)| toast.text.clone())
    }

    pub fn ui(&mut self, context: &egui::Context, world: Rect, frame: &mut UiFrame) {
        if self.shown.is_empty() {
            return;
        }
        let now = context.input(|input| input.time);
        let place = world.center_bottom() - egui::vec2(0.0, 60.0);
        let area = egui::Area::new("toasts".into())
            .order(egui::Order::Foreground)
            .pivot(Align2::CENTER_BOTTOM)
            .fixed_pos(place)
            // With the default size, the area would take the clicks of much of the screen until it had been measured.
            .default_size(egui::Vec2::ZERO);
        area_ui(area, context, &mut |ui| {
            ui.set_width((world.width() - 24.0).clamp(100.0, 520.0));
            self.shown.retain_mut(|(toast, end)| {
                let is_clicked = ui.vertical_centered(|ui| toast_ui(ui, toast, frame)).inner;
                now < *end.get_or_insert(now + seconds_to_read(toast)) && !is_clicked
            });
        });
        context.request_repaint();
    }
}

/// Shows one toast, and returns whether it was clicked.
fn toast_ui(ui: &mut Ui, toast: &Toast, frame: &mut UiFrame) -> bool {
    let colour = if toast.is_error {
        theme::ERROR
    } else {
        theme::TEXT
    };
    // The card senses clicks before its contents do, so that a button inside takes its own clicks.
    let card = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
        let contents = theme::card().show(ui, |ui| {
            ui.add(Label::new(RichText::new(&toast.text).color(colour)).selectable(false));
            let button = toast.button.as_ref();
            button.is_some_and(|(label, request)| {
                frame.button(ui, label, Request::clone(request)).clicked()
            })
        });
        contents.inner
    });
    card.inner || card.response.clicked()
}
