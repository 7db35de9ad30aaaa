//! The threads that work runs on, so that Ctrl+C can interrupt it and a forked process can still step.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use pyo3::exceptions::{PyOSError, PyRuntimeError};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::errors::exception;

/// How long to wait for a result between checks for a signal.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(40);

/// How long interrupted work gets to clean up, such as by deleting a half-written file.
const CLEAN_UP_TIME: Duration = Duration::from_millis(200);

/// The stack size of a worker thread. A main thread has the same, and the command line runs on one.
const STACK_BYTES: usize = 8 << 20;

/// Shrinks rayon's global pool to one thread, which the engines never use. A forked child inherits no threads, so it
/// would wait for ever on a larger pool.
pub fn disable_global_pool() {
    // Building the global pool fails only if it has been built already.
    let _ = ThreadPoolBuilder::new().num_threads(1).build_global();
}

/// The thread pool for stepping, which each process starts for itself. The mutex is only locked while the GIL is held,
/// so no fork inherits it locked.
pub fn stepping_pool(_: Python<'_>) -> PyResult<&'static ThreadPool> {
    static POOL: Mutex<Option<(u32, &ThreadPool)>> = Mutex::new(None);
    let mut known = POOL.lock().unwrap_or_else(PoisonError::into_inner);
    let process = std::process::id();
    if let Some((owner, pool)) = *known
        && owner == process
    {
        return Ok(pool);
    }
    let pool = ThreadPoolBuilder::new().build();
    let pool =
        pool.map_err(|error| PyOSError::new_err(format!("cannot start threads: {error}")))?;
    let pool = Box::leak(Box::new(pool));
    *known = Some((process, pool));
    Ok(pool)
}

/// Runs `work` on a new thread. A signal sets the flag that `work` is given, and raises its exception whether or not
/// `work` stops.
pub fn interruptibly<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&AtomicBool) -> anyhow::Result<T> + Send + 'static,
) -> PyResult<T> {
    let stop = Arc::new(AtomicBool::new(false));
    let flag = stop.clone();
    let (sender, mut receiver) = mpsc::channel();
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    thread.spawn(move || sender.send(work(&flag)).is_ok())?;
    let mut wait = |time| {
        let receiver = &mut receiver;
        py.detach(move || receiver.recv_timeout(time))
    };
    loop {
        match wait(SIGNAL_INTERVAL) {
            Ok(outcome) => return outcome.map_err(exception),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("the work ended with no result"));
            }
        }
        if let Err(signal) = py.check_signals() {
            stop.store(true, Ordering::Relaxed);
            let _ = wait(CLEAN_UP_TIME);
            return Err(signal);
        }
    }
}
