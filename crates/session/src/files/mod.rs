//! What a session does with files, all in memory: opening, saving and autosaving. `storage` has the disk.

mod autosave;
mod opener;
mod pasted_text;
mod saved_file;
mod shape_offer;

pub use autosave::Autosave;
pub(crate) use autosave::AutosaveSchedule;
pub use opener::File;
pub(crate) use opener::{FileOpener, ParsedFile};
pub use pasted_text::story_to_insert;
pub(crate) use pasted_text::working_code_under;
pub use saved_file::{Exporter, SavedFile};
pub(crate) use shape_offer::{OfferedShape, ShapeSource};
pub use shape_offer::{ShapeOffer, ShapeUse};
