//! A 2D two-state world of small tiles, which sleep while nothing near them changes.

use fearless_simd::{Simd, dispatch};
use rustc_hash::FxHashMap;

use super::window::{EMPTY, HALF, MARGIN, OWNED, WORDS, Window, advanced};
use crate::engine::circuit::TotalisticCircuit;
use crate::{Bounds, Cell, InstructionSet, Position, set_bits};

/// The origin is in the middle of a tile.
const ORIGIN: i64 = OWNED / 2;

/// The index of a tile that stays empty, and stands for every neighbour that has not been made.
const NOWHERE: u32 = 0;

#[derive(Clone, Copy, Default)]
struct Links {
    place: [i64; 2],
    /// The 3x3 tiles around this tile, in reading order.
    around: [u32; 9],
    is_awake: bool,
}

pub struct Tiles {
    circuit: TotalisticCircuit,
    instruction_set: InstructionSet,
    windows: Vec<Window>,
    links: Vec<Links>,
    tile_at: FxHashMap<[i64; 2], u32>,
    /// The tiles to step next. A tile sleeps if nothing near it differs from one stride ago.
    awake: Vec<u32>,
    stride: u64,
    /// The next cells of the awake tiles, held back until every tile has been read.
    stepped: Vec<[Window; 2]>,
    /// The stepped tiles, each with a bit for every tile whose window shows a changed cell.
    changed: Vec<(u32, u64)>,
    /// The lowest and the highest place of any tile.
    extent: [[i64; 2]; 2],
    population: u64,
}

impl Tiles {
    pub fn new(circuit: TotalisticCircuit, instruction_set: InstructionSet) -> Self {
        let mut scratch = Self {
            circuit,
            instruction_set,
            windows: Vec::new(),
            links: Vec::new(),
            tile_at: FxHashMap::default(),
            awake: Vec::new(),
            stride: 0,
            stepped: Vec::new(),
            changed: Vec::new(),
            extent: [[0; 2]; 2],
            population: 0,
        };
        scratch.clear();
        scratch
    }

    pub fn clear(&mut self) {
        self.windows.clear();
        self.windows.push(EMPTY);
        self.links.clear();
        self.links.push(Links::default());
        self.tile_at.clear();
        self.awake.clear();
        self.stride = 0;
        self.extent = [[0; 2]; 2];
        self.population = 0;
    }

    /// Adds live cells along x, at places that are empty.
    pub fn add_row(&mut self, [x, y, _]: Position, mut bits: u64) {
        let [mut x, y] = [x, y].map(|place| place + ORIGIN);
        let row = (y.rem_euclid(OWNED) + MARGIN) as usize;
        self.population += u64::from(bits.count_ones());
        while bits != 0 {
            let column = x.rem_euclid(OWNED);
            let count = OWNED - column;
            let tile = self.tile([x, y].map(|place| place.div_euclid(OWNED)));
            let cells = (bits & ((1 << count) - 1)) << (column + MARGIN);
            self.windows[tile as usize].0[row % WORDS] |= cells << (row / WORDS * 32);
            // Before the first step there is no need to wake a tile, since that step wakes them all.
            if self.stride > 0 {
                self.wake_around(tile, self.windows[tile as usize].seen_from());
            }
            bits >>= count;
            x += count;
        }
    }

    pub fn population(&self) -> u64 {
        self.population
    }

    /// Returns the cells in no particular order.
    pub fn cells(&self) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(self.population as usize);
        for tile in (0..self.windows.len()).filter(|&tile| !self.windows[tile].is_empty()) {
            self.list(tile, &mut cells);
        }
        cells
    }

    fn list(&self, tile: usize, cells: &mut Vec<Cell>) {
        let [left, top] = self.links[tile]
            .place
            .map(|it| it * OWNED - ORIGIN - MARGIN);
        for (word, &bits) in (0..).zip(&self.windows[tile].0) {
            cells.extend(set_bits(bits).map(i64::from).map(|bit| {
                Cell::alive([left + bit % 32, top + word + bit / 32 * WORDS as i64, 0])
            }));
        }
    }

    /// Offers `wants` the cells of each awake tile that has exactly `count` cells and empty
    /// neighbours, and removes those that it accepts.
    pub fn take_lone(&mut self, count: u32, mut wants: impl FnMut(&[Cell]) -> bool) {
        let mut lone = Vec::new();
        dispatch!(self.instruction_set.level(), _simd => self.find_lone(count, &mut lone));
        for tile in lone {
            let mut cells = Vec::with_capacity(count as usize);
            self.list(tile, &mut cells);
            if wants(&cells) {
                self.windows[tile] = EMPTY;
                self.population -= u64::from(count);
            }
        }
    }

    #[inline(always)]
    fn find_lone(&self, count: u32, lone: &mut Vec<usize>) {
        for &tile in &self.awake {
            let is_clear = |&other: &u32| other == tile || self.windows[other as usize].is_empty();
            if self.windows[tile as usize].population() == count
                && self.links[tile as usize].around.iter().all(is_clear)
            {
                lone.push(tile as usize);
            }
        }
    }

    /// Whether all the tiles that `place` touches are empty.
    pub fn is_clear(&self, place: Bounds) -> bool {
        let [low, high] = [place.min, place.max].map(|[x, y, _]| [x, y].map(tile_of));
        let low = [0, 1].map(|axis| low[axis].max(self.extent[0][axis]));
        let high = [0, 1].map(|axis| high[axis].min(self.extent[1][axis]));
        let mut places = (low[1]..=high[1]).flat_map(|y| (low[0]..=high[0]).map(move |x| [x, y]));
        places.all(|place| {
            let tile = self.tile_at.get(&place);
            tile.is_none_or(|&tile| self.windows[tile as usize].is_empty())
        })
    }

    /// Advances by at most [`MARGIN`] generations, and returns how many tiles were stepped.
    pub fn advance(&mut self, generations: u64) -> u64 {
        if generations != self.stride {
            self.stride = generations;
            self.wake_all();
        }
        let awake = self.awake.len();
        let level = self.instruction_set.level();
        if self.circuit.is_life {
            dispatch!(level, simd => self.step_awake::<_, true>(simd));
        } else {
            dispatch!(level, simd => self.step_awake::<_, false>(simd));
        }
        awake as u64
    }

    #[inline(always)]
    fn step_awake<S: Simd, const IS_LIFE: bool>(&mut self, simd: S) {
        // The copy lets the compiler keep the circuit in registers while the tiles are written.
        let circuit = self.circuit;
        if !self.awake.len().is_multiple_of(2) {
            self.awake.push(NOWHERE);
        }
        let (pairs, _) = self.awake.as_chunks::<2>();
        if self.stepped.len() < pairs.len() {
            self.stepped.resize(pairs.len(), [EMPTY; 2]);
        }
        for (pair, stepped) in pairs.iter().zip(&mut self.stepped) {
            let around = pair.map(|tile| &self.links[tile as usize].around);
            *stepped = advanced::<S, IS_LIFE>(simd, &circuit, &self.windows, around, self.stride);
        }
        let mut changed = std::mem::take(&mut self.changed);
        changed.resize(self.awake.len(), (NOWHERE, 0));
        // The change in population is summed lane by lane, and across the lanes only once.
        let mut gains = [0; HALF];
        let stepped = self.awake.iter().zip(self.stepped.as_flattened());
        for ((&tile, next), changed) in stepped.zip(&mut changed) {
            let old = &mut self.windows[tile as usize];
            let changes = Window(std::array::from_fn(|word| old.0[word] ^ next.0[word]));
            for (word, (new, old)) in next.0.iter().zip(&old.0).enumerate() {
                gains[word % HALF] += i64::from(new.count_ones()) - i64::from(old.count_ones());
            }
            *old = *next;
            *changed = (tile, changes.seen_from());
            self.links[tile as usize].is_awake = false;
        }
        self.population = self.population.wrapping_add_signed(gains.iter().sum());
        self.awake.clear();
        for &(tile, sides) in &changed {
            self.wake_around(tile, sides);
        }
        self.changed = changed;
    }

    fn wake_all(&mut self) {
        for tile in 1..self.windows.len() {
            self.wake_around(tile as u32, self.windows[tile].seen_from());
        }
    }

    #[inline(always)]
    fn wake_around(&mut self, tile: u32, sides: u64) {
        for side in set_bits(sides) {
            let mut other = self.links[tile as usize].around[side as usize];
            if other == NOWHERE {
                other = self.tile(beside(self.links[tile as usize].place, side as usize));
            }
            // Whether a tile is awake cannot be predicted, so the push does not branch on it.
            let was_awake = std::mem::replace(&mut self.links[other as usize].is_awake, true);
            self.awake.push(other);
            self.awake
                .truncate(self.awake.len() - usize::from(was_awake));
        }
    }

    /// Returns the tile at `place`, and makes the tile if it is missing.
    fn tile(&mut self, place: [i64; 2]) -> u32 {
        let new = self.windows.len() as u32;
        let tile = *self.tile_at.entry(place).or_insert(new);
        if tile == new {
            let mut around = [NOWHERE; 9];
            for (side, other) in around.iter_mut().enumerate() {
                *other = *self.tile_at.get(&beside(place, side)).unwrap_or(&NOWHERE);
            }
            let [low, high] = self.extent;
            self.extent = [
                [0, 1].map(|axis| low[axis].min(place[axis])),
                [0, 1].map(|axis| high[axis].max(place[axis])),
            ];
            self.windows.push(EMPTY);
            self.links.push(Links {
                place,
                around,
                is_awake: false,
            });
            for side in (0..9).filter(|&side| around[side] != NOWHERE) {
                self.links[around[side] as usize].around[8 - side] = tile;
            }
        }
        tile
    }
}

fn tile_of(place: i64) -> i64 {
    (place + ORIGIN).div_euclid(OWNED)
}

fn beside([x, y]: [i64; 2], side: usize) -> [i64; 2] {
    [x + side as i64 % 3 - 1, y + side as i64 / 3 - 1]
}
