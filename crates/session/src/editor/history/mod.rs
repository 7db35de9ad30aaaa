//! A world's past and future: the timeline, its keyframes, and undo.

mod keyframes;
pub(crate) mod population_log;
mod settled;
mod timeline;
mod title;
mod undo;

pub use population_log::Sample;
pub use settled::Settled;
pub(super) use timeline::Bookmark;
pub use timeline::Timeline;
pub use title::Title;
pub(super) use undo::Bookmarks;
