//! The pages of a volume that both ends of a connection have, so that only changed pages cross it.
//!
//! An unchanged page arrives as the same `Arc` as in the previous picture, so the renderer does not upload it again.

use std::io;
use std::sync::{Arc, Weak};

use crate::Snapshot;
use crate::picture::{Content, Texels};

/// The slots of a volume that hold the same page as in the previous snapshot.
pub(super) type KeptSlots = Vec<usize>;

type Slot = Option<Arc<Texels>>;

/// The pages of the last snapshot that was sent. The pointers are weak, so that a replaced page's memory can be reused.
#[derive(Clone, Default)]
pub(super) struct SentPages(Vec<Weak<Texels>>);

impl SentPages {
    pub fn remember(&mut self, snapshot: &Snapshot) {
        let weak = |slot: &Slot| slot.as_ref().map_or_else(Weak::new, Arc::downgrade);
        self.0 = slots(snapshot).iter().map(weak).collect();
    }

    /// Returns a copy of `snapshot` without the pages that the receiver has, and the slots of those pages.
    pub fn leave_out_known(&mut self, snapshot: &Snapshot) -> (Snapshot, KeptSlots) {
        let mut thinned = snapshot.clone();
        let mut kept = KeptSlots::new();
        for (index, (slot, sent)) in slots_mut(&mut thinned).iter_mut().zip(&self.0).enumerate() {
            let is_known = |page: &mut Arc<Texels>| Arc::as_ptr(page) == sent.as_ptr();
            if slot.take_if(is_known).is_some() {
                kept.push(index);
            }
        }
        self.remember(snapshot);
        (thinned, kept)
    }
}

/// The pages of the last snapshot that was received.
#[derive(Default)]
pub(super) struct ReceivedPages(Vec<Slot>);

impl ReceivedPages {
    /// Puts back the pages that the sender left out of `snapshot`.
    pub fn restore(&mut self, snapshot: &mut Snapshot, kept: &[usize]) -> io::Result<()> {
        let slots = slots_mut(snapshot);
        for &index in kept {
            let (Some(slot), Some(page @ Some(_))) = (slots.get_mut(index), self.0.get(index))
            else {
                return Err(io::Error::other("a page of a volume was never received"));
            };
            slot.clone_from(page);
        }
        self.0 = slots.to_vec();
        Ok(())
    }
}

fn slots(snapshot: &Snapshot) -> &[Slot] {
    match &snapshot.picture.content {
        Content::Volume(volume) => &volume.slots,
        _ => &[],
    }
}

/// Copies a shared picture only if it is a volume. The copy shares the pages themselves.
fn slots_mut(snapshot: &mut Snapshot) -> &mut [Slot] {
    let picture = Some(&mut snapshot.picture).filter(|picture| picture.is_volume());
    match picture.map(|picture| &mut Arc::make_mut(picture).content) {
        Some(Content::Volume(volume)) => &mut volume.slots,
        _ => &mut [],
    }
}
