//! Parses every notation of a totalistic rule.
//!
//! Each notation has fields split by `/` or by a label (`S`, `B`, `C`, `G`), then a neighbourhood. In 2D, `23` is two
//! counts. In 3D it is one count in Lifecube's own notation, and may be either after a label.

use std::ops::Range;

use super::Totalistic;
use super::bays;
use super::counts::Counts;
use crate::Dimensions;
use crate::rule::{Neighbourhood, RuleError};

pub const MAX_LENGTH: usize = 1000;

const NEIGHBOURHOOD_WORDS: [(&str, Neighbourhood); 9] = [
    ("moore", Neighbourhood::Moore),
    ("vonneumann", Neighbourhood::Faces),
    ("von-neumann", Neighbourhood::Faces),
    ("neumann", Neighbourhood::Faces),
    ("faces", Neighbourhood::Faces),
    ("edges", Neighbourhood::Edges),
    ("corners", Neighbourhood::Corners),
    ("hexagonal", Neighbourhood::Hexagonal),
    ("hex", Neighbourhood::Hexagonal),
];

pub fn in_dimensions(text: &str, dimensions: Dimensions) -> Result<Totalistic, RuleError> {
    let source = Source::new(text)?;
    source
        .rule(dimensions)
        .map_err(|error| source.explain(error, dimensions))
}

/// Parses a rule in which a number such as `23` is always one count in 3D.
pub fn with_whole_numbers(text: &str, dimensions: Dimensions) -> Result<Totalistic, RuleError> {
    Source::new(text)?.fields(dimensions, false)
}

/// Parses a rule of unknown dimensions. If it is valid in both 2D and 3D, the style of its text decides.
pub fn in_any_dimensions(text: &str) -> Result<Totalistic, RuleError> {
    let source = Source::new(text)?;
    let likely = source.likely_dimensions();
    // B39/S23 is a valid 3D rule, but more likely a mistyped 2D one.
    let is_typo = likely == Dimensions::Two
        && source
            .clean
            .trim_end_matches(['v', 'h'])
            .ends_with(|c: char| c.is_ascii_digit())
        && source.neighbourhood.is_none()
        && source.fields(Dimensions::Three, false).is_err();
    let either = source.rule(likely).or_else(|error| {
        let other = source.rule(other(likely)).ok();
        other.filter(|_| !is_typo).ok_or(error)
    });
    either.map_err(|error| source.explain(error, likely))
}

fn other(dimensions: Dimensions) -> Dimensions {
    match dimensions {
        Dimensions::Two => Dimensions::Three,
        Dimensions::Three => Dimensions::Two,
    }
}

struct Source<'a> {
    text: &'a str,
    /// `text` in lower case, without the spaces that do not split two numbers.
    clean: String,
    /// For each byte of `clean`, the range of bytes in `text` that it came from.
    spans: Vec<Range<usize>>,
    /// The neighbourhood that a final word such as "Moore" names. `clean` stops before that word.
    neighbourhood: Option<Neighbourhood>,
}

impl<'a> Source<'a> {
    fn new(text: &'a str) -> Result<Self, RuleError> {
        if text.len() > MAX_LENGTH {
            let problem = format!("there are more than {MAX_LENGTH} characters");
            return Err(RuleError::new(text, 0..text.len(), problem));
        }
        let mut source = Self {
            text,
            clean: String::new(),
            spans: Vec::new(),
            neighbourhood: None,
        };
        for (start, character) in text.char_indices() {
            let span = start..start + character.len_utf8();
            let splits_numbers = source.clean.ends_with(|c: char| c.is_ascii_digit())
                && text[span.end..].starts_with(|c: char| c.is_ascii_digit());
            source.clean.push(match character {
                _ if character.is_whitespace() && splits_numbers => ' ',
                _ if character.is_whitespace() => continue,
                // Web pages typeset ranges with these dashes.
                '–' | '−' => '-',
                // File names use `_` in place of a slash.
                '_' => '/',
                _ if character.is_ascii() => character.to_ascii_lowercase(),
                _ => '?',
            });
            source.spans.push(span);
        }
        source.take_neighbourhood_word();
        Ok(source)
    }

    fn take_neighbourhood_word(&mut self) {
        // Undo the slash that replaced the underscore of `von_Neumann`.
        let clean = self.clean.replace("von/n", "von-n");
        for (word, neighbourhood) in NEIGHBOURHOOD_WORDS {
            let before = clean
                .strip_suffix(word)
                .filter(|before| before.contains('/'));
            if let Some(before) = before {
                self.clean
                    .truncate(before.strip_suffix('/').unwrap_or(before).len());
                self.neighbourhood = Some(neighbourhood);
                return;
            }
        }
    }

    fn likely_dimensions(&self) -> Dimensions {
        let clean = &self.clean;
        let has_lists = clean.contains([',', '-', '.']) || clean.starts_with("3d");
        let has_long_number = clean.split('/').take(2).any(|field| field.len() > 2);
        let is_bare_triple = clean.matches('/').count() >= 2 && !clean.contains(['b', 's']);
        if has_lists || bays::matches_notation(clean) || (is_bare_triple && !has_long_number) {
            Dimensions::Three
        } else {
            Dimensions::Two
        }
    }

    /// Adds a hint to `error` if the text would be a valid rule in the other dimensions.
    fn explain(&self, error: RuleError, dimensions: Dimensions) -> RuleError {
        if self.rule(other(dimensions)).is_ok() && self.fields(dimensions, false).is_err() {
            let problem = format!(
                "{} (it would be a valid {} rule)",
                error.problem(),
                other(dimensions)
            );
            return RuleError::new(self.text, error.span(), problem);
        }
        error
    }

    fn rule(&self, dimensions: Dimensions) -> Result<Totalistic, RuleError> {
        match (self.clean.as_str(), dimensions) {
            ("", _) => Err(RuleError::new(
                self.text,
                self.text.len()..self.text.len(),
                "the text is empty: try 4/4/5 or B3/S23",
            )),
            ("life" | "conway", Dimensions::Two) => Ok(Totalistic::LIFE),
            ("life" | "conway", Dimensions::Three) => Ok(Totalistic::LIFE.in_3d()),
            (_, Dimensions::Two) => self.fields(dimensions, false),
            (clean, _) if bays::matches_notation(clean) => {
                bays::parse(clean).ok_or_else(|| self.error(bays::EXPLANATION))
            }
            _ => self.rule_in_3d(),
        }
    }

    /// Decides whether a number such as `14` is one count or two.
    fn rule_in_3d(&self) -> Result<Totalistic, RuleError> {
        let whole = self.fields(Dimensions::Three, false);
        let is_labelled = self.clean.contains(['b', 's']);
        let is_pair = self.clean.matches('/').count() == 1 && !self.clean.starts_with("3d");
        let lists_tens = self.clean.split(['/', 'b', 's']).any(|field| {
            field.contains(LIST_MARKS) && field.split(LIST_MARKS).any(|count| count.len() > 1)
        });
        match (whole, self.fields(Dimensions::Three, true)) {
            (Err(_), Ok(split)) if is_labelled || is_pair => Ok(split),
            // Of the 2D rules that have names, only Life can also be read with whole numbers.
            (Ok(_), Ok(split)) if is_labelled && split == Totalistic::LIFE.in_3d() => Ok(split),
            (Ok(whole), Ok(split)) if is_labelled && whole != split && !lists_tens => {
                Err(self.error(&two_readings(whole, split)))
            }
            (whole, _) => whole,
        }
    }

    fn fields(&self, dimensions: Dimensions, splits_digits: bool) -> Result<Totalistic, RuleError> {
        let mut reader = Reader {
            source: self,
            dimensions,
            splits_digits,
            at: 0,
        };
        reader.fields()
    }

    fn error(&self, problem: &str) -> RuleError {
        RuleError::new(self.text, 0..self.text.len(), problem)
    }
}

/// Says that a 3D rule can be read in two ways, and gives a spelling that means only each.
fn two_readings(whole: Totalistic, split: Totalistic) -> String {
    let [survive, birth] = [split.survive, split.birth].map(|counts| counts.list("-", usize::MAX));
    let split = match (split.states, split.neighbourhood) {
        (2, Neighbourhood::Moore) => format!("B{birth}/S{survive}"),
        _ => split.to_string(),
    };
    let whole = whole.to_string();
    format!(
        "two digits together could be two counts or one in 3D: for two, write {split}, and for one, write {}",
        whole.trim_end_matches("/M")
    )
}

struct Reader<'a> {
    source: &'a Source<'a>,
    dimensions: Dimensions,
    /// Whether a 3D field that has nothing but digits has a count for each digit, as every 2D field does.
    splits_digits: bool,
    at: usize,
}

/// The characters that come between the numbers of a list.
const LIST_MARKS: [char; 4] = [',', '-', '.', ' '];

const SURVIVE: usize = 0;
const BIRTH: usize = 1;
const STATES: usize = 2;

impl Reader<'_> {
    fn rest(&self) -> &str {
        &self.source.clean[self.at..]
    }

    fn eat(&mut self, prefix: &str) -> bool {
        let found = self.rest().starts_with(prefix);
        self.at += if found { prefix.len() } else { 0 };
        found
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> Range<usize> {
        let start = self.at;
        self.at += self
            .rest()
            .find(|c| !wanted(c))
            .unwrap_or(self.rest().len());
        start..self.at
    }

    fn original(&self, span: Range<usize>) -> Range<usize> {
        let spans = &self.source.spans;
        let start = spans
            .get(span.start)
            .map_or(self.source.text.len(), |span| span.start);
        start..if span.is_empty() {
            start
        } else {
            spans[span.end - 1].end
        }
    }

    fn error(&self, span: Range<usize>, problem: impl Into<String>) -> RuleError {
        RuleError::new(self.source.text, self.original(span), problem)
    }

    /// An error that opens by quoting the bad part.
    fn quoting<T>(&self, span: Range<usize>, problem: &str) -> Result<T, RuleError> {
        let part = &self.source.text[self.original(span.clone())];
        Err(self.error(span, format!("{part:?} {problem}")))
    }

    fn fields(&mut self) -> Result<Totalistic, RuleError> {
        let is_golly_3d = self.dimensions == Dimensions::Three && self.eat("3d");
        let (fields, is_labelled) = self.split_fields()?;
        let neighbourhood = self.neighbourhood(is_golly_3d || is_labelled)?;
        if fields[BIRTH].is_none() && !is_labelled {
            let problem =
                "the birth counts are missing: write survive/birth/states, as in 4/4/5, or B3/S23";
            return Err(self.error(self.at..self.at, problem));
        }
        let [survive, birth, states] = fields;
        let most = neighbourhood.size(self.dimensions);
        Ok(Totalistic {
            dimensions: self.dimensions,
            neighbourhood,
            survive: self.counts(survive.unwrap_or_default(), most)?,
            birth: self.counts(birth.unwrap_or_default(), most)?,
            states: states.map_or(Ok(2), |span| self.states(span))?,
        })
    }

    /// The survive, birth and states fields, and whether any had a label.
    fn split_fields(&mut self) -> Result<([Option<Range<usize>>; 3], bool), RuleError> {
        let mut fields = [None, None, None];
        let mut bare = Vec::new();
        let mut after_slash = true;
        loop {
            let start = self.at;
            let label = match self.rest().as_bytes() {
                [b's', ..] => Some(SURVIVE),
                [b'b', ..] => Some(BIRTH),
                // Without a slash, the c of B2S345c4 is Hensel's notation.
                [b'c', b'0'..=b'9', ..] if after_slash => Some(STATES),
                [b'g', b'0'..=b'9', ..] => Some(STATES),
                _ => None,
            };
            self.at += usize::from(label.is_some());
            let span = self.take_while(|c| c.is_ascii_digit() || LIST_MARKS.contains(&c));
            match label {
                Some(field) if fields[field].is_some() => {
                    return self
                        .quoting(start..self.at, "repeats a part that the rule already has");
                }
                Some(field) => fields[field] = Some(span),
                None if after_slash => bare.push(span),
                None => break,
            }
            // A slash before the neighbourhood, or at the very end, opens no third field.
            let has_both_lists = bare.len() + fields.iter().flatten().count() >= 2;
            after_slash = self.eat("/");
            let is_states_label = matches!(self.rest().as_bytes(), [b'c' | b'g', b'0'..=b'9', ..]);
            let opens_field = is_states_label
                || self
                    .rest()
                    .starts_with(|c: char| "sb0123456789-/".contains(c));
            if after_slash && has_both_lists && !opens_field {
                self.at -= 1;
                break;
            }
        }
        let is_labelled = fields[SURVIVE].is_some() || fields[BIRTH].is_some();
        for span in bare {
            match fields.iter_mut().find(|field| field.is_none()) {
                Some(field) => *field = Some(span),
                None => {
                    return self.quoting(
                        span,
                        "is one part too many: write survive/birth/states/neighbourhood",
                    );
                }
            }
        }
        Ok((fields, is_labelled))
    }

    fn neighbourhood(&mut self, may_lack_slash: bool) -> Result<Neighbourhood, RuleError> {
        let has_slash = self.eat("/");
        let span = self.at..self.source.clean.len();
        match (self.dimensions, self.rest()) {
            (_, "") => match self.source.neighbourhood {
                Some(Neighbourhood::Edges | Neighbourhood::Corners) if self.dimensions == Dimensions::Two => {
                    Err(self.error(span, "the edges and corners neighbourhoods exist only in 3D"))
                }
                named => Ok(named.unwrap_or(Neighbourhood::Moore)),
            },
            (Dimensions::Two, "v") if !has_slash => Ok(Neighbourhood::Faces),
            (Dimensions::Two, "h") if !has_slash => Ok(Neighbourhood::Hexagonal),
            (Dimensions::Two, _) => self.quoting(
                span.start - usize::from(has_slash)..span.end,
                "is not allowed here: a 2D rule may end in V or H, as in B2/S34H",
            ),
            // A lone c or e after a count is Hensel's notation, except in Golly's 3D spelling.
            (_, "c" | "e" | "n") if !has_slash && !self.source.clean.starts_with("3d") && !self.source.clean.contains(',') => {
                self.quoting(span, "needs a slash before it, as in 4/4/5/N")
            }
            (_, "m" | "n" | "vn" | "v" | "f" | "e" | "c" | "h") if !has_slash && !may_lack_slash => {
                self.quoting(span, "needs a slash before it, as in 4/4/5/N")
            }
            (_, "m") => Ok(Neighbourhood::Moore),
            (_, "n" | "vn" | "v" | "f") => Ok(Neighbourhood::Faces),
            (_, "e") => Ok(Neighbourhood::Edges),
            (_, "c") => Ok(Neighbourhood::Corners),
            (_, "h") => Ok(Neighbourhood::Hexagonal),
            _ if has_slash => self.quoting(
                span,
                "is not a neighbourhood: use M (26 cells), N (6 faces), E (12 edges), C (8 corners) or H (12)",
            ),
            _ => self.quoting(
                span.start..span.start + 1,
                "is not allowed here: use numbers, commas and ranges, as in 4,6-8/4/5",
            ),
        }
    }

    fn states(&self, span: Range<usize>) -> Result<u16, RuleError> {
        match self.source.clean[span.clone()].parse() {
            Ok(states @ 2..=256) => Ok(states),
            _ => self.quoting(span, "is not a number of states: use 2 to 256"),
        }
    }

    fn counts(&self, span: Range<usize>, most: u8) -> Result<Counts, RuleError> {
        let mut counts = Counts::default();
        let is_split = self.splits_digits && are_single_counts(&self.source.clean[span.clone()]);
        if self.dimensions == Dimensions::Two || is_split {
            for at in span.filter(|&at| self.source.clean.as_bytes()[at] != b' ') {
                let count = self.count(at..at + 1, most)?;
                counts = counts.with(count..=count);
            }
            return Ok(counts);
        }
        let mut start = span.start;
        for item in self.source.clean[span.clone()]
            .split([',', ' '])
            .filter(|_| !span.is_empty())
        {
            let end = start + item.len();
            let (low, high) = item
                .split_once("..")
                .or(item.split_once('-'))
                .unwrap_or((item, item));
            if low.is_empty() || high.is_empty() {
                let around = if item.is_empty() { span } else { start..end };
                return self.quoting(around, "lacks a number: write a list such as 4,6-8");
            }
            let low = self.count(start..start + low.len(), most)?;
            let high = self.count(end - high.len()..end, most)?;
            if low > high {
                return self.quoting(start..end, &format!("runs backwards: write {high}-{low}"));
            }
            counts = counts.with(low..=high);
            start = end + 1;
        }
        Ok(counts)
    }

    fn count(&self, span: Range<usize>, most: u8) -> Result<u8, RuleError> {
        let digits = &self.source.clean[span.clone()];
        // 03 is the counts 0 and 3 of a 2D rule, never the number 3.
        let is_padded = digits.len() > 1 && digits.starts_with('0');
        match digits.parse() {
            Ok(count) if count <= most && !is_padded => Ok(count),
            _ if digits.len() > 2 => self.quoting(
                span,
                &format!("is not a neighbour count: use 0 to {most}, with commas between counts"),
            ),
            _ => self.quoting(span, &format!("is not a neighbour count: use 0 to {most}")),
        }
    }
}

/// Whether a field can be digits that each are a count. Neither `11` nor `8910` can: one repeats a count, and the other
/// runs on to ten.
fn are_single_counts(field: &str) -> bool {
    let digits = field.as_bytes();
    let is_new = |(index, digit): (usize, &u8)| !digits[..index].contains(digit);
    let may_have_tens = digits.len() > 2 && !digits.is_sorted() && field.contains(['1', '2']);
    !field.contains(LIST_MARKS) && digits.iter().enumerate().all(is_new) && !may_have_tens
}
