//! Tests the whole app except its renderer, with simulated input and no window.

mod actions;
mod autosave;
mod camera;
mod classroom;
mod clock;
mod deep_time;
mod driver;
mod families;
mod files;
mod gallery;
mod layout;
mod lessons;
mod looks;
mod objects;
mod panels;
mod placing;
mod shows;
mod slips;
mod tools;
mod walks;
mod widgets;
