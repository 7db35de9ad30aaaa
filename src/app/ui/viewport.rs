//! What floats over the world: its caption, work in progress, answers, and the camera's buttons.

use bevy_egui::egui::{self, Align2, Rect, RichText, Ui};

use super::frame::UiFrame;
use super::widgets::grouped;
use super::{offers, theme};
use crate::app::action::{Action, CameraAction, ExportAction, LookAction, PanelAction, ToolAction};
use crate::editor::Command;
use crate::editor::tools::{Explanation, Tool};
use crate::life::Dimensions;
use crate::session::Request;
use crate::session::{Answer, Fate};

const CARD_WIDTH: f32 = 250.0;

/// Of all four of the camera's buttons.
const CAMERA_WIDTH: f32 = 250.0;

pub(super) fn floating_ui(
    ui: &Ui,
    world: Rect,
    answer: Option<&Answer>,
    explanation: Option<&Explanation>,
    frame: &mut UiFrame,
) {
    let inner = world.shrink(10.0);
    let area = |name: &str, corner: Align2| {
        egui::Area::new(egui::Id::new(name))
            .pivot(corner)
            .fixed_pos(corner.pos_in_rect(&inner))
            .fade_in(false)
    };
    let card = theme::card().fill(theme::PANEL);
    let caption = area("caption", Align2::LEFT_TOP).show(ui.ctx(), |ui| {
        ui.set_max_width((CARD_WIDTH + 26.0).min(inner.width()).max(1.0));
        card.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            status_ui(ui, frame);
            work_ui(ui, frame);
        });
        if let Some(explanation) = explanation.filter(|_| !frame.layout.is_small()) {
            card.show(ui, |ui| explanation_ui(ui, explanation));
        }
        // A phone has no room for both an answer and the offers, nor for the offers beside a task.
        let is_at_work =
            frame.layout.is_small() && (frame.tools.is_in_hand() || frame.is_exporting);
        if answer.is_some() || (!frame.offers.is_empty() && !is_at_work) {
            let used = ui.min_rect().height() + ui.spacing().item_spacing.y;
            let height = (inner.height() - used - card.total_margin().sum().y).max(1.0);
            let scroll = egui::ScrollArea::vertical()
                .min_scrolled_height(height)
                .max_height(height);
            card.show(ui, |ui| {
                scroll.show(ui, |ui| match answer {
                    Some(answer) => answer_ui(ui, answer, frame),
                    None => offers::offers_ui(ui, frame),
                })
            });
        }
    });
    let camera_size = egui::vec2(CAMERA_WIDTH, ui.spacing().interact_size.y);
    let camera_row = Align2::RIGHT_BOTTOM.align_size_within_rect(camera_size, inner);
    if caption.response.rect.intersects(camera_row) {
        return;
    }
    area("camera", Align2::RIGHT_BOTTOM).show(ui.ctx(), |ui| {
        // Beside a panel on the smallest screens, only the way back to the cells is left.
        let has_room = inner.width() >= CAMERA_WIDTH;
        // The usual fill is too like the ground.
        ui.visuals_mut().widgets.inactive.weak_bg_fill = theme::PANEL;
        ui.horizontal(|ui| {
            if has_room && !frame.tools.is_in_hand() {
                frame.button(ui, "Tools", ToolAction::TakeUp(Tool::Draw));
            }
            if has_room && frame.snapshot.rule.dimensions() == Dimensions::Two {
                frame.switch(ui, frame.shot.look.tower, "Tower", LookAction::ToggleTower);
            }
            frame.button(ui, "Fit", CameraAction::Fit);
            frame.button(ui, "Recentre", CameraAction::Recentre);
        });
    });
}

fn status_ui(ui: &mut Ui, frame: &UiFrame) {
    let snapshot = frame.snapshot;
    ui.strong(format!("Generation {}", grouped(snapshot.generation)));
    let fading = if snapshot.rule.states() > 2 {
        format!(", {} fading", grouped(snapshot.population.fading))
    } else {
        String::new()
    };
    ui.weak(format!(
        "{} alive{fading}",
        grouped(snapshot.population.alive)
    ));
    let fate = snapshot.fate.map(|fate| match fate {
        Fate::Empty if snapshot.generation == snapshot.first_generation => {
            "The world is empty.".to_owned()
        }
        Fate::Empty => "Everything has died.".to_owned(),
        Fate::Repeats { period: 1 } => "It has stopped changing.".to_owned(),
        Fate::Repeats { period } => format!("It repeats every {} generations.", grouped(period)),
    });
    if let Some(fate) = fate {
        ui.colored_label(theme::ACCENT, fate);
    }
    if frame.is_show_over {
        ui.colored_label(theme::ACCENT, "It will grow again in a moment.");
    }
    match frame.samples {
        Some(0 | 1) => _ = ui.weak("Tracing"),
        Some(samples) => _ = ui.weak(format!("Traced with {} samples", grouped(samples.into()))),
        None if awaits_tracing(frame) => _ = ui.weak("It is traced once all is still."),
        None => {}
    }
    if snapshot.picture.is_partial {
        ui.colored_label(theme::ACCENT, "It is too large to be drawn whole.");
    }
}

fn awaits_tracing(frame: &UiFrame) -> bool {
    let look = frame.shot.look;
    let is_moving = frame.playback.is_playing() || look.auto_orbit;
    look.is_traced() && is_moving && !frame.snapshot.picture.is_flat()
}

fn work_ui(ui: &mut Ui, frame: &mut UiFrame) {
    let snapshot = frame.snapshot;
    let simulation = frame.simulation;
    let since_start = |generation: u64| generation.saturating_sub(snapshot.first_generation) as f32;
    let catching_up = simulation.catching_up_to().map(|target| {
        (
            format!("Catching up to {}", grouped(target)),
            since_start(snapshot.generation) / since_start(target).max(1.0),
            Action::request(Request::Stop),
        )
    });
    let job = simulation
        .job()
        .map(|job| (job.doing.to_owned(), job.share, Request::StopJob.into()));
    let export = frame.export_progress.map(|progress| {
        (
            "Exporting".to_owned(),
            progress,
            ExportAction::Cancel.into(),
        )
    });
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
}

fn explanation_ui(ui: &mut Ui, explanation: &Explanation) {
    ui.label(RichText::new(&explanation.heading).color(theme::ACCENT));
    ui.label(&explanation.reason);
    if let Some(name) = explanation.conway_rule {
        ui.label(RichText::new(name).color(theme::GOLD));
    }
}

fn answer_ui(ui: &mut Ui, answer: &Answer, frame: &mut UiFrame) {
    match answer {
        Answer::Identity(words) => _ = ui.label(RichText::new(words).color(theme::ACCENT)),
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
                frame.act(ui.add(button), Command::Open(Box::new(story.clone())));
            }
        }
        Answer::Surprise(_) => {}
    }
    frame.button(ui, "Close", PanelAction::DismissAnswer);
}
