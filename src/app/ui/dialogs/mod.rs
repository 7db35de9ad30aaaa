//! TODO: say what this folder holds.

pub mod files;
pub mod gallery;
pub mod go_to;
pub mod help;
pub mod link;
pub mod recent;
pub mod thumbnails;
