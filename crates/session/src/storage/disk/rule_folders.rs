//! Folders that may hold rule tables.

use std::path::{Path, PathBuf};

use formats::decode_text;
use life::Table;
use scene::{Options, RuleSearchPath, RuleSource, SourceError};

use super::input::{name_of, read};

/// Where the packages and installers of Golly put its tables.
const GOLLY_FOLDERS: [&str; 4] = [
    "/usr/share/golly/Rules",
    "/usr/local/share/golly/Rules",
    "/Applications/Golly/Rules",
    "C:\\Program Files\\Golly\\Rules",
];

/// Where Golly keeps the tables that its user added, relative to the home folder.
const OWN_GOLLY_FOLDERS: [&str; 3] = [
    ".golly/Rules",
    "Library/Application Support/Golly/Rules",
    "AppData/Roaming/Golly/Rules",
];

/// Folders that are searched for rule tables, with the words that name them in messages.
pub struct RuleFolders {
    place: String,
    folders: Vec<PathBuf>,
}

impl RuleFolders {
    pub fn at(folder: &Path) -> Self {
        Self {
            place: format!("in {folder:?}"),
            folders: vec![folder.to_owned()],
        }
    }

    pub fn beside(pattern: &Path) -> Self {
        Self {
            place: "beside the pattern".to_owned(),
            folders: vec![folder_of(pattern)],
        }
    }

    fn of_golly() -> Self {
        let own =
            std::env::home_dir().map(|home| OWN_GOLLY_FOLDERS.map(|folder| home.join(folder)));
        let all = own
            .into_iter()
            .flatten()
            .chain(GOLLY_FOLDERS.map(PathBuf::from));
        let folders: Vec<_> = all.filter(|folder| folder.is_dir()).collect();
        let place = match &folders[..] {
            [] => "in Golly's folders, since it is not installed".to_owned(),
            [only] => format!("in Golly's {only:?}"),
            several => format!("in Golly's {several:?}"),
        };
        Self { place, folders }
    }
}

/// A search path of these folders in order, with an installed Golly's folders as the last resort.
pub fn search_path(folders: &[PathBuf]) -> RuleSearchPath {
    let installed = RuleSearchPath::default().with_last_resort(RuleFolders::of_golly());
    let folders = folders.iter().rev().map(|folder| RuleFolders::at(folder));
    folders.fold(installed, RuleSearchPath::with_first)
}

/// Gives `options` the search path for rule tables: `search_path`, with the folder of `source` or the working folder.
///
/// If the rule is the path of a table's file, it becomes that file's name, and the file's folder is searched first.
pub fn with_rule_folders(
    options: Options,
    source: Option<&Path>,
    search_path: RuleSearchPath,
) -> Options {
    let working_folder = RuleSearchPath::default().with_first(RuleFolders::at(Path::new(".")));
    let search_path = match source {
        Some(file) if file.is_file() => search_path.with_first(RuleFolders::beside(file)),
        _ => search_path.followed_by(&working_folder),
    };
    let rule = options.rule.as_deref();
    let table_path = rule.filter(|rule| Table::stem_of(rule).is_some());
    let table_file = table_path.map(Path::new).filter(|path| path.is_file());
    Options {
        rule: table_file.map(name_of).or(rule.map(str::to_owned)),
        search_path: table_file.iter().fold(search_path, |search_path, file| {
            search_path.with_first(RuleFolders::at(&folder_of(file)))
        }),
        ..options
    }
}

impl RuleSource for RuleFolders {
    fn place(&self) -> String {
        self.place.clone()
    }

    fn text_of(&self, file_name: &str) -> Option<Result<String, SourceError>> {
        let bytes = self.file(file_name)?;
        Some(bytes.and_then(|bytes| Ok(decode_text(&bytes)?.into_owned())))
    }

    /// Finds a file. The name comes from an untrusted file, so it is only compared, and never used as a path.
    fn file(&self, file_name: &str) -> Option<Result<Vec<u8>, SourceError>> {
        let entries = self
            .folders
            .iter()
            .flat_map(std::fs::read_dir)
            .flatten()
            .flatten();
        let named = entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(file_name));
        let path = named
            .map(|entry| entry.path())
            .find(|path| path.is_file())?;
        Some(read(&path).map_err(Into::into))
    }
}

fn folder_of(file: &Path) -> PathBuf {
    Path::new(".").join(file).with_file_name("")
}
