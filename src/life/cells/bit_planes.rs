//! Cells stored as bit planes, chunk by chunk. They have no rule, and do not step by themselves.
//!
//! A cell has one bit for "alive", and a counter of the generations that it has left to fade, which
//! is 0 for cells that are alive or empty.

use std::hash::BuildHasher;

use fearless_simd::dispatch;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{ChunkKey, ChunkView, Layout, Row, RowPlace, SIDE, Sheet, set_bits};
use crate::life::{
    Axis, InstructionSet, Limits, Pattern, Population, Position, Topology, UniverseError,
};

/// A chunk's place in memory.
pub(in crate::life) type ChunkId = u32;

/// Stands for every chunk that does not exist. It is always empty, so readers need no test.
pub(in crate::life) const NOWHERE: ChunkId = 0;

#[derive(Clone)]
pub(crate) struct BitPlanes {
    pub layout: Layout,
    pub limits: Limits,
    pub instruction_set: InstructionSet,
    /// For each chunk, a sheet a layer.
    pub(in crate::life) alive: Vec<Box<[Sheet]>>,
    /// For each chunk and each of its layers, a sheet for each bit of the counter.
    pub(in crate::life) fade: Vec<Box<[Sheet]>>,
    keys: Vec<Option<ChunkKey>>,
    index: FxHashMap<ChunkKey, ChunkId>,
    unused: Vec<ChunkId>,
}

impl BitPlanes {
    pub fn new(topology: Topology, states: u16, limits: Limits) -> Self {
        let layout = Layout::new(topology, states);
        Self {
            layout,
            limits,
            instruction_set: InstructionSet::best(),
            alive: vec![Sheet::empty_stack(layout.layers())],
            fade: vec![Sheet::empty_stack(layout.layers() * layout.fade_planes)],
            keys: vec![None],
            index: FxHashMap::default(),
            unused: Vec::new(),
        }
    }

    pub fn chunk_count(&self) -> usize {
        self.index.len()
    }

    /// The cells of all its chunks, filled or not.
    pub fn capacity(&self) -> u64 {
        self.layout.footprint(self.chunk_count() as u64).cells
    }

    /// Every chunk, in memory order. Some may be empty.
    pub fn chunks(&self) -> impl Iterator<Item = ChunkView<'_>> {
        (0..)
            .zip(&self.keys)
            .filter_map(|(id, key)| Some(self.view((*key)?, id)))
    }

    pub fn has_chunk(&self, key: ChunkKey) -> bool {
        self.index.contains_key(&key)
    }

    /// An empty one where there is none. It never looks across a wrapping edge.
    pub fn chunk_at(&self, key: ChunkKey) -> ChunkView<'_> {
        self.view(key, self.find(key).unwrap_or(NOWHERE))
    }

    fn view(&self, key: ChunkKey, id: ChunkId) -> ChunkView<'_> {
        ChunkView::new(
            &self.layout,
            key,
            &self.alive[id as usize],
            &self.fade[id as usize],
        )
    }

    pub(super) fn visit_rows_in_order<E>(
        &self,
        mut visit: impl FnMut(Position, &[u8; SIDE]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut chunks: Vec<_> = self.chunks().collect();
        chunks.sort_unstable_by_key(|chunk| {
            let ChunkKey([x, y, z]) = chunk.key;
            [z, y, x]
        });
        for slab in chunks.chunk_by(|a, b| a.key.0[Axis::Z] == b.key.0[Axis::Z]) {
            for z in 0..self.layout.layers() {
                for band in slab.chunk_by(|a, b| a.key.0[Axis::Y] == b.key.0[Axis::Y]) {
                    let filled = band
                        .iter()
                        .fold(0, |rows, chunk| rows | chunk.filled(z).rows());
                    for y in set_bits(filled).map(|y| y as usize) {
                        for chunk in band.iter().filter(|chunk| chunk.filled_row(y, z) != 0) {
                            visit(chunk.row_start(y, z), &chunk.states(y, z))?;
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Checks that the chunks of `pattern` alone would fit, and makes none.
    pub fn check_room_for(&self, pattern: &Pattern) -> Result<(), UniverseError> {
        let layout = &self.layout;
        let check = |chunks: u64| self.limits.check_growth(layout.footprint(chunks));
        let in_box = pattern
            .bounds()
            .map_or(0, |bounds| layout.count_covering(bounds));
        if check(in_box.min(2 * pattern.row_count())).is_ok() {
            return Ok(());
        }
        check(pattern.row_count() / (SIDE * layout.layers()) as u64)?;
        let mut keys = FxHashSet::default();
        for end in pattern
            .strips()
            .flat_map(|strip| [strip.start, strip.last_cell()])
        {
            if keys.insert(layout.key_of(end)) {
                check(keys.len() as u64)?;
            }
        }
        Ok(())
    }

    pub(super) fn state(&self, position: Position) -> u8 {
        if !self.layout.topology.bounds().contains(position) {
            return 0;
        }
        let (RowPlace { key, y, z }, x) = self.layout.locate(position);
        self.chunk_at(key).states(y, z)[x]
    }

    pub(super) fn population(&self) -> Population {
        #[inline(always)]
        fn count(sheet: &Sheet) -> u64 {
            sheet.0.iter().map(|row| u64::from(row.count_ones())).sum()
        }
        let mut alive = 0;
        let mut filled = 0;
        for chunk in self.chunks() {
            // The baseline x86 instructions have no population count.
            dispatch!(self.instruction_set.level(), _ => for z in 0..chunk.alive.len() {
                alive += count(&chunk.alive[z]);
                filled += count(&chunk.filled(z));
            });
        }
        Population {
            alive,
            fading: filled - alive,
        }
    }

    pub(super) fn fingerprint(&self) -> u64 {
        let of_chunk = |chunk: ChunkView| {
            let sheets = (0..chunk.alive.len())
                .flat_map(|z| std::iter::once(&chunk.alive[z]).chain(chunk.fade(z)));
            let filled = sheets.enumerate().filter(|(_, sheet)| !sheet.is_empty());
            filled
                .map(|(index, sheet)| FxBuildHasher.hash_one((chunk.key, index, sheet.0)))
                .fold(0, u64::wrapping_add)
        };
        self.chunks().map(of_chunk).fold(0, u64::wrapping_add)
    }

    /// Writes a pattern that lies inside the world. One that outgrows the limits is left partly written.
    pub fn insert(&mut self, pattern: &Pattern) -> Result<(), UniverseError> {
        self.write(Row::adding(pattern, self.layout.states))
    }

    /// Empties the places where `pattern` has cells.
    pub fn erase(&mut self, pattern: &Pattern) -> Result<(), UniverseError> {
        self.write(Row::erasing(pattern, self.layout.topology.bounds()))
    }

    fn write(&mut self, rows: impl Iterator<Item = (Position, Row)>) -> Result<(), UniverseError> {
        for (start, row) in rows {
            for (place, part) in self.layout.place(start, &row) {
                self.write_in_chunk(place, &part)?;
            }
        }
        Ok(())
    }

    pub(super) fn write_in_chunk(
        &mut self,
        place: RowPlace,
        row: &Row,
    ) -> Result<(), UniverseError> {
        if row.written() == 0 {
            return Ok(());
        }
        let id = match self.find(place.key) {
            Some(id) => id,
            None => self.add_chunk(place.key)?,
        };
        self.overwrite(id, place, row);
        Ok(())
    }
}

/// For an engine that keeps its cells here.
impl BitPlanes {
    pub(in crate::life) fn find(&self, key: ChunkKey) -> Option<ChunkId> {
        self.index.get(&key).copied()
    }

    pub(in crate::life) fn add_chunk(&mut self, key: ChunkKey) -> Result<ChunkId, UniverseError> {
        self.limits
            .check_growth(self.layout.footprint(self.chunk_count() as u64 + 1))?;
        let id = self.unused.pop().unwrap_or_else(|| {
            self.keys.push(None);
            self.alive.push(Box::default());
            self.fade.push(Box::default());
            self.keys.len() as ChunkId - 1
        });
        for planes in [&mut self.alive, &mut self.fade] {
            planes[id as usize] = Sheet::empty_stack(planes[NOWHERE as usize].len());
        }
        self.keys[id as usize] = Some(key);
        self.index.insert(key, id);
        Ok(id)
    }

    pub(in crate::life) fn remove_chunk(&mut self, id: ChunkId) {
        if let Some(key) = self.keys[id as usize].take() {
            self.index.remove(&key);
            self.alive[id as usize] = Box::default();
            self.fade[id as usize] = Box::default();
            self.unused.push(id);
        }
    }

    pub(in crate::life) fn overwrite(&mut self, id: ChunkId, place: RowPlace, row: &Row) {
        let RowPlace { y, z, .. } = place;
        let written = row.written();
        let planes = self.layout.fade_planes;
        let fade = self.fade[id as usize][z * planes..][..planes]
            .iter_mut()
            .zip(row.fade);
        for (sheet, bits) in fade.chain([(&mut self.alive[id as usize][z], row.alive)]) {
            sheet.0[y] = sheet.0[y] & !written | bits;
        }
    }
}
