//! The name, the author and the comments of a pattern file.

use std::io::{self, Write};

use scene::{Annotation, Draft};

use crate::Export;
use crate::text::Line;

/// The most bytes of comments that are read, since comments are copied into every save and autosave.
const MAX_COMMENT_BYTES: usize = 200_000;

#[derive(Default)]
pub struct Metadata {
    name: String,
    annotation: Annotation,
    bytes: usize,
}

impl Metadata {
    /// Adds a line that starts with `#`, as in RLE and macrocell.
    pub fn add_tagged(&mut self, line: Line) {
        if let Some(name) = line.tagged("#N") {
            self.add_name(name.trim());
        } else if let Some(author) = line.tagged("#O") {
            self.add_author(author.trim());
        } else if let Some(text) = line.text.strip_prefix('#') {
            self.add_comment(line.tagged("#C").or(line.tagged("#D")).unwrap_or(text));
        }
    }

    /// Adds a comment that may begin with `Name:` or `Author:`, as in plaintext.
    pub fn add_labelled(&mut self, text: &str) {
        let line = Line {
            number: 0,
            text: text.trim_start(),
        };
        if let Some(name) = line.after("Name:").filter(|_| self.name.is_empty()) {
            self.add_name(name);
        } else if let Some(author) = line
            .after("Author:")
            .filter(|_| self.annotation.author.is_empty())
        {
            self.add_author(author);
        } else {
            self.add_comment(text);
        }
    }

    fn add_name(&mut self, name: &str) {
        if self.name.is_empty() {
            name.clone_into(&mut self.name);
        } else {
            self.add_comment(name);
        }
    }

    fn add_author(&mut self, author: &str) {
        if self.annotation.author.is_empty() && self.has_room_for(author) {
            author.clone_into(&mut self.annotation.author);
        } else {
            self.add_comment(author);
        }
    }

    /// Adds a comment. Just one leading blank is dropped, since comments can hold drawings.
    pub fn add_comment(&mut self, text: &str) {
        let text = text.strip_prefix([' ', '\t']).unwrap_or(text);
        let is_leading_gap = text.is_empty() && self.annotation.comments.is_empty();
        if !is_leading_gap && self.has_room_for(text) {
            self.annotation.comments.push(text.to_owned());
        }
    }

    fn has_room_for(&mut self, text: &str) -> bool {
        self.bytes += text.len() + 1;
        self.bytes <= MAX_COMMENT_BYTES
    }

    /// Returns `draft` with this title, author and comments, and any notices about them.
    pub fn apply_to(mut self, mut draft: Draft) -> Draft {
        let comments = &mut self.annotation.comments;
        while comments.pop_if(|last| last.is_empty()).is_some() {}
        if script_adds_cells(comments) {
            let notice = "Its LifeViewer script is not run, so the cells that the script pastes are left out.";
            draft.notices.push(notice.to_owned());
        }
        if self.bytes > MAX_COMMENT_BYTES {
            draft.notices.push(format!(
                "Only the first {} kB of its comments are kept.",
                MAX_COMMENT_BYTES / 1000
            ));
        }
        Draft {
            title: self.name,
            annotation: self.annotation,
            ..draft
        }
    }
}

/// Whether the comments hold a LifeViewer script that adds cells. A script is between `[[` and `]]`, on any number of
/// lines.
fn script_adds_cells(comments: &[String]) -> bool {
    let text = comments.join("\n");
    let scripts = text
        .split("[[")
        .skip(1)
        .filter_map(|rest| rest.split("]]").next());
    let mut words = scripts.flat_map(str::split_whitespace);
    words.any(|word| matches!(word, "PASTE" | "RANDOMIZE"))
}

/// Writes the name, the author and each comment, after the three prefixes in `marks`.
pub fn write(export: &Export, marks: [&str; 3], out: &mut dyn Write) -> io::Result<()> {
    let [name_mark, author_mark, comment_mark] = marks;
    let Annotation { author, comments } = export.annotation;
    for (mark, text) in [(name_mark, export.title), (author_mark, author)] {
        if !text.is_empty() {
            writeln!(out, "{mark}{text}")?;
        }
    }
    for comment in comments {
        writeln!(out, "{}", format!("{comment_mark}{comment}").trim_end())?;
    }
    Ok(())
}
