//! The whole app but its renderer, driven by made-up input. These tests need no window.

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
