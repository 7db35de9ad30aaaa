//! An autosave: a saved world or a link, and a last line that says when it was kept.
//!
//! Both formats ignore that line, so an autosave also opens as an ordinary file.

use super::{FormatError, link};
use crate::scene::Options;

const STAMP_START: &str = "\n// Kept at ";

pub struct KeptWorld {
    /// The saved world or the link.
    pub text: String,
    pub title: String,
    /// In seconds since 1970. The first release did not say.
    pub kept_at: Option<u64>,
    /// Unknown for a link that the first release kept, since it would have to be replayed.
    pub cells: Option<u64>,
}

impl KeptWorld {
    pub fn stamped(text: &str, kept_at: u64, cells: u64) -> String {
        format!(
            "{}{STAMP_START}{kept_at} with {cells} cells.\n",
            text.trim_end()
        )
    }

    pub fn read(stored: &str) -> Result<Self, FormatError> {
        let (text, stamp) = stored.rsplit_once(STAMP_START).unwrap_or((stored, ""));
        let story = super::read(text.as_bytes(), "Untitled", &Options::default())?;
        let mut numbers = stamp.split(' ').filter_map(|word| word.parse().ok());
        let counted = || Some(story.checkpoint.as_ref()?.start.cell_count());
        let kept_at = numbers.next();
        let is_exact = |&cells: &u64| cells < u64::MAX;
        let cells = numbers.next().or_else(counted).filter(is_exact);
        Ok(Self {
            text: text.to_owned(),
            title: story.title,
            kept_at,
            cells,
        })
    }

    /// For saving it as a file.
    pub fn extension(&self) -> &'static str {
        if link::is_link(self.text.trim()) {
            "txt"
        } else {
            "ron"
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_that_has_saturated_is_not_given() {
        let link = include_str!("../../tests/fixtures/v2/parity-link.txt");
        let kept = KeptWorld::read(&KeptWorld::stamped(link, 7, u64::MAX));
        assert_eq!(kept.unwrap().cells, None);
    }

    #[test]
    fn autosaves_of_every_release_give_their_time_and_cells() {
        let cells = include_str!("../../tests/fixtures/v1/cells.csv")
            .lines()
            .count() as u64
            - 1;
        let world = include_str!("../../tests/fixtures/v1/world.ron");
        let link = include_str!("../../tests/fixtures/v1/link.txt");
        let stamped = include_str!("../../tests/fixtures/v1-additions/autosave");
        for (stored, kept_at, cells, extension) in [
            (world, None, Some(cells), "ron"),
            (link, None, None, "txt"),
            (
                &KeptWorld::stamped(link, 7, cells),
                Some(7),
                Some(cells),
                "txt",
            ),
            (stamped, Some(1_798_275_600), Some(3), "ron"),
        ] {
            let kept = KeptWorld::read(stored).unwrap();
            assert_eq!(kept.kept_at, kept_at);
            assert_eq!(kept.cells, cells);
            assert_eq!(kept.extension(), extension);
        }
    }
}
