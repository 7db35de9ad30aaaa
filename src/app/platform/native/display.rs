//! Detects whether the window opens on Wayland.

use std::sync::LazyLock;

/// Whether winit chooses Wayland, as it does if `WAYLAND_DISPLAY` or `WAYLAND_SOCKET` is set. Connecting unsets
/// `WAYLAND_SOCKET`, so the first answer is cached.
pub fn is_wayland() -> bool {
    static IS_WAYLAND: LazyLock<bool> = LazyLock::new(|| {
        let has_wayland = cfg!(all(unix, not(target_os = "macos")));
        has_wayland && (is_named("WAYLAND_DISPLAY") || is_named("WAYLAND_SOCKET"))
    });
    *IS_WAYLAND
}

pub fn is_named(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}
