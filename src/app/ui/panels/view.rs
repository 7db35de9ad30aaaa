//! The View section: named looks and what is shown, with the finer controls folded away under them.

use bevy_egui::egui::{self, DragValue, Slider, SliderClamping, Ui};
use life::{Axis, Bounds, Dimensions, MAX_COORDINATE, Rule, StateSet};
use scene::{Background, Colour, Colouring, Cut, Hex, Look, NamedLook, Palette, Sun};
use strum::VariantArray;

use crate::app::action::{CameraAction, LookAction, ProjectorAction, SettingsAction, ToolAction};
use crate::app::ui::frame::UiFrame;
use crate::app::ui::theme;
use crate::app::ui::widgets::{
    WithTooltip, capitalised, choice_ui, field_name, is_enter_pressed, is_escape_pressed,
    menu_of_swatches_ui, row_ui, slider_ui, swatches_ui, toggle_ui, variant_ui,
};

const MAX_STATES_IN_PANEL: u16 = 21;

pub fn view_ui(ui: &mut Ui, frame: &mut UiFrame) {
    looks_ui(ui, frame);
    let mut look = frame.shot.look;
    if !frame.snapshot.picture.is_flat() {
        shape_ui(ui, &mut look);
    }
    shading_ui(ui, &mut look, frame);
    if frame.snapshot.rule.states_fade() {
        row_ui(ui, "Hide", |ui| {
            toggle_ui(ui, &mut look.hides_fading, "Fading cells")
        });
    } else {
        row_ui(ui, "Show", |ui| {
            states_ui(ui, &mut look, &frame.snapshot.rule)
        });
    }
    if frame.snapshot.rule.dimensions() == Dimensions::Three {
        look.cut = cut_ui(ui, look.cut, frame.snapshot.picture.stage());
    }
    motion_ui(ui, frame);
    let shows_next_step = frame.tools.shows_next_step;
    row_ui(ui, "Marks", |ui| {
        frame.switch(
            ui,
            shows_next_step,
            "Show next step",
            ToolAction::ToggleNextStep,
        )
    });
    fold_ui(ui, "Colours", |ui| colours_ui(ui, &mut look));
    let is_3d = !frame.snapshot.picture.is_flat();
    fold_ui(ui, "Light", |ui| light_ui(ui, &mut look, is_3d));
    if is_3d {
        fold_ui(ui, "Lens", |ui| lens_ui(ui, &mut look, frame));
    }
    fold_ui(ui, "Projector", |ui| projector_ui(ui, frame));
    if look != frame.shot.look {
        frame.emit(LookAction::Choose(look));
    }
}

fn states_ui(ui: &mut Ui, look: &mut Look, rule: &Rule) {
    let all: StateSet = (1..rule.states()).map(|state| state as u8).collect();
    let shown = look.states.unwrap_or(all);
    let label = look.states.map_or("All states".to_owned(), |states| {
        format!("{} of them", states.iter().count())
    });
    let choices_ui = |ui: &mut Ui| {
        if let Some(state) = swatches_ui(ui, rule, look, |state| shown.contains(state)) {
            // When all states are shown, a click shows just that one. Hiding the last state shows them all again.
            let chosen = look
                .states
                .map_or(state.into(), |states| states.toggled(state));
            look.states = (chosen != StateSet::NONE).then_some(chosen);
        }
        if ui
            .add(egui::Button::new(" All ").selected(look.states.is_none()))
            .clicked()
        {
            look.states = None;
        }
    };
    if rule.states() <= MAX_STATES_IN_PANEL {
        ui.horizontal_wrapped(choices_ui);
    } else {
        menu_of_swatches_ui(ui, label, choices_ui);
    }
}

fn projector_ui(ui: &mut Ui, frame: &mut UiFrame) {
    row_ui(ui, "Text", |ui| {
        frame.button(ui, "Larger", ProjectorAction::LargerText);
        frame.button(ui, "Smaller", ProjectorAction::SmallerText);
        frame.button(ui, "Usual", ProjectorAction::UsualText);
    });
    row_ui(ui, "Screen", |ui| {
        frame.button(ui, "Full", ProjectorAction::ToggleFullScreen);
        // Hiding the bars is disabled on a touch screen, because only a key brings them back.
        frame.button_if(
            ui,
            !frame.uses_touch,
            "Hide bars",
            ProjectorAction::ToggleBars,
        );
    });
}

fn fold_ui(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    egui::CollapsingHeader::new(title).show_unindented(ui, contents);
}

fn looks_ui(ui: &mut Ui, frame: &mut UiFrame) {
    let look = frame.shot.look;
    let is_presets =
        frame.follows_presets && frame.snapshot.title.presentation().style.over(look) == look;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        frame
            .switch(ui, is_presets, "Automatic", LookAction::FollowPresets)
            .tooltip("Let each preset bring its own look.");
        for &named in NamedLook::VARIANTS {
            let is_on = !is_presets && named.style().over(look) == look;
            frame.switch(
                ui,
                is_on,
                capitalised(named.into()),
                LookAction::ChooseNamed(named),
            );
        }
    });
}

pub fn shape_ui(ui: &mut Ui, look: &mut Look) {
    row_ui(ui, "Shape", |ui| variant_ui(ui, &mut look.shape));
}

fn shading_ui(ui: &mut Ui, look: &mut Look, frame: &mut UiFrame) {
    row_ui(ui, "Shading", |ui| {
        frame.switch(ui, look.flat_shading, "Flat", LookAction::ToggleFlatShading);
        if frame.snapshot.picture.is_flat() {
            return;
        }
        let mut has_shadows = look.has_shadows();
        let shadows = toggle_ui(ui, &mut has_shadows, "Shadows")
            .tooltip("Cells shade each other. Slower to draw.");
        if shadows.changed() {
            look.high_quality = has_shadows;
            look.flat_shading = false;
        }
        let mut has_box = !look.hides_walls;
        toggle_ui(ui, &mut has_box, "Box");
        look.hides_walls = !has_box;
    });
}

fn motion_ui(ui: &mut Ui, frame: &mut UiFrame) {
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

fn lens_ui(ui: &mut Ui, look: &mut Look, frame: &mut UiFrame) {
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

fn colours_ui(ui: &mut Ui, look: &mut Look) {
    row_ui(ui, "Colour by", |ui| variant_ui(ui, &mut look.colouring));
    let palettes = Palette::NAMED.map(|palette| (palette.into(), palette));
    row_ui(ui, "Palette", |ui| {
        choice_ui(ui, &mut look.palette, &palettes)
    });
    let mut colours = look.palette.colours();
    // Every colouring but State runs live cells through all three colours.
    let labels = if look.colouring == Colouring::State {
        ["Alive", "Fading", "Faded"]
    } else {
        ["First", "Middle", "Last"]
    };
    for (label, colour) in labels.into_iter().zip(&mut colours) {
        row_ui(ui, label, |ui| colour_ui(ui, label, colour));
    }
    if colours != look.palette.colours() {
        look.palette = Palette::own(colours);
    }

    let backgrounds = Background::NAMED.map(|background| (background.into(), background));
    row_ui(ui, "Backdrop", |ui| {
        choice_ui(ui, &mut look.background, &backgrounds)
    });
    let mut colour = look.background.colours().middle;
    row_ui(ui, "", |ui| colour_ui(ui, "Backdrop", &mut colour));
    if colour != look.background.colours().middle {
        look.background = Background::Own(Hex(colour));
    }
}

/// Shows a colour picker and a hex field. Typed text applies only when typing ends, since the start of an invalid
/// colour may be a valid one.
fn colour_ui(ui: &mut Ui, name: &str, colour: &mut Colour) {
    let mut picked = *colour;
    // The picker gets a copy, because it rounds a colour even when only showing it.
    if ui.color_edit_button_srgb(&mut picked).changed() {
        *colour = picked;
    }
    let id = egui::Id::new(("hex", name));
    let typed = ui.data_mut(|data| data.remove_temp::<String>(id));
    let mut text = typed.unwrap_or_else(|| format!("#{}", Hex(*colour)));
    let is_wrong = text.parse::<Hex>().is_err();
    let field = egui::TextEdit::singleline(&mut text)
        .font(egui::TextStyle::Monospace)
        .text_color_opt(is_wrong.then_some(theme::ERROR))
        .char_limit(12)
        .desired_width(80.0)
        .margin(theme::FIELD_MARGIN);
    let response = ui.add(field);
    field_name::set(ui, response.rect, &format!("{name} colour"));
    if response.lost_focus() && !is_escape_pressed(&response) {
        match text.parse() {
            Ok(Hex(typed)) => *colour = typed,
            Err(_) if is_enter_pressed(&response) => response.request_focus(),
            Err(_) => {}
        }
    }
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text));
    }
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

fn light_ui(ui: &mut Ui, look: &mut Look, is_3d: bool) {
    if look.flat_shading {
        ui.weak("Flat shading has no light to change.");
        return;
    }
    slider_ui(ui, "Glow", &mut look.glow, 0..=100, "%");
    if !is_3d {
        return;
    }
    row_ui(ui, "Scene", |ui| {
        let mut has_sun = look.sun != Sun::Off;
        let sun = toggle_ui(ui, &mut has_sun, "Sun")
            .tooltip("Without the sun, the backdrop and the glow are the only light.");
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
