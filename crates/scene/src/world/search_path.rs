//! The search path on which a rule table is looked up by its name.

use std::fmt;
use std::sync::Arc;

use life::{Dimensions, Rule, Table};

use crate::SceneError;

pub trait RuleSource: Send + Sync {
    /// Describes the location for a message, as in "beside the pattern".
    fn place(&self) -> String;

    /// The text of the file with this name in any letter case, or `None` if there is no such file here.
    fn text_of(&self, file_name: &str) -> Option<Result<String, String>>;
}

/// A table that has been read already is a source of its own file.
impl RuleSource for &'static Table {
    fn place(&self) -> String {
        "among the tables that you opened".to_owned()
    }

    fn text_of(&self, name: &str) -> Option<Result<String, String>> {
        let is_wanted = file_name(self.name()).eq_ignore_ascii_case(name);
        is_wanted.then(|| Ok(self.text().to_owned()))
    }
}

#[derive(Clone, Default)]
pub struct RuleSearchPath {
    /// The user's own sources, in order. A table found here overrides a built-in rule of the same name.
    near: Vec<Arc<dyn RuleSource>>,
    /// The sources of last resort, searched only for names that are not built in.
    far: Vec<Arc<dyn RuleSource>>,
}

impl RuleSearchPath {
    pub fn with_first(mut self, shelf: impl RuleSource + 'static) -> Self {
        self.near.insert(0, Arc::new(shelf));
        self
    }

    pub fn with_last_resort(mut self, shelf: impl RuleSource + 'static) -> Self {
        self.far.push(Arc::new(shelf));
        self
    }

    /// Appends the sources of `others`, to be searched after these.
    pub fn followed_by(mut self, others: &Self) -> Self {
        self.near.extend_from_slice(&others.near);
        self.far.extend_from_slice(&others.far);
        self
    }

    /// Parses a rule from its notation, a built-in name, or the name of a table on this path.
    pub fn rule(&self, text: &str, dimensions: Option<Dimensions>) -> Result<Rule, SceneError> {
        let known = dimensions.map_or_else(|| text.parse(), |known| Rule::parse(text, known));
        if dimensions == Some(Dimensions::Three) || Rule::is_rulestring(text) {
            return Ok(known?);
        }
        let file = file_name(text);
        let far = if known.is_ok() { &[] } else { &self.far[..] };
        let search_path = || self.near.iter().chain(far);
        if let Some((shelf, found)) =
            search_path().find_map(|shelf| Some((shelf, shelf.text_of(&file)?)))
        {
            let table =
                found.and_then(|text| Table::read(&text).map_err(|error| error.to_string()));
            let unreadable =
                |problem| format!("{file:?} {} cannot be read: {problem}", shelf.place());
            return table
                .map(Rule::from)
                .map_err(|problem| SceneError::Invalid(unreadable(problem)));
        }
        known.map_err(|error| {
            if !error.is_unknown_name() {
                return error.into();
            }
            let mut places: Vec<_> = search_path().map(|shelf| shelf.place()).collect();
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
pub fn file_name(rule: &str) -> String {
    let rule = rule.trim();
    let name = rule.strip_suffix(".rule").unwrap_or(rule);
    format!("{}.rule", name.replace(['/', '\\'], "_"))
}

impl fmt::Debug for RuleSearchPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all = self.near.iter().chain(&self.far);
        f.debug_list()
            .entries(all.map(|shelf| shelf.place()))
            .finish()
    }
}

impl PartialEq for RuleSearchPath {
    fn eq(&self, other: &Self) -> bool {
        let [ours, theirs] =
            [self, other].map(|it| it.near.iter().chain(&it.far).map(|shelf| shelf.place()));
        ours.eq(theirs)
    }
}
