//! Recognises other families of rules, so that they are refused by name and never misread.

/// The family of `text`, which is in lower case with no spaces, if Lifecube cannot run it.
pub(super) fn family(text: &str) -> Option<&'static str> {
    let after = |prefix| {
        text.strip_prefix(prefix)
            .filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    if after("r").is_some() && text.contains(',') {
        Some("a Larger than Life rule")
    } else if after("w").is_some() {
        Some("a one-dimensional Wolfram rule")
    } else if (text.starts_with("map") && text.len() > 8) || has_hensel_letters(text) {
        Some("a non-totalistic rule")
    } else if matches!(
        text.trim_start_matches("3d"),
        "busyboxes" | "busyboxesw" | "bb" | "bbw"
    ) {
        Some("the Busy Boxes automaton")
    } else if text.ends_with("super") || text.ends_with("investigator") {
        Some("one of Golly's Super or Investigator rules")
    } else {
        None
    }
}

/// Hensel's notation puts letters after a count: `B2-a/S12`.
fn has_hensel_letters(text: &str) -> bool {
    let is_hensel = |c: char| "cekainyqjrtwz".contains(c);
    let is_notation = text
        .chars()
        .all(|c| c.is_ascii_digit() || is_hensel(c) || "bsh-/".contains(c));
    let follows_count = |(index, letter): (usize, char)| {
        let before = text[..index].trim_end_matches('-');
        is_hensel(letter) && before.ends_with(|c: char| c.is_ascii_digit())
    };
    is_notation && text.char_indices().any(follows_count)
}
