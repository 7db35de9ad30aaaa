//! What the rule does to one cell next, and why.

use crate::life::{ALIVE, Family, Position, Rule, Universe, add};

pub struct Explanation {
    pub live_neighbours: Vec<Position>,
    /// Its coordinates and state.
    pub heading: String,
    pub reason: String,
    /// Under Conway's Life, which of his four rules this is.
    pub conway_rule: Option<&'static str>,
}

impl Explanation {
    pub fn of(universe: &Universe, cell: Position) -> Self {
        let Family::Totalistic(rule) = universe.rule().family();
        let state = universe.state(cell);
        let around = rule
            .neighbourhood()
            .offsets(rule.dimensions())
            .filter_map(|offset| universe.topology().wrap(add(cell, offset.steps())));
        let live_neighbours: Vec<_> = around
            .filter(|&neighbour| universe.state(neighbour) == ALIVE)
            .collect();
        let count = live_neighbours.len() as u8;
        let has = format!(
            "It has {count} live neighbour{}",
            if count == 1 { "" } else { "s" }
        );
        let needs = |what: &str, counts: Option<String>| {
            counts.map_or(format!("this rule has no {what}"), |counts| {
                format!("{what} takes {counts}")
            })
        };
        let survival = needs("survival", rule.survival_in_words());
        let birth = needs("birth", rule.birth_in_words());
        let (name, reason) = match state {
            0 if rule.is_born(count) => (
                "empty".to_owned(),
                format!("{has}, and {birth}, so it will be born."),
            ),
            0 => (
                "empty".to_owned(),
                format!("{has}, but {birth}, so it will stay empty."),
            ),
            ALIVE if rule.survives(count) => (
                "alive".to_owned(),
                format!("{has}, and {survival}, so it will stay alive."),
            ),
            ALIVE => (
                "alive".to_owned(),
                format!(
                    "{has}, but {survival}, so it will {}.",
                    if rule.states() > 2 {
                        "start to fade"
                    } else {
                        "die"
                    }
                ),
            ),
            _ => {
                let next = if u16::from(state) + 1 == rule.states() {
                    "vanish"
                } else {
                    "fade further"
                };
                (
                    format!("fading, state {state}"),
                    format!("{has}, but a fading cell takes no notice of them. It will {next}."),
                )
            }
        };
        let coordinates: Vec<_> = cell[..rule.dimensions().axes()]
            .iter()
            .map(i64::to_string)
            .collect();
        Self {
            live_neighbours,
            heading: format!("Cell ({}) is {name}", coordinates.join(", ")),
            reason,
            conway_rule: conway_rule(state, count).filter(|_| *universe.rule() == Rule::LIFE),
        }
    }
}

fn conway_rule(state: u8, live_neighbours: u8) -> Option<&'static str> {
    match (state, live_neighbours) {
        (ALIVE, ..2) => Some("Under-population"),
        (ALIVE, 2..=3) => Some("Survival"),
        (ALIVE, _) => Some("Over-population"),
        (_, 3) => Some("Reproduction"),
        _ => None,
    }
}
