//! Sliders for the rules whose counts are too many for buttons.

use std::ops::RangeInclusive;

use bevy_egui::egui::{self, Ui};
use life::{CountRanges, Cyclic, RangeRule, Rule};

use super::neighbourhood::NeighbourhoodConverter;
use crate::app::ui::widgets::{is_being_edited, is_edit_finished, slider_ui};

/// The slider stops at this range, and a longer one can be typed.
const LONGEST_ON_SLIDER: u16 = 20;

/// The most intervals of counts that get sliders. Any further ones can be edited only in the rule's text.
const MAX_INTERVALS: usize = 3;

/// Shows a range rule's sliders, and returns the new rule if one changed.
pub(super) fn range_ui(
    ui: &mut Ui,
    rule: RangeRule,
    converter: &mut NeighbourhoodConverter,
) -> Option<Rule> {
    let reshaped = rule.stencil().and_then(|_| {
        let longest = LONGEST_ON_SLIDER.max(rule.range());
        let range =
            commit_on_release_slider_ui(ui, "Range", rule.range().into(), 1..=longest.into())?;
        Some(converter.with_range(rule.into(), range as u16))
    });
    let most = rule.max_count();
    let survive = spans_ui(ui, "Survives", rule.survive(), most);
    let birth = spans_ui(ui, "Is born", rule.birth(), most);
    reshaped
        .or(survive.map(|counts| rule.with_survival(counts).into()))
        .or(birth.map(|counts| rule.with_birth(counts).into()))
}

fn spans_ui(ui: &mut Ui, label: &str, spans: &CountRanges, most: i32) -> Option<CountRanges> {
    let mut spans = Vec::from_iter(spans.iter());
    if spans.is_empty() {
        let is_clicked = ui
            .button(format!("{label} with nothing: add counts"))
            .clicked();
        return is_clicked.then(|| (most / 3..=most / 2).into());
    }
    let mut has_changed = false;
    for (index, span) in spans.iter_mut().enumerate().take(MAX_INTERVALS) {
        let (first, last) = span.clone().into_inner();
        ui.push_id((label, index), |ui| {
            if let Some(first) = commit_on_release_slider_ui(
                ui,
                if index == 0 { label } else { "or" },
                first,
                0..=most,
            ) {
                *span = first..=last.max(first);
            }
            if let Some(last) = commit_on_release_slider_ui(ui, "    up to", last, 0..=most) {
                *span = first.min(last)..=last;
            }
        });
        has_changed |= *span != (first..=last);
    }
    has_changed.then(|| spans.into_iter().collect())
}

/// Shows a cyclic rule's sliders, and returns the new rule if one changed.
pub(super) fn cyclic_ui(
    ui: &mut Ui,
    rule: Cyclic,
    converter: &mut NeighbourhoodConverter,
) -> Option<Rule> {
    let ranges = 1..=Cyclic::max_range(rule.dimensions).into();
    let range = commit_on_release_slider_ui(ui, "Range", rule.range.into(), ranges);
    let thresholds = 1..=rule.max_threshold().into();
    let threshold = commit_on_release_slider_ui(ui, "Threshold", rule.threshold.into(), thresholds);
    let with_threshold = |threshold| Cyclic {
        threshold: threshold as u8,
        ..rule
    };
    range
        .map(|range| converter.with_range(rule.into(), range as u16))
        .or(threshold.map(with_threshold).map(Rule::from))
}

/// A slider that returns a new value only on release, since each change is a step to undo.
fn commit_on_release_slider_ui(
    ui: &mut Ui,
    label: &str,
    value: i32,
    allowed: RangeInclusive<i32>,
) -> Option<i32> {
    let id: egui::Id = ui.id().with(label);
    let mut shown = ui.data_mut(|data| data.remove_temp(id)).unwrap_or(value);
    let response = slider_ui(ui, label, &mut shown, allowed, "");
    if is_being_edited(&response) {
        ui.data_mut(|data| data.insert_temp(id, shown));
    }
    (is_edit_finished(&response) && shown != value).then_some(shown)
}
