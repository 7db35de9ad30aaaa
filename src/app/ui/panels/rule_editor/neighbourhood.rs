//! The menu of neighbourhoods, which is also the way from one family of rules to another.

use bevy_egui::egui::{self, Ui};
use life::{Dimensions, Family, Neighbourhood, Rule, Stencil, Totalistic};

#[derive(Clone, Copy, PartialEq)]
pub enum NeighbourhoodKind {
    Touching(Neighbourhood),
    Letters,
    Wide(Stencil),
}

pub const IN_2D: [(NeighbourhoodKind, &str); 7] = [
    (
        NeighbourhoodKind::Touching(Neighbourhood::Moore),
        "All 8 neighbours",
    ),
    (NeighbourhoodKind::Touching(Neighbourhood::Faces), "4 sides"),
    (
        NeighbourhoodKind::Touching(Neighbourhood::Hexagonal),
        "6, hexagonal",
    ),
    (NeighbourhoodKind::Letters, "8, by how they lie"),
    (NeighbourhoodKind::Wide(Stencil::Moore), "A wide square"),
    (
        NeighbourhoodKind::Wide(Stencil::VonNeumann),
        "A wide diamond",
    ),
    (NeighbourhoodKind::Wide(Stencil::Circle), "A wide disc"),
];

pub const IN_3D: [(NeighbourhoodKind, &str); 8] = [
    (
        NeighbourhoodKind::Touching(Neighbourhood::Moore),
        "All 26 neighbours",
    ),
    (NeighbourhoodKind::Touching(Neighbourhood::Faces), "6 faces"),
    (
        NeighbourhoodKind::Touching(Neighbourhood::Edges),
        "12 edges",
    ),
    (
        NeighbourhoodKind::Touching(Neighbourhood::Corners),
        "8 corners",
    ),
    (
        NeighbourhoodKind::Touching(Neighbourhood::Hexagonal),
        "12, hexagonal",
    ),
    (NeighbourhoodKind::Wide(Stencil::Moore), "A wide cube"),
    (
        NeighbourhoodKind::Wide(Stencil::VonNeumann),
        "A wide octahedron",
    ),
    (NeighbourhoodKind::Wide(Stencil::Circle), "A wide ball"),
];

/// The range that a rule gets when it is first converted to a wide neighbourhood.
pub const FIRST_RANGE: u16 = 2;

/// Converts a rule to another neighbourhood. Consecutive conversions all start from the original rule, so that going
/// there and back loses no count.
#[derive(Default)]
pub struct NeighbourhoodConverter {
    /// The original rule, and the result of the latest conversion.
    run: Option<[Rule; 2]>,
}

impl NeighbourhoodConverter {
    /// Changes the range of a range rule or a cyclic rule, if it has a named neighbourhood.
    pub fn with_range(&mut self, rule: Rule, range: u16) -> Rule {
        kind_of(&rule, false).map_or(rule, |kind| self.convert(rule, kind, range))
    }

    pub fn convert(&mut self, rule: Rule, kind: NeighbourhoodKind, range: u16) -> Rule {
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
pub(super) fn neighbourhood_ui(
    ui: &mut Ui,
    mut rule: Rule,
    shows_letters: &mut bool,
    converter: &mut NeighbourhoodConverter,
) -> Rule {
    let choices: &[_] = match rule.dimensions() {
        Dimensions::Two => &IN_2D,
        Dimensions::Three => &IN_3D,
    };
    let current = kind_of(&rule, *shows_letters);
    let label = choices.iter().find(|&&(kind, _)| Some(kind) == current);
    let is_cyclic = matches!(rule.family(), Family::Cyclic(_));
    let offered = choices
        .iter()
        .filter(|(kind, _)| !is_cyclic || matches!(kind, NeighbourhoodKind::Wide(_)));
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
                        converter.convert(rule, kind, range_of(&rule))
                    };
                    *shows_letters = kind == NeighbourhoodKind::Letters;
                    ui.close();
                }
            }
        });
    rule
}

pub fn kind_of(rule: &Rule, shows_letters: bool) -> Option<NeighbourhoodKind> {
    let is_hensel = || rule.as_non_totalistic().is_some_and(|it| it.is_hensel());
    match rule.family() {
        Family::Totalistic(_) if shows_letters && is_hensel() => Some(NeighbourhoodKind::Letters),
        Family::Totalistic(rule) => Some(NeighbourhoodKind::Touching(rule.neighbourhood())),
        Family::NonTotalistic(_) => is_hensel().then_some(NeighbourhoodKind::Letters),
        Family::Range(rule) => rule.stencil().map(NeighbourhoodKind::Wide),
        Family::Cyclic(rule) => Some(NeighbourhoodKind::Wide(rule.stencil)),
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
pub fn converted(rule: Rule, kind: NeighbourhoodKind, range: u16) -> Rule {
    match (rule.family(), kind) {
        (Family::Range(rule), NeighbourhoodKind::Wide(stencil)) => {
            rule.with_neighbourhood(range, stencil).into()
        }
        (Family::Cyclic(rule), NeighbourhoodKind::Wide(stencil)) => {
            rule.with_neighbourhood(range, stencil).into()
        }
        (Family::Totalistic(rule), NeighbourhoodKind::Wide(stencil)) => {
            rule.widened(range, stencil).into()
        }
        (_, NeighbourhoodKind::Wide(stencil)) => by_counts(rule, Neighbourhood::Moore)
            .widened(range, stencil)
            .into(),
        (Family::NonTotalistic(own), NeighbourhoodKind::Letters) if own.is_hensel() => rule,
        (_, NeighbourhoodKind::Letters) => by_counts(rule, Neighbourhood::Moore).into(),
        (_, NeighbourhoodKind::Touching(neighbourhood)) => by_counts(rule, neighbourhood).into(),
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
