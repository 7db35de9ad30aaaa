//! Parses a rule from its rulestring or its name, and explains why a text is neither.

use std::str::FromStr;

use super::{
    Cyclic, Family, NonTotalistic, RangeRule, Rule, RuleError, Stencil, Table, names, totalistic,
};
use crate::Dimensions;

const HISTORY: &str = "history";

/// Strips the suffix `History` from a rule's text. Golly's History rules only add marks to the plain rule's cells.
pub fn without_history(text: &str) -> Option<&str> {
    let text = text.trim_end();
    let (rule, suffix) = text.split_at_checked(text.len().checked_sub(HISTORY.len())?)?;
    (suffix.eq_ignore_ascii_case(HISTORY) && !rule.trim().is_empty()).then_some(rule)
}

impl Rule {
    /// Parses a rule for a world of known dimensions. [`str::parse`] infers them from the text instead.
    pub fn parse(text: &str, dimensions: Dimensions) -> Result<Self, RuleError> {
        read(text, Some(dimensions))
    }
}

#[doc(hidden)]
impl Rule {
    /// The most bytes in a rule's text. It is large because a range rule may list a weight for each neighbour.
    pub const MAX_LENGTH: usize = 10_000;

    /// Parses the rule of a preset, a saved world or a link, whose meaning must never change. There, `S23` is one count
    /// in 3D, and four numbers are a range rule.
    pub fn parse_stored(text: &str, dimensions: Dimensions) -> Result<Self, RuleError> {
        let totalistic = totalistic::parse::with_whole_numbers(text, dimensions);
        (totalistic.map(Self::from))
            .or_else(|_| RangeRule::parse(text, dimensions).map(Self::from))
            .or_else(|_| Self::parse(text, dimensions))
    }

    /// The 3D rule with the same counts. Non-totalistic rules, tables and most wide neighbourhoods have none.
    pub fn in_3d(&self) -> Option<Self> {
        match self.family() {
            Family::Totalistic(rule) => Some(rule.in_3d().into()),
            Family::Table(_) => None,
            _ => parse_rulestring(&self.to_string(), Some(Dimensions::Three)).ok(),
        }
    }

    /// Whether the text defines a rule by itself, and so cannot be the name of a table.
    pub fn is_rulestring(text: &str) -> bool {
        let text = without_history(text).unwrap_or(text);
        text.len() > Self::MAX_LENGTH
            || text.trim().eq_ignore_ascii_case("life")
            || parse_rulestring(text, None).is_ok()
    }

    /// This rule with all seven states of Golly's History, under the name that a file gave it.
    pub fn with_history(&self, name: &str) -> Option<Self> {
        let name = name.replace(char::is_whitespace, "");
        Table::history(&name, &self.as_non_totalistic()?)
            .ok()
            .map(Self::from)
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        read(text, None)
    }
}

fn read(text: &str, dimensions: Option<Dimensions>) -> Result<Rule, RuleError> {
    if text.len() > Rule::MAX_LENGTH {
        let problem = format!("there are more than {} characters", Rule::MAX_LENGTH);
        return Err(RuleError::new(text, 0..text.len(), problem));
    }
    let Some(plain) = without_history(text) else {
        return parse_rulestring_or_name(text, dimensions);
    };
    let rule = parse_rulestring_or_name(plain, dimensions).map_err(|error| error.within(text))?;
    if rule.states() > 2 {
        let problem = "History may follow only a rule with two states";
        return Err(RuleError::new(text, plain.len()..text.len(), problem));
    }
    Ok(rule)
}

/// Parses a cyclic, range or non-totalistic rule. `None` if the text looks like none of those.
fn parse_other_family(
    text: &str,
    dimensions: Option<Dimensions>,
) -> Option<Result<Rule, RuleError>> {
    let implied = if Stencil::is_3d_shape_named_in(text) {
        Dimensions::Three
    } else {
        Dimensions::Two
    };
    if Cyclic::matches_notation(text) {
        let parsed = Cyclic::parse(text, dimensions.unwrap_or(implied));
        Some(parsed.map(|(rule, is_excitable)| match is_excitable {
            true => rule.as_excitable_medium().into(),
            false => rule.into(),
        }))
    } else if RangeRule::matches_notation(text) {
        Some(RangeRule::parse(text, dimensions.unwrap_or(implied)).map(Rule::from))
    } else {
        NonTotalistic::parse(text).map(|parsed| parsed.map(Rule::from))
    }
}

fn parse_rulestring(text: &str, dimensions: Option<Dimensions>) -> Result<Rule, RuleError> {
    let totalistic = match dimensions {
        Some(dimensions) => totalistic::parse::in_dimensions(text, dimensions),
        None => totalistic::parse::in_any_dimensions(text),
    };
    match (totalistic, parse_other_family(text, dimensions)) {
        (Ok(rule), _) => Ok(rule.into()),
        (_, Some(Ok(rule))) if dimensions.is_some_and(|asked| asked != rule.dimensions()) => {
            let problem = "this is a non-totalistic rule, which needs a 2D world";
            Err(RuleError::new(text, 0..text.len(), problem))
        }
        (_, Some(other)) => other,
        (Err(error), None) => Err(error),
    }
}

fn parse_rulestring_or_name(text: &str, dimensions: Option<Dimensions>) -> Result<Rule, RuleError> {
    let error = match parse_rulestring(text, dimensions) {
        Err(error) if text.len() <= totalistic::parse::MAX_LENGTH => error,
        settled => return settled,
    };
    let whole = |problem: String| RuleError::new(text, 0..text.len(), problem);
    let named = match Table::built_in(|name| names::are_same_name(name, text)) {
        Some(table) => Some(table.into()),
        None => names::find(text, dimensions)
            .and_then(|named| read(&named.rule, Some(named.dimensions)).ok()),
    };
    if let Some(rule) = named {
        return match dimensions.filter(|&asked| asked != rule.dimensions()) {
            None => Ok(rule),
            Some(Dimensions::Three) if let Family::Totalistic(flat) = rule.family() => {
                Ok(flat.in_3d().into())
            }
            Some(asked) => Err(whole(format!(
                "this is the name of a {} rule, and the world is {asked}",
                rule.dimensions()
            ))),
        };
    }
    if totalistic::parse::in_any_dimensions(text).is_ok() {
        return Err(error);
    }
    let clean = text
        .to_lowercase()
        .replace(char::is_whitespace, "")
        .replace('_', "/");
    if let Some(family) = unsupported_family(&clean) {
        return Err(whole(format!(
            "this is {family}, which Lifecube does not support"
        )));
    }
    let Some((name, is_typo)) = names::nearest(text, dimensions).filter(|_| looks_like_name(text))
    else {
        return Err(error);
    };
    let examples = match dimensions {
        Some(Dimensions::Two) => "B3/S23",
        Some(Dimensions::Three) => "4/4/5",
        None => "4/4/5 or B3/S23",
    };
    let mut message =
        format!("the name is not one that Lifecube knows: write a rule such as {examples}");
    if Table::stem_of(text).is_none() {
        message += &format!(". The nearest name is {name:?}");
    }
    let error = whole(message);
    Err(if is_typo {
        error
    } else {
        error.of_unknown_name()
    })
}

/// Whether the text looks like a name, rather than a mistyped rulestring.
fn looks_like_name(text: &str) -> bool {
    let lower = text.trim().to_lowercase();
    let after_life = lower.strip_prefix("life").map(str::trim_start);
    let is_bays = after_life.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let matches_notation = lower.contains('/') && lower.contains(|c: char| c.is_ascii_digit());
    let letters = lower
        .chars()
        .filter(|&c| c.is_alphabetic() && !"bs".contains(c));
    let is_map = lower.starts_with("map") && lower.len() > 20;
    let is_of_family = lower.contains(',') || is_map || RangeRule::matches_notation(text);
    letters.count() >= 2 && !matches_notation && !is_bays && !is_of_family
}

/// Recognises a family that Lifecube cannot run, so that its rules are refused by name and never misread.
/// `text` is in lower case with no spaces.
fn unsupported_family(text: &str) -> Option<&'static str> {
    match text.trim_start_matches("3d") {
        "busyboxes" | "busyboxesw" | "bb" | "bbw" => Some("the Busy Boxes automaton"),
        "jvn29" | "jvn-29" | "nobili32" | "nobili-32" | "hutton32" | "hutton-32" => {
            Some("one of the three von Neumann machines")
        }
        _ if text.ends_with("super") || text.ends_with("investigator") => {
            Some("one of Golly's Super or Investigator rules")
        }
        _ if has_hexagonal_letters(text) => Some("a hexagonal rule with the letters o, m and p"),
        _ => None,
    }
}

/// Whether the text is like `b2o/s2mh`, in which letters say how a hexagon's neighbours are arranged.
fn has_hexagonal_letters(text: &str) -> bool {
    text.strip_suffix('h').is_some_and(|counts| {
        counts.contains(['o', 'm', 'p'])
            && counts.contains(['2', '3', '4'])
            && counts
                .chars()
                .all(|c| c.is_ascii_digit() || "bsgc/-omp".contains(c))
    })
}
