//! Tells a text's format from its content.

use super::rle_header::Header;
use super::text::{Line, lines, quoted};
use super::{FormatError, cell_list, link, rle3};

/// Titles and forum prose before a pattern are looked past, up to this many lines.
pub(super) const LINES_TO_SEARCH: usize = 50;

pub(super) enum Kind {
    Link,
    SavedWorld,
    Rle,
    Rle3,
    Plaintext,
    Life1,
    Macrocell,
    CellList,
}

pub(super) fn kind(text: &str) -> Result<Kind, FormatError> {
    let all = lines(text).filter(|line| !line.text.is_empty());
    let first = all.clone().next().ok_or_else(|| FormatError::Whole("it is empty".to_owned()))?;
    let opens_with = |prefix: &str| first.after(prefix).is_some();
    let body = all.clone().filter(|line| !line.text.starts_with('#')).take(LINES_TO_SEARCH);
    let header = body.clone().find_map(Header::parse);
    let is_picture = |line: Line| line.text.bytes().all(|c| b".*OoXx".contains(&c));

    Ok(if link::is_link(first.text) {
        Kind::Link
    } else if ["(", "//", "World("].into_iter().any(opens_with) && text.contains("version") {
        Kind::SavedWorld
    } else if opens_with("[M2]") {
        Kind::Macrocell
    } else if opens_with("#MCell") {
        return Err(first.error(
            "this is an MCell file, which Lifecube does not read: save it from Golly as RLE",
        ));
    } else if opens_with("#Life 1.0") {
        Kind::Life1
    } else if body.clone().any(rle3::is_first_line) {
        Kind::Rle3
    } else if let Some(header) = header {
        if header.is_ok_and(|header| header.sides[2].is_some()) { Kind::Rle3 } else { Kind::Rle }
    } else if opens_with("!") {
        Kind::Plaintext
    } else if body.clone().next().is_none() {
        return Err(FormatError::Whole("it has only comments, and no cells".to_owned()));
    } else if body.clone().all(is_picture) {
        if all.clone().any(|line| line.after("#P").is_some()) {
            Kind::Life1
        } else {
            Kind::Plaintext
        }
    } else if body.clone().any(|line| cell_list::is_row(line.text)) {
        Kind::CellList
    } else if let Some(kind) = headerless_runs(body.clone()) {
        kind
    } else if body.clone().next().is_some_and(is_picture) {
        Kind::Plaintext
    } else {
        return Err(body.clone().next().unwrap_or(first).error(format_args!(
            "{} does not begin any format that Lifecube reads: RLE, RLE3, plaintext, Life 1.05 or 1.06, \
             macrocell, a cell list, a saved world or a link",
            quoted(body.clone().next().unwrap_or(first).text)
        )));
    })
}

fn headerless_runs<'a>(body: impl Iterator<Item = Line<'a>>) -> Option<Kind> {
    let start: String = body.flat_map(|line| line.text.chars()).take(10_000).collect();
    let data = start.split('!').next()?;
    let is_two_state = data.contains(['b', 'o', 'B', 'O'])
        && data.chars().all(|c| "0123456789boBO$/ ".contains(c));
    let is_any_state = data
        .chars()
        .all(|c| matches!(c, '0'..='9' | 'A'..='X' | 'b' | 'o'..='z' | '.' | '$' | '/' | ' '));
    let has_rle_marks =
        data.contains('$') || (start.contains('!') && data.contains(|c: char| c.is_ascii_digit()));
    (is_two_state || (is_any_state && has_rle_marks))
        .then(|| if data.contains('/') { Kind::Rle3 } else { Kind::Rle })
}
