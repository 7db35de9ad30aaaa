//! The panels beside the world: the controls, with a file for each of their sections, and Export.

mod about;
mod controls;
mod export;
mod film_options;
pub mod graph;
mod model_options;
pub mod rule_editor;
pub mod swipe;
mod view;
mod world;

pub use controls::Controls;
pub use export::ExportPanel;
