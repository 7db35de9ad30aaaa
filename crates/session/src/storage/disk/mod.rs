//! The disk: reading within limits, atomic saves, and the folder that is kept between runs.

mod atomic_file;
mod destination;
mod frame_files;
mod input;
mod mp4_file;
mod rule_folders;
mod source;
mod state_folder;

pub use atomic_file::AtomicFile;
pub use destination::destination;
pub use frame_files::FrameFiles;
pub use input::{name_of, read, read_stream};
pub use mp4_file::{Mp4Error, Mp4File};
pub use rule_folders::{RuleFolders, search_path, with_rule_folders};
pub use source::{read_mask, read_source};
pub use state_folder::{NameLock, Storage, site_address, stored_site_address};
