//! Graphics cards for tests, each with a device of its own and a made-up clock.

use std::sync::{LazyLock, Mutex};

use futures_lite::future::block_on;

use crate::{Card, CardDevice, Host};

pub fn new_device(limits: wgpu::Limits) -> CardDevice {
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
    CardDevice::new(device, queue, &ADAPTER.get_info())
}

/// Whatever is timed takes the first of `seconds` until the device has been opened, and then the second.
pub fn card_with(device: CardDevice, seconds: [f64; 2]) -> &'static Card {
    Card::new(FakeHost {
        device,
        seconds,
        state: Mutex::default(),
    })
}

pub fn new_card() -> &'static Card {
    card_with(new_device(wgpu::Limits::default()), [0.0; 2])
}

struct FakeHost {
    device: CardDevice,
    seconds: [f64; 2],
    state: Mutex<(f64, bool)>,
}

impl Host for FakeHost {
    fn open(&self) -> Option<CardDevice> {
        self.state.lock().unwrap().1 = true;
        Some(self.device.clone())
    }

    fn seconds(&self) -> f64 {
        let (now, is_open) = &mut *self.state.lock().unwrap();
        *now += self.seconds[usize::from(*is_open)];
        *now
    }

    fn nap(&self) {
        std::thread::sleep(std::time::Duration::from_micros(100));
    }
}
