//! GPUs for tests, each with a device of its own and a simulated clock.

use std::sync::{LazyLock, Mutex};

use futures_lite::future::block_on;

use crate::device::DeviceFailed;
use crate::gpu::{DeviceHandles, GpuDevice, GpuError, GpuHost};

pub fn new_device(limits: wgpu::Limits) -> DeviceHandles {
    static ADAPTER: LazyLock<wgpu::Adapter> = LazyLock::new(|| {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        block_on(instance.request_adapter(&Default::default())).unwrap()
    });
    let descriptor = wgpu::DeviceDescriptor {
        required_limits: limits,
        ..Default::default()
    };
    let (device, queue) = block_on(ADAPTER.request_device(&descriptor)).unwrap();
    DeviceHandles::new(device, queue)
}

pub fn new_gpu() -> GpuDevice {
    TestHost::new(new_device(wgpu::Limits::default()), [0.0; 2]).gpu()
}

pub struct TestHost {
    device: DeviceHandles,
    seconds: [f64; 2],
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    now: f64,
    is_open: bool,
    is_replaced: bool,
    errors: Vec<GpuError>,
}

impl TestHost {
    /// Makes a host on which anything timed takes `seconds[0]` until the device is opened, and then `seconds[1]`.
    pub fn new(device: DeviceHandles, seconds: [f64; 2]) -> &'static Self {
        Box::leak(Box::new(Self {
            device,
            seconds,
            state: Mutex::default(),
        }))
    }

    pub fn gpu(&'static self) -> GpuDevice {
        GpuDevice { host: self }
    }

    /// The different errors that have been reported.
    pub fn errors(&self) -> Vec<GpuError> {
        self.state.lock().unwrap().errors.clone()
    }

    pub fn replace_device(&self) {
        self.state.lock().unwrap().is_replaced = true;
    }
}

impl GpuHost for TestHost {
    fn handles(&self) -> Option<&DeviceHandles> {
        let mut state = self.state.lock().unwrap();
        state.is_open = true;
        (!state.errors.contains(&GpuError::Lost)).then_some(&self.device)
    }

    fn is_replaced(&self) -> bool {
        self.state.lock().unwrap().is_replaced
    }

    fn seconds(&self) -> f64 {
        let mut state = self.state.lock().unwrap();
        state.now += self.seconds[usize::from(state.is_open)];
        state.now
    }

    fn pipeline(&self, device: &DeviceHandles, source: String) -> wgpu::ComputePipeline {
        device.compile(&source)
    }

    fn submit(&self, device: &DeviceHandles, commands: wgpu::CommandBuffer) {
        device.queue.submit([commands]);
    }

    fn wait_until(
        &self,
        device: &DeviceHandles,
        is_done: &dyn Fn() -> Result<bool, DeviceFailed>,
    ) -> Result<(), DeviceFailed> {
        while !is_done()? {
            let polled = device.device.poll(wgpu::PollType::wait_indefinitely());
            polled.map_err(|_| DeviceFailed)?;
        }
        Ok(())
    }

    fn report(&self, error: GpuError) {
        let errors = &mut self.state.lock().unwrap().errors;
        if !errors.contains(&error) {
            errors.push(error);
        }
    }
}
