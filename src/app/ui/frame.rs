//! The state that one pass over the UI reads, and the buttons that emit its actions.

use bevy_egui::egui::{self, Button, Response, Ui, WidgetText};
use render::{Shot, WindowLens};
use scene::Look;
use session::Snapshot;
use session::lessons::Progress;
use session::storage::Autosaves;

use super::layout::Layout;
use super::widgets::{WithTooltip, field_name, is_enter_pressed, scroll_to_fit_ui};
use crate::app::action::{Action, PanelAction, ShareAction, Toast};
use crate::app::input::Tools;
use crate::app::settings::UserSettings;
use crate::app::simulation::{FoundObjects, Playback, Simulation};

/// The state that every panel reads, and the list that collects their actions.
pub struct UiFrame<'a> {
    pub simulation: &'a Simulation,
    pub playback: &'a Playback,
    /// The generations a second that have really passed lately.
    pub measured_rate: Option<f64>,
    pub snapshot: &'a Snapshot,
    pub tools: &'a Tools,
    pub found: &'a FoundObjects,
    pub shot: Shot,
    /// The look for a world that brings none of its own.
    pub usual_look: Look,
    /// Whether the user has chosen nothing that overrides a preset's look.
    pub follows_presets: bool,
    /// The samples per pixel so far, while the picture is being path-traced.
    pub samples: Option<u32>,
    pub is_show_over: bool,
    pub settings: &'a UserSettings,
    pub export_progress: Option<f32>,
    /// Whether the Export panel is open.
    pub is_exporting: bool,
    pub autosaves: &'a Autosaves,
    pub lesson: Option<&'a Progress>,
    pub layout: Layout,
    /// Whether the last input was a touch, in which case there may be no mouse or keyboard.
    pub uses_touch: bool,
    pub accepts_drops: bool,
    pub actions: Vec<Action>,
}

impl UiFrame<'_> {
    pub fn lens(&self) -> WindowLens {
        WindowLens {
            shot: self.shot,
            is_flat: self.snapshot.picture.is_flat(),
        }
    }

    pub fn emit(&mut self, action: impl Into<Action>) {
        self.actions.push(action.into());
    }

    pub fn copy_code(&mut self, code: &str) {
        self.emit(ShareAction::CopyText(code.to_owned()));
        self.emit(Toast::note("Copied the code. Paste it to open the object."));
    }

    /// Emits `action` on a click, and names its keys in a tooltip.
    pub fn emit_on_click(&mut self, response: Response, action: impl Into<Action>) -> Response {
        self.emit_action_on_click(response, action.into())
    }

    /// The non-generic body of `emit_on_click`, so that the web build holds only one copy.
    #[inline(never)]
    fn emit_action_on_click(&mut self, mut response: Response, action: Action) -> Response {
        if let Some(tooltip) = action.tooltip().filter(|_| !self.uses_touch) {
            response = response.tooltip(&tooltip);
        }
        if response.clicked() {
            // Enter, unlike a click, would leave the button's menu open.
            egui::Popup::close_all(&response.ctx);
            self.actions.push(action);
        }
        response
    }

    pub fn button(
        &mut self,
        ui: &mut Ui,
        label: impl Into<WidgetText>,
        action: impl Into<Action>,
    ) -> Response {
        self.button_if(ui, true, label, action)
    }

    pub fn button_if(
        &mut self,
        ui: &mut Ui,
        is_enabled: bool,
        label: impl Into<WidgetText>,
        action: impl Into<Action>,
    ) -> Response {
        self.emit_on_click(ui.add_enabled(is_enabled, button(ui, label)), action)
    }

    /// A button that is highlighted while `is_on`.
    pub fn switch(
        &mut self,
        ui: &mut Ui,
        is_on: bool,
        label: impl Into<WidgetText>,
        action: impl Into<Action>,
    ) -> Response {
        self.emit_on_click(ui.add(button(ui, label).selected(is_on)), action)
    }

    /// Whether Enter ended the typing. Always false on a touch screen, whose keyboard hides what Enter would do, so a
    /// button is used there.
    pub fn is_submitted(&self, field: &Response) -> bool {
        field.lost_focus() && is_enter_pressed(field) && !self.uses_touch
    }

    /// Keeps the focus in a field after Enter on invalid text, so that the correction is not taken for shortcuts.
    pub fn keep_focus(&self, field: &Response) {
        if self.is_submitted(field) {
            field.request_focus();
        }
    }

    /// Shows a window in the middle of the screen, with a close button.
    pub fn dialog(
        &mut self,
        context: &egui::Context,
        title: &str,
        width: f32,
        contents: impl FnOnce(&mut Ui, &mut Self),
    ) {
        let width = width.min(context.content_rect().width() - 44.0).max(1.0);
        let window = egui::Window::new(title)
            .resizable(false)
            .anchor(egui::Align2::CENTER_CENTER, [0.0; 2]);
        // egui's own title bar has a close button too small for a thumb.
        window
            .title_bar(false)
            .min_width(width)
            .max_width(width)
            .show(context, |ui| {
                self.title_bar(ui, title);
                scroll_to_fit_ui(ui, 110.0, |ui| contents(ui, self));
                field_name::set(ui, ui.min_rect(), title);
            });
    }

    pub fn title_bar(&mut self, ui: &mut Ui, title: &str) {
        ui.horizontal(|ui| {
            ui.heading(title);
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                self.button(ui, "🗙", PanelAction::Close);
            });
        });
        ui.separator();
    }
}

fn button<'a>(ui: &Ui, label: impl Into<WidgetText>) -> Button<'a> {
    Button::new((egui::Atom::grow(), label.into(), egui::Atom::grow()))
        .gap(0.0)
        .min_size(ui.spacing().interact_size)
}
