//! Starts the window, or says plainly why it cannot.

use std::panic::{self, AssertUnwindSafe};

use anyhow::{Context, anyhow, ensure};
use bevy::render::settings::WgpuSettings;
use bevy::tasks::block_on;

use super::{display, frame_timer, storage};
use crate::app::render::{PipelineFailures, Studio};
use crate::editor::Session;
use crate::scene::Story;

pub fn run(story: Story, timed_frames: Option<u16>) -> anyhow::Result<()> {
    let (session, snapshot) = Session::new(story, super::budget())?;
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

    // Bevy reports a display that does not answer, or a missing window library, by panicking.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let built = panic::catch_unwind(AssertUnwindSafe(|| crate::app::build(session, snapshot)));
    panic::set_hook(usual_hook);
    let mut app = built.map_err(|cause| {
        let cause = cause.downcast_ref::<String>().map_or("", String::as_str);
        match cause {
            _ if cause.contains("xkbcommon") => {
                anyhow!("cannot open a window without the library libxkbcommon-x11")
            }
            _ if cause.contains("Library") => {
                anyhow!("cannot open a window without the libraries libX11, libXcursor and libXi")
            }
            _ if cause.contains("event loop") => {
                anyhow!("cannot connect to the display: check DISPLAY or WAYLAND_DISPLAY")
            }
            _ => anyhow!("cannot open a window: {cause}"),
        }
    })?;
    timed_frames.into_iter().for_each(|frames| frame_timer::add_to(&mut app, frames));
    let exit = app.run();
    storage::finish_saves();
    ensure!(exit.is_success(), "the window had to close");
    Ok(())
}

pub fn studio_without_window(failures: PipelineFailures) -> anyhow::Result<Studio> {
    let adapter = find_adapter()?;
    let required_limits =
        wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
    let (device, queue) = block_on(
        adapter.request_device(&wgpu::DeviceDescriptor { required_limits, ..Default::default() }),
    )?;
    Ok(Studio::new(&device, &queue, failures))
}

/// The graphics adapter that Bevy would choose.
pub(super) fn find_adapter() -> anyhow::Result<wgpu::Adapter> {
    let settings = WgpuSettings::default();
    let backends = settings.backends.unwrap_or_default();
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let options = wgpu::RequestAdapterOptions {
        power_preference: settings.power_preference,
        ..Default::default()
    };
    block_on(instance.request_adapter(&options)).ok().context(
        "there is no graphics driver for Vulkan, Metal or DirectX 12. \
         On Debian or Ubuntu, mesa-vulkan-drivers has one that needs no graphics card",
    )
}
