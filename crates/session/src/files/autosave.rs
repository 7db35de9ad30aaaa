//! Decides when the user's work is autosaved, and to which slot.
//!
//! A slot is one entry of File > Recent. Work is written over a slot only if that loses nothing: the new record
//! continues the old one, or the old one was undone and cannot be redone. Any other work gets a new slot.

use std::time::Duration;

use borsh::{BorshDeserialize, BorshSerialize};
use formats::AutosaveFile;
use scene::{Change, DatedChange, Record, View};
use web_time::Instant;

use crate::editor::Settled;

/// A world that is only running is saved this often. An edit is saved at once.
const INTERVAL: Duration = Duration::from_secs(10);

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Autosave {
    /// The number of the work's slot, counted from 0 in each session.
    pub slot: usize,
    /// The id of the opened world that the work was done on.
    pub world_id: u64,
    pub title: String,
    /// The saved world, or `None` if it is too large to keep.
    pub text: Option<String>,
}

#[derive(Default)]
pub(crate) struct AutosaveSchedule {
    slots: Vec<Slot>,
    /// The slot that last held the open world.
    current: Option<usize>,
    /// The id of an opened world, and its latest view.
    view: Option<(u64, View)>,
}

struct Slot {
    world_id: u64,
    record: Record,
    generation: u64,
    written: Instant,
    status: Status,
}

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Written,
    /// The slot was opened from storage. Only work that continues its record is written over it, whatever is undone.
    Restored,
    /// The slot's last change was undone, and redo leads back to it.
    Undone,
    /// The slot's last change was undone and cannot be redone, so other work may take the slot.
    Spare,
}

impl AutosaveSchedule {
    pub fn note_view(&mut self, world_id: u64, view: View) {
        self.view = Some((world_id, view));
    }

    /// Gives a slot to a world that was opened from an autosave.
    pub fn note_restored(&mut self, world_id: u64, record: &Record, generation: u64) -> usize {
        self.slots.push(Slot {
            world_id,
            record: record.clone(),
            generation,
            written: Instant::now(),
            status: Status::Restored,
        });
        self.slots.len() - 1
    }

    /// Notes an undo. `undone` is the record whose last change has just been taken back.
    pub fn note_undo(&mut self, world_id: u64, undone: &Record) {
        let is_covered = self.slots.iter().any(|slot| {
            let is_longer = slot.record != *undone && slot.record.extends(undone);
            slot.world_id == world_id && slot.status == Status::Undone && is_longer
        });
        for slot in &mut self.slots {
            let is_own = slot.world_id == world_id && slot.status != Status::Restored;
            if is_own && slot.record == *undone {
                slot.status = if is_covered {
                    Status::Spare
                } else {
                    Status::Undone
                };
            }
        }
    }

    /// Frees a world's undone slots, since new work leaves nothing to redo.
    pub fn note_new_work(&mut self, world_id: u64) {
        for slot in &mut self.slots {
            if slot.world_id == world_id && slot.status == Status::Undone {
                slot.status = Status::Spare;
            }
        }
    }

    /// Makes an autosave if one is due.
    /// `is_leaving` saves a newer generation at once, since the world is about to be replaced.
    pub fn save_if_due(
        &mut self,
        world_id: u64,
        now: Settled,
        is_leaving: bool,
    ) -> Option<Autosave> {
        let generation = now.universe.generation();
        let index = self.slot_for(world_id, now);
        self.current = Some(index);
        if let Some(slot) = self.slots.get_mut(index)
            && slot.record == *now.record
        {
            if slot.status != Status::Restored {
                slot.status = Status::Written;
            }
            let can_wait = !is_leaving && slot.written.elapsed() < INTERVAL;
            if slot.generation == generation || can_wait {
                return None;
            }
        }
        let is_restored = |old: &Slot| old.status == Status::Restored;
        let slot = Slot {
            world_id,
            record: now.record.clone(),
            generation,
            written: Instant::now(),
            status: match self.slots.get(index).is_some_and(is_restored) {
                true => Status::Restored,
                false => Status::Written,
            },
        };
        match self.slots.get_mut(index) {
            Some(old) => *old = slot,
            None => self.slots.push(slot),
        }
        let view = self.view.filter(|&(seen, _)| seen == world_id);
        let kept_at = web_time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        Some(Autosave {
            slot: index,
            world_id,
            title: now.title.text().to_owned(),
            text: AutosaveFile::write(now.export(view.map(|(_, view)| view)), kept_at),
        })
    }

    /// The index of the slot to write. The index is past the end if the record needs a new slot.
    fn slot_for(&self, world_id: u64, now: Settled) -> usize {
        let record = now.record;
        let all = self.slots.iter().enumerate();
        let mut own = all.filter(|(_, slot)| slot.world_id == world_id);
        let continued = own.clone().filter(|(_, slot)| record.extends(&slot.record));
        let is_free = |&(index, slot): &(usize, &Slot)| match slot.status {
            Status::Spare => true,
            Status::Written => self.current == Some(index) && is_new_setting(&slot.record, record),
            Status::Restored | Status::Undone => false,
        };
        continued
            .max_by_key(|(_, slot)| slot.record.changes.len())
            .filter(|(_, slot)| !erases_most(&record.changes[slot.record.changes.len()..], now))
            .or_else(|| own.find(is_free))
            .map_or(self.slots.len(), |(index, _)| index)
    }
}

/// Whether `new` only tries another seed, size or rule on a world with nothing drawn on it.
fn is_new_setting(old: &Record, new: &Record) -> bool {
    let are_soups = old.scene.soup().and(new.scene.soup()).is_some();
    !old.is_drawn_on() && (are_soups || old.scene.start == new.scene.start)
}

/// Whether one of these changes erases as many cells as are left, which is as good as clearing the world.
fn erases_most(changes: &[DatedChange], now: Settled) -> bool {
    changes.iter().any(|(_, change)| match change {
        Change::Edit(edit) => {
            let [erased, added] = [&edit.erased, &edit.added].map(|it| it.population().total());
            erased > added && erased - added >= now.universe.population().total()
        }
        Change::Rule(_) => false,
    })
}
