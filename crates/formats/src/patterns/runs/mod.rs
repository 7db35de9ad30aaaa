//! Run-length encoded cells: the body of RLE and RLE3, and the cells of saved worlds and links.

mod letters;
mod reader;
mod writer;

pub use letters::LETTERS;
pub use reader::{Body, Reader};
pub use writer::Writer;
