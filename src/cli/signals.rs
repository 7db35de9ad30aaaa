//! Stops work cleanly on Ctrl+C, SIGTERM and SIGHUP.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug, thiserror::Error, strum::FromRepr)]
pub enum Signal {
    #[error("stopped by Ctrl+C")]
    Interrupt = 1,
    #[error("stopped by SIGTERM")]
    Terminate,
    #[error("stopped by SIGHUP")]
    HangUp,
}

/// The number of the last [`Signal`] received, or 0 for none.
static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// How long a repeated signal counts as the same one. `timeout` and job schedulers send each signal twice: to the
/// program and to its process group.
const DUPLICATE_WINDOW: Duration = Duration::from_millis(500);

/// Installs handlers, so that a signal only asks the work to stop. A second Ctrl+C ends the program at once.
pub fn catch() {
    let mut first = None;
    // An error is ignored: without a handler a signal still ends the program, and no finished file is harmed.
    let _ = ctrlc::set_handler(move || {
        if RECEIVED.swap(Signal::Interrupt as usize, Ordering::Relaxed) == 0 {
            first = None;
        }
        if first.get_or_insert_with(Instant::now).elapsed() > DUPLICATE_WINDOW {
            std::process::exit(1);
        }
    });
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGTERM};
        use signal_hook::flag::register_usize;

        let _ = register_usize(SIGTERM, RECEIVED.clone(), Signal::Terminate as usize);
        if !is_under_nohup() {
            let _ = register_usize(SIGHUP, RECEIVED.clone(), Signal::HangUp as usize);
        }
    }
}

/// Whether SIGHUP should stay ignored. Linux lists the ignored signals, and on other systems the sign of `nohup` is
/// that standard error is not a terminal.
#[cfg(unix)]
fn is_under_nohup() -> bool {
    use std::io::IsTerminal;

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(ignored) => ignored >> (signal_hook::consts::SIGHUP - 1) & 1 == 1,
        None => !std::io::stderr().is_terminal(),
    }
}

pub fn check() -> Result<(), Signal> {
    Signal::from_repr(RECEIVED.load(Ordering::Relaxed)).map_or(Ok(()), Err)
}

/// Clears any signal received so far, after waiting for its duplicate, so that the next signal counts as the first.
pub fn listen_again() {
    if check().is_err() {
        std::thread::sleep(DUPLICATE_WINDOW);
        RECEIVED.store(0, Ordering::Relaxed);
    }
}

/// Runs work that has nothing to save on another thread. A signal returns an error at once, and the abandoned thread
/// ends with the program.
pub fn run_interruptibly<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> anyhow::Result<T> {
    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new().spawn(move || sender.send(work()).is_ok())?;
    loop {
        check()?;
        match receiver.recv_timeout(Duration::from_millis(50)) {
            Err(RecvTimeoutError::Timeout) => {}
            answer => return Ok(answer?),
        }
    }
}
