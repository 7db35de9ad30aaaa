//! An infinite world that is quick to fill and to empty, for running many small patterns under one rule.

use super::stepper_2d::Stepper2d;
use super::stepper_3d::Stepper3d;
use crate::engine::circuit::{Neighbours, TotalisticCircuit};
use crate::soup::generator::SoupGenerator;
use crate::{
    ALIVE, Bounds, Cell, Family, InstructionSet, Limits, Pattern, Position, Rule, SIDE, SoupRecipe,
    Topology, Universe, Work,
};

/// Cells that reach the wall of the 3D scratch box are centred again, if they leave this many cells of room.
const MIN_ROOM: i64 = 6;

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

    fn with_instruction_set(rule: Rule, limits: Limits, instructions: InstructionSet) -> Self {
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

    pub fn advance(&mut self, mut generations: u64) -> Option<Work> {
        let mut work = Work::NONE;
        while self.universe.is_none() {
            match &mut self.stepper {
                Stepper::TwoD(stepper) => return Some(stepper.advance(generations)),
                Stepper::ThreeD(stepper) => {
                    while generations > 0 && !stepper.is_at_wall() {
                        work += stepper.step();
                        generations -= 1;
                    }
                }
                Stepper::None => {}
            }
            if generations == 0 {
                return Some(work);
            }
            self.leave_wall()?;
        }
        Some(work + self.universe.as_mut()?.advance_measured(generations).ok()?)
    }

    fn leave_wall(&mut self) -> Option<()> {
        let cells = self.cells()?;
        let has_room = bounds_of(&cells).longest_side() + MIN_ROOM <= SIDE as i64;
        if has_room && matches!(self.stepper, Stepper::ThreeD(_)) {
            return self.load(&cells);
        }
        self.universe = Some(self.universe_of(cells)?);
        Some(())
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
            (None, Stepper::TwoD(stepper)) => {
                let mut cells = stepper.cells();
                cells.sort_unstable_by_key(|cell| (cell.position[1], cell.position[0]));
                cells
            }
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use strum::VariantArray;

    use super::*;
    use crate::testing::seeded;
    use crate::{Dimensions, Neighbourhood, SoupExtent, Symmetry, Totalistic, reference};

    fn rule_of(dimensions: Dimensions, [survive, birth]: [u32; 2], states: u16) -> Rule {
        let counts = |is_alive| if is_alive { survive } else { birth & !1 };
        let lives = |is_alive, count| counts(is_alive) >> count & 1 == 1;
        Totalistic::from_fn(dimensions, Neighbourhood::Moore, lives)
            .with_states(states)
            .into()
    }

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn it_sows_and_steps_as_a_universe_does(
            is_flat: bool,
            counts in prop_oneof![any::<[u32; 2]>(), [0..1u32 << 10, 0..1u32 << 10], Just([12, 8])],
            states in prop_oneof![3 => Just(2u16), 1 => 3..12u16, 1 => Just(256)],
            symmetry in prop::sample::select(Symmetry::VARIANTS),
            sides in [1..20u32, 50..70u32],
            seed: u64,
            strides in prop::collection::vec(1..7u64, 8),
        ) {
            let dimensions = if is_flat { Dimensions::Two } else { Dimensions::Three };
            let rule = rule_of(dimensions, counts, states);
            let mut worlds: Vec<_> = InstructionSet::available()
                .into_iter()
                .map(|set| ScratchWorld::with_instruction_set(rule, Limits::default(), set))
                .collect();
            // The second soup checks that the first was cleared, and is large enough to reach the wall.
            for (side, strides) in [(sides[0], &strides[..6]), (sides[1], &strides[6..])] {
                let extent = SoupExtent::Side(side);
                let soup = SoupRecipe { extent, density: 3.0 / f64::from(side + 6), seed, symmetry };
                let mut universe = worlds[0].universe_of([]).unwrap();
                universe.sow_recipe(soup).unwrap();
                for world in &mut worlds {
                    world.sow(soup).unwrap();
                }
                for &stride in strides {
                    universe.advance(stride).unwrap();
                    for world in &mut worlds {
                        world.advance(stride).unwrap();
                        prop_assert_eq!(world.population(), universe.population().total());
                    }
                }
                let expected: Vec<_> = universe.pattern().unwrap().cells().collect();
                for world in &worlds {
                    prop_assert!(world.cells().unwrap() == expected);
                }
            }
        }
    }

    #[test]
    fn gliders_that_fly_apart_and_into_things_end_as_in_a_universe() {
        let mut world = ScratchWorld::new(Rule::LIFE, Limits::default());
        for seed in 0..12 {
            // Soups that are spread thinly emit gliders that are alone for a while.
            let mut cells = Vec::new();
            for place in 0..16 {
                let extent = SoupExtent::Side(12);
                let seed = seed * 16 + place as u64;
                world
                    .sow(SoupRecipe {
                        extent,
                        density: 0.4,
                        seed,
                        ..SoupRecipe::default()
                    })
                    .unwrap();
                let by = [place % 4 * 110, place / 4 * 110, 0];
                let soup = Pattern::from_cells(world.cells().unwrap()).unwrap();
                cells.extend(soup.translated(by).unwrap().cells());
            }
            world.load(&cells).unwrap();
            let mut universe = world.to_universe().unwrap();
            for stride in [800, 402, 1600] {
                world.advance(stride).unwrap();
                universe.advance(stride).unwrap();
                assert_eq!(world.population(), universe.population().total());
                assert!(
                    universe
                        .pattern()
                        .unwrap()
                        .cells()
                        .eq(world.cells().unwrap())
                );
            }
        }
    }

    #[test]
    fn loaded_cells_go_on_as_in_the_naive_step_after_parts_have_gone_to_sleep() {
        for (text, side) in [
            ("B3/S23", 20),
            ("B36/S23", 20),
            ("4-5/5/2", 9),
            ("4-6/6/4", 8),
        ] {
            let rule: Rule = text.parse().unwrap();
            let mut world = ScratchWorld::new(rule, Limits::default());
            let extent = SoupExtent::Side(side);
            world
                .sow(SoupRecipe {
                    extent,
                    ..SoupRecipe::default()
                })
                .unwrap();
            world.advance(2).unwrap();
            let cells = world.cells().unwrap();
            assert!(cells.len() > 20, "{text}");
            world.load(&cells).unwrap();
            let mut expected = Pattern::from_cells(cells).unwrap();
            for stride in [[4; 30], [1; 30], [3; 30]].concat() {
                world.advance(stride).unwrap();
                for _ in 0..stride {
                    expected = reference::step(&rule, world.topology(), &expected);
                }
                assert!(expected.cells().eq(world.cells().unwrap()), "{text}");
            }
        }
    }
}
