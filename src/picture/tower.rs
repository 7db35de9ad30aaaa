//! A 2D world's last generations, stacked into a solid.

use std::collections::VecDeque;

use crate::editor::{Playhead, Settled};
use crate::life::{ALIVE, BitPlanes, Cell, Dimensions, Limits, Pattern, Topology, UniverseError};

const MAX_FLOORS: u8 = 96;

/// Older floors are left out past this many cells.
const MAX_CELLS: u64 = 1_500_000;

/// Follows a timeline with a playhead of its own, so that the world may skip ahead at full speed.
/// It must be dropped when the record changes.
#[derive(Default)]
pub struct Tower {
    playhead: Option<Playhead>,
    /// The newest first.
    floors: VecDeque<Pattern>,
    /// The last one built lacks cells that there was no room for.
    pub is_partial: bool,
}

impl Tower {
    /// The plane's `(x, y)` is at `(x, -age, y)`, and a cell's state is `1 + age`.
    pub fn build(&mut self, now: Settled, limits: Limits) -> Result<BitPlanes, UniverseError> {
        self.catch_up(now)?;
        let states = u16::from(MAX_FLOORS) + 1;
        let mut tower = BitPlanes::new(Topology::infinite(Dimensions::Three), states, limits);
        self.is_partial = false;
        for (age, floor) in (0..).zip(&self.floors) {
            let lifted = |Cell {
                              position: [x, y, _],
                              ..
                          }| Cell {
                position: [x, -i64::from(age), y],
                state: ALIVE + age,
            };
            let cells = floor.cells().filter(|cell| cell.state == ALIVE).map(lifted);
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
    fn catch_up(&mut self, now: Settled) -> Result<(), UniverseError> {
        let top = now.universe.generation();
        let alive = now.universe.population().alive;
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
            self.floors
                .push_front(playhead.reach(now.record, generation)?.pattern()?);
        }
        self.floors.truncate((top - lowest + 1) as usize);
        self.playhead = Some(playhead);
        Ok(())
    }
}
