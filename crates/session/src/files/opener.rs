//! Opens files, and brings patterns together with the rule tables that they need.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use formats::FormatError;
use life::Table;
use scene::{Options, RuleSearchPath, RuleSource, SourceError, Story, TableKind};

use crate::{Attempt, Failure};

#[derive(Clone, Debug, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct File {
    pub name: String,
    pub bytes: Arc<Vec<u8>>,
    pub table: Option<TableKind>,
    /// The name that the file is stored under, if it is an autosave. Further work on it is saved under the same name.
    pub autosave: Option<String>,
    /// The folders to search first for the file's rule table. The list is empty in a browser.
    #[borsh(skip)]
    pub search_path: RuleSearchPath,
}

impl File {
    pub fn new(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self {
            name: name.into(),
            bytes: Arc::new(bytes),
            ..Self::default()
        }
    }

    fn attempt(&self) -> Attempt {
        Attempt::OpenFile {
            name: self.name.clone(),
        }
    }

    /// Whether the file is meant as a rule table, even if it cannot be parsed as one.
    fn is_table(&self) -> bool {
        Table::stem_of(&self.name).is_some() || self.table().is_some()
    }

    fn table(&self) -> Option<&'static Table> {
        formats::read_table(&self.bytes, &self.name)
    }
}

/// A file that came with a glTF is a source of its own bytes.
impl RuleSource for File {
    fn place(&self) -> String {
        "among the files that you opened".to_owned()
    }

    fn text_of(&self, _: &str) -> Option<Result<String, SourceError>> {
        None
    }

    fn file(&self, name: &str) -> Option<Result<Vec<u8>, SourceError>> {
        self.name
            .eq_ignore_ascii_case(name)
            .then(|| Ok(self.bytes.to_vec()))
    }
}

/// If the files include a glTF, returns just that, with the others on its search path.
fn with_buffers_attached(mut files: Vec<File>) -> Vec<File> {
    let Some(index) = files
        .iter()
        .position(|file| file.name.to_lowercase().ends_with(".gltf"))
    else {
        return files;
    };
    let scene = files.remove(index);
    let search_path = files
        .into_iter()
        .fold(scene.search_path, RuleSearchPath::with_first);
    vec![File {
        search_path,
        ..scene
    }]
}

pub(crate) struct ParsedFile {
    pub file: File,
    pub story: Story,
    /// The attempt to report if the story cannot be opened.
    pub attempt: Attempt,
}

#[derive(Default)]
pub(crate) struct FileOpener {
    pub search_path: RuleSearchPath,
    /// The file that was just parsed.
    /// Parsing cannot be interrupted, so the result waits here for a moment in case it is cancelled.
    pub parsed_file: Option<ParsedFile>,
    /// The last pattern, if it could not be read. The pattern's rule table may arrive later.
    waiting: Option<File>,
}

impl FileOpener {
    /// Reads pasted text into [`Self::parsed_file`], or returns why it is refused.
    pub fn read_text(&mut self, text: String) -> Option<Failure> {
        let file = File::new("Pattern", text.into());
        let story = self.read_pattern(&file);
        self.hold(file, story, Attempt::OpenText)
    }

    /// Reads the first pattern, or else the first table, into [`Self::parsed_file`]. Returns why any file is refused.
    pub fn read_files(&mut self, files: Vec<File>) -> Vec<Failure> {
        let (patterns, tables) = self.take_tables(with_buffers_attached(files));
        let (file, mut story) = match (patterns.first(), tables.first()) {
            (Some(file), _) => (file, self.read_pattern(file)),
            (None, Some(file)) => (file, self.read_table(file)),
            (None, None) => return Vec::new(),
        };
        if let (Ok(story), [first, _, ..]) = (&mut story, &patterns[..]) {
            let notice = format!(
                "Only one pattern opens at a time, so this is {}.",
                first.name
            );
            story.notices.push(notice);
        }
        // Broken tables are reported too, since one may be why the pattern cannot be read.
        let others = tables.iter().filter(|&table| table != file);
        let mut refusals = Vec::from_iter(others.filter_map(|table| {
            let error = self.story(table).err()?;
            Some(Failure::new(table.attempt(), error))
        }));
        refusals.extend(self.hold(file.clone(), story, file.attempt()));
        refusals
    }

    /// Keeps a story for opening, or returns why there is none.
    fn hold(
        &mut self,
        file: File,
        story: Result<Story, FormatError>,
        attempt: Attempt,
    ) -> Option<Failure> {
        match story {
            Ok(story) => {
                self.parsed_file = Some(ParsedFile {
                    file,
                    story,
                    attempt,
                });
                None
            }
            Err(error) => Some(Failure {
                needs_table: matches!(error, FormatError::MissingTable { .. }),
                ..Failure::new(attempt, error)
            }),
        }
    }

    /// Adds the rule tables among `files` to the search path. Returns the patterns, and then the tables.
    fn take_tables(&mut self, files: Vec<File>) -> (Vec<File>, Vec<File>) {
        let (tables, patterns): (Vec<_>, _) = files.into_iter().partition(File::is_table);
        for table in tables.iter().filter_map(File::table) {
            self.search_path = self.search_path.clone().with_first(table);
        }
        (patterns, tables)
    }

    fn read_pattern(&mut self, file: &File) -> Result<Story, FormatError> {
        let story = self.story(file);
        self.waiting = story.is_err().then(|| file.clone());
        story
    }

    /// Reads the pattern that was waiting for this table, or else opens the table on a soup.
    fn read_table(&mut self, file: &File) -> Result<Story, FormatError> {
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

    fn story(&self, file: &File) -> Result<Story, FormatError> {
        self.story_at_size(file, None)
    }

    /// Reads a file. A mesh gets this many cells along its longest side.
    pub fn story_at_size(&self, file: &File, voxels: Option<u32>) -> Result<Story, FormatError> {
        let options = Options {
            voxels,
            table: file.table,
            search_path: file.search_path.clone().followed_by(&self.search_path),
            ..Options::default()
        };
        formats::read(&file.bytes, &file.name, &options)
    }
}
