//! Populations over the generations lately shown.

use std::collections::VecDeque;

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
        .show_y(false)
        .label_formatter(|_, point| caption(&frame.simulation.history, point.x))
        .show(ui, |plot| {
            if frame.snapshot.rule.states() > 2 {
                plot.line(line("fading", |population| population.fading).color(theme::GREY));
            }
            plot.line(line("alive", |population| population.alive).color(theme::GOLD));
        });
}

/// The populations of the recorded generation that is nearest to the pointer.
fn caption(history: &VecDeque<(u64, Population)>, pointed_at: f64) -> String {
    let pointed_at = pointed_at.round() as u64;
    let nearest = history.iter().min_by_key(|(generation, _)| generation.abs_diff(pointed_at));
    nearest.map_or_else(String::new, |&(generation, Population { alive, fading })| {
        let fading =
            if fading > 0 { format!(", {} fading", grouped(fading)) } else { String::new() };
        format!("Generation {}\n{} alive{fading}", grouped(generation), grouped(alive))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_caption_gives_only_populations_that_were_recorded() {
        let history =
            [(10, Population { alive: 7, fading: 0 }), (20, Population { alive: 1200, fading: 3 })];
        assert_eq!(caption(&history.into(), -4.0), "Generation 10\n7 alive");
        assert_eq!(caption(&history.into(), 16.2), "Generation 20\n1,200 alive, 3 fading");
    }
}
