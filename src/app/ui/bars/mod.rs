//! TODO: say what this folder holds.

mod insert_menu;
pub mod lesson_bar;
pub mod tool_bar;
pub mod top_bar;
pub mod transport;
