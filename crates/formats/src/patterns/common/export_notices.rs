//! Notices for whoever saves a pattern file: what the format leaves out, and what Golly will do differently.

use std::io::{self, Write};

use life::{Dimensions, Family, Rule, Topology, Universe};

use super::stated_rule::grid_in_golly;
use crate::Export;

/// The comment in a file whose rule has birth on 0, which says that the cells are not inverted as Golly's can be.
pub const NOT_INVERTED: &str =
    "#C Lifecube: birth on 0 runs as written, and these cells are not inverted.";

/// Writes the comment that a 2D world's rule needs, if any, and returns notices for the user.
pub fn write_golly_notes(universe: &Universe, out: &mut dyn Write) -> io::Result<Vec<String>> {
    let rule = universe.rule();
    let topology = universe.topology();
    let mut notices = Vec::new();
    if rule.fills(topology) && rule.states_fade() {
        writeln!(out, "{NOT_INVERTED}")?;
        notices.push(
            "Golly treats birth on 0 neighbours its own way, and may run this file differently.",
        );
    }
    if matches!(rule.family(), Family::Cyclic(_)) {
        notices.push("Golly has no cyclic rules, and cannot open this file.");
    }
    if grid_in_golly(rule, topology) != topology {
        notices.push("This file will open in a larger world, since Golly's grids are at least twice the range.");
    }
    Ok(notices.into_iter().map(str::to_owned).collect())
}

/// The entry for [`omission_notice`] of a format that has no comments.
pub fn lost_words(export: &Export) -> (bool, &'static str) {
    (
        !export.annotation.is_empty(),
        "the name, author and comments",
    )
}

/// Returns a notice that names each part of the world that the file will not restore. `own_world` is the world that
/// the file opens in, if the format implies one, and `more` adds the format's own losses.
pub fn omission_notice<const N: usize>(
    format: &str,
    universe: &Universe,
    own_world: Option<Topology>,
    more: [(bool, &str); N],
) -> Vec<String> {
    let rule = universe.rule();
    let topology = universe.topology();
    // A cyclic rule opens on a torus when its file names no edges, so even infinite edges are lost.
    let is_cyclic = matches!(rule.family(), Family::Cyclic(_));
    let plane = (!is_cyclic).then(|| Topology::infinite(Dimensions::Two));
    let settings = [
        (*rule != Rule::LIFE, format!("the rule ({rule})")),
        (
            own_world.or(plane) != Some(topology),
            format!("the size and edges ({topology})"),
        ),
        (
            universe.generation() != 0,
            format!("the generation ({})", universe.generation()),
        ),
    ];
    let all = settings
        .into_iter()
        .chain(more.map(|(is_lost, what)| (is_lost, what.to_owned())));
    let lost: Vec<_> = all
        .filter(|(is_lost, _)| *is_lost)
        .map(|(_, what)| what)
        .collect();
    match lost.as_slice() {
        [] => Vec::new(),
        [only] => vec![format!("{format} leaves out {only}.")],
        [most @ .., last] => vec![format!(
            "{format} leaves out {} and {last}.",
            most.join(", ")
        )],
    }
}
