//! One pass over the panels, and the buttons that emit its actions.

use bevy_egui::egui::{self, Button, Response, Ui, WidgetText};

use super::floating::WithTooltip;
use super::layout::Layout;
use super::widgets::{fitting_screen_ui, has_enter};
use crate::app::action::{Action, PanelAction, ShareAction, Toast};
use crate::app::field_name;
use crate::app::objects::FoundObjects;
use crate::app::settings::UserSettings;
use crate::app::simulation::{Playback, Simulation};
use crate::app::tools::Tools;
use crate::lessons::Progress;
use crate::render::{Shot, WindowLens};
use crate::scene::Look;
use crate::session::Snapshot;
use crate::storage::Autosaves;

/// What every panel reads, and where it puts its actions.
pub(super) struct UiFrame<'a> {
    pub simulation: &'a Simulation,
    pub playback: &'a Playback,
    /// The generations that have really passed each second of late.
    pub measured_rate: Option<f64>,
    pub snapshot: &'a Snapshot,
    pub tools: &'a Tools,
    pub found: &'a FoundObjects,
    pub shot: Shot,
    /// For a world that brings none.
    pub usual_look: Look,
    /// The user has chosen nothing that overrules a preset's look.
    pub follows_presets: bool,
    /// Of each pixel, while the picture is being traced.
    pub samples: Option<u32>,
    pub is_show_over: bool,
    pub settings: &'a UserSettings,
    pub export_progress: Option<f32>,
    /// The Export panel is open.
    pub is_exporting: bool,
    pub kept: &'a Autosaves,
    pub lesson: Option<&'a Progress>,
    pub layout: Layout,
    /// A finger was used last, so there may be no mouse or keys.
    pub is_touched: bool,
    pub takes_drops: bool,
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
    pub fn act(&mut self, response: Response, action: impl Into<Action>) -> Response {
        self.act_on(response, action.into())
    }

    /// Not generic, so that the site carries one copy.
    #[inline(never)]
    fn act_on(&mut self, mut response: Response, action: Action) -> Response {
        if let Some(tooltip) = action.tooltip().filter(|_| !self.is_touched) {
            response = response.tooltip(&tooltip);
        }
        if response.clicked() {
            // Enter, unlike a click, would leave its menu open.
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
        self.act(ui.add_enabled(is_enabled, button(ui, label)), action)
    }

    /// A button that is lit while `is_on`.
    pub fn switch(
        &mut self,
        ui: &mut Ui,
        is_on: bool,
        label: impl Into<WidgetText>,
        action: impl Into<Action>,
    ) -> Response {
        self.act(ui.add(button(ui, label).selected(is_on)), action)
    }

    /// Whether Enter ended the typing. A phone's keyboard hides what that would do, so there it
    /// is left to a button.
    pub fn is_entered(&self, field: &Response) -> bool {
        field.lost_focus() && has_enter(field) && !self.is_touched
    }

    /// For a field whose text is wrong. Enter leaves it the keyboard, so that the correction does not run as shortcuts.
    pub fn keep_typing(&self, field: &Response) {
        if self.is_entered(field) {
            field.request_focus();
        }
    }

    /// A window in the middle of the screen. Its x closes it.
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
        // egui's own title bar has an x too small for a thumb.
        window
            .title_bar(false)
            .min_width(width)
            .max_width(width)
            .show(context, |ui| {
                self.title_bar(ui, title);
                fitting_screen_ui(ui, 110.0, |ui| contents(ui, self));
                field_name::give(ui, ui.min_rect(), title);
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
