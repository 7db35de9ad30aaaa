//! The graph of population against generation.

use bevy_egui::egui::{Color32, Ui};
use egui_plot::{Line, Plot, PlotUi, Points, VLine};
use life::{abbreviated, with_separators};
use session::editor::Sample;

use crate::app::ui::frame::UiFrame;
use crate::app::ui::theme;

/// The graph spans at least this many generations, so that a short history is not stretched.
const MIN_GENERATIONS: f64 = 30.0;

pub fn graph_ui(ui: &mut Ui, frame: &UiFrame) {
    let samples = &frame.snapshot.graph;
    let now = frame.snapshot.generation;
    Plot::new("populations")
        .height(64.0)
        .show_axes(false)
        .show_grid(false)
        .include_y(0.0)
        .include_x(MIN_GENERATIONS)
        .set_margin_fraction([0.02, 0.12].into())
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .show_y(false)
        .label_formatter(|_, point| caption(samples, point.x))
        .show(ui, |plot| {
            if frame.snapshot.rule.states() > 2 && frame.snapshot.rule.states_fade() {
                series_ui(plot, samples, |sample| sample.fading, theme::GREY);
            }
            series_ui(plot, samples, |sample| sample.alive, theme::GOLD);
            if samples.last().is_some_and(|last| last.generation > now) {
                plot.vline(
                    VLine::new("now", since_first(samples, now))
                        .color(theme::ACCENT)
                        .allow_hover(false),
                );
            }
        });
}

/// Plots one population. The line breaks at a jump, since a line across it would show populations that never existed.
fn series_ui(plot: &mut PlotUi, samples: &[Sample], count: fn(&Sample) -> f64, colour: Color32) {
    let span = |run: &[Sample]| run[run.len() - 1].generation - run[0].generation;
    for run in samples.chunk_by(|_, next| !next.ends_gap) {
        let point = |sample: &Sample| [since_first(samples, sample.generation), count(sample)];
        let points: Vec<_> = run.iter().map(point).collect();
        // Beside a long jump, a line would be too short to see.
        if span(run) <= span(samples) / 100 {
            plot.points(Points::new("", points).radius(1.5).color(colour));
        } else {
            plot.line(Line::new("", points).width(1.5).color(colour));
        }
    }
}

/// A generation's x in the graph, relative to the first sample because an `f64` cannot tell far generations apart.
fn since_first(samples: &[Sample], generation: u64) -> f64 {
    let first = samples.first().map_or(0, |sample| sample.generation);
    generation.saturating_sub(first) as f64
}

/// The populations of the recorded generation that is nearest to the pointer.
pub fn caption(samples: &[Sample], x: f64) -> String {
    let distance =
        |sample: &&Sample| (since_first(samples, sample.generation) - x).abs().round() as u64;
    let Some(sample) = samples.iter().min_by_key(distance) else {
        return String::new();
    };
    let fading = if sample.fading > 0.0 {
        format!(", {} fading", abbreviated(sample.fading))
    } else {
        String::new()
    };
    format!(
        "Generation {}\n{} alive{fading}",
        with_separators(sample.generation),
        abbreviated(sample.alive)
    )
}
