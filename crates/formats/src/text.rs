//! Turns a file's bytes into clean lines, by undoing gzip, encodings, line ends and forum quoting.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::Read;

use flate2::read::MultiGzDecoder;

use crate::FormatError;

/// The most bytes that a file may hold, compressed or decompressed.
pub const MAX_BYTES: u64 = 500_000_000;

/// The first line of every saved world that Lifecube writes.
pub const SAVED_WORLD_MARK: &str = "// A Lifecube world.";

/// The most bytes of a saved world. Every saved world must open again, so there is room for two copies of any world
/// within the default limits.
pub const MAX_SAVED_WORLD_BYTES: u64 = if IS_WEB { MAX_BYTES } else { 8_000_000_000 };

/// The most bytes of a file before it is decompressed. `assets/web/page.js` enforces the same limit on the web page.
const MAX_STORED_BYTES: u64 = if IS_WEB { 100_000_000 } else { MAX_BYTES };

const IS_WEB: bool = cfg!(target_arch = "wasm32");

const MAX_TITLE_CHARACTERS: usize = 200;

const CODE_TAG: &str = "[code]";

/// Returns the size limit of a file that starts with these bytes.
pub fn max_bytes(start: &[u8]) -> u64 {
    if start.starts_with(SAVED_WORLD_MARK.as_bytes()) {
        MAX_SAVED_WORLD_BYTES
    } else {
        MAX_STORED_BYTES
    }
}

/// Returns a file's content, decompressed if it is gzipped.
pub fn decompressed(bytes: &[u8]) -> Result<Cow<'_, [u8]>, FormatError> {
    let limit = max_bytes(bytes).max(MAX_BYTES);
    match bytes {
        _ if bytes.len() as u64 > limit => Err(too_large(limit)),
        [0x1f, 0x8b, ..] => unpack(MultiGzDecoder::new(bytes), MAX_BYTES).map(Cow::Owned),
        _ => Ok(Cow::Borrowed(bytes)),
    }
}

pub fn too_large(max_bytes: u64) -> FormatError {
    FormatError::new(format!(
        "it is larger than the limit of {} MB",
        max_bytes / 1_000_000
    ))
}

/// Decodes `bytes` as text, with lines that end in `\n`.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, FormatError> {
    if bytes.starts_with(b"PK\x03\x04") {
        let problem = "it is a zip archive or a spreadsheet, not a pattern";
        return Err(FormatError::new(problem));
    }
    // Binary data is refused by its start, since replacing all its invalid bytes would triple its size.
    characters(&bytes[..bytes.len().min(4096)])?;
    let text = characters(bytes)?;
    Ok(if text.contains('\r') {
        Cow::Owned(text.replace("\r\n", "\n").replace('\r', "\n"))
    } else {
        text
    })
}

pub fn unpack(decoder: impl Read, limit: u64) -> Result<Vec<u8>, FormatError> {
    let mut bytes = Vec::new();
    match decoder.take(limit + 1).read_to_end(&mut bytes) {
        Ok(length) if length as u64 <= limit => Ok(bytes),
        Ok(_) => Err(FormatError::new(format!(
            "it unpacks to more than the limit of {} MB",
            limit / 1_000_000
        ))),
        Err(_) => Err(FormatError::new(
            "its compressed data is damaged or cut off",
        )),
    }
}

/// Decodes UTF-8, or the encoding that a byte order mark names. Invalid bytes are replaced, since comments come in any
/// encoding and cells only in ASCII.
fn characters(bytes: &[u8]) -> Result<Cow<'_, str>, FormatError> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\0') {
        let problem = "it is binary data, not a pattern. If it is UTF-16 with no byte order mark, save it as UTF-8";
        return Err(FormatError::new(problem));
    }
    Ok(text)
}

#[derive(Clone, Copy, Default)]
pub struct Line<'a> {
    /// The line's number, counted from 1.
    pub number: usize,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    pub fn error(self, problem: impl Display) -> FormatError {
        FormatError::new(problem).at_line(self.number)
    }

    /// Returns the trimmed text after `prefix`, which matches in any letter case.
    pub fn after(self, prefix: &str) -> Option<&'a str> {
        let (start, rest) = self.text.split_at_checked(prefix.len())?;
        start.eq_ignore_ascii_case(prefix).then(|| rest.trim())
    }

    /// Returns the text after a tag such as `#N`, with or without a space. A word such as `#Note` is not a tag.
    pub fn tagged(self, tag: &str) -> Option<&'a str> {
        self.after(tag)?;
        let rest = &self.text[tag.len()..];
        match rest.as_bytes() {
            [b'a'..=b'z', b'0'..=b'9', ..] => Some(rest),
            [b'a'..=b'z', ..] | [b'A'..=b'Z', b'A'..=b'Z', ..] => None,
            _ => Some(rest),
        }
    }

    /// The line's number alone, which can be kept to report an error later.
    pub fn without_text(self) -> Line<'static> {
        Line {
            number: self.number,
            text: "",
        }
    }

    pub fn unindented(self) -> Self {
        Self {
            text: self.text.trim_start(),
            ..self
        }
    }
}

/// Lists the lines, without the indentation, quote marks and code fences that forums and mail add.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    indented_lines(text).map(Line::unindented)
}

/// Lists the lines as [`lines`] does, but keeps their leading blanks, which may be empty cells.
pub fn indented_lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let is_invisible = |c: char| matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}');
    let trimmed = (1..).zip(text.lines()).map(move |(number, mut text)| {
        while let Some(rest) = text
            .trim_start()
            .strip_prefix(|c| c == '>' || is_invisible(c))
        {
            text = rest;
        }
        text = text.trim_end_matches(|c: char| c.is_whitespace() || is_invisible(c));
        let line = Line { number, text };
        if line.unindented().after(CODE_TAG).is_some() {
            text = &text.trim_start()[CODE_TAG.len()..];
        }
        let text = text.strip_suffix("[/code]").unwrap_or(text).trim_end();
        Line { number, text }
    });
    trimmed.filter(|line| {
        let line = line.unindented();
        line.after("```").or(line.after("[/code]")).is_none()
    })
}

/// Quotes the start of some input for a message.
pub fn quoted(text: &str) -> String {
    format!("{:?}", &text[..text.floor_char_boundary(40)])
}

/// Turns a name into a title of one line and limited length.
pub fn title(name: &str) -> String {
    let name = name.trim();
    let kept = name.char_indices().nth(MAX_TITLE_CHARACTERS);
    one_line(&name[..kept.map_or(name.len(), |(end, _)| end)])
}

/// Removes control characters, so that text is safe to show and to write into a comment line.
pub fn one_line(text: &str) -> String {
    text.replace('\t', " ").replace(char::is_control, "")
}
