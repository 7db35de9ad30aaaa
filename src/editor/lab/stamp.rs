//! A pattern in hand, which can be turned before it is put down.

use super::MAX_CELLS;
use crate::life::{Bounds, Cell, Dimensions, Pattern, Position, Universe, add, subtract};
use crate::scene::Edit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// A quarter turn about an axis.
    Rotate(usize),
    /// A mirror along an axis.
    Flip(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stamp {
    /// Their box is centred on the origin.
    cells: Vec<Cell>,
    bounds: Bounds,
    /// Cells that are being moved, and go from their old place when the stamp is put down.
    lifted: Pattern,
}

impl Stamp {
    pub fn new(pattern: &Pattern, world: Dimensions) -> Result<Self, String> {
        let bounds = pattern.bounds().ok_or("There are no cells in it.")?;
        if pattern.population().total() > MAX_CELLS as u64 {
            return Err(format!(
                "It has more than the limit of {MAX_CELLS} cells. Open it as a world of its own."
            ));
        } else if world == Dimensions::Two && bounds.sides()[2] > 1 {
            return Err("It is a 3D pattern, and this world is 2D.".to_owned());
        }
        let mut stamp =
            Self { cells: pattern.cells().collect(), bounds, lifted: Pattern::default() };
        stamp.transform(|position| position);
        Ok(stamp)
    }

    /// A stamp that moves these cells, and the place that puts them back where they are.
    pub fn lifted(pattern: Pattern) -> Result<(Self, Position), String> {
        let stamp = Self::new(&pattern, Dimensions::Three)?;
        let centre = pattern.bounds().map_or([0; 3], Bounds::centre);
        Ok((Self { lifted: pattern, ..stamp }, centre))
    }

    pub fn turn(&mut self, turn: Turn) {
        self.transform(|mut position| {
            match turn {
                Turn::Flip(axis) => position[axis] = -position[axis],
                Turn::Rotate(axis) => {
                    let (a, b) = ((axis + 1) % 3, (axis + 2) % 3);
                    (position[a], position[b]) = (-position[b], position[a]);
                }
            }
            position
        });
    }

    fn transform(&mut self, change: impl Fn(Position) -> Position) {
        let corners = [self.bounds.min, self.bounds.max]
            .map(&change)
            .map(|corner| Bounds { min: corner, max: corner });
        let turned = Bounds::around(corners).unwrap_or(self.bounds);
        for cell in &mut self.cells {
            cell.position = subtract(change(cell.position), turned.centre());
        }
        self.bounds = Bounds::centred(turned.sides());
    }

    pub fn bounds_at(&self, place: Position) -> Bounds {
        Bounds { min: add(self.bounds.min, place), max: add(self.bounds.max, place) }
    }

    pub fn cells_at(&self, place: Position) -> impl ExactSizeIterator<Item = Cell> {
        self.cells.iter().map(move |cell| Cell { position: add(cell.position, place), ..*cell })
    }

    /// Cells wrap round a wrapping world. Those past a dead edge, or in a state that the rule lacks, are left out.
    pub(super) fn edit_at(self, place: Position, universe: &Universe) -> Option<Edit> {
        let fitting =
            self.cells_at(place).filter(|cell| u16::from(cell.state) < universe.rule().states());
        let placed = fitting.filter_map(|cell| {
            Some(Cell { position: universe.topology().wrap(cell.position)?, ..cell })
        });
        Some(Edit { added: Pattern::from_cells(placed).ok()?, erased: self.lifted })
    }
}
