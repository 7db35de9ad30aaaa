//! Where the desktop keeps the last world.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::files::{self, AtomicFile};

fn folder() -> Option<PathBuf> {
    let set = |name| std::env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let under_home =
        if cfg!(target_os = "macos") { "Library/Application Support" } else { ".local/state" };
    Some(
        set("XDG_STATE_HOME")
            .or(set("LOCALAPPDATA"))
            .or_else(|| Some(std::env::home_dir()?.join(under_home)))?
            .join("lifecube"),
    )
}

const NAME: &str = "autosave";

pub fn read_autosave() -> Option<String> {
    files::read(&folder()?.join(NAME))
        .ok()
        .map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

pub fn write_autosave(text: &str) -> io::Result<()> {
    let folder = folder().ok_or_else(|| io::Error::other("there is no home folder"))?;
    std::fs::create_dir_all(&folder)?;
    let mut file = AtomicFile::create(&folder.join(NAME))?;
    file.write_all(text.as_bytes())?;
    file.finish()
}
