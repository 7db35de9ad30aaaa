//! Parses and serializes the RON of saved worlds, presets and settings.

use ron::extensions::Extensions;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::FormatError;

const MAX_NESTING: usize = 32;

fn options() -> ron::Options {
    ron::Options::default()
        .with_default_extension(Extensions::UNWRAP_VARIANT_NEWTYPES)
        .with_recursion_limit(MAX_NESTING)
}

/// Parses RON. `what` names the kind of file in an error message.
pub fn parse<T: DeserializeOwned>(text: &str, what: &str) -> Result<T, FormatError> {
    options()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .from_str(text.trim_start_matches('\u{feff}'))
        .map_err(|error| {
            let problem = match error.code {
                ron::Error::ExceededRecursionLimit => {
                    format!("it nests deeper than the limit of {MAX_NESTING} levels")
                }
                ron::Error::MissingStructField { field, .. } => {
                    format!("this {what} lacks the field {field}")
                }
                ron::Error::SuggestRawIdentifier(value) => {
                    format!("{value} is not a value that this field takes")
                }
                code => format!("this is not a whole {what}: {code}"),
            };
            FormatError::AtLine {
                line: error.span.start.line,
                problem,
            }
        })
}

pub fn text_of(value: &impl Serialize) -> Result<String, FormatError> {
    let layout = ron::ser::PrettyConfig::new().new_line("\n").depth_limit(2);
    options()
        .to_string_pretty(value, layout)
        .map_err(|error| FormatError::Whole(error.to_string()))
}
