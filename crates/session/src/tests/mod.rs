//! The crate's tests, in a file or a folder for each subject.

mod atomic_file;
mod editor;
#[cfg(feature = "gpu")]
mod gpu;
mod picture;
mod rule_description;
mod session;
