//! Reads Golly's zip archives, which hold patterns with their rule tables. Scripts in an archive are never read.

use std::io::Cursor;
use std::sync::Arc;

use life::Table;
use scene::{Options, RuleSource, SourceError};
use zip::ZipArchive;
use zip::result::ZipError;

use crate::FormatError;
use crate::text::{MAX_BYTES, decode, quoted, unpack};

pub const MAGIC: &[u8] = b"PK\x03\x04";

const PATTERN_EXTENSIONS: [&str; 9] = [
    "rle", "mc", "lif", "life", "mcl", "cells", "rle3", "mc3", "ron",
];

const MESH_EXTENSIONS: [&str; 5] = ["glb", "gltf", "obj", "ply", "stl"];

/// The most pattern names that one message lists.
const MAX_LISTED: usize = 12;

#[derive(Clone)]
pub struct Archive(ZipArchive<Cursor<Arc<[u8]>>>);

/// The file that was chosen from an archive.
pub struct Entry {
    pub name: String,
    pub bytes: Vec<u8>,
    /// The caller's options, with the archive first in the search path for rule tables.
    pub options: Options,
    pub notices: Vec<String>,
}

/// Extracts the pattern that `options` name, or else the first pattern. An archive with no pattern gives its first rule
/// table, or else its first mesh.
pub fn choose_entry(archive: Archive, options: &Options) -> Result<Entry, FormatError> {
    let mut names = archive.files_ending_in(&PATTERN_EXTENSIONS);
    for extensions in [&Table::EXTENSIONS[..], &MESH_EXTENSIONS] {
        if names.is_empty() {
            names = archive.files_ending_in(extensions);
        }
    }
    let listed: Vec<_> = names
        .iter()
        .take(MAX_LISTED)
        .map(|(_, path)| quoted(base_name(path)))
        .collect();
    let listed = listed.join(", ");
    let is_asked = |path: &str| {
        options
            .entry
            .as_deref()
            .is_none_or(|asked| [path, base_name(path)].contains(&asked))
    };
    let Some((index, path)) = names.iter().find(|(_, path)| is_asked(path)) else {
        return Err(FormatError::new(match &options.entry {
            Some(asked) if !names.is_empty() => {
                format!("it has no pattern {}, but has {listed}", quoted(asked))
            }
            _ => "it is a zip archive or a spreadsheet with no pattern file in it".to_owned(),
        }));
    };
    let mut notices = Vec::new();
    if names.len() > 1 && options.entry.is_none() {
        notices.push(format!(
            "This is the first of the archive's {} patterns: {listed}.",
            names.len()
        ));
    }
    if !archive.files_ending_in(&["lua", "py", "pl"]).is_empty() {
        notices.push("The archive's scripts are not run.".to_owned());
    }
    Ok(Entry {
        name: base_name(path).to_owned(),
        bytes: archive.bytes_of(*index)?,
        options: Options {
            search_path: options.search_path.clone().with_first(archive),
            ..options.clone()
        },
        notices,
    })
}

fn unreadable(error: ZipError) -> FormatError {
    let cause = match error {
        ZipError::Io(_) | ZipError::InvalidArchive(_) | ZipError::FileNotFound => {
            "is damaged or cut off"
        }
        _ => "has a password or an unusual kind of compression",
    };
    FormatError::new(format!(
        "it is a zip archive that cannot be read, since it {cause}"
    ))
}

fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

impl Archive {
    pub fn open(bytes: &[u8]) -> Result<Self, FormatError> {
        Ok(Self(
            ZipArchive::new(Cursor::new(bytes.into())).map_err(unreadable)?,
        ))
    }

    /// Lists the index and path of each file with one of these extensions. The hidden files that macOS adds are left
    /// out.
    pub fn files_ending_in(&self, extensions: &[&str]) -> Vec<(usize, String)> {
        let is_wanted = |path: &str| {
            let name = base_name(path).to_ascii_lowercase();
            let extension = name.trim_end_matches(".gz").rsplit_once('.');
            !name.starts_with('.') && extension.is_some_and(|(_, it)| extensions.contains(&it))
        };
        let paths = self
            .0
            .file_names()
            .enumerate()
            .filter_map(|(index, path)| Some((index, path.ok()?.into_owned())));
        paths.filter(|(_, path)| is_wanted(path)).collect()
    }

    pub fn bytes_of(&self, index: usize) -> Result<Vec<u8>, FormatError> {
        unpack(
            self.0.clone().by_index(index).map_err(unreadable)?,
            MAX_BYTES,
        )
    }
}

impl RuleSource for Archive {
    fn place(&self) -> String {
        "in the archive".to_owned()
    }

    fn text_of(&self, file_name: &str) -> Option<Result<String, SourceError>> {
        let bytes = self.file(file_name)?;
        Some(bytes.and_then(|bytes| Ok(decode(&bytes)?.into_owned())))
    }

    fn file(&self, name: &str) -> Option<Result<Vec<u8>, SourceError>> {
        let extension = name.rsplit_once('.')?.1.to_ascii_lowercase();
        let files = self.files_ending_in(&[&extension]);
        let (index, _) = files
            .iter()
            .find(|(_, path)| base_name(path).eq_ignore_ascii_case(name))?;
        Some(self.bytes_of(*index).map_err(Into::into))
    }
}
