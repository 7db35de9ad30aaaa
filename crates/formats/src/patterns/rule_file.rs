//! Golly's `.rule` files, alone or after the `!` of an RLE file, and its old `.table` and `.tree` files.

use std::io::{self, Write};

use life::{Dimensions, Edges, Rule, Table, TableError, Topology};
use scene::{Draft, Options, RuleSource, SourceError, default_side, table_file_name};

use crate::FormatError;
use crate::patterns::common::truncation;
use crate::patterns::common::truncation::{END, END_PROMISE};
use crate::text::Line;
use crate::text_head::TextHead;

const MARK: &str = "@RULE";

/// The settings that an old `.table` or `.tree` file starts with.
const SETTINGS: [&str; 6] = [
    "n_states",
    "neighborhood",
    "symmetries",
    "num_states",
    "num_neighbors",
    "num_nodes",
];

/// Whether the text starts with `@RULE`, or with two of a table's settings.
pub fn has_signature(head: &TextHead) -> bool {
    let is_setting = |line: &Line| SETTINGS.iter().any(|name| line.after(name).is_some());
    head.body
        .first()
        .is_some_and(|line| line.text.starts_with(MARK))
        || head
            .body
            .get(..2)
            .is_some_and(|lines| lines.iter().all(is_setting))
}

/// Reads a rule table. The file has no pattern, so the world starts from a soup.
pub fn read(text: &str, file_name: &str) -> Result<Draft, FormatError> {
    truncation::check_end(text)?;
    let table = Table::read_named(text, file_name)?;
    let rule = Rule::from(table);
    let torus = Topology::new(
        Dimensions::Two,
        [default_side(Dimensions::Two); 3],
        Edges::Wrap,
    );
    Ok(Draft {
        title: table.name().to_owned(),
        dimensions: Some(Dimensions::Two),
        rule: Some(rule),
        topology: (!rule.allows_infinite_world()).then_some(torus),
        notices: vec![
            "This file is a rule table with no pattern, so it starts from a soup.".to_owned(),
        ],
        ..Draft::default()
    })
}

/// Writes a table after an RLE file's cells. A table that is cut off is still a valid table, so an end marker is added.
pub fn append(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let (name, sections) = table.text().split_once('\n').unwrap_or_default();
    write!(out, "{name}\n# This table {END_PROMISE}\n{sections}{END}")
}

/// Splits off the rule tables at the end of a text. Returns the rest, and options that search those tables first.
pub fn split_off<'a>(text: &'a str, options: &Options) -> (&'a str, Options) {
    let starts_line = |&start: &usize| {
        text[..start]
            .trim_end_matches([' ', '\t'])
            .ends_with(['\n', '!'])
    };
    let start = text
        .match_indices(MARK)
        .map(|(start, _)| start)
        .find(starts_line);
    let (pattern, tables) = text.split_at(start.unwrap_or(text.len()));
    let options = Options {
        search_path: options
            .search_path
            .clone()
            .with_first(AppendedTables(tables.to_owned())),
        ..options.clone()
    };
    (pattern, options)
}

/// The text of the rule tables that follow a pattern's `!`.
struct AppendedTables(String);

impl RuleSource for AppendedTables {
    fn place(&self) -> String {
        "after the pattern's \"!\"".to_owned()
    }

    fn text_of(&self, file_name: &str) -> Option<Result<String, SourceError>> {
        let is_wanted = |table: &&str| {
            let name = table.split_whitespace().next().unwrap_or_default();
            table_file_name(name).eq_ignore_ascii_case(file_name)
        };
        let table = self.0.split(MARK).skip(1).find(is_wanted)?;
        let table = table
            .trim_end()
            .trim_end_matches("[/code]")
            .trim_end_matches('`');
        let whole = truncation::check_end(table).map_err(Into::into);
        Some(whole.map(|()| format!("{MARK}{table}")))
    }
}

impl From<TableError> for FormatError {
    fn from(TableError { line, problem }: TableError) -> Self {
        match line {
            Some(line) => Self::new(problem).at_line(line),
            None => Self::new(problem),
        }
    }
}
