//! Catches a graphics device's errors, for the gpu engine and the painter alike.

use futures_lite::future::{block_on, poll_once};

/// An error that no scope catches would end all drawing, the panels' too. Running out of memory is reported first.
pub(crate) fn caught<T>(device: &wgpu::Device, make: impl FnOnce() -> T) -> Result<T, wgpu::Error> {
    use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
    let [outer, middle, inner] =
        [Validation, Internal, OutOfMemory].map(|kind| device.push_error_scope(kind));
    let made = make();
    // Vulkan, Metal, DirectX and WebGL2 all answer at once.
    let errors = [inner, middle, outer].map(|scope| block_on(poll_once(scope.pop())).flatten());
    errors.into_iter().flatten().next().map_or(Ok(made), Err)
}
