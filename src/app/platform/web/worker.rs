//! Runs the session in a Web Worker, so that no step can hold up a frame.

use std::cell::RefCell;
use std::io::{self, Read};

use session::protocol::wire;
use session::{Attempt, Event, Failure, Request, Snapshot};
use wasm_bindgen::prelude::*;

/// The functions of `assets/web/workers.js`.
#[wasm_bindgen(js_namespace = workers)]
extern "C" {
    #[wasm_bindgen(js_name = startSession)]
    fn start_session(fragment: &str, receiver: &Closure<dyn FnMut(JsValue)>);
    fn send(request: &[u8]);
    fn read(message: &JsValue, offset: usize, target: &mut [u8]) -> usize;
    fn prepare(script: &str, module: JsValue);
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_namespace = ["import", "meta"], js_name = url)]
    static SCRIPT_ADDRESS: String;
}

thread_local! {
    static INBOX: RefCell<Vec<Event>> = const { RefCell::new(Vec::new()) };
    static CONNECTION: RefCell<wire::Connection> = RefCell::default();
}

/// Reads a message where it lies in JavaScript's memory. A copy in the program's own memory, which never shrinks,
/// would be as large as a picture.
struct MessageReader {
    message: JsValue,
    offset: usize,
}

impl Read for MessageReader {
    fn read(&mut self, target: &mut [u8]) -> io::Result<usize> {
        let length = read(&self.message, self.offset, target);
        self.offset += length;
        Ok(length)
    }
}

pub struct Worker;

impl Worker {
    /// Starts the worker on a link's world, or on the start-up preset if `fragment` is empty. `then` gets the first
    /// snapshot.
    pub fn start(fragment: &str, then: impl FnOnce(Self, Snapshot) + 'static) {
        let mut then = Some(then);
        let receiver = Closure::<dyn FnMut(JsValue)>::new(move |message: JsValue| {
            let bytes = &mut MessageReader { message, offset: 0 };
            if let Some(then) = then.take() {
                let snapshot =
                    CONNECTION.with_borrow_mut(|worker| worker.unpack_first_snapshot(bytes));
                return then(Self, snapshot.expect(SAME_BUILD));
            }
            let unpack = |inbox: &mut _| {
                CONNECTION.with_borrow_mut(|worker| worker.unpack_events(bytes, inbox))
            };
            INBOX.with_borrow_mut(unpack).expect(SAME_BUILD);
        });
        SCRIPT_ADDRESS.with(|script| prepare(script, wasm_bindgen::module()));
        start_session(fragment, &receiver);
        receiver.forget();
    }

    pub fn send(&mut self, request: Request) {
        let pack =
            |request: &Request| CONNECTION.with_borrow_mut(|worker| worker.pack_request(request));
        // The session counts requests, so a harmless one is sent in place of any that cannot be serialized.
        let bytes = pack(&request).or_else(|error| {
            let failure = Event::Failed(Failure::new(Attempt::Command, error));
            INBOX.with_borrow_mut(|inbox| inbox.push(failure));
            pack(&Request::Stop)
        });
        send(&bytes.unwrap_or_default());
    }

    /// The events since the last call. The result is never `None`, because the page itself reports a failed worker.
    pub fn receive(&mut self) -> Option<Vec<Event>> {
        Some(INBOX.take())
    }
}

const SAME_BUILD: &str = "the worker is of the same build as the page";
