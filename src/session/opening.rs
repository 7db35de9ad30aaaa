//! Opens files, and brings patterns together with the rule tables that they need.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use crate::formats::{self, FormatError};
use crate::scene::{Options, Shelves, Story, TableKind};

#[derive(Clone, Debug, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct File {
    pub name: String,
    pub bytes: Arc<Vec<u8>>,
    pub table: Option<TableKind>,
    /// Where its rule table may be, before anywhere else. A page has no such places.
    #[borsh(skip)]
    pub shelves: Shelves,
}

#[derive(Default)]
pub(super) struct Opener {
    pub shelves: Shelves,
    /// The last file, if it could not be read. Its table may come next.
    waiting: Option<File>,
}

impl Opener {
    pub fn read(&mut self, file: &File) -> Result<Story, FormatError> {
        let waiting = self.waiting.take();
        if let Some(table) = formats::read_table(&file.bytes) {
            self.shelves = self.shelves.clone().with_first(table);
            if let Some(Ok(story)) = waiting.map(|pattern| self.story(&pattern)) {
                return Ok(story);
            }
        }
        self.story(file)
            .inspect_err(|_| self.waiting = Some(file.clone()))
    }

    fn story(&self, file: &File) -> Result<Story, FormatError> {
        let options = Options {
            table: file.table,
            shelves: file.shelves.clone().followed_by(&self.shelves),
            ..Options::default()
        };
        formats::read(&file.bytes, &file.name, &options)
    }
}
