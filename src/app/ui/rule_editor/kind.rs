//! The menu of neighbourhoods, which is also the way from one family of rules to another.

use bevy_egui::egui::{self, Ui};

use crate::life::{Dimensions, Family, Neighbourhood, Rule, Stencil, Totalistic};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Touching(Neighbourhood),
    Letters,
    Wide(Stencil),
}

const FLAT: [(Kind, &str); 7] = [
    (Kind::Touching(Neighbourhood::Moore), "All 8 neighbours"),
    (Kind::Touching(Neighbourhood::Faces), "4 sides"),
    (Kind::Touching(Neighbourhood::Hexagonal), "6, hexagonal"),
    (Kind::Letters, "8, by how they lie"),
    (Kind::Wide(Stencil::Moore), "A wide square"),
    (Kind::Wide(Stencil::VonNeumann), "A wide diamond"),
    (Kind::Wide(Stencil::Circle), "A wide disc"),
];

const SOLID: [(Kind, &str); 8] = [
    (Kind::Touching(Neighbourhood::Moore), "All 26 neighbours"),
    (Kind::Touching(Neighbourhood::Faces), "6 faces"),
    (Kind::Touching(Neighbourhood::Edges), "12 edges"),
    (Kind::Touching(Neighbourhood::Corners), "8 corners"),
    (Kind::Touching(Neighbourhood::Hexagonal), "12, hexagonal"),
    (Kind::Wide(Stencil::Moore), "A wide cube"),
    (Kind::Wide(Stencil::VonNeumann), "A wide octahedron"),
    (Kind::Wide(Stencil::Circle), "A wide ball"),
];

/// Returns the rule after any choice.
pub(super) fn kind_ui(ui: &mut Ui, mut rule: Rule, shows_letters: &mut bool) -> Rule {
    let choices: &[_] = match rule.dimensions() {
        Dimensions::Two => &FLAT,
        Dimensions::Three => &SOLID,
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
                        converted(rule, kind)
                    };
                    *shows_letters = kind == Kind::Letters;
                    ui.close();
                }
            }
        });
    rule
}

fn kind_of(rule: &Rule, shows_letters: bool) -> Option<Kind> {
    let has_letters = || rule.as_non_totalistic().is_some_and(|it| it.has_letters());
    match rule.family() {
        Family::Totalistic(_) if shows_letters && has_letters() => Some(Kind::Letters),
        Family::Totalistic(rule) => Some(Kind::Touching(rule.neighbourhood())),
        Family::NonTotalistic(_) => has_letters().then_some(Kind::Letters),
        Family::Range(rule) => rule.stencil().map(Kind::Wide),
        Family::Cyclic(rule) => Some(Kind::Wide(rule.stencil)),
        Family::Table(_) => None,
    }
}

/// The nearest rule of that kind.
fn converted(rule: Rule, kind: Kind) -> Rule {
    const FIRST_RANGE: u16 = 2;
    match (rule.family(), kind) {
        (Family::Range(rule), Kind::Wide(stencil)) => {
            rule.with_neighbourhood(rule.range(), stencil).into()
        }
        (Family::Cyclic(rule), Kind::Wide(stencil)) => {
            rule.with_neighbourhood(rule.range, stencil).into()
        }
        (_, Kind::Wide(stencil)) => by_counts(rule).widened(FIRST_RANGE, stencil).into(),
        (_, Kind::Touching(neighbourhood)) => {
            by_counts(rule).with_neighbourhood(neighbourhood).into()
        }
        (_, Kind::Letters) => by_counts(rule)
            .with_neighbourhood(Neighbourhood::Moore)
            .into(),
    }
}

fn by_counts(rule: Rule) -> Totalistic {
    let narrow = match rule.family() {
        Family::Totalistic(rule) => return rule,
        Family::Range(rule) => rule.with_neighbourhood(1, Stencil::Moore).into(),
        _ => rule,
    };
    let lives = |is_alive, count| {
        if is_alive {
            narrow.survives(count)
        } else {
            narrow.is_born(count)
        }
    };
    Totalistic::from_fn(rule.dimensions(), Neighbourhood::Moore, lives).with_states(rule.states())
}
