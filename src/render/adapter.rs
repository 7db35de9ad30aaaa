//! Finds a graphics device where there is no window.

use anyhow::Context;
use futures_lite::future::block_on;

use super::{OffscreenRenderer, PipelineFailures};

pub fn renderer_without_window(failures: PipelineFailures) -> anyhow::Result<OffscreenRenderer> {
    let adapter = find_adapter()?;
    let required_limits =
        wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
    let descriptor = wgpu::DeviceDescriptor {
        required_limits,
        ..Default::default()
    };
    let (device, queue) = block_on(adapter.request_device(&descriptor))?;
    Ok(OffscreenRenderer::new(&device, &queue, failures))
}

/// The one that the window would choose.
pub fn find_adapter() -> anyhow::Result<wgpu::Adapter> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: wgpu::Backends::from_env().unwrap_or(wgpu::Backends::all()),
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let power_preference =
        wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
    let options = wgpu::RequestAdapterOptions {
        power_preference,
        ..Default::default()
    };
    block_on(instance.request_adapter(&options)).ok().context(
        "there is no graphics driver for Vulkan, Metal or DirectX 12. \
         On Debian or Ubuntu, mesa-vulkan-drivers has one that needs no graphics card",
    )
}
