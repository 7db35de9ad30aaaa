//! The Export panel: a picture, a film or a model.

use bevy::math::{UVec2, Vec2};
use bevy_egui::egui::{self, Color32, DragValue, Rect, Stroke, StrokeKind, Ui};

use super::frame::UiFrame;
use super::theme;
use super::widgets::{choice_ui, row_ui};
use crate::app::action::{ExportAction, ExportOrder, FileAction, Film};
use crate::formats::{Format, Printing};
use crate::render::{ExportFrame, PICTURE_SIZES, Shot, WindowLens};

#[derive(Clone, Copy, PartialEq)]
enum Product {
    Picture,
    Film,
    Model,
}

pub(super) struct ExportDialog {
    product: Product,
    picture_size: UVec2,
    film_size: UVec2,
    is_transparent: bool,
    frames: u32,
    orbit_degrees: f32,
    printing: Printing,
    /// What the outline on screen stands for.
    framed: Option<ExportFrame>,
}

/// How much of the view the frame may span.
const FRAME_SHARE: f32 = 0.94;

const FILM_SIZES: [(&str, UVec2); 3] = [
    ("small", UVec2::new(400, 300)),
    ("square", UVec2::splat(480)),
    ("large", UVec2::new(800, 600)),
];

impl Default for ExportDialog {
    fn default() -> Self {
        Self {
            product: Product::Picture,
            picture_size: PICTURE_SIZES[0].1,
            film_size: FILM_SIZES[0].1,
            is_transparent: false,
            frames: 60,
            orbit_degrees: 45.0,
            printing: Printing::default(),
            framed: None,
        }
    }
}

impl ExportDialog {
    pub fn ui(&mut self, ui: &mut Ui, frame: &mut UiFrame) {
        frame.title_bar(ui, "Export");
        let products = [
            ("picture", Product::Picture),
            ("film", Product::Film),
            ("model", Product::Model),
        ];
        choice_ui(ui, &mut self.product, &products);
        ui.separator();
        match self.product {
            Product::Picture => self.picture_ui(ui, frame),
            Product::Film => self.film_ui(ui, frame),
            Product::Model => self.model_ui(ui, frame),
        }
    }

    /// Frames the export in `room`, and returns the part of it in which to show the world, so that
    /// the whole frame is in sight. Both are in physical pixels.
    pub fn fit_frame(&mut self, room: bevy::math::Rect, frame: &UiFrame) -> bevy::math::Rect {
        let size = match self.product {
            Product::Picture => self.picture_size,
            Product::Film => self.film_size,
            Product::Model => {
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
        let order = ExportOrder {
            frame: self.framed,
            is_transparent: self.is_transparent,
            film: None,
        };
        order_ui(ui, "Save PNG", order, frame, |ui| {
            size_ui(ui, &mut self.picture_size, &PICTURE_SIZES);
            ui.checkbox(&mut self.is_transparent, "Transparent background");
        });
        ui.weak("It holds what is inside the blue frame.");
        if !frame.snapshot.picture.is_flat() && !frame.shot.look.has_shadows() {
            ui.weak("Shadows, under View, make the best picture.");
        }
    }

    fn film_ui(&mut self, ui: &mut Ui, frame: &mut UiFrame) {
        let film = Some(Film {
            frames: self.frames,
            orbit_degrees: self.orbit_degrees,
        });
        let order = ExportOrder {
            frame: self.framed,
            is_transparent: false,
            film,
        };
        let can_orbit = !frame.snapshot.picture.is_flat();
        order_ui(ui, "Record GIF", order, frame, |ui| {
            size_ui(ui, &mut self.film_size, &FILM_SIZES);
            let length = DragValue::new(&mut self.frames)
                .range(2..=600)
                .suffix(" generations");
            row_ui(ui, "Length", |ui| ui.add(length));
            let orbit = DragValue::new(&mut self.orbit_degrees).range(-720.0..=720.0);
            row_ui(ui, "Orbit", |ui| {
                ui.add_enabled(can_orbit, orbit.max_decimals(0).suffix("°"))
            });
        });
        ui.weak("It holds what is inside the blue frame, and steps the world on from here.");
    }

    fn model_ui(&mut self, ui: &mut Ui, frame: &mut UiFrame) {
        if frame.shot.look.hides_cells(&frame.snapshot.rule) && !frame.snapshot.picture.is_tower {
            ui.colored_label(theme::ACCENT, "The cells that the view hides are left out.");
        }
        let formats = Format::all_for(frame.snapshot.rule.dimensions());
        for (index, format) in formats.filter(|format| format.is_model).enumerate() {
            if index > 0 {
                ui.separator();
            }
            if format.extension == "stl" {
                ui.horizontal_wrapped(|ui| {
                    let size =
                        DragValue::new(&mut self.printing.cell_millimetres).range(0.1..=100.0);
                    ui.add(size.speed(0.05).suffix(" mm a cell"));
                    ui.checkbox(&mut self.printing.is_one_piece, "Only the largest piece");
                });
            }
            ui.horizontal_wrapped(|ui| {
                frame.button(
                    ui,
                    format!("Save .{}", format.extension),
                    FileAction::SaveUnderNewName {
                        extension: format.extension,
                        printing: self.printing,
                    },
                );
                ui.label(format.purpose);
            });
        }
    }
}

/// A phone shows only the top of the panel, so there the button comes before its options.
fn order_ui(
    ui: &mut Ui,
    label: &str,
    order: ExportOrder,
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

fn size_ui(ui: &mut Ui, size: &mut UVec2, choices: &[(&str, UVec2)]) {
    row_ui(ui, "Size", |ui| {
        choice_ui(ui, size, choices);
    });
    row_ui(ui, "", |ui| {
        ui.weak(format!("{} x {} pixels", size.x, size.y))
    });
}
