//! Reads a rule from its spelling or its name, and says why a text is neither.

use super::totalistic::{Totalistic, parse};
use super::{RuleError, names, unsupported};
use crate::life::Dimensions;

const HISTORY: &str = "history";

/// The rule before Golly's `History`, which only adds marks to the empty cells.
pub(crate) fn without_history(text: &str) -> Option<&str> {
    let text = text.trim_end();
    let (rule, suffix) = text.split_at_checked(text.len().checked_sub(HISTORY.len())?)?;
    (suffix.eq_ignore_ascii_case(HISTORY) && !rule.trim().is_empty()).then_some(rule)
}

pub(super) fn read(text: &str, dimensions: Option<Dimensions>) -> Result<Totalistic, RuleError> {
    let Some(plain) = without_history(text) else {
        return spelled_or_named(text, dimensions);
    };
    let rule = spelled_or_named(plain, dimensions).map_err(|error| error.within(text))?;
    if rule.states() > 2 {
        let problem = "History may follow only a rule with two states";
        return Err(RuleError::new(text, plain.len()..text.len(), problem));
    }
    Ok(rule)
}

fn spelled_or_named(text: &str, dimensions: Option<Dimensions>) -> Result<Totalistic, RuleError> {
    let spelled = match dimensions {
        Some(dimensions) => parse::in_dimensions(text, dimensions),
        None => parse::by_spelling(text),
    };
    let error = match spelled {
        Err(error) if text.len() <= parse::MAX_LENGTH => error,
        settled => return settled,
    };
    let whole = |problem: String| RuleError::new(text, 0..text.len(), problem);
    if let Some(named) = names::find(text, dimensions) {
        return match dimensions.filter(|&asked| asked != named.dimensions) {
            None => parse::in_dimensions(&named.rule, named.dimensions),
            Some(asked) => Err(whole(format!(
                "this is the name of a {} rule, and the world is {asked}",
                named.dimensions
            ))),
        };
    }
    if parse::by_spelling(text).is_ok() {
        return Err(error);
    }
    let clean = text
        .to_lowercase()
        .replace(char::is_whitespace, "")
        .replace('_', "/");
    if let Some(family) = unsupported::family(&clean) {
        return Err(whole(format!(
            "this is {family}, which Lifecube does not support"
        )));
    }
    let Some((name, is_slip)) = names::nearest(text, dimensions).filter(|_| is_words(text)) else {
        return Err(error);
    };
    let examples = match dimensions {
        Some(Dimensions::Two) => "B3/S23",
        Some(Dimensions::Three) => "4/4/5",
        None => "4/4/5 or B3/S23",
    };
    let error = whole(format!(
        "this is no spelling or name that Lifecube knows: write a rule such as {examples}. \
         The nearest name is {name:?}"
    ));
    Err(if is_slip {
        error
    } else {
        error.of_unknown_name()
    })
}

/// Not a slip in a spelling.
fn is_words(text: &str) -> bool {
    let lower = text.trim().to_lowercase();
    let after_life = lower.strip_prefix("life").map(str::trim_start);
    let is_bays = after_life.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let is_spelling = lower.contains('/') && lower.contains(|c: char| c.is_ascii_digit());
    let letters = lower
        .chars()
        .filter(|&c| c.is_alphabetic() && !"bs".contains(c));
    letters.count() >= 2 && !is_spelling && !is_bays
}
