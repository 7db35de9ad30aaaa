//! Files for users of the library: a universe from bytes, and bytes from a universe.

use crate::editor::Timeline;
use crate::formats::{self, Export, Format};
use crate::life::{Limits, Universe};
use crate::scene::Options;

/// Why bytes are not a world, or a world cannot be written. Its message names the cause.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct FileError(String);

impl FileError {
    fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

/// Opens a file of any format that the program reads, told from its content.
///
/// A link holds how its world began, so opening one takes as long as stepping to its generation.
///
/// ```
/// let rle = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!";
/// let glider = lifecube::decode(rle.as_bytes(), lifecube::Limits::default())?;
/// assert_eq!(glider.population().alive, 5);
/// # Ok::<(), lifecube::FileError>(())
/// ```
pub fn decode(bytes: &[u8], limits: Limits) -> Result<Universe, FileError> {
    let story = formats::read(bytes, "", &Options::default()).map_err(FileError::new)?;
    let mut timeline = Timeline::open(story, limits, 0).map_err(FileError::new)?;
    while timeline.has_work() {
        timeline.work(usize::MAX).map_err(FileError::new)?;
    }
    Ok(timeline.into_universe())
}

/// A world as a file with this extension: `rle`, `rle3`, `cells`, `csv`, `ron`, `glb`, `stl` or `vox`.
///
/// Only `rle`, `rle3` and `ron` keep the rule, the edges and the generation.
///
/// ```
/// let mut blinker = lifecube::decode(b"3o!", lifecube::Limits::default())?;
/// blinker.step()?;
/// let csv = lifecube::encode(&blinker, "csv")?;
/// assert_eq!(csv, b"x,y,z,state\n1,-1,0,1\n1,0,0,1\n1,1,0,1\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn encode(universe: &Universe, extension: &str) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    Format::for_file(&format!(".{extension}"), universe.rule().dimensions())
        .and_then(|format| format.write(&Export::without_past(universe)?, &mut bytes))
        .map_err(FileError::new)?;
    Ok(bytes)
}
