//! Colours, shading and the camera.

use bevy_egui::egui::{Slider, SliderClamping, Ui};

use super::frame::UiFrame;
use super::widgets::{choice_ui, row_ui, toggle_ui, variant_ui};
use crate::app::action::LookAction;
use crate::life::{Axis, Bounds, Dimensions};
use crate::scene::{Cut, Look};

pub(super) fn look_ui(ui: &mut Ui, frame: &mut UiFrame) {
    let mut look = frame.shot.look;
    row_ui(ui, "Colour by", |ui| variant_ui(ui, &mut look.colouring));
    row_ui(ui, "Palette", |ui| variant_ui(ui, &mut look.palette));
    row_ui(ui, "Backdrop", |ui| variant_ui(ui, &mut look.background));
    if look != frame.shot.look {
        frame.emit(LookAction::Choose(look));
    }
    let is_solid = !frame.snapshot.picture.is_flat();
    row_ui(ui, "Shading", |ui| {
        frame.switch(ui, look.flat_shading, "Flat", LookAction::ToggleFlatShading);
        if is_solid {
            let shadows = LookAction::Choose(Look {
                high_quality: !look.has_shadows(),
                flat_shading: false,
                ..look
            });
            frame
                .switch(ui, look.has_shadows(), "Shadows", shadows)
                .on_hover_text("Soft shadows and wider ambient occlusion. Slower to draw.");
            frame.switch(
                ui,
                !look.hides_walls,
                "Box",
                LookAction::Choose(Look {
                    hides_walls: !look.hides_walls,
                    ..look
                }),
            );
        }
    });
    row_ui(ui, "Hide", |ui| {
        frame.switch(
            ui,
            look.hides_fading,
            "Fading cells",
            LookAction::Choose(Look {
                hides_fading: !look.hides_fading,
                ..look
            }),
        );
    });
    if frame.snapshot.rule.dimensions() == Dimensions::Three {
        let cut = cut_ui(ui, look.cut, frame.snapshot.picture.stage());
        if cut != look.cut {
            frame.emit(LookAction::Choose(Look { cut, ..look }));
        }
    }
    row_ui(ui, "Camera", |ui| {
        frame.switch(ui, look.follow, "Follow", LookAction::ToggleFollow);
        if is_solid {
            frame.switch(
                ui,
                look.auto_orbit,
                "Auto-orbit",
                LookAction::ToggleAutoOrbit,
            );
        }
    });
}

fn cut_ui(ui: &mut Ui, cut: Option<Cut>, stage: Bounds) -> Option<Cut> {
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
