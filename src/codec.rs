//! The public API for files: decodes a universe from bytes, and encodes a universe as bytes.

use std::error::Error;
use std::fmt;
use std::panic::AssertUnwindSafe;

use formats::{Export, Format, FormatError};
use life::{Limits, Universe, Work};
use scene::{Options, SceneError};
use session::editor::Timeline;

/// An error from reading bytes as a world, or from writing a world. The message names the cause.
///
/// The error's [`source`](Error::source) is that cause. Where the fault lies in a rule, a pattern or a world as a
/// whole, the source is a [`RuleError`](crate::RuleError), a [`PatternError`](crate::PatternError) or a
/// [`UniverseError`](crate::UniverseError).
#[derive(Debug)]
pub struct FileError {
    // `AssertUnwindSafe` is sound here: an error is never modified, so a panic cannot leave it half changed.
    cause: AssertUnwindSafe<Box<dyn Error + Send + Sync>>,
}

impl FileError {
    fn new(cause: impl Into<FormatError>) -> Self {
        let cause: Box<dyn Error + Send + Sync> = match cause.into() {
            FormatError::Scene(SceneError::Rule(error)) => error.into(),
            FormatError::Scene(SceneError::Pattern(error)) | FormatError::Pattern(error) => {
                error.into()
            }
            FormatError::World(error) => error.into(),
            other => other.into(),
        };
        Self {
            cause: AssertUnwindSafe(cause),
        }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&*self.cause, f)
    }
}

impl Error for FileError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        Some(&**self.cause)
    }
}

/// Opens a file in any format that Lifecube reads. The format is detected from the content.
///
/// A link stores how its world began, so opening a link takes as long as stepping to its generation.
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
        timeline.work(Work::UNLIMITED).map_err(FileError::new)?;
    }
    Ok(timeline.into_universe())
}

/// Encodes a world in the format of `extension`: `rle`, `rle3`, `mc`, `mc3`, `cells`, `csv`, `npy`, `ron`, `glb`,
/// `stl` or `vox`.
///
/// The formats `rle`, `rle3`, `mc` and `ron` keep the rule, the edges and the generation, and `mc3` keeps all of those
/// but the edges. The other formats keep none of them.
/// A world with too many cells to list needs `mc`, `mc3` or `ron`.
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
