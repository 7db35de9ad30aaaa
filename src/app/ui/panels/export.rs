//! The Export panel: a picture, a film or a model.

use bevy::math::{UVec2, Vec2};
use bevy_egui::egui::{self, Color32, DragValue, Rect, Stroke, StrokeKind, Ui};
use render::{ExportFrame, MAX_SAMPLES, PICTURE_SIZES, Shot, USUAL_SAMPLES, WindowLens};

use super::film_options::FilmForm;
use super::model_options::ModelForm;
use crate::app::action::{CameraAction, ExportAction, ExportOptions};
use crate::app::ui::frame::UiFrame;
use crate::app::ui::theme;
use crate::app::ui::widgets::{checkbox_ui, choice_ui, row_ui, size_ui};

#[derive(Clone, Copy, PartialEq)]
enum ExportKind {
    Picture,
    Film,
    Model,
}

pub struct ExportPanel {
    kind: ExportKind,
    picture_size: UVec2,
    is_transparent: bool,
    samples: u32,
    film: FilmForm,
    /// Whether the camera has been asked to zoom out for a film since the panel was opened.
    pub has_zoomed_out: bool,
    model: ModelForm,
    /// The export's frame, which is outlined on screen.
    framed: Option<ExportFrame>,
}

/// The largest fraction of the view that the export's frame may span.
const FRAME_SHARE: f32 = 0.94;

impl Default for ExportPanel {
    fn default() -> Self {
        Self {
            kind: ExportKind::Picture,
            picture_size: PICTURE_SIZES[0].1,
            is_transparent: false,
            samples: USUAL_SAMPLES,
            film: FilmForm::default(),
            has_zoomed_out: false,
            model: ModelForm::default(),
            framed: None,
        }
    }
}

impl ExportPanel {
    pub fn ui(&mut self, ui: &mut Ui, frame: &mut UiFrame) {
        frame.title_bar(ui, "Export");
        let kinds = [
            ("picture", ExportKind::Picture),
            ("film", ExportKind::Film),
            ("model", ExportKind::Model),
        ];
        choice_ui(ui, &mut self.kind, &kinds);
        ui.separator();
        match self.kind {
            ExportKind::Picture => self.picture_ui(ui, frame),
            ExportKind::Film => self.film_ui(ui, frame),
            ExportKind::Model => self.model.ui(ui, frame),
        }
    }

    /// Frames the export within `room`, and returns the part of `room` in which to show the world so that the whole
    /// frame is visible. Both rectangles are in physical pixels.
    pub fn fit_frame(&mut self, room: bevy::math::Rect, frame: &UiFrame) -> bevy::math::Rect {
        let size = match self.kind {
            ExportKind::Picture => self.picture_size,
            ExportKind::Film => self.film.size,
            ExportKind::Model => {
                self.framed = None;
                return room;
            }
        };
        let shot = Shot {
            centre: room.center(),
            room: room.size().max(Vec2::ONE),
            ..frame.shot
        };
        let lens = WindowLens {
            shot,
            ..frame.lens()
        };
        let framed =
            self.framed
                .insert(ExportFrame::new(size, &lens, frame.snapshot.picture.cells));
        let share = FRAME_SHARE * (shot.room / framed.outline_size(&lens)).min_element();
        bevy::math::Rect::from_center_size(shot.centre, shot.room * share.min(1.0))
    }

    /// Outlines what a picture or a film will hold, and dims the rest of the world.
    pub fn outline_ui(&self, ui: &Ui, world: Rect, frame: &UiFrame) {
        let Some(framed) = self.framed else { return };
        let size = framed.outline_size(&frame.lens());
        let outline = bevy::math::Rect::from_center_size(frame.shot.centre, size);
        let [min, max] = [outline.min, outline.max].map(|pixel| egui::pos2(pixel.x, pixel.y));
        let outline = Rect { min, max } / ui.pixels_per_point();
        let painter = ui.painter_at(world);
        let shade = Stroke::new(world.size().max_elem(), Color32::from_black_alpha(150));
        painter.rect_stroke(outline, 0, shade, StrokeKind::Outside);
        painter.rect_stroke(
            outline,
            0,
            Stroke::new(1.5, theme::ACCENT),
            StrokeKind::Inside,
        );
    }

    fn picture_ui(&mut self, ui: &mut Ui, frame: &mut UiFrame) {
        let order = ExportOptions {
            frame: self.framed,
            is_transparent: self.is_transparent,
            samples: Some(self.samples),
            film: None,
        };
        let is_traced = is_traced(frame);
        export_button_ui(ui, "Save PNG", order, frame, |ui| {
            size_ui(ui, &mut self.picture_size, &PICTURE_SIZES);
            checkbox_ui(ui, &mut self.is_transparent, "Transparent background");
            if is_traced {
                samples_ui(ui, &mut self.samples);
            }
        });
        ui.weak("The picture is what the blue frame holds.");
        if !frame.snapshot.picture.is_flat() && !is_traced {
            ui.weak("The path tracer, under View and Light, makes the best picture.");
        }
    }

    fn film_ui(&mut self, ui: &mut Ui, frame: &mut UiFrame) {
        if !std::mem::replace(&mut self.has_zoomed_out, true) {
            frame.emit(CameraAction::ZoomOutForGrowth);
        }
        let can_orbit = !frame.snapshot.picture.is_flat();
        let film = self.film.order(can_orbit);
        let order = ExportOptions {
            frame: self.framed,
            is_transparent: false,
            samples: Some(self.samples),
            film: Some(film),
        };
        let is_traced = is_traced(frame);
        let label = if film.is_mp4 {
            "Record MP4"
        } else {
            "Record GIF"
        };
        export_button_ui(ui, label, order, frame, |ui| {
            self.film.ui(ui, can_orbit);
            if is_traced {
                samples_ui(ui, &mut self.samples);
            }
        });
        ui.weak("The film shows what the blue frame holds, and steps the world on from here.");
    }
}

/// Shows the export button and its options. A phone shows only the top of the panel, so there the button comes first.
fn export_button_ui(
    ui: &mut Ui,
    label: &str,
    order: ExportOptions,
    frame: &mut UiFrame,
    options_ui: impl FnOnce(&mut Ui),
) {
    if frame.layout.is_small() {
        frame.button(ui, label, ExportAction::Start(order));
        options_ui(ui);
    } else {
        options_ui(ui);
        frame.button(ui, label, ExportAction::Start(order));
    }
}

fn is_traced(frame: &UiFrame) -> bool {
    frame.shot.look.is_traced() && !frame.snapshot.picture.is_flat()
}

fn samples_ui(ui: &mut Ui, samples: &mut u32) {
    let field = DragValue::new(samples)
        .range(1..=MAX_SAMPLES)
        .suffix(" samples");
    row_ui(ui, "Tracing", |ui| ui.add(field));
}
