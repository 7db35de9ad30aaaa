//! Tests the whole app except its renderer, with simulated input and no window.

mod actions;
mod autosave;
mod camera;
mod circuits;
mod deep_time;
mod drawing;
mod driver;
mod files;
mod keyboard;
mod lessons;
mod looks;
mod mistakes;
mod placement;
mod playback;
mod preview;
mod shapes;
mod shows;
mod tools;
mod ui;
mod walks;
