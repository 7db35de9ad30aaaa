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
