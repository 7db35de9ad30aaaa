//! A pattern that follows the pointer, and can be turned and stepped before it is placed.

use std::sync::Arc;

use life::{
    Axis, Bounds, Cell, Dimensions, Limits, Orientation, Pattern, Position, Rule, Topology,
    Universe, Work, add, subtract,
};
use scene::Edit;

use super::{MAX_CELLS, ToolError};
use crate::Request;

/// A stamp with more cells than this gets no phases, no lanes and no forecast.
const MAX_STEPPED_CELLS: usize = 20_000;

/// The most work that reaching a phase may take, since the frame waits for it.
const PHASE_WORK: Work = Work::milliseconds(50);
const PHASE_LIMITS: Limits = Limits::megabytes(100);

/// Cells of the world that are about to be moved or removed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lifted {
    pub cells: Pattern,
    /// The cells underneath `cells`, which reappear when those are taken away.
    pub covered: Pattern,
}

impl Lifted {
    /// The position at which a stamp of these cells leaves them unmoved.
    pub fn centre(&self) -> Position {
        self.cells.bounds().map_or([0; 3], Bounds::centre)
    }

    pub fn into_removal(self) -> Edit {
        Edit {
            erased: self.cells,
            added: self.covered,
            turn_number: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stamp {
    /// The cells at phase 0, with their bounding box centred on the origin.
    start: Arc<Vec<Cell>>,
    /// Where the origin of `start` was in the pattern. On a grid of triangles, that says which way each cell points.
    centre: Position,
    /// How many generations `cells` are on from `start`.
    phase: u64,
    cells: Arc<Vec<Cell>>,
    bounds: Bounds,
    /// The cells being moved, which leave their old position when the stamp is placed.
    lifted: Lifted,
}

impl Stamp {
    pub fn new(pattern: &Pattern, world: Dimensions) -> Result<Self, ToolError> {
        let bounds = pattern.bounds().ok_or(ToolError::EmptyStamp)?;
        if pattern.population().total() > MAX_CELLS as u64 {
            return Err(ToolError::LargeStamp);
        }
        if world == Dimensions::Two && bounds.sides()[Axis::Z] > 1 {
            return Err(ToolError::SolidInPlane);
        }
        let mut stamp = Self {
            start: Arc::new(pattern.cells().collect()),
            centre: [0; 3],
            phase: 0,
            cells: Arc::default(),
            bounds,
            lifted: Lifted::default(),
        };
        stamp.turn(Orientation::IDENTITY);
        Ok(stamp)
    }

    /// Makes a stamp that moves cells of the world. Placing it at [`Lifted::centre`] leaves them where they are.
    pub fn moving(lifted: Lifted) -> Result<Self, ToolError> {
        let stamp = Self::new(&lifted.cells, Dimensions::Three)?;
        Ok(Self { lifted, ..stamp })
    }

    /// Drops the cells whose state is `states` or higher, and returns how many there were.
    pub fn keep_states_below(&mut self, states: u16) -> usize {
        let before = self.start.len();
        self.cells = Arc::default();
        Arc::make_mut(&mut self.start).retain(|cell| u16::from(cell.state) < states);
        self.turn(Orientation::IDENTITY);
        before - self.start.len()
    }

    pub fn is_moving(&self) -> bool {
        !self.lifted.cells.is_empty()
    }

    /// Goes back to phase 0, rotates or reflects the cells, and centres their bounding box on the origin again.
    pub fn turn(&mut self, orientation: Orientation) {
        self.cells = Arc::default();
        let start = Arc::make_mut(&mut self.start);
        for cell in start.iter_mut() {
            cell.position = orientation.apply(cell.position);
        }
        let turned = bounds_of(start).unwrap_or(Bounds::of_cell([0; 3]));
        for cell in start {
            cell.position = subtract(cell.position, turned.centre());
        }
        self.centre = add(orientation.apply(self.centre), turned.centre());
        self.bounds = Bounds::centred(turned.sides());
        self.phase = 0;
        self.cells = self.start.clone();
    }

    /// The cells at phase 0.
    pub fn start(&self) -> &Arc<Vec<Cell>> {
        &self.start
    }

    pub fn phase(&self) -> u64 {
        self.phase
    }

    /// Moves the phase by `generations`, wrapping round `period` if there is one. After an error, nothing has changed.
    ///
    /// The cells are not centred again, so that an oscillator stays in place and a ship stays on its lane.
    pub fn step(
        &mut self,
        generations: i64,
        period: Option<u64>,
        rule: Rule,
    ) -> Result<(), ToolError> {
        if rule.fills_empty_space() {
            return Err(ToolError::NoPhases(rule));
        }
        let phase = self.phase as i64 + generations;
        let phase = period.map_or(phase, |period| phase.rem_euclid(period as i64));
        let phase = u64::try_from(phase).map_err(|_| ToolError::NoEarlierPhase)?;
        let start = self.start_on_grid(rule).ok_or(ToolError::SlowPhase)?;
        let mut alone = Universe::new(rule, Topology::infinite(rule.dimensions()), PHASE_LIMITS)?;
        alone
            .insert(&start)
            .map_err(|_| ToolError::MissingStates(rule))?;
        let mut work = Work::NONE;
        for _ in 0..phase {
            work += Work::LEAST
                + alone
                    .advance_measured(1)
                    .map_err(|_| ToolError::SlowPhase)?;
            if work > PHASE_WORK || alone.population().total() > MAX_STEPPED_CELLS as u64 {
                return Err(ToolError::SlowPhase);
            }
        }
        let back = subtract([0; 3], self.grid_offset(rule));
        let cells: Vec<_> = alone.pattern()?.cells().map(moved(back)).collect();
        self.bounds = bounds_of(&cells).ok_or(ToolError::EmptyPhase)?;
        self.cells = Arc::new(cells);
        self.phase = phase;
        Ok(())
    }

    /// The offset that makes the stamp's triangles point as the pattern's did. It is zero on every other grid.
    fn grid_offset(&self, rule: Rule) -> Position {
        [i64::from(!rule.allows_shift(self.centre)), 0, 0]
    }

    /// The cells at phase 0 as a pattern to step, unless there are too many.
    fn start_on_grid(&self, rule: Rule) -> Option<Pattern> {
        let cells = self
            .start
            .iter()
            .copied()
            .map(moved(self.grid_offset(rule)));
        (cells.len() <= MAX_STEPPED_CELLS).then(|| Pattern::from_cells(cells).ok())?
    }

    /// The request for the stamp's period and lanes, unless the stamp is too large.
    pub fn behaviour_request(&self, number: u64, rule: Rule) -> Option<Request> {
        let pattern = self.start_on_grid(rule)?;
        Some(Request::Behaviour { number, pattern })
    }

    /// The request for what placing the stamp will lead to, unless the stamp is too large or does not fit.
    pub fn forecast_request(
        &self,
        number: u64,
        place: Position,
        topology: Topology,
    ) -> Option<Request> {
        if self.cells.len() > MAX_STEPPED_CELLS || self.fit_error(place, topology).is_some() {
            return None;
        }
        Some(Request::Forecast {
            number,
            removal: Arc::new(self.lifted.clone().into_removal()),
            pattern: Pattern::from_cells(self.wrapped_at(place, topology)).ok()?,
        })
    }

    pub fn bounds_at(&self, place: Position) -> Bounds {
        Bounds {
            min: add(self.bounds.min, place),
            max: add(self.bounds.max, place),
        }
    }

    pub fn cells_at(&self, place: Position) -> impl ExactSizeIterator<Item = Cell> {
        self.cells.iter().copied().map(moved(place))
    }

    fn wrapped_at(&self, place: Position, topology: Topology) -> impl Iterator<Item = Cell> {
        self.cells_at(place).filter_map(move |cell| {
            Some(Cell {
                position: topology.wrap(cell.position)?,
                ..cell
            })
        })
    }

    /// Why the stamp cannot be placed at `place` without losing a cell, if it cannot.
    pub fn fit_error(&self, place: Position, topology: Topology) -> Option<ToolError> {
        let bounds = self.bounds_at(place);
        let room = topology.bounds().sides();
        if (0..3).any(|axis| bounds.sides()[axis] > room[axis]) {
            Some(ToolError::LargerThanWorld)
        } else if topology.wrap(bounds.min).is_none()
            || topology.wrap(bounds.max).is_none()
            || (topology.twist().is_some() && !topology.bounds().contains_box(bounds))
        {
            Some(ToolError::PartlyOutside)
        } else {
            None
        }
    }

    /// The edit that places the stamp. Cells wrap round a wrapping world, and none is ever left out.
    pub(super) fn edit_at(&self, place: Position, universe: &Universe) -> Result<Edit, ToolError> {
        let topology = universe.topology();
        if let Some(fit_error) = self.fit_error(place, topology) {
            return Err(fit_error);
        }
        let rule = universe.rule();
        if self
            .cells
            .iter()
            .any(|cell| u16::from(cell.state) >= rule.states())
        {
            return Err(ToolError::MissingStates(*rule));
        }
        let added = self
            .lifted
            .covered
            .cells()
            .chain(self.wrapped_at(place, topology));
        let added = Pattern::from_cells(added)?;
        Ok(Edit {
            added,
            erased: self.lifted.cells.clone(),
            turn_number: None,
        })
    }
}

fn bounds_of(cells: &[Cell]) -> Option<Bounds> {
    Bounds::around(cells.iter().map(|cell| Bounds::of_cell(cell.position)))
}

fn moved(by: Position) -> impl Fn(Cell) -> Cell {
    move |cell| Cell {
        position: add(cell.position, by),
        ..cell
    }
}
