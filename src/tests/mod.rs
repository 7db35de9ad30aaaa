//! The package's tests, with a folder for each part.

#[cfg(feature = "app")]
mod app;
mod round_trips;
