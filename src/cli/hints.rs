//! The flags and commands that the command line suggests after a message.
//!
//! The crates' messages also reach the window and Python, so they name no flags themselves.

use formats::{BALLS_APART_NOTICE, EDGE_CONTACT_NOTICE, FormatError, NeededOption, VOIDS_NOTICE};
use scene::{Draft, SceneError, TableAmbiguity};

/// A part of a notice, and the sentence to add after it.
const AFTER_NOTICES: &[(&str, &str)] = &[
    (Draft::UNUSED_DENSITY_OR_SEED, "Add --soup to replace it."),
    (Draft::UNUSED_SYMMETRY, "Add --soup to replace it."),
    (EDGE_CONTACT_NOTICE, "Add --join to join them."),
    (BALLS_APART_NOTICE, "Add --join to join them."),
    (VOIDS_NOTICE, "Add --solid to fill the inside."),
];

/// A notice, followed by its hint if it has one.
pub fn notice_with_hint(notice: &str) -> String {
    let mut hints = AFTER_NOTICES.iter();
    match hints.find(|(part, _)| notice.contains(part)) {
        Some((_, hint)) => format!("{notice} {hint}"),
        None => notice.to_owned(),
    }
}

/// An error's message with all its causes, followed by its hint if it has one.
pub fn error_with_hint(error: &anyhow::Error) -> String {
    match hint_for(error) {
        Some(hint) => format!("{error:#}: {hint}"),
        None => format!("{error:#}"),
    }
}

fn hint_for(error: &anyhow::Error) -> Option<&'static str> {
    if let Some(error) = error.downcast_ref::<FormatError>() {
        return Some(match error.needed_option()? {
            NeededOption::Rule => "you can set the rule with --rule",
            NeededOption::Matrix => "add --table matrix and its --rule",
        });
    }
    match error.downcast_ref()? {
        SceneError::NoSuchPreset { similar, .. } if similar.is_empty() => {
            Some("`lifecube presets` lists them")
        }
        _ => None,
    }
}

/// The notice for a table of numbers that could be read another way.
pub fn ambiguity_notice(TableAmbiguity { text, other }: TableAmbiguity) -> String {
    format!("{text} To read it as a {other}, add --table {other}.")
}
