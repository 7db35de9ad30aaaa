//! The rule as text, as clickable counts and in words, all kept in step.

use bevy_egui::egui::{self, RichText, Ui, text::LayoutJob};

use super::frame::UiFrame;
use super::theme;
use super::widgets::{capitalised, is_escaped, is_held, is_settled, row_ui};
use crate::app::action::WorldAction;
use crate::editor::Command;
use crate::life::{Dimensions, Family, Neighbourhood, Rule, RuleError, Totalistic};
use crate::scene::{Draft, Options, SceneError, parse_rule};

#[derive(Default)]
pub(super) struct RuleEditor {
    text: String,
    /// The world's rule, or the one on its way there, when the text was last written from it.
    shown: Option<Rule>,
    /// The states while they are being dragged or typed.
    states: Option<u16>,
}

/// What entering the text would do.
enum Reading {
    Rule(Rule),
    /// A rule of the other dimensions, or with a grid of its own, needs a new world.
    NewWorld(Rule),
}

impl RuleEditor {
    pub fn ui(&mut self, ui: &mut Ui, frame: &mut UiFrame) {
        let current = frame.simulation.rule();
        if self.shown.replace(current) != Some(current) {
            self.text = current.to_string();
        }
        // A phone shows only the top of the panel, and these are the easiest way in.
        if frame.layout.is_small() {
            searches_ui(ui, frame);
        }
        let field = self.text_ui(ui, current, frame);
        let entered = field.lost_focus() && !is_escaped(&field);
        let mut rule = match self.read(current.dimensions()) {
            Ok(Reading::Rule(typed)) => typed,
            _ => current,
        };
        let before = rule;
        // On a line of its own, the hint would move the counts from under the click that ends it.
        let heading = ui.weak("Survives with").rect;
        if rule != current && field.has_focus() {
            let place = egui::pos2(ui.max_rect().right(), heading.top());
            let font = egui::TextStyle::Body.resolve(ui.style());
            let hint = "Press Enter to run it";
            ui.painter()
                .text(place, egui::Align2::RIGHT_TOP, hint, font, theme::ACCENT);
        }
        rule = match rule.family() {
            Family::Totalistic(rule) => self.totalistic_ui(ui, rule).into(),
        };
        if !frame.layout.is_small() {
            searches_ui(ui, frame);
        }
        if rule != before || (entered && rule != current) {
            // If the world refuses it, the text goes back to the rule that runs.
            self.shown = Some(rule);
            self.text = rule.to_string();
            frame.emit(Command::SetRule(rule));
        }
    }

    /// Returns the rule after any click.
    fn totalistic_ui(&mut self, ui: &mut Ui, mut rule: Totalistic) -> Totalistic {
        counts_ui(ui, rule, Totalistic::survives, |count| {
            rule = rule.toggling_survival(count)
        });
        ui.weak("Is born with");
        counts_ui(ui, rule, Totalistic::is_born, |count| {
            rule = rule.toggling_birth(count)
        });
        self.states_and_neighbourhood_ui(ui, &mut rule);
        ui.label(RichText::new(rule.in_words()).weak());
        rule
    }

    fn read(&self, dimensions: Dimensions) -> Result<Reading, SceneError> {
        // B3/S23 is a valid 3D rule too, but whoever types it means Life.
        let by_spelling = parse_rule(&self.text, None);
        match (parse_rule(&self.text, Some(dimensions)), by_spelling) {
            (_, Ok((rule @ Rule::LIFE, None))) if dimensions == Dimensions::Three => {
                Ok(Reading::NewWorld(rule))
            }
            (Ok((rule, None)), _) => Ok(Reading::Rule(rule)),
            (Ok((rule, Some(_))), _) => Ok(Reading::NewWorld(rule)),
            // 4/27/5 is a valid 2D rule too, but in a 3D world it is a slip.
            (Err(_), Ok((rule, _)))
                if dimensions == Dimensions::Two
                    || self.text.contains(':')
                    || self.text.starts_with(char::is_alphabetic)
                    || self.text.contains(['B', 'b']) =>
            {
                Ok(Reading::NewWorld(rule))
            }
            (Err(error), _) => Err(error),
        }
    }

    fn text_ui(&mut self, ui: &mut Ui, current: Rule, frame: &mut UiFrame) -> egui::Response {
        let dimensions = current.dimensions();
        let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, _| {
            let job = marked(
                ui,
                text.as_str(),
                Rule::parse(text.as_str(), dimensions).err(),
            );
            ui.fonts_mut(|fonts| fonts.layout_job(job))
        };
        let response = ui.horizontal(|ui| {
            let edit = egui::TextEdit::singleline(&mut self.text)
                .layouter(&mut layouter)
                .char_limit(200)
                .margin(theme::FIELD_MARGIN);
            let response = ui.add(
                edit.hint_text("survive/birth/states")
                    .desired_width(ui.available_width() - 28.0),
            );
            ui.weak(dimensions.to_string());
            response
        });
        if response.inner.lost_focus() && is_escaped(&response.inner) {
            self.text = current.to_string();
        }
        match self.read(dimensions) {
            Err(SceneError::Rule(error)) => {
                _ = ui.colored_label(theme::ERROR, format!("{}.", capitalised(error.problem())))
            }
            Err(error) => {
                _ = ui.colored_label(
                    theme::ERROR,
                    format!("{}.", capitalised(&error.to_string())),
                )
            }
            Ok(Reading::Rule(_)) => {}
            Ok(Reading::NewWorld(rule)) => {
                let is_clicked = ui
                    .button(format!(
                        "Start a new {} world with {rule}",
                        rule.dimensions()
                    ))
                    .clicked();
                if is_clicked || frame.is_entered(&response.inner) {
                    let options = Options {
                        rule: Some(self.text.clone()),
                        dimensions: Some(rule.dimensions()),
                        ..Options::default()
                    };
                    let story = Draft::for_options(&options).complete(&options);
                    if let Ok(story) = story {
                        frame.emit(Command::Open(Box::new(story)));
                    }
                    self.shown = None;
                }
            }
        }
        response.inner
    }

    fn states_and_neighbourhood_ui(&mut self, ui: &mut Ui, rule: &mut Totalistic) {
        row_ui(ui, "States", |ui| {
            let mut states = self.states.unwrap_or(rule.states());
            let response = ui.add(egui::DragValue::new(&mut states).range(2..=256).speed(0.1));
            self.states = is_held(&response).then_some(states);
            if is_settled(&response.on_hover_text("Empty, alive, and the rest fading")) {
                *rule = rule.with_states(states);
            }
            let choices: &[_] = match rule.dimensions() {
                Dimensions::Two => &[
                    (Neighbourhood::Moore, "All 8 neighbours"),
                    (Neighbourhood::Faces, "4 sides"),
                    (Neighbourhood::Hexagonal, "6, hexagonal"),
                ],
                Dimensions::Three => &[
                    (Neighbourhood::Moore, "All 26 neighbours"),
                    (Neighbourhood::Faces, "6 faces"),
                    (Neighbourhood::Edges, "12 edges"),
                    (Neighbourhood::Corners, "8 corners"),
                    (Neighbourhood::Hexagonal, "12, hexagonal"),
                ],
            };
            let chosen = choices
                .iter()
                .find(|(choice, _)| *choice == rule.neighbourhood())
                .map_or("", |(_, label)| label);
            egui::ComboBox::from_id_salt("neighbourhood")
                .selected_text(chosen)
                .width(ui.available_width())
                .show_ui(ui, |ui| {
                    for &(choice, label) in choices {
                        if ui.selectable_label(label == chosen, label).clicked() {
                            *rule = rule.with_neighbourhood(choice);
                            ui.close();
                        }
                    }
                });
        });
    }
}

fn searches_ui(ui: &mut Ui, frame: &mut UiFrame) {
    ui.horizontal(|ui| {
        frame.button(ui, "Surprise me", WorldAction::Surprise);
        frame.button(ui, "More like this", WorldAction::MoreLikeThis);
    });
}

/// The text with its bad part in red.
fn marked(ui: &Ui, text: &str, error: Option<RuleError>) -> LayoutJob {
    let span = error.map_or(0..0, |error| error.span());
    let plain =
        egui::TextFormat::simple(egui::TextStyle::Monospace.resolve(ui.style()), theme::TEXT);
    let bad = egui::TextFormat {
        color: theme::ERROR,
        underline: (1.5, theme::ERROR).into(),
        ..plain.clone()
    };
    let mut job = LayoutJob::default();
    for (part, format) in [
        (&text[..span.start], plain.clone()),
        (&text[span.clone()], bad),
        (&text[span.end..], plain),
    ] {
        job.append(part, 0.0, format);
    }
    job
}

fn counts_ui(
    ui: &mut Ui,
    rule: Totalistic,
    is_listed: fn(&Totalistic, u8) -> bool,
    mut toggle: impl FnMut(u8),
) {
    const COLUMNS: usize = 9;
    const GAP: f32 = 2.0;
    let size = egui::vec2(
        ((ui.available_width() + GAP) / COLUMNS as f32 - GAP)
            .floor()
            .max(1.0),
        ui.spacing().interact_size.y - 5.0,
    );
    ui.scope(|ui| {
        let spacing = ui.spacing_mut();
        spacing.item_spacing = egui::Vec2::splat(GAP);
        spacing.button_padding = egui::Vec2::ZERO;
        spacing.interact_size = size;
        for row in (0..=rule.max_neighbours())
            .collect::<Vec<_>>()
            .chunks(COLUMNS)
        {
            ui.horizontal(|ui| {
                for &count in row {
                    let button = egui::Button::new(RichText::new(count.to_string()).small())
                        .selected(is_listed(&rule, count));
                    if ui.add_sized(size, button.corner_radius(4)).clicked() {
                        toggle(count);
                    }
                }
            });
        }
    });
}
