//! Reads a text that was kept between runs, and sees that one it cannot read is never written over.

use std::io;

use super::Storage;
use crate::formats::FormatError;

#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    /// It still has its name, and must stay as it is.
    #[error(transparent)]
    InPlace(FormatError),
    #[error("{cause}. It was set aside as {name}")]
    SetAside {
        cause: Box<FormatError>,
        name: String,
    },
}

impl From<io::Error> for Unreadable {
    fn from(error: io::Error) -> Self {
        Self::InPlace(error.into())
    }
}

pub fn load<T>(
    storage: &Storage,
    name: &str,
    read: impl FnOnce(&str) -> Result<T, FormatError>,
) -> Result<Option<T>, Unreadable> {
    let text = storage.read(name)?;
    if text.is_empty() {
        return Ok(None);
    }
    let cause = match read(&text) {
        Ok(value) => return Ok(Some(value)),
        // It must be there when the newer Lifecube runs again.
        Err(cause @ FormatError::Newer { .. }) => return Err(Unreadable::InPlace(cause)),
        Err(cause) => cause,
    };
    let aside = format!("{name}.damaged");
    if storage.write(&aside, &text).is_err() {
        return Err(Unreadable::InPlace(cause));
    }
    storage.remove(name);
    Err(Unreadable::SetAside {
        cause: cause.into(),
        name: aside,
    })
}
