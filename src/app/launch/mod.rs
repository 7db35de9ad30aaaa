//! Starts the app, on the desktop or in the page.

#[cfg(target_arch = "wasm32")]
mod address;
#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(not(target_arch = "wasm32"))]
mod frame_timer;
#[cfg(target_arch = "wasm32")]
mod in_worker;
#[cfg(all(unix, not(target_os = "macos")))]
mod missing_display;
#[cfg(target_arch = "wasm32")]
mod page_status;
#[cfg(not(target_arch = "wasm32"))]
mod recovery;
#[cfg(not(target_arch = "wasm32"))]
mod shared_card;

#[cfg(target_arch = "wasm32")]
pub use browser::main;
#[cfg(not(target_arch = "wasm32"))]
pub use desktop::run;
