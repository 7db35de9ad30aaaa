//! The search path on which a rule table is looked up by its name.

use std::error::Error;
use std::fmt;
use std::sync::Arc;

use life::{Dimensions, Rule, Table};

use crate::SceneError;

/// Why a [`RuleSource`] cannot read a file that it has. Each source has an error type of its own.
pub type SourceError = Box<dyn Error + Send + Sync>;

/// A place that may hold rule tables, such as a folder or a zip archive.
pub trait RuleSource: Send + Sync {
    /// Describes the location for a message, as in "beside the pattern".
    fn place(&self) -> String;

    /// The text of the file with this name in any letter case, or `None` if there is no such file here.
    fn text_of(&self, file_name: &str) -> Option<Result<String, SourceError>>;

    /// The bytes of a file that another needs, such as the buffer of a glTF, or `None` if there is no such file here.
    fn file(&self, _name: &str) -> Option<Result<Vec<u8>, SourceError>> {
        None
    }
}

/// A table that has been read already is a source of its own file.
impl RuleSource for &'static Table {
    fn place(&self) -> String {
        "among the tables that you opened".to_owned()
    }

    fn text_of(&self, name: &str) -> Option<Result<String, SourceError>> {
        let is_wanted = table_file_name(self.name()).eq_ignore_ascii_case(name);
        is_wanted.then(|| Ok(self.text().to_owned()))
    }
}

/// The sources that are searched, in order, for a rule table.
#[derive(Clone, Default)]
pub struct RuleSearchPath {
    /// The user's own sources, in order. A table found here overrides a built-in rule of the same name.
    preferred: Vec<Arc<dyn RuleSource>>,
    /// The sources of last resort, searched only for names that are not built in.
    fallbacks: Vec<Arc<dyn RuleSource>>,
}

impl RuleSearchPath {
    pub fn with_first(mut self, source: impl RuleSource + 'static) -> Self {
        self.preferred.insert(0, Arc::new(source));
        self
    }

    pub fn with_last_resort(mut self, source: impl RuleSource + 'static) -> Self {
        self.fallbacks.push(Arc::new(source));
        self
    }

    /// Appends the sources of `others`, to be searched after these.
    pub fn followed_by(mut self, others: &Self) -> Self {
        self.preferred.extend_from_slice(&others.preferred);
        self.fallbacks.extend_from_slice(&others.fallbacks);
        self
    }

    /// The bytes of a file in the user's own sources, which begin beside the file that is being opened.
    pub fn file(&self, name: &str) -> Option<Result<Vec<u8>, SourceError>> {
        self.preferred.iter().find_map(|source| source.file(name))
    }

    /// Parses a rule from its notation, a built-in name, or the name of a table on this path.
    pub fn rule(&self, text: &str, dimensions: Option<Dimensions>) -> Result<Rule, SceneError> {
        let known = dimensions.map_or_else(|| text.parse(), |known| Rule::parse(text, known));
        if dimensions == Some(Dimensions::Three) || Rule::is_rulestring(text) {
            return Ok(known?);
        }
        let file = table_file_name(text);
        let fallbacks = if known.is_ok() {
            &[]
        } else {
            &self.fallbacks[..]
        };
        let sources = || self.preferred.iter().chain(fallbacks);
        // A name with an extension is that very file. Any other name is looked for in each format.
        let stem = file.trim_end_matches(".rule");
        let files = match Table::stem_of(text.trim()) {
            Some(_) => vec![text.trim().to_owned(), file.clone()],
            None => Vec::from(Table::EXTENSIONS.map(|extension| format!("{stem}.{extension}"))),
        };
        for source in sources() {
            let find = |file: &String| Some((file.clone(), source.text_of(file)?));
            if let Some((file, found)) = files.iter().find_map(find) {
                let table = found.and_then(|text| Ok(Table::read_named(&text, &file)?));
                return table
                    .map(Rule::from)
                    .map_err(|cause| SceneError::UnreadableTable {
                        file,
                        place: source.place(),
                        cause,
                    });
            }
        }
        known.map_err(|error| {
            if !error.is_unknown_name() {
                return error.into();
            }
            let mut places: Vec<_> = sources().map(|source| source.place()).collect();
            places.dedup();
            SceneError::MissingTable {
                error,
                file,
                places,
            }
        })
    }
}

/// The file name for a rule table. As in Golly, a slash in the rule's name becomes an underscore.
pub fn table_file_name(rule: &str) -> String {
    let rule = rule.trim();
    let name = Table::stem_of(rule).unwrap_or(rule);
    format!("{}.rule", name.replace(['/', '\\'], "_"))
}

impl fmt::Debug for RuleSearchPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all = self.preferred.iter().chain(&self.fallbacks);
        f.debug_list()
            .entries(all.map(|source| source.place()))
            .finish()
    }
}

impl PartialEq for RuleSearchPath {
    fn eq(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|it| {
            it.preferred
                .iter()
                .chain(&it.fallbacks)
                .map(|source| source.place())
        });
        ours.eq(theirs)
    }
}
