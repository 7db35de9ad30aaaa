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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_number_is_rounded_to_three_digits() {
        for (number, text) in [
            (0u128, "0"),
            (1000, "1,000"),
            (999_999_999_999, "999,999,999,999"),
            (1_000_000_000_000, "1.00 × 10^12"),
            (1 << 100, "1.27 × 10^30"),
        ] {
            assert_eq!(abbreviated(number), text);
        }
    }
}
