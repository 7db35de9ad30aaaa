//! Starts the app, on the desktop or in the page.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;

#[cfg(target_arch = "wasm32")]
pub use browser::main;
#[cfg(not(target_arch = "wasm32"))]
pub use desktop::run;
