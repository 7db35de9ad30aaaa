//! Tests the bars, panels and dialogs.

mod classroom;
mod gallery;
mod layout;
mod objects;
mod panels;
mod rule_editor;
mod swipe;
mod text;
