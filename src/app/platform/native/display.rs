//! Which kind of display the window opens on.

use std::sync::LazyLock;

/// The window library takes Wayland wherever one of these is set. It unsets the second as it
/// connects, so the first answer is kept.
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
