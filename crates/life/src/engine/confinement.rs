//! Confines a bounded world to a shape, by emptying the cells outside it after each generation and each edit.
//!
//! The kernels know nothing of the shape. To them, emptying is one more edit.

use std::sync::Arc;

use super::Engine;
use crate::cells::Row;
use crate::{BitPlanes, ChunkKey, Pattern, Position, Revision, Sheet, UniverseError, Work};

/// The work of masking a kilobyte of cells.
const KILOBYTE_MASKED: Work = Work::nanoseconds(20);

pub struct Confinement {
    pub shape: Arc<Pattern>,
    /// The part of the shape that lies in the world, as live cells.
    mask: BitPlanes,
}

impl Confinement {
    pub fn contains(&self, position: Position) -> bool {
        self.mask.state(position) != 0
    }

    /// The chunks of `planes` that have a cell outside the shape.
    fn chunks_with_strays(&self, planes: &BitPlanes) -> Vec<ChunkKey> {
        let strays = planes.chunks().filter(|chunk| {
            let mask = self.mask.chunk_at(chunk.key);
            (0..chunk.layers()).any(|z| {
                let rows = chunk.filled(z).0.into_iter().zip(mask.alive(z));
                rows.fold(0, |strays, (row, mask)| strays | row & !mask) != 0
            })
        });
        strays.map(|chunk| chunk.key).collect()
    }

    fn mask_chunk(&self, planes: &mut BitPlanes, key: ChunkKey) {
        let Some(id) = planes.find(key) else { return };
        let (index, layout) = (id as usize, planes.layout);
        let mask = self.mask.chunk_at(key);
        let stacks = [
            (&mut planes.alive, 1),
            (&mut planes.fade, layout.fade_planes),
        ];
        for (stack, sheets_per_layer) in stacks {
            let sheets = Sheet::rows_of_mut(&mut stack[index]).chunks_mut(layout.rows);
            for (number, rows) in sheets.take(sheets_per_layer * layout.layers()).enumerate() {
                for (row, mask) in rows.iter_mut().zip(mask.alive(number / sheets_per_layer)) {
                    *row &= mask;
                }
            }
        }
        planes.revisions[index] = Revision::fresh();
    }
}

impl Engine {
    /// Keeps the cells outside `shape` empty from now on. The world must be bounded.
    pub fn confine(&mut self, shape: Arc<Pattern>) -> Result<(), UniverseError> {
        let topology = self.cells().topology();
        let mut mask = BitPlanes::new(topology, 2, self.limits());
        let rows = Row::erasing(&shape, topology.bounds());
        mask.write(rows.map(|(start, row)| (start, Row::of_alive(row.emptied))))?;
        self.set_confinement(Arc::new(Confinement { shape, mask }));
        Ok(())
    }

    pub(super) fn set_confinement(&mut self, confinement: Arc<Confinement>) {
        self.stay_on_cpu();
        self.forget_past();
        self.confinement = Some(confinement);
        self.empty_outside();
    }

    /// Empties the cells outside the shape, if the world has one.
    pub(super) fn empty_outside(&mut self) {
        let (Some(confinement), Some(engine)) =
            (&self.confinement, self.backend.plane_engine_mut())
        else {
            return;
        };
        for key in confinement.chunks_with_strays(engine.planes()) {
            confinement.mask_chunk(engine.planes_mut(), key);
            engine.note_emptied(key);
        }
    }

    /// Advances a confined world, one generation at a time.
    pub(super) fn step_confined(
        &mut self,
        generation: &mut u64,
        target: u64,
        budget: Work,
    ) -> Result<Work, UniverseError> {
        let mut work = Work::NONE;
        while *generation < target && work < budget {
            let next = *generation + 1;
            let Some(engine) = self.backend.plane_engine_mut() else {
                unreachable!("a confined world is in bit planes");
            };
            work += engine.advance(generation, next, budget - work)?;
            if *generation == next {
                self.empty_outside();
                work += Work::LEAST + KILOBYTE_MASKED.times(self.memory() / 1000);
            }
        }
        Ok(work)
    }
}
