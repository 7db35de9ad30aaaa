//! What the desktop keeps between runs: the settings and the autosaves.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::PathBuf;

use formats::Settings;

use super::AtomicFile;

/// Texts kept by name, in a folder that every window shares.
#[derive(Clone)]
pub struct Storage {
    pub folder: Option<PathBuf>,
}

/// A lock that shows other windows that a name is in use, until the lock is dropped or the process dies.
pub struct NameLock {
    path: PathBuf,
    _lock: File,
}

impl Drop for NameLock {
    fn drop(&mut self) {
        // A lock file that cannot be removed is harmless, because it is no longer locked.
        let _ = fs::remove_file(&self.path);
    }
}

impl Storage {
    /// The user's state folder. The `directories` crate is not used, because it ignores `XDG_STATE_HOME` on macOS and
    /// Windows and would lose what is kept there.
    pub fn of_user() -> Self {
        let set = |name| {
            std::env::var_os(name)
                .map(PathBuf::from)
                .filter(|path| path.is_absolute())
        };
        let under_home = if cfg!(target_os = "macos") {
            "Library/Application Support"
        } else {
            ".local/state"
        };
        let base = set("XDG_STATE_HOME").or(set("LOCALAPPDATA"));
        let base = base.or_else(|| Some(std::env::home_dir()?.join(under_home)));
        Self {
            folder: base.map(|base| base.join("lifecube")),
        }
    }

    /// Reads the text stored under `name`, which is empty if there is none.
    pub fn read(&self, name: &str) -> io::Result<String> {
        let Some(folder) = &self.folder else {
            return Ok(String::new());
        };
        match super::read(&folder.join(name)) {
            Ok(bytes) => Ok(String::from_utf8_lossy(&bytes).into_owned()),
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                Ok(String::new())
            }
            Err(error) => Err(error),
        }
    }

    pub fn write(&self, name: &str, text: &str) -> io::Result<()> {
        AtomicFile::save(&self.create_folder()?.join(name), text.as_bytes())
    }

    /// Removes a name and its lock. Errors are ignored, since a text that stays is merely listed again.
    pub fn remove(&self, name: &str) {
        let Some(folder) = &self.folder else { return };
        for name in [name, &lock_name(name)] {
            let _ = fs::remove_file(folder.join(name));
        }
    }

    /// Locks a name. `None` if files cannot be locked here or another window has the name, which puts no work at risk.
    pub fn claim(&self, name: &str) -> Option<NameLock> {
        let path = self.create_folder().ok()?.join(lock_name(name));
        let lock = File::create(&path).ok()?;
        lock.try_lock().ok()?;
        Some(NameLock { path, _lock: lock })
    }

    pub fn names(&self) -> Vec<String> {
        let entries = self
            .folder
            .iter()
            .flat_map(fs::read_dir)
            .flatten()
            .flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        names.collect()
    }

    /// Every name that no running window has locked.
    pub fn unclaimed_names(&self) -> Vec<String> {
        let Some(folder) = &self.folder else {
            return Vec::new();
        };
        let is_claimed = |name: &String| {
            File::open(folder.join(lock_name(name)))
                .is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
        };
        let mut names = self.names();
        names.retain(|name| !is_claimed(name));
        names
    }

    fn create_folder(&self) -> io::Result<&PathBuf> {
        let folder = self
            .folder
            .as_ref()
            .ok_or(io::Error::other("there is no home folder"))?;
        fs::create_dir_all(folder)?;
        Ok(folder)
    }
}

/// The name of a lock file. A save replaces its file, so the lock has to be on a separate one.
fn lock_name(name: &str) -> String {
    format!("{name}.lock")
}

/// The address that links point to. `LIFECUBE_SITE` overrides the settings.
pub fn site_address(settings: &Settings) -> String {
    let from_environment = std::env::var("LIFECUBE_SITE")
        .ok()
        .filter(|address| !address.is_empty());
    from_environment.unwrap_or_else(|| settings.site.clone())
}

/// The address that links point to when there is no window, from the stored settings.
pub fn stored_site_address(notices: &mut Vec<String>) -> String {
    let read = |text: String| {
        if text.is_empty() {
            Ok(Settings::default())
        } else {
            Settings::read(&text)
        }
    };
    let text = Storage::of_user().read(Settings::NAME);
    let settings = text.map_err(Into::into).and_then(read);
    site_address(&settings.unwrap_or_else(|error| {
        notices.push(format!("The settings are not used: {error}."));
        Settings::default()
    }))
}
