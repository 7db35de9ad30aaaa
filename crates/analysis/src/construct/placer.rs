//! Lays out a netlist gate by gate, by beam search: several routes are tried for each gate, and only the smallest
//! layouts are carried on.

use rayon::prelude::*;

use super::estimate::{GUN_COST, STEP_COST};
use super::lattice::Heading;
use super::layout::Layout;
use super::netlist::{Gate, Literal, Netlist};
use super::router::{Attempt, Goal, Router};
use super::space::{Reach, Space};

/// The number of layouts that are kept is this divided by the cube of the number of gates and outputs, since each
/// route takes longer in a larger circuit.
const EFFORT: usize = 1_000_000;
const MAX_LAYOUTS: usize = 64;
/// The number of routes that are tried for each layout, if more than one layout is kept.
const ROUTES_TRIED: usize = 4;

/// A circuit with at most this many gates and outputs is kept flat.
const MAX_FLAT_PARTS: usize = 30;

/// The searches that are tried in turn until one finds a route, each with its haste.
const FALLBACKS: [(Reach, i64); 5] = [
    (Reach::Anywhere { margin: 4 }, 1),
    (Reach::Anywhere { margin: 6 }, 3),
    (Reach::FromOutside { margin: 8 }, 6),
    (Reach::FromOutside { margin: 14 }, 12),
    (Reach::FromOutside { margin: 24 }, 24),
];

#[derive(Clone, Copy)]
enum Part<'a> {
    Gate(&'a Gate),
    Output(usize, Literal),
}

/// Returns `None` if some gate or output could not be reached.
pub fn lay_out(netlist: &mut Netlist) -> Option<Layout> {
    let uses = netlist.prune();
    let parts = in_order(netlist);
    // Several outputs are easier to read if they leave side by side.
    let exit = (netlist.outputs.len() > 1).then_some(Heading::FORWARD);
    let kept = (EFFORT / parts.len().pow(3)).clamp(1, MAX_LAYOUTS);
    let tried = if kept == 1 { 1 } else { ROUTES_TRIED * kept };
    let mut layouts = vec![Layout::of_inputs(netlist, &uses)];
    for &part in &parts {
        let extended = |seed: usize| {
            let layout = &layouts[seed % layouts.len()];
            with_part(
                layout,
                part,
                exit,
                seed as u64,
                parts.len() <= MAX_FLAT_PARTS,
            )
        };
        layouts = (0..tried).into_par_iter().filter_map(extended).collect();
        layouts.sort_by_cached_key(|layout| (size(layout), ends(layout)));
        layouts.dedup_by_key(|layout| ends(layout));
        layouts.truncate(kept);
        layouts.first()?;
    }
    let mut layout = layouts.swap_remove(0);
    lead_outputs_out(&mut layout);
    Some(layout)
}

/// The gates in order, with each output after the last gate that makes or uses its signal.
fn in_order(netlist: &Netlist) -> Vec<Part<'_>> {
    let gates = netlist.gates.iter().enumerate();
    let mut parts: Vec<_> = gates
        .map(|(place, gate)| (Some(place), Part::Gate(gate)))
        .collect();
    for (number, &(_, literal)) in netlist.outputs.iter().enumerate() {
        let place = netlist.gates.iter().rposition(|gate| {
            let [a, b] = gate.operands;
            [a.signal, b.signal, gate.and, gate.nor].contains(&literal.signal)
        });
        parts.push((place, Part::Output(number, literal)));
    }
    parts.sort_by_key(|&(place, _)| place);
    parts.into_iter().map(|(_, part)| part).collect()
}

fn with_part(
    layout: &Layout,
    part: Part,
    exit: Option<Heading>,
    seed: u64,
    is_small: bool,
) -> Option<Layout> {
    let operands = match &part {
        Part::Gate(gate) => &gate.operands[..],
        Part::Output(_, literal) => std::slice::from_ref(literal),
    };
    let signals: Vec<_> = operands.iter().map(|operand| operand.signal).collect();
    let routes = FALLBACKS.into_iter().find_map(|(reach, haste)| {
        let goal = match (part, reach) {
            (Part::Gate(gate), _) => Goal::Gate(gate),
            (Part::Output(..), Reach::Anywhere { .. }) => Goal::Output(exit),
            (Part::Output(..), Reach::FromOutside { .. }) => Goal::Output(None),
        };
        let space = Space::new(layout, &signals, reach);
        let attempt = Attempt {
            haste,
            keeps_flat: is_small && haste == 1,
            seed,
        };
        Router::new(layout, &space, operands[0], goal, attempt).search()
    })?;
    let mut layout = layout.clone();
    match part {
        Part::Gate(gate) => layout.add_gate(gate, &routes.try_into().ok()?),
        Part::Output(number, literal) => layout.add_output(number, literal, &routes[0]),
    }
    Some(layout)
}

/// How large a layout is, in the router's costs. Height counts most, as it does there.
fn size(layout: &Layout) -> i64 {
    let streams = layout.streams.iter();
    let cost = streams.map(|it| GUN_COST + it.heading.distance(it.gun, it.last) * STEP_COST / 2);
    let [x, y, z] = layout.bounds().sides();
    cost.sum::<i64>() + (x + 20 * y + z) * STEP_COST
}

/// The ends of every stream, which tell one layout from another.
fn ends(layout: &Layout) -> Vec<[[i64; 3]; 2]> {
    (layout.streams.iter().map(|it| [it.gun, it.last])).collect()
}

/// Lengthens each output's stream to the edge of the circuit, where nothing hides it.
fn lead_outputs_out(layout: &mut Layout) {
    let bounds = layout.bounds();
    layout.outputs.sort_unstable();
    for (_, index) in layout.outputs.clone() {
        let stream = layout.streams[index];
        layout.extend(index, stream.heading.last_in(bounds, stream.last));
    }
}
