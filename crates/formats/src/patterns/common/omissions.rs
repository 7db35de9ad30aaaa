//! Tells the user what a format that stores only cells leaves out.

use life::{Dimensions, Family, Rule, Topology, Universe};

/// Returns a notice that names each part of the world that the file will not restore. `more` adds the format's own
/// losses.
pub fn left_out<const N: usize>(
    format: &str,
    universe: &Universe,
    more: [(bool, &str); N],
) -> Vec<String> {
    let rule = universe.rule();
    let topology = universe.topology();
    // A cyclic rule opens on a torus when its file names no edges, so even infinite edges are lost.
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
