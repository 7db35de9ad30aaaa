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
    /// The name that an autosave is stored under. Further work on it goes there too.
    pub autosave: Option<String>,
    /// Where its rule table may be, before anywhere else. A page has no such places.
    #[borsh(skip)]
    pub shelves: Shelves,
}

impl File {
    pub fn new(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self {
            name: name.into(),
            bytes: Arc::new(bytes),
            ..Self::default()
        }
    }

    /// Whether it is meant as a rule table, even if it cannot be read as one.
    fn is_table(&self) -> bool {
        self.name.to_lowercase().ends_with(".rule") || formats::read_table(&self.bytes).is_some()
    }
}

#[derive(Default)]
pub(super) struct Opener {
    pub shelves: Shelves,
    /// The last pattern, if it could not be read. Its table may come later.
    waiting: Option<File>,
}

impl Opener {
    /// Of files that came together, takes in the rule tables. Returns the patterns, and then those tables.
    pub fn sort(&mut self, files: Vec<File>) -> (Vec<File>, Vec<File>) {
        let (tables, patterns): (Vec<_>, _) = files.into_iter().partition(File::is_table);
        for table in tables
            .iter()
            .filter_map(|file| formats::read_table(&file.bytes))
        {
            self.shelves = self.shelves.clone().with_first(table);
        }
        (patterns, tables)
    }

    pub fn read_pattern(&mut self, file: &File) -> Result<Story, FormatError> {
        let story = self.story(file);
        self.waiting = story.is_err().then(|| file.clone());
        story
    }

    /// The pattern that was waiting for this table, or else the table on a soup.
    pub fn read_table(&mut self, file: &File) -> Result<Story, FormatError> {
        let Some(pattern) = &self.waiting else {
            return self.story(file);
        };
        match self.story(pattern) {
            Ok(story) => {
                self.waiting = None;
                Ok(story)
            }
            Err(FormatError::MissingTable { file: needed, .. }) => {
                let mut story = self.story(file)?;
                let notice = format!("{} still needs the file {needed:?}.", pattern.name);
                story.notices.push(notice);
                Ok(story)
            }
            Err(_) => self.story(file),
        }
    }

    /// Why a file that is meant as a rule table is none.
    pub fn fault_in(&self, table: &File) -> Option<FormatError> {
        self.story(table).err()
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
