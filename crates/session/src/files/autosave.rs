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
    pub place: usize,
    /// The id of the opened world that the work was done on.
    pub opening: u64,
    pub title: String,
    /// The saved world, or `None` if it is too large to keep.
    pub text: Option<String>,
}

#[derive(Default)]
pub(crate) struct AutosaveSchedule {
    places: Vec<Place>,
    /// The slot that last held the open world.
    current: Option<usize>,
    /// The id of an opened world, and its latest view.
    view: Option<(u64, View)>,
}

struct Place {
    opening: u64,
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
    pub fn note_view(&mut self, opening: u64, view: View) {
        self.view = Some((opening, view));
    }

    /// Gives a slot to a world that was opened from an autosave.
    pub fn note_restored(&mut self, opening: u64, record: &Record, generation: u64) -> usize {
        self.places.push(Place {
            opening,
            record: record.clone(),
            generation,
            written: Instant::now(),
            status: Status::Restored,
        });
        self.places.len() - 1
    }

    /// Notes an undo. `undone` is the record whose last change has just been taken back.
    pub fn note_undo(&mut self, opening: u64, undone: &Record) {
        let is_covered = self.places.iter().any(|place| {
            let is_longer = place.record != *undone && place.record.extends(undone);
            place.opening == opening && place.status == Status::Undone && is_longer
        });
        for place in &mut self.places {
            let is_own = place.opening == opening && place.status != Status::Restored;
            if is_own && place.record == *undone {
                place.status = if is_covered {
                    Status::Spare
                } else {
                    Status::Undone
                };
            }
        }
    }

    /// Frees a world's undone slots, since new work leaves nothing to redo.
    pub fn note_new_work(&mut self, opening: u64) {
        for place in &mut self.places {
            if place.opening == opening && place.status == Status::Undone {
                place.status = Status::Spare;
            }
        }
    }

    /// Makes an autosave if one is due.
    /// `is_leaving` saves a newer generation at once, since the world is about to be replaced.
    pub fn save_if_due(
        &mut self,
        opening: u64,
        now: Settled,
        is_leaving: bool,
    ) -> Option<Autosave> {
        let generation = now.universe.generation();
        let index = self.place_for(opening, now);
        self.current = Some(index);
        if let Some(place) = self.places.get_mut(index)
            && place.record == *now.record
        {
            if place.status != Status::Restored {
                place.status = Status::Written;
            }
            let can_wait = !is_leaving && place.written.elapsed() < INTERVAL;
            if place.generation == generation || can_wait {
                return None;
            }
        }
        let is_restored = |old: &Place| old.status == Status::Restored;
        let place = Place {
            opening,
            record: now.record.clone(),
            generation,
            written: Instant::now(),
            status: match self.places.get(index).is_some_and(is_restored) {
                true => Status::Restored,
                false => Status::Written,
            },
        };
        match self.places.get_mut(index) {
            Some(old) => *old = place,
            None => self.places.push(place),
        }
        let view = self.view.filter(|&(seen, _)| seen == opening);
        let kept_at = web_time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        Some(Autosave {
            place: index,
            opening,
            title: now.title.text().to_owned(),
            text: AutosaveFile::write(now.export(view.map(|(_, view)| view)), kept_at),
        })
    }

    /// The index of the slot to write. The index is past the end if the record needs a new slot.
    fn place_for(&self, opening: u64, now: Settled) -> usize {
        let record = now.record;
        let all = self.places.iter().enumerate();
        let mut own = all.filter(|(_, place)| place.opening == opening);
        let continued = own
            .clone()
            .filter(|(_, place)| record.extends(&place.record));
        let is_free = |&(index, place): &(usize, &Place)| match place.status {
            Status::Spare => true,
            Status::Written => self.current == Some(index) && is_new_setting(&place.record, record),
            Status::Restored | Status::Undone => false,
        };
        continued
            .max_by_key(|(_, place)| place.record.changes.len())
            .filter(|(_, place)| !erases_most(&record.changes[place.record.changes.len()..], now))
            .or_else(|| own.find(is_free))
            .map_or(self.places.len(), |(index, _)| index)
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
