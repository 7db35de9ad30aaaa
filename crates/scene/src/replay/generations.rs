//! Parses numbers of generations as people type them.

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerationsError {
    #[error("a number of generations is written as 1000000, 1e12 or 2^40")]
    NotANumber,
    #[error("a number of generations has to be whole")]
    Fraction,
    #[error("that is too many generations: the counter stops at {}", u64::MAX)]
    TooMany,
}

/// Reads `1000000`, `1,000,000`, `1e12`, `2.5e9` or `2^40`, exactly.
pub fn parse_generations(text: &str) -> Result<u64, GenerationsError> {
    let text = text.trim();
    let number = if let Some((base, exponent)) = text.split_once('^') {
        power(whole(base)?, whole(exponent)?)
    } else if let Some((digits, exponent)) = text.split_once(['e', 'E']) {
        let (units, decimals) = digits.split_once('.').unwrap_or((digits, ""));
        let decimals = decimals.trim_end_matches('0');
        let digits = whole(&format!("{units}{decimals}"))?;
        let zeros = whole(exponent)?.checked_sub(decimals.len() as u64);
        let scale = power(10, zeros.ok_or(GenerationsError::Fraction)?);
        scale.and_then(|scale| scale.checked_mul(digits))
    } else {
        Some(whole(text)?)
    };
    number.ok_or(GenerationsError::TooMany)
}

fn power(base: u64, exponent: u64) -> Option<u64> {
    base.checked_pow(exponent.try_into().ok()?)
}

/// Parses a whole number, whose digits may be grouped in threes. Any other comma is refused, since it could be a
/// decimal comma.
fn whole(text: &str) -> Result<u64, GenerationsError> {
    let text = text.trim();
    let groups: Vec<_> = text
        .strip_prefix('+')
        .unwrap_or(text)
        .split([',', '_', ' '])
        .collect();
    let digits = groups.concat();
    let is_grouped = groups[1..].iter().all(|group| group.len() == 3);
    if groups[0].is_empty() || !is_grouped || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(GenerationsError::NotANumber);
    }
    digits.parse().map_err(|_| GenerationsError::TooMany)
}

#[cfg(test)]
mod tests {
    use super::GenerationsError::{Fraction, NotANumber, TooMany};
    use super::*;

    #[test]
    fn every_spelling_is_exact_or_refused_by_its_cause() {
        for (text, expected) in [
            ("0", Ok(0)),
            ("+7", Ok(7)),
            (" 1,000,000 ", Ok(1_000_000)),
            ("1 000", Ok(1000)),
            ("1e12", Ok(1_000_000_000_000)),
            ("1E+18", Ok(10u64.pow(18))),
            ("2.50e1", Ok(25)),
            ("1.000000000000000001e18", Ok(10u64.pow(18) + 1)),
            ("2^40", Ok(1 << 40)),
            ("10 ^ 18", Ok(10u64.pow(18))),
            ("18446744073709551615", Ok(u64::MAX)),
            ("18446744073709551616", Err(TooMany)),
            ("2^64", Err(TooMany)),
            ("2^99999999999", Err(TooMany)),
            ("1e20", Err(TooMany)),
            ("1.25e1", Err(Fraction)),
            ("1,5e3", Err(NotANumber)),
            ("1e-3", Err(NotANumber)),
            ("1.5", Err(NotANumber)),
            ("-1", Err(NotANumber)),
            ("2^", Err(NotANumber)),
            ("e", Err(NotANumber)),
            ("", Err(NotANumber)),
        ] {
            assert_eq!(parse_generations(text), expected, "{text:?}");
        }
    }
}
