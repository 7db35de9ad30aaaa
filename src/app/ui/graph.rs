//! Populations over the generations lately shown.

use bevy_egui::egui::Ui;
use egui_plot::{Line, Plot};

use super::widgets::grouped;
use super::{Frame, theme};
use crate::life::Population;

/// A short history starts at the left, and is not stretched.
const MIN_GENERATIONS: f64 = 30.0;

pub(super) fn graph_ui(ui: &mut Ui, frame: &Frame) {
    let line = |name, count: fn(Population) -> u64| {
        let points = frame
            .simulation
            .history
            .iter()
            .map(|&(generation, population)| [generation as f64, count(population) as f64]);
        Line::new(name, points.collect::<Vec<_>>()).width(1.5)
    };
    Plot::new("populations")
        .height(64.0)
        .show_axes(false)
        .show_grid(false)
        .include_y(0.0)
        .include_x(
            frame.simulation.history.front().map_or(0.0, |&(first, _)| first as f64)
                + MIN_GENERATIONS,
        )
        .set_margin_fraction([0.02, 0.12].into())
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .label_formatter(|name, point| {
            format!("Generation {}\n{} {name}", grouped(point.x as u64), grouped(point.y as u64))
        })
        .show(ui, |plot| {
            if frame.snapshot.rule.states() > 2 {
                plot.line(line("fading", |population| population.fading).color(theme::GREY));
            }
            plot.line(line("alive", |population| population.alive).color(theme::GOLD));
        });
}
