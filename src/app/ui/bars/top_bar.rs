//! The bar above the world: presets, files and help.

use bevy_egui::egui::{self, RichText, Ui};
use session::editor::Command;

use crate::app::action::{
    Action, Dialog, ExportAction, FileAction, PanelAction, ShareAction, WorldAction,
};
use crate::app::ui::frame::UiFrame;
use crate::app::ui::layout::MIN_WIDE_WIDTH;
use crate::app::ui::theme;
use crate::app::ui::widgets::{menu_button_ui, scroll_to_fit_ui};

pub fn top_bar_ui(ui: &mut Ui, frame: &mut UiFrame) {
    let is_slim = ui.ctx().content_rect().width() < MIN_WIDE_WIDTH;
    ui.horizontal(|ui| {
        frame.button(ui, "☰", PanelAction::ToggleControls);
        if !is_slim {
            ui.label(RichText::new("Lifecube").heading().color(theme::TEXT));
            ui.add_space(8.0);
        }
        // On the smallest phones the preset's name needs this button's room.
        if ui.available_width() > 290.0 {
            frame.button(ui, "⏴", WorldAction::PreviousPreset);
        }
        let width = if is_slim {
            ui.available_width() - 154.0
        } else {
            190.0
        };
        title_ui(ui, width.max(40.0), frame);
        frame.button(ui, "⏵", WorldAction::NextPreset);

        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            frame.button(
                ui,
                if is_slim { "?" } else { "Help" },
                Action::dialog(Dialog::Help),
            );
            let has_room = ui.available_width() > 420.0;
            if has_room {
                sharing_ui(ui, frame);
            }
            let label = if is_slim { " … " } else { "File" };
            menu_button_ui(ui, egui::Button::new(label), |ui| {
                ui.set_min_width(170.0);
                scroll_to_fit_ui(ui, 80.0, |ui| {
                    if !has_room {
                        sharing_ui(ui, frame);
                        ui.separator();
                    }
                    file_menu_ui(ui, frame);
                });
            });
        });
    });
}

/// Shows the world's name as a button that opens the gallery.
fn title_ui(ui: &mut Ui, width: f32, frame: &mut UiFrame) {
    let size = egui::vec2(width, ui.spacing().interact_size.y);
    let title = frame.snapshot.title.text();
    let button = egui::Button::new(title).truncate().min_size(size);
    let response = ui.allocate_ui(size, |ui| {
        ui.set_max_width(width);
        ui.add(button.right_text("⏷"))
    });
    let label = || egui::WidgetInfo::labeled(egui::WidgetType::Button, true, title);
    response.inner.widget_info(label);
    frame.emit_on_click(response.inner, Action::dialog(Dialog::Gallery));
}

fn file_menu_ui(ui: &mut Ui, frame: &mut UiFrame) {
    item_ui(ui, "Open…", true, FileAction::ChooseFile, frame);
    item_ui(ui, "Open text…", true, Action::dialog(Dialog::Open), frame);
    item_ui(ui, "Recent…", true, Action::dialog(Dialog::Recent), frame);
    item_ui(ui, "Save…", true, Action::dialog(Dialog::Save), frame);
    item_ui(ui, "Export…", true, Action::dialog(Dialog::Export), frame);
    ui.separator();
    item_ui(
        ui,
        "Go to generation…",
        true,
        Action::dialog(Dialog::GoTo),
        frame,
    );
    item_ui(ui, "Undo", frame.snapshot.can_undo, Command::Undo, frame);
    item_ui(ui, "Redo", frame.snapshot.can_redo, Command::Redo, frame);
}

fn sharing_ui(ui: &mut Ui, frame: &mut UiFrame) {
    item_ui(ui, "Copy link", true, ShareAction::CopyLink, frame);
    item_ui(ui, "Screenshot", true, ExportAction::Screenshot, frame);
}

fn item_ui(
    ui: &mut Ui,
    label: &str,
    is_enabled: bool,
    action: impl Into<Action>,
    frame: &mut UiFrame,
) {
    frame.emit_on_click(ui.add_enabled(is_enabled, egui::Button::new(label)), action);
}
