//! A tower: a 2D world's last generations, stacked as the floors of a solid.

use std::collections::VecDeque;

use life::{
    ALIVE, BitPlanes, Bounds, Cell, Cells, Crop, Dimensions, Limits, Pattern, Topology,
    UniverseError,
};
use scene::{Playhead, StateFilter};

use crate::editor::Settled;

const MAX_FLOORS: u8 = 96;

/// Older floors are left out past this many cells.
const MAX_CELLS: u64 = 1_500_000;

/// In a vast world, the tower shows only the cells this near the origin.
const REACH_IN_TREE: i64 = 256;

/// Follows a timeline with a separate playhead, so that the world may skip ahead at full speed.
/// Drop the tower when the record changes.
#[derive(Default)]
pub struct Tower {
    playhead: Option<Playhead>,
    /// The crop that the floors were cut to.
    crop: Option<Crop>,
    /// The cells of each floor, newest first.
    floors: VecDeque<Pattern>,
    /// Whether the last tower built left out cells for lack of room.
    pub is_partial: bool,
}

impl Tower {
    pub const CROPPED: &str = "A vast world's tower has only the cells near the origin.";

    /// Whether the last tower built shows only the middle of a vast world.
    pub fn is_cropped(&self) -> bool {
        self.crop.is_some_and(|crop| crop != Crop::none())
    }

    /// Builds the tower. A 2D cell at `(x, y)` goes to `(x, -age, y)`, with the state `1 + age`.
    pub fn build(
        &mut self,
        now: Settled,
        filter: StateFilter,
        limits: Limits,
    ) -> Result<BitPlanes, UniverseError> {
        let is_vast = match now.universe.cells() {
            Cells::Planes(_) => false,
            Cells::Tree(tree, limits) => {
                now.universe.population().alive > MAX_CELLS
                    || tree
                        .check_expansion(limits.with_bytes(limits.bytes() / 8))
                        .is_err()
            }
        };
        let is_far = |cells: Bounds| !cells.is_within_coordinate_limit();
        let is_vast = is_vast || now.universe.bounds().is_some_and(is_far);
        let crop = if is_vast {
            Crop::to(Bounds::near([0; 3], REACH_IN_TREE))
        } else {
            Crop::none()
        };
        if self.crop.replace(crop) != Some(crop) {
            self.playhead = None;
        }
        self.catch_up(now, crop)?;
        let states = u16::from(MAX_FLOORS) + 1;
        let mut tower = BitPlanes::new(Topology::infinite(Dimensions::Three), states, limits);
        let stacked = filter.stacked(now.universe.rule());
        self.is_partial = false;
        for (age, floor) in (0..).zip(&self.floors) {
            let lifted = |Cell {
                              position: [x, y, _],
                              ..
                          }| Cell {
                position: [x, -i64::from(age), y],
                state: ALIVE + age,
            };
            let cells = floor
                .cells()
                .filter(|cell| stacked.contains(cell.state))
                .map(lifted);
            match tower.insert(&Pattern::from_cells(cells)?) {
                // A wide, sparse pattern shows as much of its past as fits.
                Err(UniverseError::Outgrown { .. }) => {
                    self.is_partial = true;
                    break;
                }
                other => other?,
            }
        }
        Ok(tower)
    }

    /// Adds the floors up to the present, and drops those that are too old.
    fn catch_up(&mut self, now: Settled, crop: Crop) -> Result<(), UniverseError> {
        let top = now.universe.generation();
        let population = now.universe.cells().planes(crop)?.population();
        let alive = if now.universe.rule().states_fade() {
            population.alive
        } else {
            population.total()
        };
        let floors = (MAX_CELLS / alive.max(1)).clamp(1, MAX_FLOORS.into());
        let lowest = top
            .saturating_sub(floors - 1)
            .max(now.record.scene.generation);
        let mut playhead = match self.playhead.take() {
            Some(playhead) if playhead.generation() <= top => playhead,
            _ => {
                self.floors.clear();
                now.playhead_before(lowest)?
            }
        };
        let first_missing = if self.floors.is_empty() {
            lowest
        } else {
            lowest.max(playhead.generation().saturating_add(1))
        };
        for generation in first_missing..=top {
            let cells = playhead.reach(now.record, generation)?.cells();
            self.floors.push_front(cells.planes(crop)?.pattern()?);
        }
        self.floors.truncate((top - lowest + 1) as usize);
        self.playhead = Some(playhead);
        Ok(())
    }
}
