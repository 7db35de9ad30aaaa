//! The whole app but its renderer, driven by made-up input. These tests need no window.

mod actions;
mod autosave;
mod camera;
mod clock;
mod driver;
mod files;
mod gallery;
mod layout;
mod looks;
mod panels;
mod shows;
mod tools;
