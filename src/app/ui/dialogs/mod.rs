//! The dialogs that open over the world, one at a time.

pub mod files;
mod gallery;
mod go_to;
pub mod help;
mod link;
pub mod recent;

pub use files::FileDialogs;
pub use gallery::Gallery;
pub use gallery::thumbnails::Thumbnails;
pub(super) use gallery::thumbnails::plugin;
pub use go_to::go_to_ui;
pub use link::LinkDialog;
