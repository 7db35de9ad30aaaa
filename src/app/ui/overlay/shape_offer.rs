//! The card that asks what to do with a mesh or with solid letters.

use bevy_egui::egui::{Label, RichText, Ui};
use session::{Request, ShapeOffer, ShapeUse};

use crate::app::action::PanelAction;
use crate::app::ui::frame::UiFrame;
use crate::app::ui::theme;
use crate::app::ui::widgets::{WithTooltip, row_ui};

const SIZES: [u32; 5] = [32, 48, 96, 160, 240];

pub fn shape_offer_ui(ui: &mut Ui, offer: &ShapeOffer, frame: &mut UiFrame) {
    ui.add(Label::new(RichText::new(&offer.title).color(theme::ACCENT)).truncate());
    let [width, height, depth] = offer.sides;
    ui.weak(format!("A shape of {width} × {height} × {depth} cells"));
    row_ui(ui, "Across", |ui| {
        for voxels in SIZES {
            frame.switch(
                ui,
                voxels == offer.voxels,
                voxels.to_string(),
                Request::ResizeShape(voxels),
            );
        }
    });
    ui.horizontal_wrapped(|ui| {
        for (label, usage, tooltip) in [
            (
                "Start from it",
                ShapeUse::Start,
                "Fill the shape with live cells, under this world's rule.",
            ),
            (
                "Grow inside it",
                ShapeUse::GrowInside,
                "Start this world again, with every cell outside the shape kept empty.",
            ),
        ] {
            if frame
                .button(ui, label, Request::UseShape(usage))
                .tooltip(tooltip)
                .clicked()
            {
                frame.emit(PanelAction::DismissAnswer);
            }
        }
        frame.button(ui, "Close", PanelAction::DismissAnswer);
    });
}
