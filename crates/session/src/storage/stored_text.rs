//! Reads a text that was kept between runs, and makes sure that an unreadable one is never overwritten.

use std::io;

use formats::FormatError;

use super::Storage;

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    /// The text is still under its own name, and must not be overwritten.
    #[error(transparent)]
    InPlace(FormatError),
    #[error("{cause}. It was set aside as {name}")]
    SetAside {
        cause: Box<FormatError>,
        name: String,
    },
}

impl From<io::Error> for LoadError {
    fn from(error: io::Error) -> Self {
        Self::InPlace(error.into())
    }
}

pub fn load<T>(
    storage: &Storage,
    name: &str,
    read: impl FnOnce(&str) -> Result<T, FormatError>,
) -> Result<Option<T>, LoadError> {
    let text = storage.read(name)?;
    if text.is_empty() {
        return Ok(None);
    }
    let cause = match read(&text) {
        Ok(value) => return Ok(Some(value)),
        // A text from a newer Lifecube must still be there when that version runs again.
        Err(cause @ FormatError::Newer { .. }) => return Err(LoadError::InPlace(cause)),
        Err(cause) => cause,
    };
    let aside = format!("{name}.damaged");
    if storage.write(&aside, &text).is_err() {
        return Err(LoadError::InPlace(cause));
    }
    storage.remove(name);
    Err(LoadError::SetAside {
        cause: cause.into(),
        name: aside,
    })
}
