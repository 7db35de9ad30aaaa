//! Tells what a simple format cannot keep.

use crate::life::{Dimensions, Family, Rule, Topology, Universe};

/// The notice for a format that has only cells, naming what would not come back as it is.
pub fn left_out<const N: usize>(
    format: &str,
    universe: &Universe,
    more: [(bool, &str); N],
) -> Vec<String> {
    let rule = universe.rule();
    let topology = universe.topology();
    // Cells that name no edges get a torus under a cyclic rule.
    let is_cyclic = matches!(rule.family(), Family::Cyclic(_));
    let settings = [
        (*rule != Rule::LIFE, format!("the rule ({rule})")),
        (
            topology != Topology::infinite(Dimensions::Two) || is_cyclic,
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
