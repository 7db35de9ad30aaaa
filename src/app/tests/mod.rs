//! The whole app but its renderer, driven by made-up input. These tests need no window.

mod autosave;
mod driver;
mod layout;
mod panels;
mod tools;
