//! Colours, shading and the camera.

use bevy_egui::egui::{Slider, SliderClamping, Ui};

use super::Frame;
use super::widgets::{choice_ui, row_ui, toggle_ui};
use crate::app::action::Action;
use crate::life::{Bounds, Dimensions};
use crate::scene::{Background, Colouring, Cut, Look, Palette};

pub(super) fn look_ui(ui: &mut Ui, frame: &mut Frame) {
    let mut look = frame.look;
    row_ui(ui, "Colour by", |ui| choice_ui(ui, &mut look.colouring, &Colouring::ALL));
    row_ui(ui, "Palette", |ui| choice_ui(ui, &mut look.palette, &Palette::ALL));
    row_ui(ui, "Backdrop", |ui| choice_ui(ui, &mut look.background, &Background::ALL));
    if look != frame.look {
        frame.actions.push(Action::SetLook(look));
    }
    let is_solid = !frame.snapshot.picture.is_flat();
    row_ui(ui, "Shading", |ui| {
        frame.switch(ui, look.flat_shading, "Flat", Action::ToggleFlatShading);
        if is_solid {
            let shadows = Action::SetLook(Look {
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
                Action::SetLook(Look { hides_walls: !look.hides_walls, ..look }),
            );
        }
    });
    row_ui(ui, "Hide", |ui| {
        frame.switch(
            ui,
            look.hides_fading,
            "Fading cells",
            Action::SetLook(Look { hides_fading: !look.hides_fading, ..look }),
        );
    });
    if frame.snapshot.rule.dimensions() == Dimensions::Three {
        let cut = cut_ui(ui, look.cut, frame.snapshot.picture.stage());
        frame.actions.extend((cut != look.cut).then_some(Action::SetLook(Look { cut, ..look })));
    }
    row_ui(ui, "Camera", |ui| {
        frame.switch(ui, look.follow, "Follow", Action::ToggleFollow);
        if is_solid {
            frame.switch(ui, look.auto_orbit, "Auto-orbit", Action::ToggleAutoOrbit);
        }
    });
}

fn cut_ui(ui: &mut Ui, cut: Option<Cut>, stage: Bounds) -> Option<Cut> {
    let mut axis = cut.map(|cut| cut.axis % 3);
    let is_new = row_ui(ui, "Cut along", |ui| {
        choice_ui(ui, &mut axis, &[("none", None), ("x", Some(0)), ("y", Some(1)), ("z", Some(2))])
    });
    let (axis, index) = (axis?, usize::from(axis?));
    let middle =
        Cut { axis, at: stage.centre()[index], is_slice: cut.is_some_and(|cut| cut.is_slice) };
    let mut cut = cut.filter(|_| !is_new).unwrap_or(middle);
    row_ui(ui, "", |ui| {
        ui.spacing_mut().slider_width = (ui.available_width() - 116.0).max(1.0);
        ui.add(
            Slider::new(&mut cut.at, stage.min[index]..=stage.max[index])
                .clamping(SliderClamping::Edits)
                .smart_aim(false),
        );
        toggle_ui(ui, &mut cut.is_slice, "Slice");
    });
    Some(cut)
}
