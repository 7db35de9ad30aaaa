//! A batch is the submissions that an export makes in one go, and then waits for.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use life::device::{DeviceFailed, PendingReceipt, Readback};
use web_time::Instant;

use crate::gpu::Gpu;

pub struct Batch {
    pub began: Instant,
    /// The pixels of the tile that this batch finishes, if it finishes one.
    pub pixels: Option<Readback>,
    receipts: Vec<PendingReceipt>,
    is_done: Arc<AtomicBool>,
}

impl Batch {
    /// Makes a batch of everything submitted to `gpu` since the previous batch.
    pub fn submitted(gpu: &Gpu, began: Instant, pixels: Option<Readback>) -> Self {
        let is_done = Arc::new(AtomicBool::new(false));
        let signal = is_done.clone();
        gpu.queue
            .on_submitted_work_done(move || signal.store(true, Ordering::Relaxed));
        let receipts = gpu
            .receipts()
            .map(|mut receipts| std::mem::take(&mut receipts.pending));
        Self {
            began,
            pixels,
            receipts: receipts.unwrap_or_default(),
            is_done,
        }
    }

    /// Whether the GPU has finished the batch. Work that the GPU skipped is an error.
    pub fn has_ended(&self) -> Result<bool, DeviceFailed> {
        let mut has_ended = self.is_done.load(Ordering::Relaxed);
        for receipt in &self.receipts {
            has_ended &= receipt.has_arrived()?;
        }
        if let Some(pixels) = &self.pixels {
            has_ended &= pixels.bytes()?.is_some();
        }
        Ok(has_ended)
    }
}
