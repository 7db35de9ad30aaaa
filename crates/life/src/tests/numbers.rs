//! Large numbers as text.

use crate::abbreviated;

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
