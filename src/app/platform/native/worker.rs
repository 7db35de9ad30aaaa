//! Runs the session on its own thread, so that no step can hold up a frame.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::Duration;

use bevy::platform::cell::SyncCell;
use session::{Event, Request, Session};

/// How long the thread runs between checks for new requests.
const TIME_SLICE: Duration = Duration::from_millis(2);

pub struct Worker {
    requests: Sender<Request>,
    events: SyncCell<Receiver<Vec<Event>>>,
}

impl Worker {
    pub fn start(mut session: Session) -> Self {
        let (requests, inbox) = channel();
        let (outbox, events) = channel();
        std::thread::spawn(move || {
            loop {
                if session.is_idle() {
                    let Ok(request) = inbox.recv() else { return };
                    session.push(request);
                }
                for request in inbox.try_iter() {
                    session.push(request);
                }
                let events = session.turn(TIME_SLICE);
                if !events.is_empty() && outbox.send(events).is_err() {
                    return;
                }
            }
        });
        Self {
            requests,
            events: SyncCell::new(events),
        }
    }

    pub fn send(&mut self, request: Request) {
        // If the thread has ended, `receive` reports that.
        let _ = self.requests.send(request);
    }

    /// The events since the last call, or `None` if the thread has panicked.
    pub fn receive(&mut self) -> Option<Vec<Event>> {
        let mut events = Vec::new();
        loop {
            match self.events.get().try_recv() {
                Ok(more) => events.extend(more),
                Err(TryRecvError::Empty) => return Some(events),
                Err(TryRecvError::Disconnected) => return None,
            }
        }
    }
}
