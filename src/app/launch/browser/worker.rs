//! The program's entry point in a Web Worker, where it runs the session or encodes a picture.

use std::cell::RefCell;
use std::time::Duration;

use formats::{FormatError, link, picture_file};
use scene::Preset;
use session::editor::MemoryBudget;
use session::protocol::wire;
use session::{Attempt, Event, Failure, Session, Snapshot};
use wasm_bindgen::prelude::*;

/// How long the worker runs between checks for new requests.
const TURN: Duration = Duration::from_millis(4);

type Encoder = dyn Fn(u32, u32, Vec<u8>, Option<String>) -> Result<(), JsError>;

/// The functions of `assets/web/worker.js`.
#[wasm_bindgen(js_namespace = worker)]
extern "C" {
    fn connect(
        open: &Closure<dyn Fn(String) -> Result<(), JsError>>,
        push: &Closure<dyn Fn(Vec<u8>) -> Result<(), JsError>>,
        turn: &Closure<dyn Fn() -> Result<bool, JsError>>,
        encode: &Closure<Encoder>,
    );
    fn answer(bytes: &[u8]);
    fn log(message: &str);
}

thread_local! {
    static SESSION: RefCell<Option<Session>> = const { RefCell::new(None) };
static PAGE: RefCell<wire::Connection> = RefCell::default();
}

pub(super) fn serve() {
    std::panic::set_hook(Box::new(|panic| log(&panic.to_string())));
    // The closures are leaked because the worker uses them for as long as it lives.
    connect(
        Box::leak(Box::new(Closure::new(open))),
        Box::leak(Box::new(Closure::new(push))),
        Box::leak(Box::new(Closure::new(turn))),
        Box::leak(Box::new(Closure::new(encode))),
    );
}

fn open(fragment: String) -> Result<(), JsError> {
    let linked = (!fragment.is_empty()).then(|| open_link(&fragment));
    let start_up = || Session::new(Preset::start_up().story(), MemoryBudget::BROWSER);
    let ((session, snapshot), problem) = match linked {
        Some(Ok(opened)) => (opened, None),
        Some(Err(error)) => (start_up()?, Some(error)),
        None => (start_up()?, None),
    };
    SESSION.set(Some(session));
    answer(&PAGE.with_borrow_mut(|page| page.pack_first_snapshot(&snapshot))?);
    if let Some(error) = problem {
        let failure = Event::Failed(Failure::new(Attempt::OpenLink, error));
        answer(&PAGE.with_borrow_mut(|page| page.pack_events(&[failure]))?);
    }
    Ok(())
}

fn open_link(fragment: &str) -> Result<(Session, Snapshot), FormatError> {
    let story = link::read(fragment)?;
    Ok(Session::new(story, MemoryBudget::BROWSER)?)
}

fn with_session<T>(work: impl FnOnce(&mut Session) -> T) -> Result<T, JsError> {
    let outcome = SESSION.with_borrow_mut(|session| session.as_mut().map(work));
    outcome.ok_or_else(|| JsError::new("no world is open"))
}

fn push(bytes: Vec<u8>) -> Result<(), JsError> {
    let request = PAGE.with_borrow_mut(|page| page.unpack_request(&bytes))?;
    with_session(|session| session.push(request))
}

/// Runs the session for one time slice, and returns whether work remains.
fn turn() -> Result<bool, JsError> {
    let events = with_session(|session| session.turn(TURN))?;
    if !events.is_empty() {
        answer(&PAGE.with_borrow_mut(|page| page.pack_events(&events))?);
    }
    with_session(|session| !session.is_idle())
}

fn encode(width: u32, height: u32, pixels: Vec<u8>, link: Option<String>) -> Result<(), JsError> {
    let mut png = Vec::new();
    picture_file::write(&mut png, [width, height], &pixels, link.as_deref())?;
    answer(&png);
    Ok(())
}
