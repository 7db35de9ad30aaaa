//! The bars along the edges of the window.

mod insert_menu;
mod lesson_bar;
mod tool_bar;
mod top_bar;
mod transport;

pub use lesson_bar::lesson_bar_ui;
pub use tool_bar::tool_bar_ui;
pub use top_bar::top_bar_ui;
pub use transport::transport_ui;
