//! Populations over the generations shown around this one.

use bevy_egui::egui::{Color32, Ui};
use egui_plot::{Line, Plot, PlotUi, Points, VLine};

use super::frame::UiFrame;
use super::theme;
use super::widgets::grouped;
use crate::editor::Sample;
use crate::life::Population;

/// A short history starts at the left, and is not stretched.
const MIN_GENERATIONS: f64 = 30.0;

pub(super) fn graph_ui(ui: &mut Ui, frame: &UiFrame) {
    let samples = &frame.snapshot.graph;
    let now = frame.snapshot.generation;
    let first = samples.first().map_or(now, |sample| sample.generation);
    Plot::new("populations")
        .height(64.0)
        .show_axes(false)
        .show_grid(false)
        .include_y(0.0)
        .include_x(first as f64 + MIN_GENERATIONS)
        .set_margin_fraction([0.02, 0.12].into())
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .show_y(false)
        .label_formatter(|_, point| caption(samples, point.x))
        .show(ui, |plot| {
            if frame.snapshot.rule.states() > 2 {
                series_ui(plot, samples, |population| population.fading, theme::GREY);
            }
            series_ui(plot, samples, |population| population.alive, theme::GOLD);
            if samples.last().is_some_and(|last| last.generation > now) {
                plot.vline(
                    VLine::new("now", now as f64)
                        .color(theme::ACCENT)
                        .allow_hover(false),
                );
            }
        });
}

/// A line across a jump would show populations that never were, so it breaks there.
fn series_ui(plot: &mut PlotUi, samples: &[Sample], count: fn(Population) -> u64, colour: Color32) {
    for run in samples.chunk_by(|_, next| !next.ends_gap) {
        let point = |sample: &Sample| [sample.generation as f64, count(sample.population) as f64];
        let points: Vec<_> = run.iter().map(point).collect();
        if points.len() == 1 {
            plot.points(Points::new("", points).radius(1.5).color(colour));
        } else {
            plot.line(Line::new("", points).width(1.5).color(colour));
        }
    }
}

/// The populations of the recorded generation that is nearest to the pointer.
fn caption(samples: &[Sample], pointed_at: f64) -> String {
    let pointed_at = pointed_at.round() as u64;
    let nearest = samples
        .iter()
        .min_by_key(|sample| sample.generation.abs_diff(pointed_at));
    nearest.map_or_else(
        String::new,
        |&Sample {
             generation,
             population,
             ..
         }| {
            let Population { alive, fading } = population;
            let fading = if fading > 0 {
                format!(", {} fading", grouped(fading))
            } else {
                String::new()
            };
            format!(
                "Generation {}\n{} alive{fading}",
                grouped(generation),
                grouped(alive)
            )
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_caption_gives_only_populations_that_were_recorded() {
        let history = [
            (
                10,
                Population {
                    alive: 7,
                    fading: 0,
                },
            ),
            (
                20,
                Population {
                    alive: 1200,
                    fading: 3,
                },
            ),
        ];
        let history = history.map(|(generation, population)| Sample {
            generation,
            population,
            ends_gap: false,
        });
        assert_eq!(caption(&history, -4.0), "Generation 10\n7 alive");
        assert_eq!(
            caption(&history, 16.2),
            "Generation 20\n1,200 alive, 3 fading"
        );
    }
}
