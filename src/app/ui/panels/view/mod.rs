//! The View section: named looks and what is shown, with the finer controls folded away under them.

mod camera;
mod colours;
mod cut;
mod light;

use bevy_egui::egui::{self, Ui};
use life::{Dimensions, Rule, StateSet};
use scene::{Look, NamedLook};
use strum::VariantArray;

use crate::app::action::{LookAction, ProjectorAction, ToolAction};
use crate::app::ui::frame::UiFrame;
use crate::app::ui::widgets::floating::WithTooltip;
use crate::app::ui::widgets::swatches::{menu_of_swatches_ui, swatches_ui};
use crate::app::ui::widgets::{capitalised, row_ui, toggle_ui};

const MOST_STATES_IN_PANEL: u16 = 21;

pub(crate) fn view_ui(ui: &mut Ui, frame: &mut UiFrame) {
    looks_ui(ui, frame);
    let mut look = frame.shot.look;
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
        look.cut = cut::cut_ui(ui, look.cut, frame.snapshot.picture.stage());
    }
    camera::motion_ui(ui, frame);
    let shows_next_step = frame.tools.shows_next_step;
    row_ui(ui, "Marks", |ui| {
        frame.switch(
            ui,
            shows_next_step,
            "Show next step",
            ToolAction::ToggleNextStep,
        )
    });
    fold_ui(ui, "Colours", |ui| colours::colours_ui(ui, &mut look));
    let is_solid = !frame.snapshot.picture.is_flat();
    fold_ui(ui, "Light", |ui| light::light_ui(ui, &mut look, is_solid));
    if is_solid {
        fold_ui(ui, "Lens", |ui| camera::lens_ui(ui, &mut look, frame));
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
    if rule.states() <= MOST_STATES_IN_PANEL {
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
            !frame.is_touched,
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
    let is_presets = frame.follows_presets && frame.snapshot.title.show().style.over(look) == look;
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

fn shading_ui(ui: &mut Ui, look: &mut Look, frame: &mut UiFrame) {
    row_ui(ui, "Shading", |ui| {
        frame.switch(ui, look.flat_shading, "Flat", LookAction::ToggleFlatShading);
        if frame.snapshot.picture.is_flat() {
            return;
        }
        let mut has_shadows = look.has_shadows();
        let shadows = toggle_ui(ui, &mut has_shadows, "Shadows")
            .tooltip("Cubes shade each other. Slower to draw.");
        if shadows.changed() {
            look.high_quality = has_shadows;
            look.flat_shading = false;
        }
        let mut has_box = !look.hides_walls;
        toggle_ui(ui, &mut has_box, "Box");
        look.hides_walls = !has_box;
    });
}
