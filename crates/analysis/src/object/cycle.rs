//! A still life, oscillator or spaceship, confirmed by running it alone.

use std::convert::Infallible;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use life::{
    Bounds, Cell, Crop, Limits, Pattern, Position, Rule, ScratchWorld, Topology, Universe, add,
    subtract,
};
use rustc_hash::FxHashMap;

use crate::object::envelope::Envelope;

/// Cells sorted by z, then y, then x, which is the order in which patterns list them.
pub type CellList = Vec<Cell>;

pub fn cells_of(universe: &Universe) -> Option<CellList> {
    let mut cells = CellList::new();
    let planes = universe.cells().planes(Crop::none()).ok()?;
    let Ok(()) = planes.visit_rows_in_order(|start, states| {
        let (eighths, _) = states.as_chunks::<8>();
        for (first, eighth) in (0..)
            .step_by(8)
            .zip(eighths)
            .filter(|(_, it)| **it != [0; 8])
        {
            for (x, &state) in (first..).zip(eighth).filter(|&(_, &state)| state != 0) {
                let position = add(start, [x, 0, 0]);
                cells.push(Cell { position, state });
            }
        }
        Ok::<_, Infallible>(())
    });
    Some(cells)
}

pub fn bounds_of(cells: &[Cell]) -> Option<Bounds> {
    Bounds::around(cells.iter().map(|cell| Bounds {
        min: cell.position,
        max: cell.position,
    }))
}

pub fn moved(cells: &[Cell], by: Position) -> impl Iterator<Item = Cell> {
    cells.iter().map(move |cell| Cell {
        position: add(cell.position, by),
        ..*cell
    })
}

pub fn sorted(cells: impl IntoIterator<Item = Cell>) -> CellList {
    let mut cells: CellList = cells.into_iter().collect();
    cells.sort_unstable_by_key(
        |&Cell {
             position: [x, y, z],
             ..
         }| (z, y, x),
    );
    cells
}

/// The offset that moves `from` onto `to`, if they are the same shape.
pub fn shift_between(from: &[Cell], to: &[Cell]) -> Option<Position> {
    let shift = subtract(to.first()?.position, from.first()?.position);
    moved(from, shift).eq(to.iter().copied()).then_some(shift)
}

/// Returns `shift`, moved one cell along x if the rule does not allow it, as on a triangular grid.
pub fn nearest_shift(rule: &Rule, shift: Position) -> Position {
    subtract(shift, [i64::from(!rule.allows_shift(shift)), 0, 0])
}

pub fn infinite_world_of(rule: Rule, cells: &[Cell]) -> Option<Universe> {
    let mut universe = Universe::new(
        rule,
        Topology::infinite(rule.dimensions()),
        Limits::default(),
    )
    .ok()?;
    universe
        .insert(&Pattern::from_cells(cells.iter().copied()).ok()?)
        .ok()?;
    Some(universe)
}

#[derive(Debug)]
pub struct Cycle {
    /// The cells in each generation of the period. The first phase's first cell is at the origin, or beside it.
    pub phases: Vec<CellList>,
    pub shift: Position,
    envelope: Envelope,
}

impl Cycle {
    pub fn new(phases: Vec<CellList>, shift: Position) -> Self {
        let mut envelope = [[f64::INFINITY, f64::NEG_INFINITY]; 3];
        for (generation, phase) in phases.iter().enumerate() {
            let way = shift.map(|cells| cells as f64 / phases.len() as f64 * generation as f64);
            for cell in phase {
                for (axis, [low, high]) in envelope.iter_mut().enumerate() {
                    let place = cell.position[axis] as f64 - way[axis];
                    *low = low.min(place);
                    *high = high.max(place);
                }
            }
        }
        Self {
            phases,
            shift,
            envelope,
        }
    }
}

/// A cycle at a position in a world.
#[derive(Clone, Debug)]
pub struct Object {
    pub cycle: Arc<Cycle>,
    origin: Position,
}

impl Object {
    pub fn period(&self) -> i64 {
        self.cycle.phases.len() as i64
    }

    pub fn is_ship(&self) -> bool {
        self.cycle.shift != [0; 3]
    }

    /// The object's cells `generations` later. `generations` may be negative.
    pub fn cells_after(&self, generations: i64) -> impl ExactSizeIterator<Item = Cell> {
        let place = add(
            self.origin,
            self.cycle
                .shift
                .map(|cells| cells * generations.div_euclid(self.period())),
        );
        let phase = &self.cycle.phases[generations.rem_euclid(self.period()) as usize];
        phase.iter().map(move |cell| Cell {
            position: add(cell.position, place),
            ..*cell
        })
    }

    pub fn moved_by(&self, offset: Position) -> Self {
        Self {
            cycle: self.cycle.clone(),
            origin: add(self.origin, offset),
        }
    }

    /// The velocity in cells a generation.
    pub fn velocity(&self) -> [f64; 3] {
        self.cycle
            .shift
            .map(|cells| cells as f64 / self.period() as f64)
    }

    /// The box that the object always stays inside, if the box moves at the object's velocity.
    pub fn envelope(&self) -> Envelope {
        std::array::from_fn(|axis| {
            self.cycle.envelope[axis].map(|end| end + self.origin[axis] as f64)
        })
    }
}

/// Cells near the origin, which are hashed as one word each.
#[derive(PartialEq, Eq)]
struct Shape(CellList);

impl Hash for Shape {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for &Cell {
            position: [x, y, z],
            state,
        } in &self.0
        {
            hasher.write_i64(x ^ y << 16 ^ z << 32 ^ i64::from(state) << 48);
        }
    }
}

/// Runs shapes alone under one rule, and caches their cycles, since most shapes come up again and again.
pub struct CycleCache {
    pub rule: Rule,
    /// A spare world for running cells alone.
    pub world: ScratchWorld,
    /// Each shape's cycle, or the period up to which it is known to have none.
    cached: FxHashMap<Shape, Result<Arc<Cycle>, usize>>,
    cached_cells: usize,
    /// A buffer for the shape being looked up, reused to avoid allocation.
    shape: Shape,
}

impl CycleCache {
    /// The cache is cleared when it holds more cells than this.
    const MAX_CELLS: usize = 1_000_000;

    /// The largest non-repeating shape that is cached. Larger shapes are unlikely to come up again.
    const MAX_FAILED_SHAPE: usize = 24;

    pub fn new(rule: Rule) -> Self {
        Self {
            rule,
            world: ScratchWorld::new(rule, Limits::default()),
            cached: FxHashMap::default(),
            cached_cells: 0,
            shape: Shape(CellList::new()),
        }
    }

    /// The object that these cells are, if they come back to their shape within `max_period`.
    pub fn object(&mut self, cells: &[Cell], max_period: usize) -> Option<Object> {
        let origin = nearest_shift(&self.rule, cells.first()?.position);
        self.shape.0.clear();
        self.shape.0.extend(moved(cells, subtract([0; 3], origin)));
        let cycle = match self.cached.get(&self.shape) {
            Some(Ok(cycle)) => cycle.clone(),
            Some(&Err(longest)) if longest >= max_period => return None,
            _ => self.run_and_cache(self.shape.0.clone(), max_period)?,
        };
        // The answer must not depend on what happens to be cached.
        (cycle.phases.len() <= max_period).then_some(Object { cycle, origin })
    }

    fn run_and_cache(&mut self, shape: CellList, max_period: usize) -> Option<Arc<Cycle>> {
        let cycle = self.run(&shape, max_period).map(Arc::new);
        if self.cached_cells > Self::MAX_CELLS {
            self.cached.clear();
            self.cached_cells = 0;
        }
        if cycle.is_some() || shape.len() <= Self::MAX_FAILED_SHAPE {
            let periods = cycle.as_ref().map_or(0, |cycle| cycle.phases.len());
            self.cached_cells += shape.len() * (1 + periods);
            self.cached
                .insert(Shape(shape), cycle.clone().ok_or(max_period));
        }
        cycle
    }

    fn run(&mut self, shape: &[Cell], max_period: usize) -> Option<Cycle> {
        let (period, shift) = self.first_return(shape, max_period)?;
        let mut phases = vec![shape.to_vec()];
        self.world.load(shape)?;
        for _ in 1..period {
            self.world.advance(1)?;
            phases.push(self.world.cells()?);
        }
        Some(Cycle::new(phases, shift))
    }

    /// The period and shift of a shape. Most shapes have none, so cells are listed only when the populations agree.
    fn first_return(&mut self, shape: &[Cell], max_period: usize) -> Option<(usize, Position)> {
        let Self { rule, world, .. } = self;
        let alternates = rule.alternates(Topology::infinite(rule.dimensions()));
        let shift_since = |world: &ScratchWorld, earlier: &[Cell], generations: usize| {
            let is_alike = earlier.len() as u64 == world.population()
                && (!alternates || generations.is_multiple_of(2));
            shift_between(earlier, &is_alike.then(|| world.cells())??)
                .filter(|&shift| rule.allows_shift(shift))
        };
        world.load(shape)?;
        let mut marked_at = 0;
        let mut marked = CellList::new();
        for generation in 1..=max_period {
            world.advance(1)?;
            if !(1..=8 * shape.len() as u64 + 200).contains(&world.population()) {
                return None;
            }
            if let Some(shift) = shift_since(world, shape, generation) {
                return Some((generation, shift));
            }
            // The shape has turned into something else that repeats, so it will never return.
            if shift_since(world, &marked, generation - marked_at).is_some() {
                return None;
            }
            if generation >= 4 && generation.is_power_of_two() {
                marked_at = generation;
                marked = world.cells()?;
            }
        }
        None
    }
}
