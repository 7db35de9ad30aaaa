//! Starts the window, or says plainly why it cannot.

mod frame_timer;
#[cfg(all(unix, not(target_os = "macos")))]
mod missing_display;
mod recovery;
mod shared_gpu;

use std::panic::{self, AssertUnwindSafe};

use anyhow::{bail, ensure};
use bevy::prelude::App;
use scene::{RuleSearchPath, Story};
use session::editor::MemoryBudget;
use session::gpu::{SharedGpu, find_adapter};
use session::{Session, Snapshot};

use crate::app::platform;
use crate::app::platform::{Worker, display};

pub fn run(
    story: Story,
    budget: MemoryBudget,
    search_path: RuleSearchPath,
    timed_frames: Option<u16>,
) -> anyhow::Result<()> {
    let gpu = SharedGpu::for_window();
    let budget = MemoryBudget {
        world: budget.world.with_gpu(Some(gpu.device())),
        ..budget
    };
    let (mut session, snapshot) = Session::new(story, budget)?;
    session.use_shelves(search_path);
    let has_display = cfg!(any(target_os = "macos", windows))
        || display::is_wayland()
        || display::is_named("DISPLAY");
    if let Some(frames) = timed_frames.filter(|_| !has_display) {
        return frame_timer::time_off_screen(&snapshot, frames);
    }
    ensure!(
        has_display,
        "there is no display to open a window on: neither DISPLAY nor WAYLAND_DISPLAY is set. \
         `lifecube run` works without one"
    );
    find_adapter()?;

    let mut app = open_window(session, snapshot)?;
    shared_gpu::add_to(&mut app, gpu);
    recovery::add_to(&mut app, gpu);
    if let Some(frames) = timed_frames {
        frame_timer::add_to(&mut app, frames);
    }
    let exit = app.run();
    platform::finish_saves();
    ensure!(exit.is_success(), "the window had to close");
    Ok(())
}

/// Bevy reports a display that does not answer, or a missing window library, only by panicking.
fn open_window(session: Session, snapshot: Snapshot) -> anyhow::Result<App> {
    let worker = Worker::start(session);
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let built = panic::catch_unwind(AssertUnwindSafe(|| crate::app::build(worker, snapshot)));
    panic::set_hook(usual_hook);
    built.or_else(|cause| {
        #[cfg(all(unix, not(target_os = "macos")))]
        missing_display::check()?;
        let cause = cause.downcast_ref::<String>().map_or("", String::as_str);
        bail!("cannot open a window: {cause}")
    })
}
