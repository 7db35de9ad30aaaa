//! A 2D world's last generations, stacked into a 3D one.

use std::collections::VecDeque;

use super::Timeline;
use super::playhead::Playhead;
use crate::life::{
    ALIVE, Cell, Dimensions, Limits, Pattern, Rule, Topology, Universe, UniverseError,
};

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
    pub fn build(
        &mut self,
        timeline: &Timeline,
        limits: Limits,
    ) -> Result<Universe, UniverseError> {
        let (record, now) = (timeline.record(), timeline.universe().generation());
        let floors =
            (MAX_CELLS / timeline.universe().population().alive.max(1)).clamp(1, MAX_FLOORS.into());
        let lowest = now.saturating_sub(floors - 1).max(record.scene.generation);
        let mut playhead =
            match self.playhead.take().filter(|playhead| playhead.universe.generation() <= now) {
                Some(playhead) => playhead,
                None => {
                    self.floors.clear();
                    timeline.playhead_before(lowest)?
                }
            };
        let first_missing = if self.floors.is_empty() {
            lowest
        } else {
            lowest.max(playhead.universe.generation().saturating_add(1))
        };
        for generation in first_missing..=now {
            playhead.reach(record, generation)?;
            self.floors.push_front(playhead.universe.pattern()?);
        }
        self.floors.truncate((now - lowest + 1) as usize);
        self.playhead = Some(playhead);

        let rule = Rule::barren(Dimensions::Three).with_states(u16::from(MAX_FLOORS) + 1);
        let mut tower = Universe::new(rule, Topology::infinite(Dimensions::Three), limits)?;
        self.is_partial = false;
        for (age, floor) in (0..).zip(&self.floors) {
            let lifted = |Cell { position: [x, y, _], .. }| Cell {
                position: [x, -i64::from(age), y],
                state: ALIVE + age,
            };
            match tower.insert(&Pattern::from_cells(
                floor.cells().filter(|cell| cell.state == ALIVE).map(lifted),
            )?) {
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
}
