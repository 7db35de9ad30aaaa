//! A buffer that brings bytes back from the GPU.

use std::sync::{Arc, OnceLock};

use super::DeviceFailed;

pub struct Readback {
    pub buffer: wgpu::Buffer,
    is_mapped: Arc<OnceLock<bool>>,
}

impl Readback {
    /// Creates a buffer for `encoder` to copy into. The buffer is mapped once the encoder has been submitted and has
    /// run.
    pub fn new(device: &wgpu::Device, encoder: &wgpu::CommandEncoder, bytes: u64) -> Self {
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: bytes,
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let is_mapped = Arc::new(OnceLock::new());
        let signal = is_mapped.clone();
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |outcome| {
            _ = signal.set(outcome.is_ok())
        });
        Self { buffer, is_mapped }
    }

    /// Returns the bytes, or `None` until the device has been polled after the copy.
    pub fn bytes(&self) -> Result<Option<wgpu::BufferView>, DeviceFailed> {
        match self.is_mapped.get() {
            Some(true) => Ok(Some(self.buffer.get_mapped_range(..))),
            Some(false) => Err(DeviceFailed),
            None => Ok(None),
        }
    }
}
