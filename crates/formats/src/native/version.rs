//! The versions of Lifecube's own formats. A world is written in the lowest version that can hold it.

use crate::FormatError;

/// The first version of saved worlds, presets, settings and links.
pub const VERSION_1: u32 = 1;

/// The version of saved worlds and links that hold a tree, a rule table or twisted edges.
pub const VERSION_2: u32 = 2;

/// The version of saved worlds whose cells are packed or left to be replayed, and of worlds and links that are confined
/// to a shape.
pub const VERSION_3: u32 = 3;

/// Refuses a version that this release cannot read. `what` names the file in the message.
pub fn check_version(what: &'static str, version: u32, newest: u32) -> Result<(), FormatError> {
    if (VERSION_1..=newest).contains(&version) {
        Ok(())
    } else {
        Err(FormatError::Newer {
            what,
            version,
            newest,
        })
    }
}
