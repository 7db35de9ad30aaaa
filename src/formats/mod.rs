//! Bytes to worlds and back, one file a format.

mod cell_list;
mod detect;
#[cfg(feature = "fuzzing")]
mod fuzzing;
mod life_1;
pub mod link;
mod macrocell;
mod model;
pub mod picture_file;
mod plaintext;
mod rle;
mod rle3;
mod rle_header;
mod runs;
mod saved_world;
mod stated_rule;
mod stored_scene;
#[cfg(test)]
mod tests;
mod text;
mod writing;

#[cfg(feature = "fuzzing")]
pub use fuzzing::fuzz_reader;
pub use text::MAX_BYTES;
pub use writing::{Export, Format, ModelOptions, pattern_text};

use crate::life::PatternError;
use crate::scene::{Options, SceneError, Story};
use detect::Kind;

/// Why bytes are not a world, or a world cannot be written.
#[derive(Debug, thiserror::Error)]
pub enum FormatError {
    #[error("line {line}: {problem}")]
    AtLine { line: usize, problem: String },
    #[error(
        "{what} is version {version}, and this Lifecube reads version 1: it needs a newer Lifecube"
    )]
    Newer { what: &'static str, version: u32 },
    #[error("{0}")]
    Whole(String),
    #[error(transparent)]
    Scene(#[from] SceneError),
    #[error(transparent)]
    Pattern(#[from] PatternError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// Reads any format, recognised by its content. `name` titles a world that has no name of its own.
pub fn read(bytes: &[u8], name: &str, options: &Options) -> Result<Story, FormatError> {
    if picture_file::is_png(bytes) {
        return link::read(&picture_file::read_link(bytes)?, options);
    }
    let mut story = if bytes.starts_with(b"VOX ") {
        model::vox_read::read(bytes)?.complete(options)?
    } else {
        read_text(bytes, options)?
    };
    story.title = text::title(if story.title.trim().is_empty() { name } else { &story.title });
    Ok(story)
}

fn read_text(bytes: &[u8], options: &Options) -> Result<Story, FormatError> {
    let text = text::decode(bytes)?;
    Ok(match detect::kind(&text)? {
        Kind::Link => link::read(&text, options)?,
        Kind::SavedWorld => saved_world::read(&text, options)?,
        Kind::Rle => rle::read(&text, options)?.complete(options)?,
        Kind::Rle3 => rle3::read(&text, options)?.complete(options)?,
        Kind::Plaintext => plaintext::read(&text)?.complete(options)?,
        Kind::Life1 => life_1::read(&text, options)?.complete(options)?,
        Kind::Macrocell => macrocell::read(&text, options)?.complete(options)?,
        Kind::CellList => cell_list::read(&text)?.complete(options)?,
    })
}
