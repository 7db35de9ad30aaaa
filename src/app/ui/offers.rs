//! The card that offers the worlds kept from earlier runs.

use bevy_egui::egui::{self, RichText, Ui};

use super::frame::UiFrame;
use super::theme;
use super::widgets::{counted, two_lines};
use crate::app::action::OfferAction;
use crate::formats::KeptWorld;

pub(super) fn offers_ui(ui: &mut Ui, frame: &mut UiFrame) {
    ui.label("Your last work was kept.");
    for (index, offer) in frame.offers.iter().enumerate() {
        let [title, details] = wording(&offer.world);
        ui.horizontal(|ui| {
            let text = two_lines(
                ui,
                RichText::new(title),
                RichText::new(details).color(theme::GREY),
            );
            let width = (ui.available_width() - 58.0).max(1.0);
            let size = egui::vec2(width, ui.spacing().interact_size.y.max(42.0));
            ui.allocate_ui(size, |ui| {
                let restore = ui.add(egui::Button::new(text).wrap().min_size(size));
                frame.act(restore, OfferAction::Restore(index));
            });
            let save = frame.button(ui, "Save", OfferAction::Save(index));
            save.on_hover_text("Save it as a file, without opening it");
        });
    }
    frame
        .button(ui, "No thanks", OfferAction::Decline)
        .on_hover_text("Delete what was kept");
}

/// What its button says, and what tells it from another of that name.
fn wording(world: &KeptWorld) -> [String; 2] {
    let now = web_time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let age = world
        .kept_at
        .map_or("from an older Lifecube".into(), |then| {
            ago(now.saturating_sub(then))
        });
    let cells = world.cells.map(|cells| counted(cells, "cell"));
    let details = Vec::from_iter(cells.into_iter().chain([age])).join(", ");
    [format!("Restore {:.24}", world.title), details]
}

#[cfg(any(test, target_arch = "wasm32"))]
pub(super) fn announcement(world: &KeptWorld) -> String {
    let cells = world
        .cells
        .map(|cells| format!(", with {}", counted(cells, "cell")));
    format!("{} was kept{}.", world.title, cells.unwrap_or_default())
}

fn ago(seconds: u64) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    let (length, unit) = units
        .into_iter()
        .find(|&(length, _)| seconds >= length)
        .unwrap_or((1, "second"));
    format!("{} ago", counted(seconds / length, unit))
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_age_is_given_in_its_largest_unit() {
        let ages = [5, 60, 3599, 7200, 1_000_000].map(super::ago);
        let expected = ["5 seconds", "1 minute", "59 minutes", "2 hours", "11 days"];
        assert_eq!(ages, expected.map(|age| format!("{age} ago")));
    }
}
