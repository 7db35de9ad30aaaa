//! Measures a world's cells: their ages and their counts of neighbours.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, PoisonError};

use anyhow::ensure;
use life::{Bounds, NeighbourCounter, Position, Tones, subtract};
use scene::{AgeCounter, Playhead, Record, Scene, Start};

use crate::state::WorldState;

/// The side of the blocks in which an array is measured. A block stays in the cache while it is transposed.
const BLOCK_SIDE: i64 = 64;

impl WorldState {
    /// Calls `read` with the ages of the present cells.
    pub fn with_ages<T>(
        &self,
        stop: &AtomicBool,
        read: impl FnOnce(&Tones) -> T,
    ) -> anyhow::Result<T> {
        let universe = self.universe();
        let present = universe.generation();
        // With no record, a replay needs only to know that there are no changes.
        let no_changes = Record {
            scene: Scene {
                rule: *universe.rule(),
                topology: universe.topology(),
                start: Start::Pattern(Arc::default()),
                generation: present,
                inside: None,
            },
            changes: Vec::new(),
        };
        let record = self.record.as_ref().unwrap_or(&no_changes);
        let slot = || {
            self.past
                .counter
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        let known = slot().take().filter(|it| it.generation() <= present);
        let mut counter = match known {
            Some(counter) => counter,
            None => AgeCounter::new(self.first_playhead()?, record, AgeCounter::FULL_BITS)?,
        };
        while counter.generation() < present {
            ensure!(!stop.load(Ordering::Relaxed), "counting was interrupted");
            counter.advance_toward(record, present)?;
        }
        let result = read(counter.ages());
        *slot() = Some(counter);
        Ok(result)
    }

    fn first_playhead(&self) -> anyhow::Result<Playhead> {
        let now = self.universe();
        Ok(match &self.record {
            Some(record) => Playhead::at_start(record, now.limits())?,
            None => Playhead {
                stepper: self
                    .past
                    .unrecorded_start
                    .as_deref()
                    .unwrap_or(now)
                    .clone()
                    .into(),
                applied: 0,
            },
        })
    }

    /// The ages of a box of cells, with z changing fastest.
    pub fn ages(&self, region: Bounds, stop: &AtomicBool) -> anyhow::Result<Vec<u8>> {
        let layout = self.universe().cells().layout();
        self.with_ages(stop, |ages| {
            self.measure(region, |block| ages.in_box(&layout, block))
        })?
    }

    /// The counts of neighbours in a box of cells, with z changing fastest.
    pub fn neighbours(&self, region: Bounds) -> anyhow::Result<Vec<i32>> {
        let universe = self.universe();
        let near = region.grown([universe.rule().reach(); 3]);
        let planes = universe.cells().planes_covering(near)?;
        let counter = NeighbourCounter::new(universe.rule());
        self.measure(region, |block| counter.count(&planes, block))
    }

    /// Fills an array from blocks that have x changing fastest. Places outside the world are 0.
    fn measure<T: Copy + Default>(
        &self,
        region: Bounds,
        of_block: impl Fn(Bounds) -> Vec<T>,
    ) -> anyhow::Result<Vec<T>> {
        let mut array = Vec::new();
        array.try_reserve_exact(region.volume())?;
        array.resize(region.volume(), T::default());
        let world = self.universe().topology().bounds();
        let inside = region.intersects(world).then(|| region.intersection(world));
        let [_, height, depth] = region.sides();
        let index_of = |position: Position| {
            let [x, y, z] = subtract(position, region.min);
            ((x * height + y) * depth + z) as usize
        };
        for block in Bounds::split(inside, region.min, BLOCK_SIDE) {
            let values = of_block(block);
            let [width, rows, layers] = block.sides().map(|side| side as usize);
            let face = Bounds::of_sides(block.min, [width as i64, rows as i64, 1]);
            for (first, start) in face.positions().enumerate() {
                let column = values[first..].iter().step_by(width * rows);
                for (slot, &value) in array[index_of(start)..][..layers].iter_mut().zip(column) {
                    *slot = value;
                }
            }
        }
        Ok(array)
    }
}
