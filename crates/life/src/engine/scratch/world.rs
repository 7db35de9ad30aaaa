//! An infinite world that is quick to fill and to empty, for running many small patterns under one rule.

use super::stepper_2d::Stepper2d;
use super::stepper_3d::Stepper3d;
use crate::engine::circuit::{Neighbours, TotalisticCircuit};
use crate::soup::SoupGenerator;
use crate::{
    ALIVE, Bounds, Cell, Family, InstructionSet, Limits, Pattern, Position, Rule, SIDE, SoupRecipe,
    Topology, Universe, Work,
};

enum Stepper {
    TwoD(Box<Stepper2d>),
    ThreeD(Box<Stepper3d>),
    None,
}

/// A reusable infinite world. The methods return `None` where a [`Universe`] would return an error.
pub struct ScratchWorld {
    rule: Rule,
    limits: Limits,
    instructions: InstructionSet,
    stepper: Stepper,
    /// An ordinary universe, which holds the cells when the stepper cannot.
    universe: Option<Universe>,
    /// The generator of the last soup, kept for the next soup of the same shape.
    generator: Option<SoupGenerator>,
}

impl ScratchWorld {
    pub fn new(rule: Rule, limits: Limits) -> Self {
        Self::with_instruction_set(rule, limits, InstructionSet::best())
    }

    pub(crate) fn with_instruction_set(
        rule: Rule,
        limits: Limits,
        instructions: InstructionSet,
    ) -> Self {
        let stepper = match rule.family() {
            Family::Totalistic(totalistic) if !rule.fills_empty_space() => {
                let circuit = TotalisticCircuit::new(&totalistic);
                match (circuit.neighbours, rule.states()) {
                    (Neighbours::Square, 2) => {
                        Stepper::TwoD(Box::new(Stepper2d::new(circuit, instructions)))
                    }
                    (Neighbours::Cube, states) => {
                        Stepper::ThreeD(Box::new(Stepper3d::new(circuit, states, instructions)))
                    }
                    _ => Stepper::None,
                }
            }
            _ => Stepper::None,
        };
        Self {
            rule,
            limits,
            instructions,
            stepper,
            universe: None,
            generator: None,
        }
    }

    fn topology(&self) -> Topology {
        Topology::infinite(self.rule.dimensions())
    }

    /// Empties the world, and returns whether the stepper can take cells in this box.
    fn clear_for(&mut self, cells: Bounds) -> bool {
        self.universe = None;
        match &mut self.stepper {
            Stepper::TwoD(stepper) => {
                stepper.clear();
                true
            }
            Stepper::ThreeD(stepper) => stepper.clear_for(cells),
            Stepper::None => false,
        }
    }

    /// Replaces the world's cells with `cells`, which must all be in different places.
    pub fn load(&mut self, cells: &[Cell]) -> Option<()> {
        if !self.clear_for(bounds_of(cells)) {
            self.universe = Some(self.universe_of(cells.iter().copied())?);
            return Some(());
        }
        for cell in cells {
            self.stepper.add_rows(cell.position, &[1], cell.state);
        }
        Some(())
    }

    /// Replaces the world's cells with a soup.
    pub fn sow(&mut self, soup: SoupRecipe) -> Option<()> {
        let bounds = soup.bounds(self.topology())?;
        if bounds.longest_side() > SIDE as i64 || !self.clear_for(bounds) {
            let mut universe = self.universe_of([])?;
            universe.sow_recipe(soup).ok()?;
            self.universe = Some(universe);
            return Some(());
        }
        self.generator.take_if(|generator| !generator.suits(soup));
        let generator = self.generator.get_or_insert_with(|| {
            SoupGenerator::new(soup, bounds, self.rule.dimensions(), self.instructions)
        });
        let rows = generator.rows(soup);
        let layers = rows.chunks(bounds.sides()[1] as usize);
        for (z, layer) in (bounds.min[2]..).zip(layers) {
            let start = [bounds.min[0], bounds.min[1], z];
            self.stepper.add_rows(start, layer, ALIVE);
        }
        Some(())
    }

    fn universe_of(&self, cells: impl IntoIterator<Item = Cell>) -> Option<Universe> {
        let mut universe = Universe::new(self.rule, self.topology(), self.limits).ok()?;
        universe.insert(&Pattern::from_cells(cells).ok()?).ok()?;
        Some(universe)
    }

    pub fn advance(&mut self, generations: u64) -> Option<Work> {
        match (&mut self.universe, &mut self.stepper) {
            (Some(universe), _) => universe.advance_measured(generations).ok(),
            (None, Stepper::TwoD(stepper)) => Some(stepper.advance(generations)),
            (None, Stepper::ThreeD(stepper)) => stepper.advance(generations, self.limits),
            (None, Stepper::None) => Some(Work::NONE),
        }
    }

    /// Counts the cells in any state.
    pub fn population(&self) -> u64 {
        match (&self.universe, &self.stepper) {
            (Some(universe), _) => universe.population().total(),
            (None, Stepper::TwoD(stepper)) => stepper.population(),
            (None, Stepper::ThreeD(stepper)) => stepper.population(),
            (None, Stepper::None) => 0,
        }
    }

    /// Returns the cells in reading order.
    pub fn cells(&self) -> Option<Vec<Cell>> {
        Some(match (&self.universe, &self.stepper) {
            (Some(universe), _) => universe.pattern().ok()?.cells().collect(),
            (None, Stepper::TwoD(stepper)) => stepper.cells(),
            (None, Stepper::ThreeD(stepper)) => stepper.cells(),
            (None, Stepper::None) => Vec::new(),
        })
    }

    pub fn to_universe(&self) -> Option<Universe> {
        match &self.universe {
            Some(universe) => Some(universe.clone()),
            None => self.universe_of(self.cells()?),
        }
    }
}

fn bounds_of(cells: &[Cell]) -> Bounds {
    let bounds = Bounds::around(cells.iter().map(|cell| Bounds::of_cell(cell.position)));
    bounds.unwrap_or(Bounds::of_cell([0; 3]))
}

impl Stepper {
    /// Adds rows of cells in one state. Each row runs along x, and the rows are consecutive in y.
    fn add_rows(&mut self, start @ [x, top, z]: Position, rows: &[u64], state: u8) {
        match self {
            Self::TwoD(stepper) => {
                for (y, &bits) in (top..).zip(rows) {
                    stepper.add_row([x, y, z], bits);
                }
            }
            Self::ThreeD(stepper) => stepper.add_rows(start, rows, state),
            Self::None => {}
        }
    }
}
