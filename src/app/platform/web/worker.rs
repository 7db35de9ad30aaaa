//! Runs the session between frames, since a page has one thread.

use std::time::Duration;

use crate::session::{Event, Request, Session};

const TURN: Duration = Duration::from_millis(25);

pub struct Worker {
    session: Session,
}

impl Worker {
    pub fn start(session: Session) -> Self {
        Self { session }
    }

    pub fn send(&mut self, request: Request) {
        self.session.push(request);
    }

    /// Work that does not fit in this frame's turn goes on in the next.
    pub fn receive(&mut self) -> Option<Vec<Event>> {
        Some(self.session.turn(TURN))
    }

    pub fn stepping_time(_frame: Duration) -> Duration {
        Duration::from_millis(12)
    }
}
