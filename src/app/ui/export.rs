//! The Export dialog: a picture, a film or a model.

use bevy::math::UVec2;
use bevy_egui::egui::{self, DragValue, Ui};

use super::Frame;
use super::widgets::{choice_ui, row_ui};
use crate::app::action::Action;
use crate::app::render::PICTURE_SIZES;
use crate::app::screenshot::Order;
use crate::formats::{Format, Printing};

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
}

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
        }
    }
}

impl ExportDialog {
    pub fn ui(&mut self, context: &egui::Context, frame: &mut Frame) {
        frame.dialog(context, "Export", 400.0, |ui, frame| {
            choice_ui(ui, &mut self.product, &[("picture", Product::Picture), ("film", Product::Film), ("model", Product::Model)]);
            ui.separator();
            match self.product {
                Product::Picture => {
                    size_ui(ui, &mut self.picture_size, &PICTURE_SIZES);
                    ui.checkbox(&mut self.is_transparent, "Transparent background");
                    ui.weak("It has the window's camera and look. Turn on Shadows, under View, for the best picture.");
                    frame.button(ui, "Save PNG", Action::Export(Order { size: Some(self.picture_size), is_transparent: self.is_transparent, film: None }));
                }
                Product::Film => {
                    size_ui(ui, &mut self.film_size, &FILM_SIZES);
                    row_ui(ui, "Length", |ui| ui.add(DragValue::new(&mut self.frames).range(2..=600).suffix(" generations")));
                    row_ui(ui, "Orbit", |ui| ui.add(DragValue::new(&mut self.orbit_degrees).range(-720.0..=720.0).max_decimals(0).suffix("°")));
                    ui.weak("It starts from this generation, and steps the world on.");
                    let film = Some((self.frames, self.orbit_degrees));
                    frame.button(ui, "Record GIF", Action::Export(Order { size: Some(self.film_size), is_transparent: false, film }));
                }
                Product::Model => self.model_ui(ui, frame),
            }
        });
    }

    fn model_ui(&mut self, ui: &mut Ui, frame: &mut Frame) {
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
                    Action::ExportModel { extension: format.extension, printing: self.printing },
                );
                ui.label(format.purpose);
            });
        }
    }
}

fn size_ui(ui: &mut Ui, size: &mut UVec2, choices: &[(&str, UVec2)]) {
    row_ui(ui, "Size", |ui| {
        choice_ui(ui, size, choices);
    });
    row_ui(ui, "", |ui| ui.weak(format!("{} x {} pixels", size.x, size.y)));
}
