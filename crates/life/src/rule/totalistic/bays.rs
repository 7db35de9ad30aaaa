//! Carter Bays's notation for a 3D rule: `Life 4555`, `4,5,5,5`, `4 5 5 5` or `R(4,5,5,5)`.

use super::Totalistic;
use crate::Dimensions;
use crate::rule::Neighbourhood;

pub const EXPLANATION: &str = "Bays's notation has four numbers up to 26, as in Life 4555 or 4,5,5,5: \
    the fewest and most neighbours to survive, then to be born";

/// Returns the numbers without the word and the brackets around them. `text` is in lower case.
fn numbers_in(text: &str) -> &str {
    let numbers = text.strip_prefix("life").or(text.strip_prefix('r'));
    let numbers = numbers
        .unwrap_or(text)
        .trim_start_matches(['=', '(', '[', '{', '<']);
    numbers.trim_end_matches([')', ']', '}', '>'])
}

fn counts_in(text: &str) -> Option<Vec<u32>> {
    let numbers = numbers_in(text);
    if numbers.contains([',', ' ']) {
        let counts = numbers.split([',', ' ']);
        counts.map(|count| count.parse().ok()).collect()
    } else {
        numbers.chars().map(|digit| digit.to_digit(10)).collect()
    }
}

/// Whether the text is four numbers, or the word Life and any numbers.
pub fn matches_notation(text: &str) -> bool {
    counts_in(text)
        .is_some_and(|counts| counts.len() == 4 || (text.starts_with("life") && !counts.is_empty()))
}

pub fn parse(text: &str) -> Option<Totalistic> {
    let [a, b, c, d] = counts_in(text)?.try_into().ok()?;
    let lives = |is_alive, count: u8| if is_alive { a..=b } else { c..=d }.contains(&count.into());
    (a <= b && c <= d && b.max(d) <= 26)
        .then(|| Totalistic::from_fn(Dimensions::Three, Neighbourhood::Moore, lives))
}
