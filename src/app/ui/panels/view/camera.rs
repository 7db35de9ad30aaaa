//! The View section's controls for motion, the lens and the camera's target.

use bevy_egui::egui::{DragValue, Ui};
use life::{Axis, MAX_COORDINATE};
use scene::Look;

use crate::app::action::{CameraAction, LookAction, SettingsAction};
use crate::app::ui::frame::UiFrame;
use crate::app::ui::widgets::floating::WithTooltip;
use crate::app::ui::widgets::{choice_ui, row_ui, slider_ui};

pub(super) fn motion_ui(ui: &mut Ui, frame: &mut UiFrame) {
    let look = frame.shot.look;
    row_ui(ui, "Camera", |ui| {
        frame.switch(ui, look.follow, "Follow", LookAction::ToggleFollow);
        if !frame.snapshot.picture.is_flat() {
            frame.switch(
                ui,
                look.auto_orbit,
                "Auto-orbit",
                LookAction::ToggleAutoOrbit,
            );
        }
    });
    let is_smooth = frame.settings.wants_smooth_motion();
    row_ui(ui, "Motion", |ui| {
        frame
            .switch(
                ui,
                is_smooth,
                "Smooth",
                SettingsAction::SetSmoothMotion(!is_smooth),
            )
            .tooltip("Cells grow in and shrink away, at up to 15 generations a second.")
    });
}

pub(super) fn lens_ui(ui: &mut Ui, look: &mut Look, frame: &mut UiFrame) {
    row_ui(ui, "", |ui| {
        choice_ui(
            ui,
            &mut look.isometric,
            &[("perspective", false), ("isometric", true)],
        )
    });
    if !look.isometric {
        slider_ui(ui, "Length", &mut look.lens, Look::LENSES, " mm");
    }
    row_ui(ui, "Target", |ui| target_ui(ui, frame));
}

fn target_ui(ui: &mut Ui, frame: &mut UiFrame) {
    let pose = frame.shot.pose;
    let mut target =
        Axis::ALL.map(|axis| pose.anchor[axis].saturating_add(pose.offset[axis].floor() as i64));
    for axis in Axis::ALL {
        let field = DragValue::new(&mut target[axis])
            .range(-MAX_COORDINATE..=MAX_COORDINATE)
            .clamp_existing_to_range(false)
            .speed(0.2);
        if ui.add(field.prefix(format!("{axis} "))).changed() {
            frame.emit(CameraAction::Target(target));
        }
    }
}
