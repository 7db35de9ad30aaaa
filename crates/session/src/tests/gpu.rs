use life::gpu::{GpuError, GpuHost};
use life::testing::gpu::new_device;

use crate::gpu::SharedGpu;

#[test]
fn each_failure_is_told_once_and_names_its_cause() {
    for (error, cause) in [
        (GpuError::OutOfMemory, "has no room"),
        (GpuError::OverLimit, "Lifecube's limit"),
        (GpuError::Refused, "cannot run the step"),
        (GpuError::Lost, "has stopped answering"),
    ] {
        let host = SharedGpu::for_window();
        host.report(error);
        host.report(error);
        let notes = host.take_notes();
        assert_eq!(notes.len(), 1, "{notes:?}");
        assert!(notes[0].contains(cause), "{notes:?}");
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_lost_device_gets_no_more_work_but_is_not_taken_for_replaced() {
    let host = SharedGpu::for_window();
    assert!(host.handles().is_none());
    let device = new_device(wgpu::Limits::default());
    host.lend(&device.device, &device.queue);
    assert!(host.handles().is_some());
    host.report(GpuError::Lost);
    assert!(host.handles().is_none());
    assert!(!host.is_replaced());
    host.mark_replaced();
    assert!(host.is_replaced());
}
