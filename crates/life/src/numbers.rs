//! Formats large numbers so that they can be read at a glance.

use std::fmt::Display;

/// Longer numbers are shown in scientific notation.
const MAX_GROUPED_DIGITS: usize = 12;

/// Formats a whole number with thousands separators, as in `1,234,567`.
pub fn with_separators(number: impl Display) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev();
    let groups: Vec<_> = groups.map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// Formats a whole number with thousands separators, or as in `1.23 × 10^18` if it is very long.
pub fn abbreviated(number: impl Display) -> String {
    let digits = number.to_string();
    if digits.len() <= MAX_GROUPED_DIGITS {
        return with_separators(digits);
    }
    let rough: f64 = digits.parse().unwrap_or(f64::MAX);
    format!("{rough:.2e}").replace('e', " × 10^")
}
