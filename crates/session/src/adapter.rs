//! Finds a graphics device where no window brings one, and lends it to the gpu engine.

use std::path::Path;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use anyhow::Context;
use futures_lite::future::block_on;
use life::{Card, CardDevice, Host};

/// A step of a large world on a fast card takes ten times as long.
const NAP: Duration = Duration::from_micros(100);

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

/// Stepping and drawing get the same one, so that they can share textures.
pub fn shared_device() -> anyhow::Result<CardDevice> {
    static DEVICE: OnceLock<CardDevice> = OnceLock::new();
    if let Some(device) = DEVICE.get() {
        return Ok(device.clone());
    }
    let adapter = find_adapter()?;
    let device = open_device(&adapter, adapter.limits())?;
    Ok(DEVICE.get_or_init(|| device).clone())
}

pub fn open_device(
    adapter: &wgpu::Adapter,
    required_limits: wgpu::Limits,
) -> anyhow::Result<CardDevice> {
    let descriptor = wgpu::DeviceDescriptor {
        required_limits,
        ..Default::default()
    };
    let (device, queue) = block_on(adapter.request_device(&descriptor))?;
    Ok(CardDevice::new(device, queue, &adapter.get_info()))
}

/// Linux has a file for every card. Asking the drivers takes longer, and makes Mesa complain where there is no display.
pub fn may_have_card() -> bool {
    let files = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];
    !cfg!(target_os = "linux") || files.iter().any(|file| Path::new(file).exists())
}

/// It opens the shared device if it is ever wanted.
pub fn card_without_window() -> &'static Card {
    Card::new(Desktop {
        opens_device: true,
        began: Instant::now(),
    })
}

/// It has no device until the window hands over its own.
pub fn card_for_window() -> &'static Card {
    Card::new(Desktop {
        opens_device: false,
        began: Instant::now(),
    })
}

struct Desktop {
    opens_device: bool,
    began: Instant,
}

impl Host for Desktop {
    fn open(&self) -> Option<CardDevice> {
        self.opens_device.then(shared_device)?.ok()
    }

    fn seconds(&self) -> f64 {
        self.began.elapsed().as_secs_f64()
    }

    fn nap(&self) {
        std::thread::sleep(NAP);
    }
}
