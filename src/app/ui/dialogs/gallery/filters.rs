//! The menus that narrow the catalogue down by rule, speed, period and size.

use std::cmp::Ordering;
use std::fmt;

use analysis::Speed;
use bevy_egui::egui::{self, Ui};
use life::Rule;

use super::search::Search;
use crate::app::simulation::Object;
use crate::app::ui::widgets::{menu_button_ui, scroll_to_fit_ui};

/// The largest population in each size class. A last class holds everything larger.
const SIZE_LIMITS: [u64; 4] = [10, 20, 50, 100];

/// Most rules have one object, so the menu lists only this many rules with the most objects.
const MAX_RULES: usize = 12;

/// Each menu's name, and the function that gives an object's value in that menu.
const MENUS: [(&str, fn(&Object) -> Choice); 4] = [
    ("Rule", |object| Choice::Rule(object.rule)),
    ("Speed", |object| Choice::Speed(object.speed)),
    ("Period", |object| Choice::Period(object.period)),
    ("Size", |object| Choice::Size(size_class(object))),
];

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Rule(Rule),
    Speed(Speed),
    Period(u64),
    Size(usize),
}

impl Choice {
    fn admits(self, object: &Object) -> bool {
        match self {
            Self::Rule(rule) => object.works_under(&rule),
            Self::Speed(speed) => object.speed == speed,
            Self::Period(period) => object.period == period,
            Self::Size(class) => size_class(object) == class,
        }
    }

    fn order(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Speed(a), Self::Speed(b)) => a.cmp(b),
            (Self::Period(a), Self::Period(b)) => a.cmp(b),
            (Self::Size(a), Self::Size(b)) => a.cmp(b),
            _ => Ordering::Equal,
        }
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Rule(rule) => rule.fmt(f),
            Self::Speed(speed) => speed.fmt(f),
            Self::Period(period) => write!(f, "Period {period}"),
            Self::Size(0) => write!(f, "Up to {} cells", SIZE_LIMITS[0]),
            Self::Size(class) => match SIZE_LIMITS.get(class) {
                Some(most) => write!(f, "{} to {most} cells", SIZE_LIMITS[class - 1] + 1),
                None => write!(f, "Over {} cells", SIZE_LIMITS[class - 1]),
            },
        }
    }
}

fn size_class(object: &Object) -> usize {
    SIZE_LIMITS.partition_point(|&most| most < object.cells())
}

/// The choice made in each menu, if any.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Filters([Option<Choice>; MENUS.len()]);

impl Filters {
    pub fn admit(&self, object: &Object) -> bool {
        self.0.iter().flatten().all(|choice| choice.admits(object))
    }

    pub fn ui(&mut self, ui: &mut Ui, search: &Search, present_rule: Rule) {
        let gallery = ui.layer_id();
        for (menu, (name, _)) in MENUS.into_iter().enumerate() {
            let label = self.0[menu].map_or(name.to_owned(), |choice| choice.to_string());
            let button =
                egui::Button::new(format!("{label:.24} ⏷")).selected(self.0[menu].is_some());
            menu_button_ui(ui, button, |ui| {
                // A quick click raises the gallery in the same frame, which could leave the menu behind it.
                ui.ctx().set_sublayer(gallery, ui.layer_id());
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                let margin = 0.4 * ui.ctx().content_rect().height();
                scroll_to_fit_ui(ui, margin, |ui| {
                    self.menu_ui(ui, menu, search, present_rule)
                });
            });
        }
    }

    /// Shows one menu. A menu offers only what the search and the other menus leave, so that no choice empties the
    /// gallery.
    fn menu_ui(&mut self, ui: &mut Ui, menu: usize, search: &Search, present_rule: Rule) {
        let (name, choice_of) = MENUS[menu];
        let mut others = *self;
        others.0[menu] = None;
        let mut left = Object::catalogue()
            .iter()
            .filter(|object| others.admit(object) && search.finds(object));
        let mut choices: Vec<(Choice, usize)> = Vec::new();
        for choice in left.clone().map(choice_of) {
            match choices.iter_mut().find(|(known, _)| *known == choice) {
                Some((_, count)) => *count += 1,
                None => choices.push((choice, 1)),
            }
        }
        choices.sort_by(|a, b| a.0.order(&b.0).then(b.1.cmp(&a.1)));
        let is_of_rules = matches!(choices.first(), Some((Choice::Rule(_), _)));
        let is_cut_short = is_of_rules && choices.len() > MAX_RULES;
        if is_cut_short {
            choices.truncate(MAX_RULES);
        }

        let mut item_ui = |label: String, choice: Option<Choice>| {
            if ui.selectable_label(self.0[menu] == choice, label).clicked() {
                self.0[menu] = choice;
                egui::Popup::close_all(ui.ctx());
            }
        };
        item_ui(format!("Any {}", name.to_lowercase()), None);
        if is_of_rules && left.any(|object| object.works_under(&present_rule)) {
            item_ui(
                "The present rule".to_owned(),
                Some(Choice::Rule(present_rule)),
            );
        }
        for (choice, _) in choices {
            item_ui(choice.to_string(), Some(choice));
        }
        if is_cut_short {
            ui.weak("Type any other in the search box.");
        }
    }
}
