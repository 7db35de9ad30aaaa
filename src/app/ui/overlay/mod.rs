//! Everything that is drawn over the world: the tools' previews, marks, a circuit's ports, cards, hints and toasts.

mod axes;
mod canvas;
mod cards;
mod circuit;
mod hints;
mod lanes;
mod marks;
mod placement;
mod shape_offer;
mod toasts;
mod tools;

pub use cards::cards_ui;
pub use circuit::tags::circuit_ui;
pub use hints::hint_ui;
pub(super) use hints::plugin;
pub use toasts::Toasts;
pub use tools::tool_overlay_ui;
