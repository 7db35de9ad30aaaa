//! Turns a GPU's failures into errors.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use futures_lite::future::{block_on, poll_once};

/// The GPU is lost, or has skipped some of its work.
#[derive(Debug, thiserror::Error)]
#[error("the graphics card has stopped answering")]
pub struct DeviceFailed;

/// Runs `make`, and returns any wgpu error that it causes, with running out of memory taking priority. An uncaught
/// error would end all drawing, including the panels'.
pub fn catch_errors<T>(device: &wgpu::Device, make: impl FnOnce() -> T) -> Result<T, wgpu::Error> {
    use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
    let [outer, middle, inner] =
        [Validation, Internal, OutOfMemory].map(|kind| device.push_error_scope(kind));
    let made = make();
    // Vulkan, Metal, DirectX and WebGL2 all answer at once.
    let errors = [inner, middle, outer].map(|scope| block_on(poll_once(scope.pop())).flatten());
    errors.into_iter().flatten().next().map_or(Ok(made), Err)
}

/// Runs `work`, and silently turns a panic into an error. wgpu reports some losses of a device only by panicking.
pub fn catch_loss<T>(work: impl FnOnce() -> T) -> Result<T, DeviceFailed> {
    thread_local!(static IS_CATCHING: Cell<bool> = const { Cell::new(false) });
    static QUIET_HOOK: Once = Once::new();
    QUIET_HOOK.call_once(|| {
        let usual_hook = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            // A panic in Lifecube's own code is a bug, and is still printed.
            let is_in_wgpu = panic
                .location()
                .is_some_and(|at| at.file().contains("wgpu"));
            if !(is_in_wgpu && IS_CATCHING.get()) {
                usual_hook(panic);
            }
        }));
    });
    let was_catching = IS_CATCHING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(was_catching);
    outcome.map_err(|_| DeviceFailed)
}
