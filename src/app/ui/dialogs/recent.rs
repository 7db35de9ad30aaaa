//! Lists the autosaves: in the card that offers them at start-up, and in the File > Recent dialog.

use bevy_egui::egui::{self, RichText, Ui};
use formats::AutosaveFile;
use session::storage::Entry;

use crate::app::action::{Action, Dialog, PanelAction, RecentAction};
use crate::app::ui::frame::UiFrame;
use crate::app::ui::theme;
use crate::app::ui::widgets::{WithTooltip, counted, two_lines};

/// The card has room for this many autosaves, and the Recent dialog has the rest.
pub const MAX_OFFERS_ON_CARD: usize = 3;

const BUTTON_WIDTH: f32 = 60.0;

pub fn offers_ui(ui: &mut Ui, frame: &mut UiFrame) {
    ui.label("Your last work was kept.");
    for entry in frame.autosaves.offers().iter().take(MAX_OFFERS_ON_CARD) {
        let title = format!("Restore {}", shortened(&entry.world.title, 24));
        ui.horizontal(|ui| {
            restore_ui(ui, entry, [title, size_and_age(&entry.world)], 1, frame);
            save_ui(ui, entry, frame);
        });
    }
    ui.horizontal(|ui| {
        frame
            .button(ui, "Close", RecentAction::DismissOffers)
            .tooltip("Your work stays under File > Recent");
        if frame.autosaves.offers().len() > MAX_OFFERS_ON_CARD {
            frame.button(ui, "More…", Action::dialog(Dialog::Recent));
        }
    });
}

pub fn recent_ui(context: &egui::Context, frame: &mut UiFrame) {
    frame.dialog(context, "Recent", 440.0, |ui, frame| {
        ui.weak(match frame.autosaves.recent() {
            [] => "Nothing is kept yet. Whatever you draw or change will be listed here.",
            _ => "Whatever you draw or change is kept here, until you delete it.",
        });
        // The scroll bar stays at the dialog's edge, with a gap beside the last button.
        let width = (ui.available_width() - 8.0).max(1.0);
        ui.set_min_width(ui.available_width());
        for entry in frame.autosaves.recent() {
            ui.push_id(&entry.name, |ui| {
                ui.set_max_width(width);
                ui.horizontal(|ui| row_ui(ui, entry, frame))
            });
        }
    });
}

/// Shows one autosave. A deleted one keeps its row, so that a second click cannot land on the next.
fn row_ui(ui: &mut Ui, entry: &Entry, frame: &mut UiFrame) {
    let world = &entry.world;
    let rule = shortened(&world.rule.to_string(), 20);
    let words = [
        shortened(&world.title, 40),
        format!("{}, {rule}", size_and_age(world)),
    ];
    ui.add_enabled_ui(!entry.is_deleted(), |ui| {
        if restore_ui(ui, entry, words, 2, frame) {
            frame.emit(PanelAction::Close);
        }
    });
    save_ui(ui, entry, frame);
    let name = entry.name.clone();
    let (label, action) = match entry.is_deleted() {
        true => ("Undo", RecentAction::Undelete(name)),
        false => ("Delete", RecentAction::Delete(name)),
    };
    frame.emit_on_click(side_button_ui(ui, label), action);
}

/// Shows a restore button that fills the row, leaving room for `buttons` more. Returns whether it was clicked.
fn restore_ui(
    ui: &mut Ui,
    entry: &Entry,
    [title, details]: [String; 2],
    buttons: u8,
    frame: &mut UiFrame,
) -> bool {
    let details = RichText::new(details).color(theme::GREY);
    let text = two_lines(ui, RichText::new(title), details);
    let beside = f32::from(buttons) * (BUTTON_WIDTH + ui.spacing().item_spacing.x);
    let width = (ui.available_width() - beside).max(1.0);
    let size = egui::vec2(width, ui.spacing().interact_size.y.max(42.0));
    let button = ui.allocate_ui(size, |ui| {
        ui.add(
            egui::Button::new((text, egui::Atom::grow()))
                .wrap()
                .min_size(size),
        )
    });
    let restore = RecentAction::Restore(entry.name.clone());
    frame.emit_on_click(button.inner, restore).clicked()
}

fn save_ui(ui: &mut Ui, entry: &Entry, frame: &mut UiFrame) {
    let save = RecentAction::Save(entry.name.clone());
    frame
        .emit_on_click(side_button_ui(ui, "Save"), save)
        .tooltip("Save it as a file, without opening it");
}

fn side_button_ui(ui: &mut Ui, label: &str) -> egui::Response {
    ui.spacing_mut().button_padding.x = 2.0;
    let size = [BUTTON_WIDTH, ui.spacing().interact_size.y];
    ui.add_sized(size, egui::Button::new(label))
}

fn shortened(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

fn size_and_age(world: &AutosaveFile) -> String {
    let now = web_time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let age = world
        .kept_at
        .map_or("from an older Lifecube".into(), |then| {
            ago(now.saturating_sub(then))
        });
    let cells = world.cells.map(|cells| counted(cells, "cell"));
    Vec::from_iter(cells.into_iter().chain([age])).join(", ")
}

#[cfg(any(test, target_arch = "wasm32"))]
pub fn announcement(world: &AutosaveFile) -> String {
    let cells = world
        .cells
        .map(|cells| format!(", with {}", counted(cells, "cell")));
    format!("{} was kept{}.", world.title, cells.unwrap_or_default())
}

pub fn ago(seconds: u64) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    let (length, unit) = units
        .into_iter()
        .find(|&(length, _)| seconds >= length)
        .unwrap_or((1, "second"));
    format!("{} ago", counted(seconds / length, unit))
}
