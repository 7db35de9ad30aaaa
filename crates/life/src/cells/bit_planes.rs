//! Cells stored as bit planes, chunk by chunk. Bit planes have no rule, and do not step by themselves.
//!
//! A cell has one bit for "alive", and a counter of the generations that it has left to fade, which is 0
//! for cells that are alive or empty.

use std::hash::BuildHasher;
use std::io::{self, Read, Write};

use borsh::{BorshDeserialize, BorshSerialize};
use fearless_simd::dispatch;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{ChunkKey, ChunkView, Layout, Revision, Row, RowPlace, SIDE, Sheet};
use crate::{
    Bounds, InstructionSet, Limits, Pattern, Population, Position, Topology, UniverseError,
};

/// A chunk's index in the vectors of [`BitPlanes`].
pub type ChunkId = u32;

/// The ID of an always empty chunk that stands in for every missing one, so that readers need no branch.
pub const NOWHERE: ChunkId = 0;

/// A pattern counts as scattered if its chunks would take more than this many bytes, and would average
/// fewer than `SCATTERED_ROWS` rows each.
const SCATTERED_BYTES: u64 = 100_000_000;
const SCATTERED_ROWS: u64 = 8;

#[derive(Clone)]
pub struct BitPlanes {
    pub layout: Layout,
    pub limits: Limits,
    pub instruction_set: InstructionSet,
    /// For each chunk, the live cells: one sheet for each layer.
    pub alive: Vec<Box<[Sheet]>>,
    /// For each chunk and each of its layers, one sheet for each bit of the fade counter.
    pub fade: Vec<Box<[Sheet]>>,
    /// Each chunk's revision. Code that changes a chunk which may have been read must give it a fresh revision.
    pub revisions: Vec<Revision>,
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
            alive: vec![Sheet::empty_stack(layout.sheets_for(1))],
            fade: vec![Sheet::empty_stack(layout.sheets_for(layout.fade_planes))],
            revisions: vec![Revision::default()],
            keys: vec![None],
            index: FxHashMap::default(),
            unused: Vec::new(),
        }
    }

    pub(crate) fn chunk_count(&self) -> usize {
        self.index.len()
    }

    /// The number of cells that the chunks cover, empty or not.
    pub fn capacity(&self) -> u64 {
        self.layout.capacity_of(self.chunk_count() as u64)
    }

    /// Every chunk, in memory order. Some may be empty.
    pub fn chunks(&self) -> impl Iterator<Item = ChunkView<'_>> {
        (0..)
            .zip(&self.keys)
            .filter_map(|(id, key)| Some(self.view((*key)?, id)))
    }

    /// The key of every chunk that has cells, with their bounding box.
    pub(crate) fn filled_chunks(&self) -> Vec<(ChunkKey, Bounds)> {
        let filled = |chunk: ChunkView| Some((chunk.key, chunk.bounds()?));
        self.chunks().filter_map(filled).collect()
    }

    pub fn has_chunk(&self, key: ChunkKey) -> bool {
        self.index.contains_key(&key)
    }

    /// The chunk with this key, or an empty chunk if there is none. Keys do not wrap around the world's edges.
    pub fn chunk_at(&self, key: ChunkKey) -> ChunkView<'_> {
        self.view(key, self.find(key).unwrap_or(NOWHERE))
    }

    fn view(&self, key: ChunkKey, id: ChunkId) -> ChunkView<'_> {
        let index = id as usize;
        ChunkView {
            key,
            first_cell: self.layout.first_cell(key),
            revision: self.revisions[index],
            layout: &self.layout,
            stacks: [&self.alive[index], &self.fade[index]],
        }
    }

    /// Checks that the chunks of `pattern` alone would fit within the limits, without allocating them.
    pub(crate) fn check_room_for(&self, pattern: &Pattern) -> Result<(), UniverseError> {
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

    /// Whether `pattern` would waste memory as bit planes, by needing many chunks with only a few rows each.
    pub(crate) fn would_scatter(&self, pattern: &Pattern) -> bool {
        // A pattern with more rows than bytes consists of long runs. Its chunks may be too many to list.
        if pattern.row_count() > pattern.memory() {
            return false;
        }
        let layout = &self.layout;
        let is_wasteful = |chunks: u64| {
            layout.footprint(chunks).bytes > SCATTERED_BYTES
                && chunks * SCATTERED_ROWS > pattern.row_count()
        };
        let in_box = pattern
            .bounds()
            .map_or(0, |bounds| layout.count_covering(bounds));
        let mut keys = FxHashSet::default();
        is_wasteful(in_box.min(pattern.row_count()))
            && pattern.strips().any(|strip| {
                keys.insert(layout.key_of(strip.start)) && is_wasteful(keys.len() as u64)
            })
    }

    pub fn state(&self, position: Position) -> u8 {
        if !self.layout.topology.bounds().contains(position) {
            return 0;
        }
        let (RowPlace { key, y, z }, x) = self.layout.locate(position);
        self.chunk_at(key).states(y, z)[x]
    }

    pub fn population(&self) -> Population {
        #[inline(always)]
        fn count(rows: &[u64]) -> u64 {
            rows.iter().map(|row| u64::from(row.count_ones())).sum()
        }
        let mut alive = 0;
        let mut filled = 0;
        for chunk in self.chunks() {
            // Dispatch, because baseline x86-64 has no popcount instruction.
            dispatch!(self.instruction_set.level(), _ => for z in 0..chunk.layers() {
                alive += count(chunk.alive(z));
                filled += count(&chunk.filled(z).0);
            });
        }
        Population {
            alive,
            fading: filled - alive,
        }
    }

    pub(super) fn fingerprint(&self) -> u64 {
        let of_chunk = |chunk: ChunkView| {
            let sheets = chunk.stacks.into_iter().flatten();
            let filled = sheets.enumerate().filter(|(_, sheet)| !sheet.is_empty());
            filled
                .map(|(index, sheet)| FxBuildHasher.hash_one((chunk.key, index, sheet.0)))
                .fold(0, u64::wrapping_add)
        };
        self.chunks().map(of_chunk).fold(0, u64::wrapping_add)
    }

    /// Writes a pattern that lies inside the world. A pattern that outgrows the limits is left partly written.
    pub fn insert(&mut self, pattern: &Pattern) -> Result<(), UniverseError> {
        self.write(Row::adding(pattern, self.layout.states))
    }

    /// Empties the places where `pattern` has cells.
    pub fn erase(&mut self, pattern: &Pattern) -> Result<(), UniverseError> {
        self.write(Row::erasing(pattern, self.layout.topology.bounds()))
    }

    pub(crate) fn write(
        &mut self,
        rows: impl Iterator<Item = (Position, Row)>,
    ) -> Result<(), UniverseError> {
        for (start, row) in rows {
            for (place, part) in self.layout.place(start, &row) {
                self.write_in_chunk(place, &part)?;
            }
        }
        Ok(())
    }

    pub(crate) fn write_in_chunk(
        &mut self,
        place: RowPlace,
        row: &Row,
    ) -> Result<(), UniverseError> {
        if row.written() == 0 {
            return Ok(());
        }
        let id = self.find_or_add(place.key)?;
        self.overwrite(id, place, row);
        Ok(())
    }

    pub(crate) fn find_or_add(&mut self, key: ChunkKey) -> Result<ChunkId, UniverseError> {
        self.find(key).map_or_else(|| self.add_chunk(key), Ok)
    }
}

/// Chunk management, for engines that store their cells as bit planes.
impl BitPlanes {
    #[inline]
    pub fn find(&self, key: ChunkKey) -> Option<ChunkId> {
        self.index.get(&key).copied()
    }

    pub(crate) fn add_chunk(&mut self, key: ChunkKey) -> Result<ChunkId, UniverseError> {
        self.limits
            .check_growth(self.layout.footprint(self.chunk_count() as u64 + 1))?;
        let id = self.add_unlisted_chunk();
        self.revisions[id as usize] = Revision::fresh();
        self.keys[id as usize] = Some(key);
        self.index.insert(key, id);
        Ok(id)
    }

    /// Adds an empty chunk with no key, which is no part of the world.
    pub(crate) fn add_unlisted_chunk(&mut self) -> ChunkId {
        let id = self.unused.pop().unwrap_or_else(|| {
            self.keys.push(None);
            self.alive.push(Box::default());
            self.fade.push(Box::default());
            self.revisions.push(Revision::default());
            self.keys.len() as ChunkId - 1
        });
        for planes in [&mut self.alive, &mut self.fade] {
            planes[id as usize] = Sheet::empty_stack(planes[NOWHERE as usize].len());
        }
        id
    }

    pub(crate) fn remove_chunk(&mut self, id: ChunkId) {
        if let Some(key) = self.keys[id as usize].take() {
            self.index.remove(&key);
            self.alive[id as usize] = Box::default();
            self.fade[id as usize] = Box::default();
            self.unused.push(id);
        }
    }

    /// Moves the cells of `other`'s chunk at `key` into the chunk `id`.
    pub(crate) fn take_chunk(&mut self, id: ChunkId, other: &mut Self, key: ChunkKey) {
        if let Some(theirs) = other.find(key) {
            self.alive[id as usize] = std::mem::take(&mut other.alive[theirs as usize]);
            self.fade[id as usize] = std::mem::take(&mut other.fade[theirs as usize]);
            self.revisions[id as usize] = other.revisions[theirs as usize];
            other.remove_chunk(theirs);
        }
    }

    pub(crate) fn overwrite(&mut self, id: ChunkId, place: RowPlace, row: &Row) {
        let index = id as usize;
        let stacks = [&mut *self.alive[index], &mut *self.fade[index]];
        self.layout
            .change_row(stacks, [place.y, place.z], row.written(), row);
        self.revisions[index] = Revision::fresh();
    }
}

impl BorshSerialize for BitPlanes {
    fn serialize<W: Write>(&self, out: &mut W) -> io::Result<()> {
        (self.layout.topology, self.layout.states, self.limits).serialize(out)?;
        self.chunk_count().serialize(out)?;
        for chunk in self.chunks() {
            chunk.key.serialize(out)?;
            for sheet in chunk.stacks.into_iter().flatten() {
                out.write_all(bytemuck::cast_slice(&sheet.0))?;
            }
        }
        Ok(())
    }
}

impl BorshDeserialize for BitPlanes {
    fn deserialize_reader<R: Read>(bytes: &mut R) -> io::Result<Self> {
        let (topology, states, limits) = BorshDeserialize::deserialize_reader(bytes)?;
        let mut planes = Self::new(topology, states, limits);
        for _ in 0..usize::deserialize_reader(bytes)? {
            let key = ChunkKey::deserialize_reader(bytes)?;
            let id = planes.add_chunk(key).map_err(io::Error::other)? as usize;
            for sheet in planes.alive[id].iter_mut().chain(&mut planes.fade[id]) {
                bytes.read_exact(bytemuck::cast_slice_mut(&mut sheet.0))?;
            }
        }
        Ok(planes)
    }
}
