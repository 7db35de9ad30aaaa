//! Recognises rule families that Lifecube cannot run, so that they are refused by name and never misread.

/// The family of `text`, which is in lower case with no spaces, if Lifecube cannot run it.
pub(super) fn family(text: &str) -> Option<&'static str> {
    match text.trim_start_matches("3d") {
        "busyboxes" | "busyboxesw" | "bb" | "bbw" => Some("the Busy Boxes automaton"),
        "jvn29" | "jvn-29" | "nobili32" | "nobili-32" | "hutton32" | "hutton-32" => {
            Some("one of the three von Neumann machines")
        }
        _ if text.ends_with("super") || text.ends_with("investigator") => {
            Some("one of Golly's Super or Investigator rules")
        }
        _ => None,
    }
}
