//! The bar under the world: playing, stepping, the timeline and the speed.

use bevy_egui::egui::{self, Slider, Ui};
use life::abbreviated;
use session::Request;
use session::editor::Command;

use crate::app::action::{Action, PlaybackAction, Speed, WorldAction};
use crate::app::ui::frame::UiFrame;
use crate::app::ui::widgets::WithTooltip;

const SPEED_SLIDER_WIDTH: f32 = 84.0;
const SPEED_LABEL_WIDTH: f32 = 106.0;

/// With less room for the sliders than this, the speed has no label.
const MIN_LABELLED_WIDTH: f32 = 280.0;

pub fn transport_ui(ui: &mut Ui, frame: &mut UiFrame) {
    if frame.layout.is_narrow() {
        ui.horizontal(|ui| sliders_ui(ui, frame));
        ui.horizontal(|ui| {
            // Four buttons have a symbol, and the two with words are never narrower than those four.
            let room = ui.available_width() - 5.0 * ui.spacing().item_spacing.x;
            let width = ((room - 140.0) / 4.0).min(room / 6.0).floor();
            ui.spacing_mut().interact_size = egui::vec2(width.max(1.0), 44.0);
            buttons_ui(ui, frame);
        });
    } else {
        ui.horizontal(|ui| {
            buttons_ui(ui, frame);
            ui.add_space(8.0);
            sliders_ui(ui, frame);
        });
    }
}

fn buttons_ui(ui: &mut Ui, frame: &mut UiFrame) {
    let is_playing = frame.playback.is_playing();
    let snapshot = frame.snapshot;
    frame.button(ui, "⏮", Command::Reset);
    frame.button_if(
        ui,
        snapshot.generation > snapshot.first_generation,
        "−1",
        Action::STEP_BACK,
    );
    frame.switch(
        ui,
        !is_playing,
        if is_playing { "⏸" } else { "▶" },
        PlaybackAction::Toggle,
    );
    frame.button(ui, "+1", Action::STEP);
    frame.button(ui, "Reseed", WorldAction::Reseed);
    frame.button(ui, "Clear", Command::Clear);
}

fn sliders_ui(ui: &mut Ui, frame: &mut UiFrame) {
    let simulation = frame.simulation;
    let snapshot = frame.snapshot;
    let room = ui.available_width();
    let has_label = room >= MIN_LABELLED_WIDTH;
    let speed_width = SPEED_SLIDER_WIDTH.min(room / 3.0);
    let label_width = if has_label { SPEED_LABEL_WIDTH } else { 0.0 };
    ui.spacing_mut().slider_width = (room - speed_width - label_width - 14.0).max(1.0);
    let mut generation = simulation.catching_up_to().unwrap_or(snapshot.generation);
    // The range is never empty, since an empty slider would put its knob in the middle.
    let last = snapshot
        .furthest_generation
        .max(generation)
        .max(snapshot.first_generation.saturating_add(1));
    let range = snapshot.first_generation..=last;
    let timeline = ui.add(
        Slider::new(&mut generation, range)
            .clamping(egui::SliderClamping::Edits)
            .smart_aim(false)
            .show_value(false),
    );
    if timeline
        .tooltip("Drag to go back to any generation")
        .changed()
    {
        frame.emit(Request::Seek(generation));
    }
    ui.add_space(8.0);

    let mut speed = frame.playback.speed();
    ui.spacing_mut().slider_width = speed_width.max(1.0);
    if ui
        .add(Slider::new(&mut speed.0, 0..=Speed::LONGEST_LEAP.0).show_value(false))
        .tooltip("Speed: generations a second, then leaps of many generations a frame (+ and -)")
        .changed()
    {
        frame.emit(PlaybackAction::SetSpeed(speed));
    }
    if has_label {
        rate_ui(ui, speed, frame.measured_rate);
    }
}

fn rate_ui(ui: &mut Ui, speed: Speed, measured: Option<f64>) {
    let real = measured.map(|rate| {
        if rate < 9.5 {
            format!("{rate:.1}")
        } else {
            abbreviated(rate.round())
        }
    });
    let keeps_up = |asked: u32| measured.is_none_or(|rate| rate > 0.85 * f64::from(asked));
    let text = match (speed.rate(), real) {
        _ if let Some(exponent) = speed.leap_exponent() => format!("2^{exponent} a frame"),
        (Some(asked), Some(real)) if !keeps_up(asked) => format!("{real} of {asked}/s"),
        (Some(asked), _) => format!("{asked} a second"),
        (None, Some(real)) => format!("{real}/s"),
        (None, None) => "Top speed".to_owned(),
    };
    ui.add(egui::Label::new(egui::RichText::new(text).weak()).truncate());
}
