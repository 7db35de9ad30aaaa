//! Counts objects by their code.

use std::cell::OnceCell;
use std::cmp::Reverse;

use life::{Cell, Edges, Position, Universe, subtract};
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::identify::ash::{Ash, Core};
use crate::object::{
    CellList, CycleCache, Identity, Kind, Object, Symmetries, bounds_of, cells_of,
    independent_parts, moved, sorted, split,
};

/// The largest object that gets a code. Finding a code spells every orientation of every phase, gaps included.
const MAX_CELLS_IN_ALL_PHASES: u64 = 250_000;
const MAX_SIDE: i64 = 2000;

/// A kind of object, and how many there are of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Item {
    pub code: Option<String>,
    pub kind: Kind,
    pub period: u64,
    /// The shift in the orientation that the code spells.
    pub shift: Position,
    /// The population of the object's smallest phase.
    pub cells: u64,
    pub count: u64,
}

impl Item {
    fn uncoded(period: i64, shift: Position, cells: u64) -> Self {
        Self {
            code: None,
            kind: Identity::repeating(period as u64, shift).kind,
            period: period as u64,
            shift,
            cells,
            count: 1,
        }
    }
}

pub struct Inventory<'a> {
    cycles: &'a mut CycleCache,
    symmetries: OnceCell<Symmetries>,
}

impl<'a> Inventory<'a> {
    pub fn new(cycles: &'a mut CycleCache) -> Self {
        Self {
            cycles,
            symmetries: OnceCell::new(),
        }
    }

    /// The code of a world that repeats as `identity` says, if its cells do the same in an infinite world.
    pub fn code_of(&mut self, universe: &Universe, identity: Identity) -> Option<String> {
        let period = identity.period?;
        let cells = cells_on_plane(universe, period).filter(|cells| is_small(cells, period))?;
        let object = self.lone_object(universe, &cells, period)?;
        (identity_of(&object) == identity).then(|| self.item(&object).code)?
    }

    /// The identity of a world that repeats within `max_period` just as its cells would in an infinite world.
    pub fn identity_without_walls(
        &mut self,
        universe: &Universe,
        max_period: u64,
    ) -> Option<Identity> {
        let object =
            self.lone_object(universe, &cells_on_plane(universe, max_period)?, max_period)?;
        Some(identity_of(&object))
    }

    /// The object that a world's `cells` are on the infinite plane, if the world's walls make no difference to it.
    fn lone_object(
        &mut self,
        universe: &Universe,
        cells: &[Cell],
        max_period: u64,
    ) -> Option<Object> {
        let object = self.cycles.object(cells, max_period as usize)?;
        let is_same = universe.topology().edges() == Edges::Infinite
            || behaves_like(
                universe,
                std::slice::from_ref(&object),
                object.period() as u64,
            )?;
        is_same.then_some(object)
    }

    /// The contents of a bounded world that repeats, if they are objects that do not depend on its walls.
    pub fn contents_within_walls(&mut self, universe: &Universe, period: u64) -> Option<Vec<Item>> {
        let objects = split(
            self.cycles,
            &cells_on_plane(universe, period)?,
            period as usize,
        )?;
        behaves_like(universe, &objects, period)?.then(|| self.of_objects(&objects))
    }

    /// The contents of `ash`. `populations` must end at the generation of `ash`.
    pub fn of_ash(&mut self, ash: &Ash, populations: &[u64]) -> Vec<Item> {
        let mut items = self.of_objects(&ash.objects);
        if let Some(core) = &ash.core {
            match self.as_object(core) {
                Some(object) => items.extend(self.items_in(&object)),
                None => {
                    let cells = ash.fewest_core_cells(populations);
                    items.push(Item::uncoded(core.motion.period, core.motion.shift, cells));
                }
            }
        }
        merge_counts(items)
    }

    fn as_object(&mut self, core: &Core) -> Option<Object> {
        let period = core.motion.period as usize;
        if (core.cells.len() * period) as u64 > MAX_CELLS_IN_ALL_PHASES {
            return None;
        }
        self.cycles.object(&core.cells, period)
    }

    /// Splits an object into parts that never come near each other.
    fn independent(&mut self, whole: &Object) -> Option<Vec<Object>> {
        let phases: Vec<CellList> = (0..whole.period())
            .map(|generation| whole.cells_after(generation).collect())
            .collect();
        let parts = independent_parts(&self.cycles.rule, &phases, whole.cycle.shift);
        let objects = parts.iter().map(|it| self.cycles.object(it, phases.len()));
        objects.collect()
    }

    /// Counts objects, commonest first. An object that can be split counts as its parts.
    pub fn of_objects<'o>(&mut self, objects: impl IntoIterator<Item = &'o Object>) -> Vec<Item> {
        let mut by_shape = FxHashMap::<&CellList, Vec<Item>>::default();
        let mut items = Vec::new();
        for object in objects {
            let shape = by_shape.entry(&object.cycle.phases[0]);
            items.extend_from_slice(shape.or_insert_with(|| self.items_in(object)));
        }
        merge_counts(items)
    }

    fn items_in(&mut self, object: &Object) -> Vec<Item> {
        let parts = self.independent(object).unwrap_or(vec![object.clone()]);
        let mut items = Vec::new();
        for part in parts {
            let cells: CellList = part.cells_after(0).collect();
            let finest = split(self.cycles, &cells, part.period() as usize).unwrap_or(vec![part]);
            items.extend(finest.iter().map(|object| self.item(object)));
        }
        items
    }

    fn item(&self, object: &Object) -> Item {
        let cycle = &object.cycle;
        let fewest = cycle.phases.iter().map(Vec::len).min().unwrap_or(0);
        let mut item = Item::uncoded(object.period(), cycle.shift, fewest as u64);
        if is_small(&cycle.phases[0], item.period) {
            let rule = &self.cycles.rule;
            let symmetries = self.symmetries.get_or_init(|| Symmetries::of(rule));
            let (code, shift) = symmetries.code_and_shift(cycle);
            item.code = Some(code);
            item.shift = shift;
        }
        item
    }
}

fn identity_of(object: &Object) -> Identity {
    Identity::repeating(object.period() as u64, object.cycle.shift)
}

fn is_small(cells: &[Cell], period: u64) -> bool {
    cells.len() as u64 * period <= MAX_CELLS_IN_ALL_PHASES
        && bounds_of(cells).is_some_and(|bounds| bounds.longest_side() <= MAX_SIDE)
}

/// The world at an even generation. Objects are run from generation 0, and birth on 0 may store odd generations inverted.
fn at_even_generation(universe: &Universe) -> Option<Universe> {
    let mut universe = universe.clone();
    universe.advance(universe.generation() % 2).ok()?;
    Some(universe)
}

/// The offset that moves a world's cells to cells of the infinite plane that behave the same.
/// A bounded world counts its triangles from its corner, and the plane from the origin.
fn offset_to_plane(universe: &Universe) -> Position {
    let is_flipped = universe.topology().is_flipped([0; 3]);
    let is_triangular = !universe.rule().allows_shift([1, 0, 0]);
    [(is_flipped && is_triangular).into(), 0, 0]
}

/// The cells of a world that repeats, as the infinite plane has them, unless there are too many.
fn cells_on_plane(universe: &Universe, period: u64) -> Option<CellList> {
    let is_listable = universe.population().total() <= MAX_CELLS_IN_ALL_PHASES / period;
    let cells = cells_of(&is_listable.then(|| at_even_generation(universe))??)?;
    Some(moved(&cells, offset_to_plane(universe)).collect())
}

/// Whether a world with walls does for `period` generations just what `objects` do on the infinite plane.
fn behaves_like(universe: &Universe, objects: &[Object], period: u64) -> Option<bool> {
    let topology = universe.topology();
    let offset = offset_to_plane(universe);
    let in_world = |cell: Cell| {
        let position = topology.wrap(subtract(cell.position, offset))?;
        Some(Cell { position, ..cell })
    };
    let mut universe = at_even_generation(universe)?;
    for generation in 1..=period as i64 {
        universe.step().ok()?;
        let predicted = objects.iter().flat_map(|it| it.cells_after(generation));
        let predicted: Option<CellList> = predicted.map(in_world).collect();
        if predicted.map(sorted) != Some(cells_of(&universe)?) {
            return Some(false);
        }
    }
    Some(true)
}

fn merge_counts(mut items: Vec<Item>) -> Vec<Item> {
    items.sort_by(|a, b| a.code.cmp(&b.code));
    items.dedup_by(|next, first| {
        let is_same = first.code.is_some() && first.code == next.code;
        if is_same {
            first.count += next.count;
        }
        is_same
    });
    items.sort_by_key(|item| (Reverse(item.count), item.cells));
    items
}
