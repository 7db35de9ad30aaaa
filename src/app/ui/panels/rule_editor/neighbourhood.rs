//! The menu of neighbourhoods, which is also the way from one family of rules to another.

use bevy_egui::egui::{self, Ui};
use life::{Dimensions, Family, Neighbourhood, Rule, Stencil, Totalistic};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Touching(Neighbourhood),
    Letters,
    Wide(Stencil),
}

pub const FLAT: [(Kind, &str); 7] = [
    (Kind::Touching(Neighbourhood::Moore), "All 8 neighbours"),
    (Kind::Touching(Neighbourhood::Faces), "4 sides"),
    (Kind::Touching(Neighbourhood::Hexagonal), "6, hexagonal"),
    (Kind::Letters, "8, by how they lie"),
    (Kind::Wide(Stencil::Moore), "A wide square"),
    (Kind::Wide(Stencil::VonNeumann), "A wide diamond"),
    (Kind::Wide(Stencil::Circle), "A wide disc"),
];

pub const IN_3D: [(Kind, &str); 8] = [
    (Kind::Touching(Neighbourhood::Moore), "All 26 neighbours"),
    (Kind::Touching(Neighbourhood::Faces), "6 faces"),
    (Kind::Touching(Neighbourhood::Edges), "12 edges"),
    (Kind::Touching(Neighbourhood::Corners), "8 corners"),
    (Kind::Touching(Neighbourhood::Hexagonal), "12, hexagonal"),
    (Kind::Wide(Stencil::Moore), "A wide cube"),
    (Kind::Wide(Stencil::VonNeumann), "A wide octahedron"),
    (Kind::Wide(Stencil::Circle), "A wide ball"),
];

/// The range that a rule gets when it is first converted to a wide neighbourhood.
pub const FIRST_RANGE: u16 = 2;

/// Converts a rule to another neighbourhood. Consecutive conversions all start from the original rule, so that going
/// there and back loses no count.
#[derive(Default)]
pub struct Reshaper {
    /// The original rule, and the result of the latest conversion.
    run: Option<[Rule; 2]>,
}

impl Reshaper {
    /// Changes the range of a range rule or a cyclic rule, if it has a named neighbourhood.
    pub fn with_range(&mut self, rule: Rule, range: u16) -> Rule {
        kind_of(&rule, false).map_or(rule, |kind| self.reshape(rule, kind, range))
    }

    pub fn reshape(&mut self, rule: Rule, kind: Kind, range: u16) -> Rule {
        let source = match self.run {
            Some([source, last]) if last == rule => source,
            _ => rule,
        };
        let reshaped = converted(source, kind, range);
        self.run = Some([source, reshaped]);
        reshaped
    }
}

/// Shows the menu, and returns the rule after any choice.
pub(super) fn kind_ui(
    ui: &mut Ui,
    mut rule: Rule,
    shows_letters: &mut bool,
    reshaper: &mut Reshaper,
) -> Rule {
    let choices: &[_] = match rule.dimensions() {
        Dimensions::Two => &FLAT,
        Dimensions::Three => &IN_3D,
    };
    let current = kind_of(&rule, *shows_letters);
    let label = choices.iter().find(|&&(kind, _)| Some(kind) == current);
    let is_cyclic = matches!(rule.family(), Family::Cyclic(_));
    let offered = choices
        .iter()
        .filter(|(kind, _)| !is_cyclic || matches!(kind, Kind::Wide(_)));
    egui::ComboBox::from_id_salt("neighbourhood")
        .selected_text(label.map_or("Its own shape", |(_, label)| label))
        .width(ui.available_width())
        .height(f32::INFINITY)
        .show_ui(ui, |ui| {
            for &(kind, label) in offered {
                if ui.selectable_label(Some(kind) == current, label).clicked() {
                    rule = if Some(kind) == current {
                        rule
                    } else {
                        reshaper.reshape(rule, kind, range_of(&rule))
                    };
                    *shows_letters = kind == Kind::Letters;
                    ui.close();
                }
            }
        });
    rule
}

pub fn kind_of(rule: &Rule, shows_letters: bool) -> Option<Kind> {
    let is_hensel = || rule.as_non_totalistic().is_some_and(|it| it.is_hensel());
    match rule.family() {
        Family::Totalistic(_) if shows_letters && is_hensel() => Some(Kind::Letters),
        Family::Totalistic(rule) => Some(Kind::Touching(rule.neighbourhood())),
        Family::NonTotalistic(_) => is_hensel().then_some(Kind::Letters),
        Family::Range(rule) => rule.stencil().map(Kind::Wide),
        Family::Cyclic(rule) => Some(Kind::Wide(rule.stencil)),
        Family::Table(_) => None,
    }
}

fn range_of(rule: &Rule) -> u16 {
    match rule.family() {
        Family::Range(rule) => rule.range(),
        Family::Cyclic(rule) => rule.range,
        _ => FIRST_RANGE,
    }
}

/// The closest rule with the given kind of neighbourhood. `range` applies only to a wide neighbourhood.
pub fn converted(rule: Rule, kind: Kind, range: u16) -> Rule {
    match (rule.family(), kind) {
        (Family::Range(rule), Kind::Wide(stencil)) => {
            rule.with_neighbourhood(range, stencil).into()
        }
        (Family::Cyclic(rule), Kind::Wide(stencil)) => {
            rule.with_neighbourhood(range, stencil).into()
        }
        (Family::Totalistic(rule), Kind::Wide(stencil)) => rule.widened(range, stencil).into(),
        (_, Kind::Wide(stencil)) => by_counts(rule, Neighbourhood::Moore)
            .widened(range, stencil)
            .into(),
        (Family::NonTotalistic(own), Kind::Letters) if own.is_hensel() => rule,
        (_, Kind::Letters) => by_counts(rule, Neighbourhood::Moore).into(),
        (_, Kind::Touching(neighbourhood)) => by_counts(rule, neighbourhood).into(),
    }
}

fn by_counts(rule: Rule, neighbourhood: Neighbourhood) -> Totalistic {
    let lives = |is_alive, count| match is_alive {
        true => rule.survives(count),
        false => rule.is_born(count),
    };
    match rule.family() {
        Family::Totalistic(rule) => rule.with_neighbourhood(neighbourhood),
        Family::Range(rule) => rule.narrowed(neighbourhood),
        _ => {
            Totalistic::from_fn(rule.dimensions(), neighbourhood, lives).with_states(rule.states())
        }
    }
}
