//! Golly's way to put a bounded grid after a 2D rule: `B3/S23:T64,48`.

use super::SceneError;
use crate::life::{Dimensions, Edges, Rule, Topology};

/// Reads a rule and the grid that its suffix names, if it has one.
pub fn parse_rule(
    text: &str,
    dimensions: Option<Dimensions>,
) -> Result<(Rule, Option<Topology>), SceneError> {
    match (text.split_once(':'), dimensions) {
        (None, None) => Ok((text.parse()?, None)),
        (None, Some(dimensions)) => Ok((Rule::parse(text, dimensions)?, None)),
        (Some((_, suffix)), Some(Dimensions::Three)) => Err(SceneError::Invalid(format!(
            "a suffix such as {:?} belongs to 2D rules: give a 3D world its size and edges apart",
            format!(":{suffix}")
        ))),
        (Some((rule, suffix)), _) => Ok((
            Rule::parse(rule, Dimensions::Two)?,
            Some(parse_grid(suffix)?),
        )),
    }
}

fn parse_grid(suffix: &str) -> Result<Topology, SceneError> {
    let refuse = |why: &str| {
        Err(SceneError::Invalid(format!(
            "the grid {:?} {why}",
            format!(":{suffix}")
        )))
    };
    let unsupported = |name: &str| refuse(&format!("is {name}, which Lifecube does not support"));
    let clean: String = suffix.split_whitespace().collect();
    let mut characters = clean.chars();
    let edges = match characters.next().map(|letter| letter.to_ascii_uppercase()) {
        None => return Ok(Topology::infinite(Dimensions::Two)),
        Some('T') if clean.contains(['+', '-']) => return unsupported("a shifted torus"),
        Some('T') => Edges::Wrap,
        Some('P') => Edges::Dead,
        Some('K') => return unsupported("a Klein bottle"),
        Some('C') => return unsupported("a cross-surface"),
        Some('S') => return unsupported("a sphere"),
        Some(_) => return refuse("is not known: use :T for wrapping edges or :P for dead ones"),
    };
    let sides = characters.as_str();
    let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
    match (width.parse(), height.parse()) {
        (Ok(width), Ok(height)) => Ok(Topology::new(Dimensions::Two, [width, height, 1], edges)),
        _ => refuse("needs a width and a height, as in :T64,48, with 0 for an infinite side"),
    }
}

/// A 2D rule with the suffix for its grid.
pub fn spell_rule(rule: &Rule, topology: Topology) -> String {
    let [width, height, _] = topology.sides();
    match topology.edges() {
        Edges::Wrap => format!("{rule}:T{width},{height}"),
        Edges::Dead => format!("{rule}:P{width},{height}"),
        Edges::Infinite => rule.to_string(),
    }
}
