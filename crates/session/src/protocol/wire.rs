//! Requests and events as bytes, for a session that runs in a browser's worker.

use std::io;
use std::mem::discriminant;

use borsh::{BorshDeserialize, BorshSerialize};
use life::wire::KnownTables;

use crate::{Event, Request, Snapshot};

/// One end of the link between a page and its worker. Every packed message must reach the other end, in order.
#[derive(Default)]
pub struct Connection {
    sent: KnownTables,
    received: KnownTables,
}

impl Connection {
    pub fn pack_request(&mut self, request: &Request) -> io::Result<Vec<u8>> {
        // The buffer is sized exactly, since growing by doubling would take three times the memory of a large file.
        let length = self.sent.clone().track(|| borsh::object_length(request))?;
        let mut bytes = Vec::with_capacity(length);
        self.sent.track(|| request.serialize(&mut bytes))?;
        Ok(bytes)
    }

    pub fn unpack_request(&mut self, bytes: &[u8]) -> io::Result<Request> {
        self.unpack(bytes)
    }

    /// Packs the worker's first message, which is a snapshot alone.
    pub fn pack_first_snapshot(&mut self, snapshot: &Snapshot) -> io::Result<Vec<u8>> {
        self.sent.track(|| borsh::to_vec(snapshot))
    }

    pub fn unpack_first_snapshot(&mut self, bytes: &[u8]) -> io::Result<Snapshot> {
        self.unpack(bytes)
    }

    pub fn pack_events(&mut self, events: &[Event]) -> io::Result<Vec<u8>> {
        self.sent.track(|| borsh::to_vec(events))
    }

    /// Deserializes events and adds them to `waiting`.
    /// A hidden tab consumes none, so only the newest snapshot and census report are kept.
    pub fn unpack_events(&mut self, bytes: &[u8], waiting: &mut Vec<Event>) -> io::Result<()> {
        for event in self.unpack::<Vec<Event>>(bytes)? {
            if matches!(event, Event::Snapshot(_) | Event::Found(_)) {
                waiting.retain(|earlier| discriminant(earlier) != discriminant(&event));
            }
            waiting.push(event);
        }
        Ok(())
    }

    fn unpack<T: BorshDeserialize>(&mut self, bytes: &[u8]) -> io::Result<T> {
        self.received.track(|| borsh::from_slice(bytes))
    }
}
