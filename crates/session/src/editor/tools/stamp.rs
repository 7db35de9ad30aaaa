//! A pattern that follows the pointer, and can be turned before it is placed.

use life::{
    Axis, Bounds, Cell, Dimensions, Orientation, Pattern, Position, Topology, Universe, add,
    subtract,
};
use scene::Edit;

use super::{MAX_CELLS, ToolError};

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
    /// The cells, with their bounding box centred on the origin.
    cells: Vec<Cell>,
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
            cells: pattern.cells().collect(),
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
        let before = self.cells.len();
        self.cells.retain(|cell| u16::from(cell.state) < states);
        before - self.cells.len()
    }

    pub fn is_moving(&self) -> bool {
        !self.lifted.cells.is_empty()
    }

    /// Rotates or reflects the cells, and centres their bounding box on the origin again.
    pub fn turn(&mut self, orientation: Orientation) {
        let corners = [self.bounds.min, self.bounds.max]
            .map(|corner| orientation.apply(corner))
            .map(Bounds::of_cell);
        let turned = Bounds::around(corners).unwrap_or(self.bounds);
        for cell in &mut self.cells {
            cell.position = subtract(orientation.apply(cell.position), turned.centre());
        }
        self.bounds = Bounds::centred(turned.sides());
    }

    pub fn bounds_at(&self, place: Position) -> Bounds {
        Bounds {
            min: add(self.bounds.min, place),
            max: add(self.bounds.max, place),
        }
    }

    pub fn cells_at(&self, place: Position) -> impl ExactSizeIterator<Item = Cell> {
        self.cells.iter().map(move |cell| Cell {
            position: add(cell.position, place),
            ..*cell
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
        let wrapped = |cell: Cell| {
            Some(Cell {
                position: topology.wrap(cell.position)?,
                ..cell
            })
        };
        let added = self
            .lifted
            .covered
            .cells()
            .chain(self.cells_at(place).filter_map(wrapped));
        let added = Pattern::from_cells(added)?;
        Ok(Edit {
            added,
            erased: self.lifted.cells.clone(),
            turn_number: None,
        })
    }
}
