//! Requests and events as bytes, for a session that runs in a browser's worker.

use std::io::{self, BufReader, Read};
use std::mem::discriminant;
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use life::wire::KnownTables;

use super::known_pages::{KeptSlots, ReceivedPages, SentPages};
use crate::{Event, Request, Snapshot};

/// One end of the link between a page and its worker. Every packed message must reach the other end, in order.
#[derive(Default)]
pub struct Connection {
    sent: KnownTables,
    received: KnownTables,
    sent_pages: SentPages,
    received_pages: ReceivedPages,
}

impl Connection {
    pub fn pack_request(&mut self, request: &Request) -> io::Result<Vec<u8>> {
        self.pack(request)
    }

    pub fn unpack_request(&mut self, mut bytes: &[u8]) -> io::Result<Request> {
        self.unpack(&mut bytes)
    }

    /// Packs the worker's first message, which is a snapshot alone.
    pub fn pack_first_snapshot(&mut self, snapshot: &Snapshot) -> io::Result<Vec<u8>> {
        self.sent_pages.remember(snapshot);
        self.pack(snapshot)
    }

    pub fn unpack_first_snapshot(&mut self, bytes: &mut dyn Read) -> io::Result<Snapshot> {
        let mut snapshot = self.unpack(bytes)?;
        self.received_pages.restore(&mut snapshot, &[])?;
        Ok(snapshot)
    }

    /// Packs events. Each snapshot leaves out the pages that the one before it carried.
    pub fn pack_events(&mut self, events: &[Event]) -> io::Result<Vec<u8>> {
        let mut pages = self.sent_pages.clone();
        let thin = |event: &Event| {
            let Event::Snapshot(snapshot) = event else {
                return (None, KeptSlots::new());
            };
            let (snapshot, kept) = pages.leave_out_known(snapshot);
            (Some(Event::Snapshot(Arc::new(snapshot))), kept)
        };
        let thinned: Vec<_> = events.iter().map(thin).collect();
        let message: Vec<_> = (events.iter().zip(&thinned))
            .map(|(whole, (thinned, kept))| (thinned.as_ref().unwrap_or(whole), kept))
            .collect();
        let bytes = self.pack(&message)?;
        self.sent_pages = pages;
        Ok(bytes)
    }

    /// Deserializes events and adds them to `waiting`.
    /// A hidden tab consumes none, so only the newest snapshot and census report are kept.
    pub fn unpack_events(
        &mut self,
        bytes: &mut dyn Read,
        waiting: &mut Vec<Event>,
    ) -> io::Result<()> {
        for (mut event, kept) in self.unpack::<Vec<(Event, KeptSlots)>>(bytes)? {
            if let Event::Snapshot(snapshot) = &mut event {
                self.received_pages
                    .restore(Arc::make_mut(snapshot), &kept)?;
            }
            if matches!(event, Event::Snapshot(_) | Event::Found(_)) {
                waiting.retain(|earlier| discriminant(earlier) != discriminant(&event));
            }
            waiting.push(event);
        }
        Ok(())
    }

    fn pack(&mut self, message: &impl BorshSerialize) -> io::Result<Vec<u8>> {
        // The buffer is sized exactly, since growing by doubling would take three times the memory of a large message.
        let length = self.sent.clone().track(|| borsh::object_length(message))?;
        let mut bytes = Vec::with_capacity(length);
        self.sent.track(|| message.serialize(&mut bytes))?;
        Ok(bytes)
    }

    fn unpack<T: BorshDeserialize>(&mut self, bytes: &mut dyn Read) -> io::Result<T> {
        self.received
            .track(|| borsh::from_reader(&mut BufReader::new(bytes)))
    }
}
