//! Finds a GPU, and hosts the gpu engine on it: submits its work, waits for it, and tells the user when it fails.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Context;
use futures_lite::future::block_on;
use life::device::DeviceFailed;
use life::gpu::{DeviceHandles, GpuDevice, GpuError, GpuHost};
use life::{EngineChoice, Limits};
use rustc_hash::FxHashMap;

/// The sleep between polls, which is about a tenth of a large world's step on a fast GPU.
const POLL_INTERVAL: Duration = Duration::from_micros(100);

/// The cache is cleared at this size, so that trying rule after rule does not fill the memory with shaders.
const MAX_PIPELINES: usize = 32;

static HEADLESS: LazyLock<SharedGpu> = LazyLock::new(|| SharedGpu::new(|| headless_device().ok()));

/// Returns the adapter that the window would choose.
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

/// Returns the one device of a program with no window. Stepping and drawing both use it, so they can share textures.
pub fn headless_device() -> anyhow::Result<DeviceHandles> {
    static DEVICE: OnceLock<DeviceHandles> = OnceLock::new();
    if let Some(device) = DEVICE.get() {
        return Ok(device.clone());
    }
    let adapter = find_adapter()?;
    let descriptor = wgpu::DeviceDescriptor {
        required_limits: adapter.limits(),
        ..Default::default()
    };
    let (device, queue) = block_on(adapter.request_device(&descriptor))?;
    Ok(DEVICE
        .get_or_init(|| DeviceHandles::new(device, queue))
        .clone())
}

/// Lets worlds step on the headless device, which is opened only if one of them wants it. Fails if `limits` asks for
/// the gpu engine and there is no driver.
pub fn with_headless_gpu(limits: Limits) -> anyhow::Result<Limits> {
    let is_forced = limits.engine() == EngineChoice::Gpu;
    if is_forced {
        find_adapter()?;
    }
    Ok(limits.with_gpu((is_forced || may_have_gpu()).then(|| HEADLESS.device())))
}

/// Takes the messages that say why a world had to leave the headless device.
pub fn take_headless_notes() -> Vec<String> {
    HEADLESS.take_notes()
}

/// Looks for Linux's device files. Asking the drivers is slower, and makes Mesa complain where there is no display.
fn may_have_gpu() -> bool {
    let files = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];
    !cfg!(target_os = "linux") || files.iter().any(|file| Path::new(file).exists())
}

/// A device that the gpu engine shares with the renderer.
pub struct SharedGpu {
    /// The device that the host opens for itself on first use, if it has no window.
    opened: LazyLock<Option<DeviceHandles>>,
    lent: OnceLock<DeviceHandles>,
    began: Instant,
    /// Whether the device is lost or has skipped work. Either way, it gets no more.
    is_lost: AtomicBool,
    is_replaced: AtomicBool,
    notes: Mutex<Vec<String>>,
    pipelines: Mutex<FxHashMap<String, wgpu::ComputePipeline>>,
    is_paused: Mutex<bool>,
    resumed: Condvar,
}

impl SharedGpu {
    fn new(open: fn() -> Option<DeviceHandles>) -> Self {
        Self {
            opened: LazyLock::new(open),
            lent: OnceLock::new(),
            began: Instant::now(),
            is_lost: AtomicBool::new(false),
            is_replaced: AtomicBool::new(false),
            notes: Mutex::default(),
            pipelines: Mutex::default(),
            is_paused: Mutex::default(),
            resumed: Condvar::new(),
        }
    }

    /// Makes a host that has no device until the window lends its own.
    pub fn for_window() -> &'static Self {
        Box::leak(Box::new(Self::new(|| None)))
    }

    pub fn device(&'static self) -> GpuDevice {
        GpuDevice { host: self }
    }

    /// Lends the window's device to the engine. Calls after the first do nothing.
    pub fn lend(&self, device: &wgpu::Device, queue: &wgpu::Queue) {
        self.lent
            .get_or_init(|| DeviceHandles::new(device.clone(), queue.clone()));
    }

    /// Records that the window has lost the device, and goes on with a new one that the engine may not use.
    pub fn mark_replaced(&self) {
        self.is_lost.store(true, Ordering::Relaxed);
        self.is_replaced.store(true, Ordering::Relaxed);
    }

    /// Takes the messages that the user has not yet been shown.
    pub fn take_notes(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.notes))
    }

    /// Pauses or resumes submissions. wgpu cannot resize a window while another thread submits work.
    pub fn set_paused(&self, is_paused: bool) {
        *lock(&self.is_paused) = is_paused;
        self.resumed.notify_all();
    }
}

impl GpuHost for SharedGpu {
    fn handles(&self) -> Option<&DeviceHandles> {
        let device = self.opened.as_ref().or(self.lent.get());
        device.filter(|_| !self.is_lost.load(Ordering::Relaxed))
    }

    fn is_replaced(&self) -> bool {
        self.is_replaced.load(Ordering::Relaxed)
    }

    fn seconds(&self) -> f64 {
        self.began.elapsed().as_secs_f64()
    }

    fn pipeline(&self, device: &DeviceHandles, source: String) -> wgpu::ComputePipeline {
        let mut pipelines = lock(&self.pipelines);
        if pipelines.len() >= MAX_PIPELINES {
            pipelines.clear();
        }
        let entry = pipelines.entry(source);
        entry
            .or_insert_with_key(|source| device.compile(source))
            .clone()
    }

    fn submit(&self, device: &DeviceHandles, commands: wgpu::CommandBuffer) {
        let _guard = self
            .resumed
            .wait_while(lock(&self.is_paused), |is_paused| *is_paused);
        device.queue.submit([commands]);
    }

    /// Sleeps between polls, because waiting inside wgpu would keep a window's frames from being submitted.
    fn wait_until(
        &self,
        device: &DeviceHandles,
        is_done: &dyn Fn() -> Result<bool, DeviceFailed>,
    ) -> Result<(), DeviceFailed> {
        loop {
            let polled = device.device.poll(wgpu::PollType::Poll);
            polled.map_err(|_| DeviceFailed)?;
            if is_done()? {
                return Ok(());
            }
            std::thread::sleep(POLL_INTERVAL);
        }
    }

    fn report(&self, error: GpuError) {
        if error == GpuError::Lost && self.is_lost.swap(true, Ordering::Relaxed) {
            return;
        }
        let problem = match error {
            GpuError::OutOfMemory => "has no room",
            GpuError::OverLimit => "would need more memory than Lifecube's limit allows",
            GpuError::Refused => "cannot run the step",
            GpuError::Lost => "has stopped answering",
        };
        let note = format!(
            "The graphics card {problem}, so the processor steps the world. Nothing is lost."
        );
        let mut notes = lock(&self.notes);
        if !notes.contains(&note) {
            notes.push(note);
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
