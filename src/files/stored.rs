//! What the desktop keeps between runs: the settings and the last world.

use std::io::{self, ErrorKind};
use std::path::PathBuf;

use super::AtomicFile;
use crate::formats::Settings;

fn folder() -> Option<PathBuf> {
    let set = |name| std::env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let under_home =
        if cfg!(target_os = "macos") { "Library/Application Support" } else { ".local/state" };
    let base = set("XDG_STATE_HOME").or(set("LOCALAPPDATA"));
    Some(base.or_else(|| Some(std::env::home_dir()?.join(under_home)))?.join("lifecube"))
}

/// Empty if nothing is stored under that name.
pub fn read(name: &str) -> io::Result<String> {
    match folder().map_or(Ok(Vec::new()), |folder| super::read(&folder.join(name))) {
        Ok(bytes) => Ok(String::from_utf8_lossy(&bytes).into_owned()),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(String::new())
        }
        Err(error) => Err(error),
    }
}

pub fn write(name: &str, text: &str) -> io::Result<()> {
    let folder = folder().ok_or_else(|| io::Error::other("there is no home folder"))?;
    std::fs::create_dir_all(&folder)?;
    AtomicFile::save(&folder.join(name), text.as_bytes())
}

/// Where links point. The environment overrules the settings.
pub fn site_address(settings: &Settings) -> String {
    let overruling = std::env::var("LIFECUBE_SITE").ok().filter(|address| !address.is_empty());
    overruling.unwrap_or_else(|| settings.site.clone())
}
