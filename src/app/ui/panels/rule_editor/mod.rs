//! The Rule section, which shows the rule as text, as controls and in words, and keeps the three in sync.

mod counts;
mod letters;
pub mod neighbourhood;
mod sliders;

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{self, RichText, Ui};
use counts::counts_ui;
use letters::letters_ui;
use life::{Dimensions, Family, Rule, RuleError};
use neighbourhood::{NeighbourhoodConverter, neighbourhood_ui};
use scene::{Draft, Options, SceneError, Story, format_grid, parse_rule};
use session::Request;
use session::editor::{Command, describe_rule};
use sliders::{cyclic_ui, range_ui};

use crate::app::action::WorldAction;
use crate::app::ui::frame::UiFrame;
use crate::app::ui::theme;
use crate::app::ui::widgets::{
    WithTooltip, is_being_edited, is_edit_finished, is_escape_pressed, row_ui, sentence,
};

#[derive(Default)]
pub struct RuleEditor {
    text: String,
    /// The rule that the text was last written from: the world's, or one sent to the session and not yet applied.
    shown: Option<Rule>,
    /// The number of states while it is being dragged or typed.
    states: Option<u16>,
    /// Whether a rule that needs only counts is shown with its letters too.
    shows_letters: bool,
    converter: NeighbourhoodConverter,
    /// The entered text and the rule that was running then, kept until the session accepts or refuses the new rule.
    entered: Option<(String, Rule)>,
}

/// The effect that entering the typed text would have.
enum ParsedRule {
    Rule(Rule),
    /// A rule of the other dimensions, or with a grid of its own, needs a new world.
    NewWorld(Rule),
    /// A rule that is valid only in the other dimensions, and so may be a typo. Its world needs a click, and not just
    /// Enter.
    OtherDimensions(Rule, SceneError),
}

impl RuleEditor {
    pub fn ui(&mut self, ui: &mut Ui, frame: &mut UiFrame) {
        let current = frame.simulation.rule();
        if self.shown.replace(current) != Some(current) {
            self.text = current.to_string();
        }
        // A phone shows only the top of the panel, so the search buttons, which are the easiest to use, come first
        // there.
        if frame.layout.is_small() {
            searches_ui(ui, frame);
        }
        // egui's second pass of a frame comes before the session has received what the first pass sent.
        let is_answered = !frame.simulation.is_busy() && ui.ctx().current_pass_index() == 0;
        let answered = self.entered.take_if(|_| is_answered);
        let refused = answered.filter(|&(_, old)| old == current);
        let field = self.text_ui(ui, current, frame);
        if let Some((text, _)) = refused {
            self.text = text;
            field.request_focus();
        }
        let entered = field.lost_focus() && !is_escape_pressed(&field);
        let mut rule = match self.read(current) {
            Ok(ParsedRule::Rule(typed)) => typed,
            _ => current,
        };
        let before = rule;
        // The Enter hint shares the heading's line. On its own line, its going would move the counts from under a
        // click.
        let heading = match rule.family() {
            Family::NonTotalistic(rule) if !rule.is_hensel() => "Non-totalistic",
            Family::Totalistic(_) | Family::NonTotalistic(_) => "Survives with",
            Family::Range(_) => "Range rule",
            Family::Cyclic(_) => "Cyclic rule",
            Family::Table(_) => "Rule table",
        };
        let heading = ui.weak(heading).rect;
        if rule != current && field.has_focus() {
            let place = egui::pos2(ui.max_rect().right(), heading.top());
            let font = egui::TextStyle::Body.resolve(ui.style());
            let hint = "Press Enter to run it";
            ui.painter()
                .text(place, egui::Align2::RIGHT_TOP, hint, font, theme::ACCENT);
        }
        rule = self.controls_ui(ui, rule);
        let topology = frame.snapshot.topology;
        if let Some((twist, grid)) = topology.twist().zip(format_grid(topology)) {
            ui.weak(format!("The world is a {twist}, :{grid}."));
        }
        if !frame.layout.is_small() {
            searches_ui(ui, frame);
        }
        if rule != before || (entered && rule != current) {
            // If the session refuses a clicked change, the text returns to the running rule. Refused typed text comes
            // back to be corrected.
            self.entered = frame
                .is_submitted(&field)
                .then(|| (self.text.clone(), current));
            self.shown = Some(rule);
            self.text = rule.to_string();
            frame.emit(Command::SetRule(rule));
        }
    }

    /// Shows the family's controls, and returns the rule after any click or drag.
    fn controls_ui(&mut self, ui: &mut Ui, rule: Rule) -> Rule {
        let by_letters = rule.as_non_totalistic().filter(|it| it.is_hensel());
        let changed = match (rule.family(), by_letters) {
            (Family::Totalistic(_), Some(rule)) if self.shows_letters => {
                letters_ui(ui, rule).into()
            }
            (Family::NonTotalistic(_), Some(rule)) => {
                self.shows_letters = true;
                letters_ui(ui, rule).into()
            }
            (Family::Totalistic(rule), _) => counts_ui(ui, rule).into(),
            (Family::Range(range), _) => range_ui(ui, range, &mut self.converter).unwrap_or(rule),
            (Family::Cyclic(cyclic), _) => {
                cyclic_ui(ui, cyclic, &mut self.converter).unwrap_or(rule)
            }
            (Family::NonTotalistic(_) | Family::Table(_), _) => rule,
        };
        let changed = match rule.family() {
            Family::Table(_) => changed,
            _ => row_ui(ui, "States", |ui| {
                let changed = self.states_ui(ui, changed);
                neighbourhood_ui(ui, changed, &mut self.shows_letters, &mut self.converter)
            }),
        };
        ui.label(RichText::new(describe_rule(&rule)).weak());
        changed
    }

    fn read(&self, current: Rule) -> Result<ParsedRule, SceneError> {
        // Unchanged text is not parsed, because a rule table's name alone may not find the table.
        if self.text == current.to_string() {
            return Ok(ParsedRule::Rule(current));
        }
        let dimensions = current.dimensions();
        let by_spelling = parse_rule(&self.text, None);
        match (parse_rule(&self.text, Some(dimensions)), by_spelling) {
            // Cyclic waves start only from a soup of every state.
            (Ok((rule, None)), _) if is_cyclic(&rule) && !is_cyclic(&current) => {
                Ok(ParsedRule::NewWorld(rule))
            }
            (Ok((rule, None)), _) => Ok(ParsedRule::Rule(rule)),
            (Ok((rule, Some(_))), _) => Ok(ParsedRule::NewWorld(rule)),
            // A name or a grid cannot be a typo, whereas B9/S23 is more likely a typo than a 3D rule.
            (Err(_), Ok((rule, grid)))
                if grid.is_some() || !self.text.contains(char::is_numeric) =>
            {
                Ok(ParsedRule::NewWorld(rule))
            }
            // 4/27/5 is a valid 2D rule too, but nobody means that in a 3D world.
            (Err(error), Ok((rule, _)))
                if dimensions == Dimensions::Two
                    || self.text.starts_with(char::is_alphabetic)
                    || self.text.contains(['B', 'b']) =>
            {
                Ok(ParsedRule::OtherDimensions(rule, error))
            }
            (Err(error), _) => Err(error),
        }
    }

    fn text_ui(&mut self, ui: &mut Ui, current: Rule, frame: &mut UiFrame) -> egui::Response {
        let dimensions = current.dimensions();
        let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, _| {
            let text = text.as_str();
            let error = (text != current.to_string()).then(|| Rule::parse(text, dimensions).err());
            let job = highlight_error(ui, text, error.flatten());
            ui.fonts_mut(|fonts| fonts.layout_job(job))
        };
        let response = ui.horizontal(|ui| {
            let edit = egui::TextEdit::singleline(&mut self.text)
                .layouter(&mut layouter)
                .char_limit(Rule::MAX_LENGTH)
                .margin(theme::FIELD_MARGIN);
            let response = ui.add(
                edit.hint_text("survive/birth/states")
                    .desired_width(ui.available_width() - 28.0),
            );
            ui.weak(dimensions.to_string());
            response
        });
        if response.inner.lost_focus() && is_escape_pressed(&response.inner) {
            self.text = current.to_string();
        }
        let is_submitted = frame.is_submitted(&response.inner);
        match self.read(current) {
            // B3/S23 and HighLife run in 3D too, but whoever types one may want its usual 2D world.
            Ok(ParsedRule::Rule(_)) if dimensions == Dimensions::Three => {
                let usual = self.text.parse::<Rule>().ok();
                let is_flat = |rule: &Rule| matches!(rule.family(), Family::Totalistic(it) if it.dimensions() == Dimensions::Two);
                if let Some(rule) = usual.filter(is_flat) {
                    self.new_world_ui(ui, rule, false, frame);
                }
            }
            Ok(ParsedRule::Rule(_)) => {}
            Ok(ParsedRule::NewWorld(rule)) => self.new_world_ui(ui, rule, is_submitted, frame),
            Ok(ParsedRule::OtherDimensions(rule, error)) => {
                error_ui(ui, &error);
                frame.keep_focus(&response.inner);
                self.new_world_ui(ui, rule, false, frame);
            }
            Err(error @ SceneError::MissingTable { .. })
                if dimensions == Dimensions::Two && !self.text.contains(':') =>
            {
                error_ui(ui, &error);
                if ui.button("Look for a rule table of this name").clicked() || is_submitted {
                    self.entered = is_submitted.then(|| (self.text.clone(), current));
                    frame.emit(Request::SetTable(self.text.clone()));
                }
            }
            Err(error) => {
                error_ui(ui, &error);
                frame.keep_focus(&response.inner);
            }
        }
        response.inner
    }

    fn new_world_ui(&mut self, ui: &mut Ui, rule: Rule, is_submitted: bool, frame: &mut UiFrame) {
        let label = format!("Start a new {} world with {rule}", rule.dimensions());
        let is_clicked = ui.button(label).clicked();
        let is_flat = frame.snapshot.rule.dimensions() == Dimensions::Two;
        if is_flat
            && rule.dimensions() == Dimensions::Three
            && ui.button("Keep these cells, as one layer in 3D").clicked()
        {
            frame.emit(Request::Lift(rule));
            self.shown = None;
        }
        if !is_clicked && !is_submitted {
            return;
        }
        let options = Options {
            rule: Some(self.text.clone()),
            dimensions: Some(rule.dimensions()),
            ..Options::default()
        };
        if let Ok(story) = Draft::for_options(&options).complete(&options) {
            self.entered = is_submitted.then(|| (self.text.clone(), frame.simulation.rule()));
            frame.emit(Command::Open(Box::new(Story {
                is_user_work: true,
                ..story
            })));
        }
        self.shown = None;
    }

    fn states_ui(&mut self, ui: &mut Ui, rule: Rule) -> Rule {
        let mut states = self.states.unwrap_or(rule.states());
        let response = ui.add(egui::DragValue::new(&mut states).range(2..=256).speed(0.1));
        self.states = is_being_edited(&response).then_some(states);
        let hint = if rule.states_fade() {
            "The number of states: empty, alive, and the rest fading"
        } else {
            "The number of states in the cycle"
        };
        if is_edit_finished(&response.tooltip(hint)) {
            rule.with_states(states)
        } else {
            rule
        }
    }
}

fn error_ui(ui: &mut Ui, error: &SceneError) {
    let problem = match error {
        SceneError::Rule(error) | SceneError::MissingTable { error, .. } => {
            error.problem().to_owned()
        }
        other => other.to_string(),
    };
    ui.colored_label(theme::ERROR, sentence(problem));
}

fn is_cyclic(rule: &Rule) -> bool {
    matches!(rule.family(), Family::Cyclic(_))
}

fn searches_ui(ui: &mut Ui, frame: &mut UiFrame) {
    ui.horizontal(|ui| {
        frame.button(ui, "Surprise me", WorldAction::Surprise);
        let has_relatives = !matches!(frame.snapshot.rule.family(), Family::Table(_));
        frame.button_if(
            ui,
            has_relatives,
            "More like this",
            WorldAction::MoreLikeThis,
        );
    });
}

/// Lays out the rule's text with its invalid part in red.
fn highlight_error(ui: &Ui, text: &str, error: Option<RuleError>) -> LayoutJob {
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
