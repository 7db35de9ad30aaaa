//! A graphics card to step on. The program hands over its device and a clock.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use crate::{DeviceFailed, Readback, Receipt, catch_loss, caught};

/// Someone who tries rule after rule must not fill the memory with their shaders.
const MAX_PIPELINES: usize = 32;

/// What a card needs from outside the automaton.
pub trait Host: Send + Sync {
    /// Asked once, when a device is first wanted. With `None`, one may still come through [`Card::hand_over`].
    fn open(&self) -> Option<CardDevice>;
    /// Since any fixed moment.
    fn seconds(&self) -> f64;
    /// Sleeps for a moment, while the card works.
    fn nap(&self);
}

#[derive(Clone)]
pub struct CardDevice {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// Its driver runs on the processor.
    pub is_software: bool,
}

impl CardDevice {
    pub fn new(device: wgpu::Device, queue: wgpu::Queue, adapter: &wgpu::AdapterInfo) -> Self {
        let is_software = adapter.device_type == wgpu::DeviceType::Cpu;
        Self {
            device,
            queue,
            is_software,
        }
    }
}

/// Work that is being recorded. Make it before writing to the queue for that work, so that its receipt covers the writes.
pub struct Submission {
    pub encoder: wgpu::CommandEncoder,
    pub receipt: Receipt,
}

impl Submission {
    pub fn new(device: &CardDevice) -> Self {
        Self {
            encoder: device.device.create_command_encoder(&Default::default()),
            receipt: Receipt::open(&device.device, &device.queue),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum CardError {
    #[error("has no room")]
    NoRoom,
    #[error("would need more memory than Lifecube's limit allows")]
    OverLimit,
    #[error("cannot run the step")]
    Refused,
    #[error("has stopped answering")]
    Lost,
}

impl From<DeviceFailed> for CardError {
    fn from(_: DeviceFailed) -> Self {
        Self::Lost
    }
}

pub struct Card {
    host: Box<dyn Host>,
    was_opened: OnceLock<()>,
    device: OnceLock<CardDevice>,
    /// The device gets no more work, since it is lost or has skipped some.
    is_lost: AtomicBool,
    /// The window draws on another device, which cannot read this one's textures.
    is_replaced: AtomicBool,
    notes: Mutex<Vec<String>>,
    pipelines: Mutex<FxHashMap<String, wgpu::ComputePipeline>>,
    is_held: Mutex<bool>,
    released: Condvar,
}

impl Card {
    /// It lives as long as the program does, so that limits stay `Copy`.
    pub fn new(host: impl Host + 'static) -> &'static Self {
        Box::leak(Box::new(Self {
            host: Box::new(host),
            was_opened: OnceLock::new(),
            device: OnceLock::new(),
            is_lost: AtomicBool::new(false),
            is_replaced: AtomicBool::new(false),
            notes: Mutex::default(),
            pipelines: Mutex::default(),
            is_held: Mutex::default(),
            released: Condvar::new(),
        }))
    }

    /// Only the first device counts.
    pub fn hand_over(&self, device: CardDevice) {
        self.device.get_or_init(|| device);
    }

    /// `None` until there is one, and once it is lost.
    pub fn device(&self) -> Option<&CardDevice> {
        self.was_opened.get_or_init(|| {
            if let Some(device) = self.host.open() {
                self.hand_over(device);
            }
        });
        self.device
            .get()
            .filter(|_| !self.is_lost.load(Ordering::Relaxed))
    }

    /// For a window that has lost this device, and goes on with a new one.
    pub fn give_up(&self) {
        self.is_lost.store(true, Ordering::Relaxed);
        self.is_replaced.store(true, Ordering::Relaxed);
    }

    pub(crate) fn is_replaced(&self) -> bool {
        self.is_replaced.load(Ordering::Relaxed)
    }

    /// What the user has not yet been told.
    pub fn take_notes(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.notes))
    }

    /// Holds back new work, or lets it go. wgpu cannot resize a window while another thread submits work.
    pub fn hold(&self, is_held: bool) {
        *lock(&self.is_held) = is_held;
        self.released.notify_all();
    }

    pub fn seconds(&self) -> f64 {
        self.host.seconds()
    }

    pub fn report(&self, error: &CardError) {
        let is_lost = matches!(error, CardError::Lost);
        if is_lost && self.is_lost.swap(true, Ordering::Relaxed) {
            return;
        }
        let note = format!(
            "The graphics card {error}, so the processor steps the world. Nothing is lost."
        );
        let mut notes = lock(&self.notes);
        if !notes.contains(&note) {
            notes.push(note);
        }
    }

    /// Turns whatever goes wrong in `work` into an error, which would otherwise end the program.
    pub(crate) fn attempt<T>(
        &self,
        work: impl FnOnce(&CardDevice) -> Result<T, CardError>,
    ) -> Result<T, CardError> {
        let device = self.device().ok_or(CardError::Lost)?;
        let no_work = |device: &CardDevice| self.finish(device, Submission::new(device));
        let answers = || watched(device, no_work).is_ok();
        match watched(device, work) {
            Err(CardError::Refused) if !answers() => Err(CardError::Lost),
            outcome => outcome,
        }
    }

    pub fn pipeline(&self, device: &CardDevice, source: String) -> wgpu::ComputePipeline {
        let mut pipelines = lock(&self.pipelines);
        if pipelines.len() >= MAX_PIPELINES {
            pipelines.clear();
        }
        let compile = |source: &String| {
            let module = device
                .device
                .create_shader_module(wgpu::ShaderModuleDescriptor {
                    label: None,
                    source: wgpu::ShaderSource::Wgsl(source.into()),
                });
            device
                .device
                .create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                    label: None,
                    layout: None,
                    module: &module,
                    entry_point: None,
                    compilation_options: Default::default(),
                    cache: None,
                })
        };
        pipelines.entry(source).or_insert_with_key(compile).clone()
    }

    /// Submits the work, and waits for the receipt that shows that all of it was done.
    pub fn finish(
        &self,
        device: &CardDevice,
        Submission {
            mut encoder,
            receipt,
        }: Submission,
    ) -> Result<(), CardError> {
        let receipt = receipt.close(&mut encoder);
        let commands = encoder.finish();
        let turn = self
            .released
            .wait_while(lock(&self.is_held), |is_held| *is_held);
        device.queue.submit([commands]);
        drop(turn);
        self.wait_for(device, || Ok(receipt.has_come()?.then_some(())))
    }

    /// Submits the work, and hands `take` what it left in `readback`.
    pub fn read<T>(
        &self,
        device: &CardDevice,
        submission: Submission,
        readback: &Readback,
        take: impl FnOnce(&[u32]) -> T,
    ) -> Result<T, CardError> {
        self.finish(device, submission)?;
        let bytes = self.wait_for(device, || readback.bytes())?;
        Ok(take(bytemuck::cast_slice(&bytes)))
    }

    /// Naps until there is an answer. Waiting inside wgpu would keep a window's frames from being submitted.
    fn wait_for<T>(
        &self,
        device: &CardDevice,
        answer: impl Fn() -> Result<Option<T>, DeviceFailed>,
    ) -> Result<T, CardError> {
        loop {
            device
                .device
                .poll(wgpu::PollType::Poll)
                .map_err(|_| CardError::Lost)?;
            match answer()? {
                Some(answer) => return Ok(answer),
                None => self.host.nap(),
            }
        }
    }
}

/// A lost device may look like one that refuses the work.
fn watched<T>(
    device: &CardDevice,
    work: impl FnOnce(&CardDevice) -> Result<T, CardError>,
) -> Result<T, CardError> {
    match caught(&device.device, || catch_loss(|| work(device))) {
        Ok(outcome) => outcome?,
        Err(wgpu::Error::OutOfMemory { .. }) => Err(CardError::NoRoom),
        Err(_) => Err(CardError::Refused),
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

// These keep what the public `Limits` promises. Nothing that a panic could leave half done is read again.
impl RefUnwindSafe for Card {}

impl Eq for Card {}

impl PartialEq for Card {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Card")
    }
}
