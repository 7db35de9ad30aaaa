//! Where work runs, so that it answers Ctrl+C and outlives a fork.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use lifecube::scripting::Refusal;
use pyo3::exceptions::{PyOSError, PyRuntimeError};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::errors::exception;

/// Between looks for a signal.
const PATIENCE: Duration = Duration::from_millis(40);

/// What stopped work is given to tidy up, as by deleting half a file.
const GRACE: Duration = Duration::from_millis(200);

/// As much as a main thread has, which is what the command line runs on.
const STACK_BYTES: usize = 8 << 20;

/// A forked child would wait for ever on that pool's threads. The engine never uses a pool of one.
pub fn forgo_global_pool() {
    // It fails only if this was done already.
    let _ = ThreadPoolBuilder::new().num_threads(1).build_global();
}

/// Each process starts its own. Its lock is only taken with the GIL, so no fork inherits it locked.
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

/// Runs `work` on a thread of its own. A signal sets its flag, and is answered whether or not it stops.
pub fn interruptibly<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&AtomicBool) -> Result<T, Refusal> + Send + 'static,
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
        match wait(PATIENCE) {
            Ok(outcome) => return outcome.map_err(exception),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("the work ended with no result"));
            }
        }
        if let Err(signal) = py.check_signals() {
            stop.store(true, Ordering::Relaxed);
            let _ = wait(GRACE);
            return Err(signal);
        }
    }
}
