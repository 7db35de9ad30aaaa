//! The View section's controls for cutting a 3D world open.

use bevy_egui::egui::{Slider, SliderClamping, Ui};
use life::{Axis, Bounds};
use scene::Cut;

use crate::app::ui::widgets::{choice_ui, row_ui, toggle_ui};

pub(super) fn cut_ui(ui: &mut Ui, cut: Option<Cut>, stage: Bounds) -> Option<Cut> {
    let mut axis = cut.map(|cut| cut.axis);
    let is_new = row_ui(ui, "Cut along", |ui| {
        choice_ui(
            ui,
            &mut axis,
            &[
                ("none", None),
                ("x", Some(Axis::X)),
                ("y", Some(Axis::Y)),
                ("z", Some(Axis::Z)),
            ],
        )
    });
    let axis = axis?;
    let middle = Cut {
        axis,
        at: stage.centre()[axis],
        is_slice: cut.is_some_and(|cut| cut.is_slice),
    };
    let mut cut = cut.filter(|_| !is_new).unwrap_or(middle);
    row_ui(ui, "", |ui| {
        ui.spacing_mut().slider_width = (ui.available_width() - 116.0).max(1.0);
        ui.add(
            Slider::new(&mut cut.at, stage.min[axis]..=stage.max[axis])
                .clamping(SliderClamping::Edits)
                .smart_aim(false),
        );
        toggle_ui(ui, &mut cut.is_slice, "Slice");
    });
    Some(cut)
}
