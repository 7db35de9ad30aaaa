//! Numbers of generations, as people type them.

use crate::GenerationsError::{Fraction, NotANumber, TooMany};
use crate::parse_generations;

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
