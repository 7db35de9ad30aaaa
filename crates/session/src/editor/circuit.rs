//! Reads a circuit's inputs and outputs, and flips its inputs.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use life::{Cell, Edges, Pattern, UniverseError, Work};
use scene::{Change, Edit, Ports};

use super::{Settled, Timeline};

/// The value of each of a circuit's ports in one generation.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct CircuitReading {
    pub ports: Arc<Ports>,
    pub inputs: Vec<bool>,
    pub outputs: Vec<bool>,
    /// Whether the outputs are final, because the world repeats or its settling time has passed since the last change.
    pub is_settled: bool,
}

impl CircuitReading {
    /// Returns `None` unless the world is a circuit. A circuit that has been given edges may have been moved or cut.
    pub(crate) fn of(now: Settled, repeats: bool) -> Option<Self> {
        let universe = now.universe;
        let is_infinite = universe.topology().edges() == Edges::Infinite;
        let ports = now.title.ports().filter(|_| is_infinite)?.clone();
        let last_change = now.changes_made.last().map_or(0, |&(made_at, _)| made_at);
        Some(Self {
            inputs: ports.inputs.iter().map(|it| it.is_on(universe)).collect(),
            outputs: ports.outputs.iter().map(|it| it.is_on(universe)).collect(),
            is_settled: repeats
                || universe.generation() >= last_change.saturating_add(ports.settling_time),
            ports,
        })
    }
}

/// Steps `timeline` to the next generation at which inputs can safely change, and returns the change that flips the
/// inputs with these numbers. Returns `None` if the world has no such input.
pub(super) fn flip(
    timeline: &mut Timeline,
    inputs: &[usize],
) -> Result<Option<Change>, UniverseError> {
    let Some(ports) = timeline.title().ports().cloned() else {
        return Ok(None);
    };
    let safe = timeline.generation().checked_next_multiple_of(ports.period);
    timeline.request(safe.ok_or(UniverseError::LastGeneration)? - timeline.target())?;
    while timeline.has_work() {
        timeline.work(Work::milliseconds(100))?;
    }
    let universe = timeline.settle()?.universe;
    let eaters = |is_on: bool| {
        let inputs = inputs.iter().filter_map(|&number| ports.inputs.get(number));
        let cells = inputs
            .filter(|it| it.is_on(universe) == is_on)
            .flat_map(|it| &it.eater);
        Pattern::from_cells(cells.copied().map(Cell::alive))
    };
    let edit = Edit {
        erased: eaters(false)?,
        added: eaters(true)?,
        turn_number: None,
    };
    Ok((edit.changes(universe.cells())).then(|| Change::Edit(Arc::new(edit))))
}
