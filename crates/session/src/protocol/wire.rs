//! Requests and events as bytes, for a session that runs in a browser's worker.

use std::io;
use std::mem::discriminant;

use borsh::{BorshDeserialize, BorshSerialize};

use crate::{Event, Request};

pub fn pack_request(request: &Request) -> io::Result<Vec<u8>> {
    // The buffer is sized exactly, since growing by doubling would take three times the memory of a large file.
    let mut bytes = Vec::with_capacity(borsh::object_length(request)?);
    request.serialize(&mut bytes)?;
    Ok(bytes)
}

pub fn unpack_request(bytes: &[u8]) -> io::Result<Request> {
    borsh::from_slice(bytes)
}

pub fn pack_events(events: &[Event]) -> io::Result<Vec<u8>> {
    borsh::to_vec(events)
}

/// Deserializes events and adds them to `waiting`.
/// A hidden tab consumes none, so only the newest snapshot and census report are kept.
pub fn unpack_events(bytes: &[u8], waiting: &mut Vec<Event>) -> io::Result<()> {
    for event in Vec::<Event>::try_from_slice(bytes)? {
        if matches!(event, Event::Snapshot(_) | Event::Found(_)) {
            waiting.retain(|earlier| discriminant(earlier) != discriminant(&event));
        }
        waiting.push(event);
    }
    Ok(())
}
