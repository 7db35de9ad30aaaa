//! Which cells the last generation or an edit changed. Only cells near those can change next.

use crate::cells::ChunkId;
use crate::{Bounds, Sheet};

#[derive(Clone)]
pub(super) struct Changes {
    /// The chunks that have changed cells.
    chunks: Vec<ChunkId>,
    /// The bounding box of each chunk's changed cells, by its ID.
    boxes: Vec<Option<Bounds>>,
    /// The changed cells of each chunk of a 2D world, by its ID, or `None` if the boxes are enough.
    cells: Option<Vec<Sheet>>,
    /// Whether any cell may change next, even one with no change near it.
    pub is_all_awake: bool,
}

impl Changes {
    pub fn new(tracks_cells: bool) -> Self {
        Self {
            chunks: Vec::new(),
            boxes: Vec::new(),
            cells: tracks_cells.then(Vec::new),
            is_all_awake: false,
        }
    }

    #[inline(always)]
    pub fn tracks_cells(&self) -> bool {
        self.cells.is_some()
    }

    #[inline(always)]
    pub fn cells_of(&self, id: ChunkId) -> &Sheet {
        let cells = self.cells.as_ref().and_then(|cells| cells.get(id as usize));
        cells.unwrap_or(&Sheet::EMPTY)
    }

    pub fn boxes(&self) -> impl Iterator<Item = Bounds> {
        self.chunks.iter().filter_map(|&id| self.boxes[id as usize])
    }

    pub fn includes(&self, id: ChunkId) -> bool {
        self.boxes[id as usize].is_some()
    }

    /// Notes a change within `bounds`. If cells are tracked, returns the sheet in which the caller must mark them.
    #[inline(always)]
    pub fn note(&mut self, id: ChunkId, bounds: Bounds) -> Option<&mut Sheet> {
        let index = id as usize;
        if self.boxes.len() <= index {
            self.boxes.resize(index + 1, None);
            if let Some(cells) = &mut self.cells {
                cells.resize(index + 1, Sheet::EMPTY);
            }
        }
        let known = &mut self.boxes[index];
        if known.is_none() {
            self.chunks.push(id);
        }
        *known = Some(known.map_or(bounds, |known| known.union(bounds)));
        Some(&mut self.cells.as_mut()?[index])
    }

    /// Forgets every change, and leaves the chunks that had one in `forgotten`.
    #[inline(always)]
    pub fn clear(&mut self, forgotten: &mut Vec<ChunkId>) {
        forgotten.clear();
        std::mem::swap(&mut self.chunks, forgotten);
        for &id in &*forgotten {
            self.boxes[id as usize] = None;
            if let Some(cells) = &mut self.cells {
                cells[id as usize] = Sheet::EMPTY;
            }
        }
        self.is_all_awake = false;
    }
}
