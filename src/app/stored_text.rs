//! Reads a text that was kept between runs, and sees that one it cannot read is never written over.

use super::platform::Storage;
use crate::formats::FormatError;

pub struct Unreadable {
    pub problem: String,
    /// Otherwise it still has its name, and must stay as it is.
    pub is_set_aside: bool,
}

pub fn load<T>(
    storage: &Storage,
    name: &str,
    read: impl FnOnce(&str) -> Result<T, FormatError>,
) -> Result<Option<T>, Unreadable> {
    let in_place = |problem: String| Unreadable { problem, is_set_aside: false };
    let text = storage.read(name).map_err(|error| in_place(error.to_string()))?;
    if text.is_empty() {
        return Ok(None);
    }
    let error = match read(&text) {
        Ok(value) => return Ok(Some(value)),
        // It must be there when the newer Lifecube runs again.
        Err(error @ FormatError::Newer { .. }) => return Err(in_place(error.to_string())),
        Err(error) => error,
    };
    let aside = format!("{name}.damaged");
    storage.write(&aside, &text).map_err(|_| in_place(error.to_string()))?;
    storage.remove(name);
    Err(Unreadable { problem: format!("{error}. It was set aside as {aside}"), is_set_aside: true })
}
