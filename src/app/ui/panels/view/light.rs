//! The View section's controls for the sun, the glow, the materials and the path tracer.

use bevy_egui::egui::Ui;
use scene::{Look, Sun};

use crate::app::ui::widgets::floating::WithTooltip;
use crate::app::ui::widgets::{row_ui, slider_ui, toggle_ui};

pub(super) fn light_ui(ui: &mut Ui, look: &mut Look, is_solid: bool) {
    if look.flat_shading {
        ui.weak("Flat shading has no light to change.");
        return;
    }
    slider_ui(ui, "Glow", &mut look.glow, 0..=100, "%");
    if !is_solid {
        return;
    }
    row_ui(ui, "Scene", |ui| {
        let mut has_sun = look.sun != Sun::Off;
        let sun = toggle_ui(ui, &mut has_sun, "Sun")
            .tooltip("Without it, the backdrop and the glow are the only light.");
        if sun.changed() {
            look.sun = if has_sun { Sun::default() } else { Sun::Off };
        }
        toggle_ui(ui, &mut look.ground, "Ground");
        toggle_ui(ui, &mut look.metal, "Metal");
    });
    if let Sun::At(around, above) = &mut look.sun {
        slider_ui(ui, "Bearing", around, Sun::AROUND, "°");
        slider_ui(ui, "Height", above, Sun::ABOVE, "°");
    }
    row_ui(ui, "Realism", |ui| {
        toggle_ui(ui, &mut look.trace, "Path tracer").tooltip(
            "Bounced light. A paused picture gets cleaner for as long as the camera rests.",
        )
    });
    if look.trace {
        slider_ui(ui, "Lens blur", &mut look.blur, 0..=100, "%");
    }
}
