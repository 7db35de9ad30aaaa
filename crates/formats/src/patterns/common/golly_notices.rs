//! Notices of what Golly will do differently with a file that Lifecube writes.

use std::io::{self, Write};

use life::{Family, Universe};

use super::stated_rule::grid_in_golly;

/// The comment in a file whose rule has birth on 0, which says that the cells are not inverted as Golly's can be.
pub const AS_WRITTEN: &str =
    "#C Lifecube: birth on 0 runs as written, and these cells are not inverted.";

/// Writes the comment that a 2D world's rule needs, if any, and returns notices for the user.
pub fn write(universe: &Universe, out: &mut dyn Write) -> io::Result<Vec<String>> {
    let rule = universe.rule();
    let topology = universe.topology();
    let mut notices = Vec::new();
    if rule.fills(topology) && rule.states_fade() {
        writeln!(out, "{AS_WRITTEN}")?;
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
