//! The Export panel's options for a film.

use bevy::math::UVec2;
use bevy_egui::egui::{DragValue, Ui};
use render::Film;

use crate::app::action::FilmSettings;
use crate::app::platform::HAS_FILE_SYSTEM;
use crate::app::ui::widgets::{WithTooltip, choice_ui, row_ui, size_ui, toggle_ui};

const GIF_SIZES: [(&str, UVec2); 3] = [
    ("small", UVec2::new(400, 300)),
    ("square", UVec2::splat(480)),
    ("large", UVec2::new(800, 600)),
];
const MP4_SIZES: [(&str, UVec2); 3] = [
    ("small", UVec2::new(1280, 720)),
    ("square", UVec2::splat(1080)),
    ("HD", UVec2::new(1920, 1080)),
];

const SMOOTH_FRAMES_PER_GENERATION: u32 = 4;

/// A GIF has a lower limit because it is encoded in memory.
const MAX_GIF_FRAMES: u32 = 800;
const MAX_MP4_FRAMES: u32 = 36_000;

pub struct FilmForm {
    pub size: UVec2,
    is_mp4: bool,
    generations: u32,
    frames_per_second: u16,
    orbit_degrees: f32,
    is_smooth: bool,
    loops: bool,
}

impl Default for FilmForm {
    fn default() -> Self {
        Self {
            size: GIF_SIZES[0].1,
            is_mp4: false,
            generations: 60,
            frames_per_second: 15,
            orbit_degrees: 45.0,
            is_smooth: false,
            loops: false,
        }
    }
}

impl FilmForm {
    fn forward_frames_per_generation(&self) -> u32 {
        if self.is_smooth {
            SMOOTH_FRAMES_PER_GENERATION
        } else {
            1
        }
    }

    fn frames_per_generation(&self) -> u32 {
        self.forward_frames_per_generation() * if self.loops { 2 } else { 1 }
    }

    pub fn order(&self, can_orbit: bool) -> FilmSettings {
        FilmSettings {
            film: Film {
                frames: self.generations * self.frames_per_generation(),
                every: 1.0 / f64::from(self.forward_frames_per_generation()),
                orbit_degrees: if can_orbit { self.orbit_degrees } else { 0.0 },
                loops: self.loops,
            },
            frames_per_second: self.frames_per_second,
            is_mp4: self.is_mp4,
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, can_orbit: bool) {
        let formats = [("GIF", false), ("MP4", true)];
        let is_new_format =
            HAS_FILE_SYSTEM && row_ui(ui, "Format", |ui| choice_ui(ui, &mut self.is_mp4, &formats));
        let (sizes, max_frames, max_rate) = if self.is_mp4 {
            (MP4_SIZES, MAX_MP4_FRAMES, 120)
        } else {
            (GIF_SIZES, MAX_GIF_FRAMES, 50)
        };
        if is_new_format {
            self.size = sizes[0].1;
        }
        size_ui(ui, &mut self.size, &sizes);
        row_ui(ui, "Motion", |ui| {
            toggle_ui(ui, &mut self.is_smooth, "Smooth")
                .tooltip("Cubes grow in and shrink away, over four frames.");
            toggle_ui(ui, &mut self.loops, "Loop")
                .tooltip("The film plays forward, then rewinds to its start.");
        });
        let longest = max_frames / self.frames_per_generation();
        let length = DragValue::new(&mut self.generations).range(2..=longest);
        row_ui(ui, "Length", |ui| ui.add(length.suffix(" generations")));
        let orbit = DragValue::new(&mut self.orbit_degrees).range(-720.0..=720.0);
        row_ui(ui, "Orbit", |ui| {
            ui.add_enabled(can_orbit, orbit.max_decimals(0).suffix("°"))
        });
        let rate = DragValue::new(&mut self.frames_per_second).range(1..=max_rate);
        row_ui(ui, "Rate", |ui| ui.add(rate.suffix(" frames a second")));
        let seconds = self.order(can_orbit).film.frames as f32 / f32::from(self.frames_per_second);
        row_ui(ui, "", |ui| {
            ui.weak(format!("The film lasts {seconds:.1} seconds."))
        });
    }
}
