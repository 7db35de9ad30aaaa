//! Short messages that float over the world and go by themselves.

use bevy_egui::egui::{self, Align2, Rect};

use super::theme;

const MOST_SHOWN: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Toast {
    text: String,
    is_error: bool,
}

impl Toast {
    pub fn note(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_error: false }
    }

    pub fn error(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_error: true }
    }

    fn seconds_to_read(&self) -> f64 {
        (if self.is_error { 8.0 } else { 2.5 }) + self.text.len().min(200) as f64 / 30.0
    }
}

/// Each with the time that it goes, once it has been shown.
#[derive(Default)]
pub(super) struct Toasts(Vec<(Toast, Option<f64>)>);

impl Toasts {
    pub fn add(&mut self, toast: Toast) {
        self.remove(&toast);
        self.0.push((toast, None));
        self.0.drain(..self.0.len().saturating_sub(MOST_SHOWN));
    }

    pub fn remove(&mut self, toast: &Toast) {
        self.0.retain(|(shown, _)| shown != toast);
    }

    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn texts(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(toast, _)| toast.text.clone())
    }

    pub fn ui(&mut self, context: &egui::Context, world: Rect) {
        if self.0.is_empty() {
            return;
        }
        let now = context.input(|input| input.time);
        let place = world.center_bottom() - egui::vec2(0.0, 60.0);
        egui::Area::new("toasts".into())
            .order(egui::Order::Foreground)
            .pivot(Align2::CENTER_BOTTOM)
            .fixed_pos(place)
            // Until it has been measured, it would take the clicks of much of the screen.
            .default_size(egui::Vec2::ZERO)
            .show(context, |ui| {
                ui.set_width((world.width() - 24.0).clamp(100.0, 520.0));
                self.0.retain_mut(|(toast, end)| {
                    let colour = if toast.is_error { theme::ERROR } else { theme::TEXT };
                    let card = ui
                        .vertical_centered(|ui| {
                            theme::card().show(ui, |ui| ui.colored_label(colour, &toast.text))
                        })
                        .response;
                    now < *end.get_or_insert(now + toast.seconds_to_read())
                        && !card.interact(egui::Sense::click()).clicked()
                });
            });
        context.request_repaint();
    }
}
