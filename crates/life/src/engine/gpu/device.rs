//! The GPU that a world may step on. The program lends it through a [`GpuHost`], which also does all the waiting.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};

use crate::device::{DeviceFailed, Readback, Receipt, catch_errors, catch_loss};

/// What the gpu engine needs from the program: a device, a clock, and a way to wait.
pub trait GpuHost: Sync {
    /// Returns the device, or `None` before there is one and after it has been reported lost.
    fn handles(&self) -> Option<&DeviceHandles>;

    /// Whether the window now draws on another device, which cannot read this one's textures.
    fn is_replaced(&self) -> bool;

    /// The seconds since any fixed moment.
    fn seconds(&self) -> f64;

    /// Returns the result of [`DeviceHandles::compile`], which the host may cache.
    fn pipeline(&self, device: &DeviceHandles, source: String) -> wgpu::ComputePipeline;

    fn submit(&self, device: &DeviceHandles, commands: wgpu::CommandBuffer);

    /// Polls the device until `is_done` returns true or an error.
    fn wait_until(
        &self,
        device: &DeviceHandles,
        is_done: &dyn Fn() -> Result<bool, DeviceFailed>,
    ) -> Result<(), DeviceFailed>;

    /// Tells the host why the CPU has had to do the GPU's work.
    fn report(&self, error: GpuError);
}

/// An open wgpu device, with its queue.
#[derive(Clone)]
pub struct DeviceHandles {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// Whether the driver runs on the CPU.
    pub is_software: bool,
}

impl DeviceHandles {
    pub fn new(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        Self {
            is_software: device.adapter_info().device_type == wgpu::DeviceType::Cpu,
            device,
            queue,
        }
    }

    pub fn compile(&self, source: &str) -> wgpu::ComputePipeline {
        let device = &self.device;
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(source.into()),
        });
        device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: None,
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GpuError {
    #[error("the GPU is out of memory")]
    OutOfMemory,
    #[error("the textures would exceed the world's memory limit")]
    OverLimit,
    #[error("the driver refused the work")]
    Refused,
    #[error("the GPU is lost, or has skipped work")]
    Lost,
}

impl From<DeviceFailed> for GpuError {
    fn from(_: DeviceFailed) -> Self {
        Self::Lost
    }
}

/// Commands that are being recorded, with their receipt. Make the submission before writing to the queue for it, so
/// that the receipt covers those writes.
pub(super) struct Submission {
    pub encoder: wgpu::CommandEncoder,
    pub receipt: Receipt,
}

impl Submission {
    pub fn new(device: &DeviceHandles) -> Self {
        Self {
            encoder: device.device.create_command_encoder(&Default::default()),
            receipt: Receipt::open(&device.device, &device.queue),
        }
    }
}

/// A GPU that worlds may step on. The host lives as long as the program, so that `Limits` can stay `Copy`.
#[derive(Clone, Copy)]
pub struct GpuDevice {
    pub host: &'static dyn GpuHost,
}

impl GpuDevice {
    /// Runs `work`, and returns any GPU failure as an error. wgpu would otherwise end the program.
    pub(super) fn run_guarded<T>(
        self,
        work: impl FnOnce(&DeviceHandles) -> Result<T, GpuError>,
    ) -> Result<T, GpuError> {
        let device = self.host.handles().ok_or(GpuError::Lost)?;
        // A lost device can look like one that refuses the work. An empty submission tells them apart.
        let no_work = |device: &DeviceHandles| self.finish(device, Submission::new(device));
        match catch_failures(device, work) {
            Err(GpuError::Refused) if catch_failures(device, no_work).is_err() => {
                Err(GpuError::Lost)
            }
            outcome => outcome,
        }
    }

    /// Submits the work, and waits for the receipt that proves that all of it ran.
    pub(super) fn finish(
        self,
        device: &DeviceHandles,
        submission: Submission,
    ) -> Result<(), GpuError> {
        let Submission {
            mut encoder,
            receipt,
        } = submission;
        let receipt = receipt.close(&mut encoder);
        self.host.submit(device, encoder.finish());
        Ok(self.host.wait_until(device, &|| receipt.has_arrived())?)
    }

    /// Submits the work, and calls `take` with the words that it left in `readback`.
    pub(super) fn read<T>(
        self,
        device: &DeviceHandles,
        submission: Submission,
        readback: &Readback,
        take: impl FnOnce(&[u32]) -> T,
    ) -> Result<T, GpuError> {
        self.finish(device, submission)?;
        self.host
            .wait_until(device, &|| Ok(readback.bytes()?.is_some()))?;
        let bytes = readback.bytes()?.ok_or(GpuError::Lost)?;
        Ok(take(bytemuck::cast_slice(&bytes)))
    }
}

fn catch_failures<T>(
    device: &DeviceHandles,
    work: impl FnOnce(&DeviceHandles) -> Result<T, GpuError>,
) -> Result<T, GpuError> {
    match catch_errors(&device.device, || catch_loss(|| work(device))) {
        Ok(outcome) => outcome?,
        Err(wgpu::Error::OutOfMemory { .. }) => Err(GpuError::OutOfMemory),
        Err(_) => Err(GpuError::Refused),
    }
}

// The public `Limits` promises these traits. Nothing that a panic could leave half done is read again.
impl UnwindSafe for GpuDevice {}
impl RefUnwindSafe for GpuDevice {}

impl Eq for GpuDevice {}

impl PartialEq for GpuDevice {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::addr_eq(self.host, other.host)
    }
}

impl fmt::Debug for GpuDevice {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("GpuDevice")
    }
}
