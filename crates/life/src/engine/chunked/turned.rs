//! Steps a slab that stands on its edge as a copy that lies flat.
//!
//! A sheet spans x and y, so a world that is only a few cells wide or high leaves most of every sheet unused. With its
//! short axis swapped for z, the same world needs far fewer sheets. The upright cells are rebuilt only when they are read.

use std::sync::{Mutex, OnceLock, PoisonError};

use fearless_simd::dispatch;
use rustc_hash::FxHashSet;

use crate::cells::Layout;
use crate::{
    Axis, BitPlanes, Bounds, ChunkKey, ChunkView, Family, Revision, Rule, SIDE, Sheet, Topology,
};

/// A world is turned if that divides its sheets by at least this much. A smaller saving is lost if the cells are read often.
const MIN_SAVING: u64 = 3;

/// The cells of a turned world as everything outside the engine sees them.
pub(super) struct Upright {
    /// The axis that is swapped with z.
    axis: Axis,
    layout: Layout,
    /// The present cells, if they have been needed since the last step.
    present: OnceLock<BitPlanes>,
    /// Outdated cells, whose memory the next copy reuses.
    outdated: Mutex<Option<BitPlanes>>,
    /// Whether `present` may differ from the flat copy, which must then be made anew.
    pub is_edited: bool,
}

impl Clone for Upright {
    fn clone(&self) -> Self {
        let present = self.present.get().filter(|_| self.is_edited);
        Self {
            present: present.cloned().map_or_else(OnceLock::new, OnceLock::from),
            outdated: Mutex::default(),
            ..*self
        }
    }
}

impl Upright {
    /// Returns `None` unless the world is bounded, gains by being turned, and has a rule that turning does not change.
    pub fn new(rule: &Rule, empty: &BitPlanes) -> Option<Self> {
        let layout = empty.layout;
        let Family::Totalistic(rule) = rule.family() else {
            return None;
        };
        if !layout.topology.is_bounded() || layout.layers() == 1 {
            return None;
        }
        let offsets = || {
            rule.neighbourhood()
                .offsets(rule.dimensions())
                .map(|offset| offset.steps())
        };
        let is_symmetric = |&axis: &Axis| {
            offsets().all(|offset| offsets().any(|other| other == swapped(offset, axis)))
        };
        let sheets =
            |layout: &Layout| layout.capacity_of(layout.count_covering(layout.topology.bounds()));
        let (axis, flat) = [Axis::Y, Axis::X]
            .into_iter()
            .map(|axis| {
                (
                    axis,
                    Layout::new(turned(layout.topology, axis), layout.states),
                )
            })
            .filter(|(axis, flat)| {
                MIN_SAVING.saturating_mul(sheets(flat)) <= sheets(&layout)
                    && !flat.is_thin()
                    && is_symmetric(axis)
            })
            .min_by_key(|(_, flat)| sheets(flat))?;
        // Both copies must fit when they are full.
        let [upright, flat] = [layout, flat]
            .map(|layout| layout.footprint(layout.count_covering(layout.topology.bounds())));
        let fits = empty.limits.check_growth(flat).is_ok()
            && upright.bytes.saturating_add(flat.bytes) <= empty.limits.bytes();
        fits.then(|| Self {
            axis,
            layout,
            present: OnceLock::new(),
            outdated: Mutex::default(),
            is_edited: false,
        })
    }

    /// The topology of the flat copy.
    pub fn flat_topology(&self) -> Topology {
        turned(self.layout.topology, self.axis)
    }

    pub fn planes(&self, flat: &BitPlanes) -> &BitPlanes {
        self.present.get_or_init(|| {
            let outdated = self
                .outdated
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .take();
            let mut planes = outdated.unwrap_or_else(|| {
                BitPlanes::new(self.layout.topology, self.layout.states, flat.limits)
            });
            copy_turned(flat, &mut planes, self.axis);
            planes
        })
    }

    pub fn planes_mut(&mut self, flat: &BitPlanes) -> &mut BitPlanes {
        self.planes(flat);
        self.is_edited = true;
        self.present.get_mut().expect("the cells were just copied")
    }

    /// Returns a new flat copy if the cells were edited.
    pub fn take_edits(&mut self) -> Option<BitPlanes> {
        let present = self.present.get().filter(|_| self.is_edited)?;
        let mut flat = BitPlanes::new(self.flat_topology(), self.layout.states, present.limits);
        copy_turned(present, &mut flat, self.axis);
        self.is_edited = false;
        Some(flat)
    }

    /// Records that the flat copy has moved on.
    pub fn outdate(&mut self) {
        if let Some(planes) = self.present.take() {
            self.outdated = Mutex::new(Some(planes));
        }
    }

    /// The bytes that the upright cells take.
    pub fn memory(&self) -> u64 {
        let outdated = self.outdated.lock().unwrap_or_else(PoisonError::into_inner);
        let chunks = self
            .present
            .get()
            .or(outdated.as_ref())
            .map_or(0, BitPlanes::chunk_count);
        self.layout.footprint(chunks as u64).bytes
    }
}

fn swapped<T>(mut coordinates: [T; 3], axis: Axis) -> [T; 3] {
    coordinates.swap(axis as usize, Axis::Z as usize);
    coordinates
}

fn turned(topology: Topology, axis: Axis) -> Topology {
    Topology::new(
        topology.dimensions(),
        swapped(topology.sides(), axis),
        topology.edges(),
    )
}

/// The cells of the world that a chunk covers, with `axis` and z swapped.
fn turned_box(layout: &Layout, key: ChunkKey, axis: Axis) -> Bounds {
    let min = layout.first_cell(key);
    let max = Axis::ALL.map(|axis| min[axis] + i64::from(layout.side_at(axis, key.0[axis])) - 1);
    Bounds {
        min: swapped(min, axis),
        max: swapped(max, axis),
    }
}

/// Replaces the cells of `target` with those of `source`, with `axis` and z swapped.
fn copy_turned(source: &BitPlanes, target: &mut BitPlanes, axis: Axis) {
    let layout = target.layout;
    target.limits = source.limits;
    target.instruction_set = source.instruction_set;
    let mut keys: Vec<ChunkKey> = source
        .chunks()
        .flat_map(|chunk| layout.keys_covering(turned_box(&source.layout, chunk.key, axis)))
        .collect();
    keys.sort_unstable_by_key(|&ChunkKey([x, y, z])| [z, y, x]);
    keys.dedup();
    let wanted: FxHashSet<ChunkKey> = keys.iter().copied().collect();
    let unwanted = target.chunks().filter(|chunk| !wanted.contains(&chunk.key));
    for id in unwanted
        .filter_map(|chunk| target.find(chunk.key))
        .collect::<Vec<_>>()
    {
        target.remove_chunk(id);
    }
    for key in keys {
        let id = target
            .find_or_add(key)
            .expect("a bounded world fits within the limits when full") as usize;
        target.revisions[id] = Revision::fresh();
        let [alive, fade] =
            [&mut target.alive, &mut target.fade].map(|planes| Sheet::rows_of_mut(&mut planes[id]));
        alive.fill(0);
        fade.fill(0);
        let cells = turned_box(&layout, key, axis);
        for chunk in source
            .layout
            .keys_covering(cells)
            .filter(|&key| source.has_chunk(key))
            .map(|key| source.chunk_at(key))
        {
            let overlap = Overlap::new(&chunk, cells, axis);
            dispatch!(source.instruction_set.level(), _ => for z in overlap.target_layers() {
                overlap.copy(z, &mut alive[z * layout.rows..][..layout.rows], #[inline(always)] |z| chunk.alive(z));
                for bit in 0..layout.fade_planes {
                    let rows = &mut fade[(z * layout.fade_planes + bit) * layout.rows..][..layout.rows];
                    overlap.copy(z, rows, #[inline(always)] |z| chunk.fade(bit, z));
                }
            });
        }
    }
}

/// The cells that a source chunk shares with a target chunk. All three arrays are in the source's axes.
struct Overlap {
    axis: Axis,
    in_source: [usize; 3],
    in_target: [usize; 3],
    sides: [usize; 3],
}

impl Overlap {
    fn new(source: &ChunkView, target: Bounds, axis: Axis) -> Self {
        let cells = source.extent().intersection(target);
        let from = |corner| crate::subtract(cells.min, corner).map(|place| place as usize);
        Self {
            axis,
            in_source: from(source.first_cell),
            in_target: from(target.min),
            sides: cells.sides().map(|side| side as usize),
        }
    }

    fn target_layers(&self) -> std::ops::Range<usize> {
        self.in_target[self.axis]..self.in_target[self.axis] + self.sides[self.axis]
    }

    /// Adds the shared cells to the `rows` of the target's layer `z`. `layer` gives the rows of the source's layers.
    #[inline(always)]
    fn copy<'a>(&self, z: usize, rows: &mut [u64], layer: impl Fn(usize) -> &'a [u64]) {
        let place = z - self.in_target[self.axis] + self.in_source[self.axis];
        for index in 0..self.sides[2] {
            let source = layer(self.in_source[2] + index);
            let new_place = self.in_target[2] + index;
            if self.axis == Axis::Y {
                rows[new_place] = source[place];
            } else {
                for (row, cells) in rows.iter_mut().zip(source) {
                    *row |= (cells >> (place % SIDE) & 1) << (new_place % SIDE);
                }
            }
        }
    }
}
