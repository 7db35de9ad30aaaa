//! The cards that float over the world: its status, work in progress, answers, and the camera's buttons.

use bevy_egui::egui::{self, Align2, Rect, RichText, Ui};
use life::{Dimensions, ExactPopulation, abbreviated, with_separators};
use num_bigint::BigUint;
use session::editor::Command;
use session::editor::tools::{Explanation, Tool};
use session::picture::{CellFate, NextStep, Tower};
use session::{Answer, Fate, Request};

use super::circuit::values::values_ui;
use super::shape_offer::shape_offer_ui;
use super::{axes, placement};
use crate::app::action::{
    Action, CameraAction, Dialog, ExportAction, LookAction, PanelAction, ToolAction,
};
use crate::app::ui::dialogs::recent;
use crate::app::ui::frame::UiFrame;
use crate::app::ui::layout::Layout;
use crate::app::ui::theme;
use crate::app::ui::widgets::{WithTooltip, area_ui, counted, neighbour_layers_ui};

/// The name of the area in the top left corner that holds the cards.
pub(super) const CAPTION_AREA: &str = "caption";

const CARD_WIDTH: f32 = 250.0;

/// The width of the card that holds Identify's few sentences.
const WIDE_CARD_WIDTH: f32 = 330.0;

/// The width of all four of the camera's buttons together.
const CAMERA_WIDTH: f32 = 250.0;

const MAX_READABLE_MARKS: usize = 500;

pub fn cards_ui(
    ui: &Ui,
    world: Rect,
    answer: Option<&Answer>,
    explanation: Option<&Explanation>,
    frame: &mut UiFrame,
) {
    axes::axes_ui(ui, world, frame);
    let inner = world.shrink(10.0);
    let area = |name: &str, corner: Align2| {
        egui::Area::new(egui::Id::new(name))
            .pivot(corner)
            .fixed_pos(corner.pos_in_rect(&inner))
            .fade_in(false)
    };
    let card = theme::card().fill(theme::PANEL);
    let caption = area_ui(area(CAPTION_AREA, Align2::LEFT_TOP), ui.ctx(), &mut |ui| {
        let width = match answer {
            Some(Answer::Identity { .. } | Answer::Shape(_))
                if frame.layout != Layout::PhoneLandscape =>
            {
                WIDE_CARD_WIDTH
            }
            _ => CARD_WIDTH,
        };
        ui.set_max_width((width + 26.0).min(inner.width()).max(1.0));
        card.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            // On a phone, the status and a held pattern's lines together would cover the pattern.
            if frame.tools.toolbox.stamp.is_none() || !frame.layout.is_small() {
                status_ui(ui, frame);
                values_ui(ui, frame);
            }
            placement::placement_ui(ui, frame);
            work_ui(ui, frame);
        });
        if let Some(explanation) = explanation.filter(|_| !frame.layout.is_small()) {
            card.show(ui, |ui| explanation_ui(ui, explanation));
        }
        // A phone has no room for the offers of autosaves beside an answer, a tool or an export.
        let is_at_work = frame.lesson.is_some()
            || (frame.layout.is_small() && (frame.tools.is_active() || frame.is_exporting));
        if answer.is_some() || (!frame.autosaves.offers().is_empty() && !is_at_work) {
            let used = ui.min_rect().height() + ui.spacing().item_spacing.y;
            let height = (inner.height() - used - card.total_margin().sum().y).max(1.0);
            let scroll = egui::ScrollArea::vertical()
                .min_scrolled_height(height)
                .max_height(height);
            card.show(ui, |ui| {
                scroll.show(ui, |ui| match answer {
                    Some(answer) => answer_ui(ui, answer, frame),
                    None => recent::offers_ui(ui, frame),
                })
            });
        }
    });
    let camera_size = egui::vec2(CAMERA_WIDTH, ui.spacing().interact_size.y);
    let camera_row = Align2::RIGHT_BOTTOM.align_size_within_rect(camera_size, inner);
    if caption.intersects(camera_row) {
        return;
    }
    area_ui(area("camera", Align2::RIGHT_BOTTOM), ui.ctx(), &mut |ui| {
        // Beside a panel on the smallest screens, there is room only for Fit and Recentre.
        let has_room = inner.width() >= CAMERA_WIDTH;
        // The buttons' usual fill is too like the colour of the ground.
        ui.visuals_mut().widgets.inactive.weak_bg_fill = theme::PANEL;
        ui.horizontal(|ui| {
            if has_room && !frame.tools.is_active() {
                frame.button(ui, "Tools", ToolAction::SelectTool(Tool::Draw));
            }
            if has_room && frame.snapshot.rule.dimensions() == Dimensions::Two {
                frame.switch(ui, frame.shot.look.tower, "Tower", LookAction::ToggleTower);
            }
            frame.button(ui, "Fit", CameraAction::Fit);
            frame.button(ui, "Recentre", CameraAction::Recentre);
        });
    });
}

fn status_ui(ui: &mut Ui, frame: &mut UiFrame) {
    let snapshot = frame.snapshot;
    let generation = RichText::new(format!(
        "Generation {}",
        with_separators(snapshot.generation)
    ))
    .strong();
    let label = egui::Label::new(generation)
        .sense(egui::Sense::click())
        .selectable(false);
    let response = ui
        .add(label)
        .on_hover_cursor(egui::CursorIcon::PointingHand);
    frame.emit_on_click(response, Action::dialog(Dialog::GoTo));
    let counts = |words: fn(&BigUint) -> String| {
        let ExactPopulation { alive, fading } = &snapshot.population;
        match snapshot.rule.states() {
            _ if !snapshot.rule.states_fade() => format!("{} cells", words(alive)),
            2 => format!("{} alive", words(alive)),
            _ => format!("{} alive, {} fading", words(alive), words(fading)),
        }
    };
    let [short, exact] = [
        counts(|count| abbreviated(count)),
        counts(|count| with_separators(count)),
    ];
    let population = ui.weak(&short);
    if exact != short {
        population.tooltip(&exact);
    }
    let fate = snapshot.fate.map(|fate| match fate {
        Fate::Empty if snapshot.generation == snapshot.first_generation => {
            "The world is empty.".to_owned()
        }
        Fate::Empty => "Everything has died.".to_owned(),
        Fate::Repeats { period: 1 } => "It has stopped changing.".to_owned(),
        Fate::Repeats { period } => {
            format!("It repeats every {} generations.", with_separators(period))
        }
    });
    // A line that came and went would move a circuit's inputs from under the pointer.
    if let Some(fate) = fate.filter(|_| snapshot.circuit.is_none()) {
        ui.colored_label(theme::ACCENT, fate);
    }
    if let Some(next_step) = &snapshot.next_step {
        ui.scope(|ui| next_step_ui(ui, next_step));
        let is_crowded =
            matches!(&**next_step, NextStep::Marks(marks) if marks.len() > MAX_READABLE_MARKS);
        if is_crowded && !snapshot.picture.is_flat() && frame.shot.look.cut.is_none() {
            ui.weak("A slice, under View, is easier to read.");
        }
    }
    if frame.is_show_over {
        ui.colored_label(theme::ACCENT, "It will grow again in a moment.");
    }
    match frame.samples {
        Some(0 | 1) => _ = ui.weak("Tracing"),
        Some(samples) => _ = ui.weak(format!("Traced with {} samples", with_separators(samples))),
        None if awaits_tracing(frame) => _ = ui.weak("Tracing starts when all is still."),
        None => {}
    }
    if snapshot.picture.is_cropped {
        ui.colored_label(theme::ACCENT, Tower::CROPPED);
    }
    if snapshot.picture.lacks_shape {
        ui.colored_label(
            theme::ACCENT,
            "The world is too large for its shape, so it is cubes.",
        );
    }
    if snapshot.picture.is_partial {
        ui.colored_label(theme::ACCENT, "The world is too large to draw whole.");
    }
}

/// Shows how many births and deaths come next, in colours that serve as the key to the marks.
fn next_step_ui(ui: &mut Ui, next_step: &NextStep) {
    let NextStep::Marks(marks) = next_step else {
        ui.colored_label(
            theme::ACCENT,
            "There is too much to mark. Zoom in, or cut a 3D world open.",
        );
        return;
    };
    ui.spacing_mut().interact_size.y = 0.0;
    ui.horizontal(|ui| {
        ui.weak("Next:");
        for (kind, noun, colour) in [
            (CellFate::Birth, "birth", theme::GREEN),
            (CellFate::Death, "death", theme::ERROR),
            (CellFate::Change, "change", theme::TEXT),
        ] {
            let count = marks.iter().filter(|mark| mark.1 == kind).count();
            if count > 0 || kind != CellFate::Change {
                ui.colored_label(colour, counted(count as u64, noun));
            }
        }
    });
}

fn awaits_tracing(frame: &UiFrame) -> bool {
    let look = frame.shot.look;
    let is_moving = frame.playback.is_playing() || look.auto_orbit;
    look.is_traced() && is_moving && !frame.snapshot.picture.is_flat()
}

fn work_ui(ui: &mut Ui, frame: &mut UiFrame) {
    let simulation = frame.simulation;
    let catching_up = simulation.catching_up_to().map(|target| {
        (
            format!("Catching up to {}", with_separators(target)),
            simulation.caught_up_share(),
            Action::request(Request::Stop),
        )
    });
    let job = simulation
        .job()
        .map(|job| (job.task.to_string(), job.share, Request::StopJob.into()));
    let export = frame.export_progress.map(|progress| {
        (
            "Exporting".to_owned(),
            progress,
            ExportAction::Cancel.into(),
        )
    });
    if simulation.is_opening_large_file() {
        ui.horizontal(|ui| {
            ui.spinner();
            ui.label("Opening the file");
            frame.button(ui, "Stop", Request::StopOpening);
        });
    }
    for (doing, progress, stop) in [catching_up, job, export].into_iter().flatten() {
        ui.label(doing);
        ui.horizontal(|ui| {
            let width = (ui.available_width() - 60.0).clamp(1.0, 150.0);
            ui.add(
                egui::ProgressBar::new(progress)
                    .desired_width(width)
                    .desired_height(8.0),
            );
            frame.button(ui, "Stop", stop);
        });
    }
    if frame.found.progress().is_some() {
        let count = frame.found.objects.len() as u64;
        ui.label(format!(
            "Finding objects: {} so far",
            with_separators(count)
        ));
        ui.horizontal(|ui| {
            frame.button(ui, "Show", PanelAction::ShowFoundObjects { inserts: false });
            frame.button(ui, "Stop", Request::StopFinding);
        });
    }
}

fn explanation_ui(ui: &mut Ui, explanation: &Explanation) {
    ui.label(RichText::new(&explanation.heading).color(theme::ACCENT));
    ui.label(&explanation.reason);
    if let Some(name) = explanation.conway_rule {
        ui.label(RichText::new(name).color(theme::GOLD));
    }
    if let Some(layers) = &explanation.layers {
        neighbour_layers_ui(ui, layers, 22.0);
    }
}

/// Shows an identification with its first sentence highlighted, and each further sentence on its own line.
fn identity_ui(ui: &mut Ui, words: &str, code: Option<&str>, frame: &mut UiFrame) {
    let sentences = words.lines().flat_map(|line| line.split_inclusive(". "));
    for (index, sentence) in sentences.enumerate() {
        let colour = if index == 0 {
            theme::ACCENT
        } else {
            theme::TEXT
        };
        ui.colored_label(colour, sentence.trim());
    }
    ui.horizontal(|ui| {
        frame.button(ui, "Close", PanelAction::DismissAnswer);
        if let Some(code) = code
            && ui.button("Copy code").clicked()
        {
            frame.copy_code(code);
        }
    });
}

fn answer_ui(ui: &mut Ui, answer: &Answer, frame: &mut UiFrame) {
    match answer {
        Answer::Identity { words, code } => return identity_ui(ui, words, code.as_deref(), frame),
        Answer::Shape(offer) => return shape_offer_ui(ui, offer, frame),
        Answer::Relatives(stories) => {
            ui.label(if stories.is_empty() {
                "No lively relative turned up."
            } else {
                "Lively relatives to try:"
            });
            for story in stories {
                let rule = story.record.scene.rule;
                let button = egui::Button::new(rule.to_string())
                    .selected(rule == frame.snapshot.rule)
                    .truncate();
                frame.emit_on_click(ui.add(button), Command::Open(Box::new(story.clone())));
            }
        }
        Answer::Surprise(_) => {}
    }
    frame.button(ui, "Close", PanelAction::DismissAnswer);
}
