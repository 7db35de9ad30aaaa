//! Run-length encoded cells: the body of RLE and RLE3, and the cells of saved worlds and links.

mod letters;
mod read;
mod write;

pub use letters::LETTERS;
pub use read::{Body, Reader};
pub use write::Writer;
