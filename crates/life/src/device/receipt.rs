//! A receipt proves that the GPU ran all of a submission.
//!
//! Under Metal, wgpu reports a submission as done even if one of its command buffers failed. The queue's writes, each
//! pass and each run of copies are separate command buffers, so each has a part in the receipt: the queue writes a
//! serial number, the shaders keep a tally, and a last copy brings both back.

use std::sync::atomic::{AtomicU32, Ordering};

use wgpu::BufferUsages;

use super::{DeviceFailed, Readback};

/// A receipt holds the tally, and the serial number as written before and after the submission's own writes to the
/// queue. The number is written twice because another thread's submission may take the earlier writes with it.
type Words = [u32; 3];

const BYTES: u64 = size_of::<Words>() as u64;

pub struct Receipt {
    device: wgpu::Device,
    queue: wgpu::Queue,
    buffer: wgpu::Buffer,
    serial: u32,
    /// The value that the shaders leave in the tally if all of them run.
    pub expected_tally: u32,
}

impl Receipt {
    /// Opens a receipt. Do so before writing to the queue for its submission.
    pub fn open(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        // A new buffer may reuse memory that held an earlier receipt or cells. Neither is likely to hold this number.
        static NEXT_SERIAL: AtomicU32 = AtomicU32::new(0x9E37_79B9);
        let serial = NEXT_SERIAL.fetch_add(1, Ordering::Relaxed);
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("receipt"),
            size: BYTES,
            usage: BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        queue.write_buffer(&buffer, 0, bytemuck::bytes_of(&[0, serial, 0]));
        Self {
            device: device.clone(),
            queue: queue.clone(),
            buffer,
            serial,
            expected_tally: 0,
        }
    }

    /// The tally, which a shader binds as an `atomic<u32>`.
    pub fn tally(&self) -> wgpu::BindingResource<'_> {
        self.buffer.as_entire_binding()
    }

    /// Ends `encoder` with the copy that brings the receipt back. The encoder must be submitted next.
    pub fn close(self, encoder: &mut wgpu::CommandEncoder) -> PendingReceipt {
        let serial = bytemuck::bytes_of(&self.serial);
        self.queue
            .write_buffer(&self.buffer, BYTES - serial.len() as u64, serial);
        let readback = Readback::new(&self.device, encoder, BYTES);
        encoder.copy_buffer_to_buffer(&self.buffer, 0, &readback.buffer, 0, BYTES);
        PendingReceipt {
            readback,
            expected: [self.expected_tally, self.serial, self.serial],
        }
    }
}

pub struct PendingReceipt {
    readback: Readback,
    expected: Words,
}

impl PendingReceipt {
    /// Whether the submission has run. Returns an error if the GPU ended it without running all of it.
    pub fn has_arrived(&self) -> Result<bool, DeviceFailed> {
        match self.readback.bytes()? {
            Some(bytes) if *bytes == *bytemuck::bytes_of(&self.expected) => Ok(true),
            Some(_) => Err(DeviceFailed),
            None => Ok(false),
        }
    }
}
