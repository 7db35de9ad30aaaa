//! Parses and serializes the RON of saved worlds, presets and settings.

use ron::Error;
use ron::error::SpannedError;
use ron::extensions::Extensions;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::FormatError;
use crate::text::quoted;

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
            let line = error.span.start.line;
            FormatError::new(describe(error, text, what)).at_line(line)
        })
}

/// Puts an error from the RON parser in plain words.
fn describe(error: SpannedError, text: &str, what: &str) -> String {
    let text = text.trim_end();
    let stops_early = error.span.end.line >= text.lines().count() && !text.ends_with(')');
    let takes = |kind: &str| format!("this field takes {kind}");
    let damaged = |cause: &str| format!("this {what} is damaged: {cause}");
    match error.code {
        Error::ExceededRecursionLimit => {
            format!("it nests deeper than the limit of {MAX_NESTING} levels")
        }
        // These messages are Lifecube's own, from the parsers of colours, states and the like.
        Error::Message(message) => message,
        Error::TrailingCharacters => damaged("there is more text after its last bracket"),
        code if stops_early || code == Error::Eof => format!("this {what} is cut off"),
        Error::MissingStructField { field, .. } => format!("this {what} lacks the field {field}"),
        Error::DuplicateStructField { field, .. } => format!("the field {field} is given twice"),
        Error::NoSuchStructField {
            found, expected, ..
        } => format!(
            "there is no field {}: the fields here are {}",
            quoted(&found),
            expected.join(", ")
        ),
        Error::NoSuchEnumVariant {
            found, expected, ..
        } => format!("{} is not one of {}", quoted(&found), expected.join(", ")),
        Error::SuggestRawIdentifier(value) => {
            format!("{value} is not a value that this field takes")
        }
        Error::InvalidValueForType { .. } => "this field cannot take that value".to_owned(),
        Error::ExpectedDifferentLength { .. } => {
            "this field has too many or too few values".to_owned()
        }
        Error::IntegerOutOfBounds => "this number is outside its field's range".to_owned(),
        Error::ExpectedBoolean => takes("true or false"),
        Error::ExpectedInteger | Error::InvalidIntegerDigit { .. } => takes("a whole number"),
        Error::ExpectedFloat => takes("a number"),
        Error::ExpectedString => takes("text in double quotes"),
        Error::ExpectedArray => takes("a list in square brackets"),
        Error::ExpectedStructLike | Error::ExpectedNamedStructLike(_) => {
            takes("values in round brackets")
        }
        Error::ExpectedIdentifier => damaged("a name is missing"),
        Error::ExpectedComma => damaged("a comma is missing"),
        Error::ExpectedMapColon => damaged("a colon is missing"),
        Error::ExpectedStringEnd => damaged("a closing quote is missing"),
        Error::ExpectedArrayEnd | Error::ExpectedOptionEnd | Error::ExpectedStructLikeEnd => {
            damaged("a closing bracket is missing, or there are too many values")
        }
        _ => damaged("some text does not belong here"),
    }
}

pub fn text_of(value: &impl Serialize) -> Result<String, FormatError> {
    let layout = ron::ser::PrettyConfig::new().new_line("\n").depth_limit(2);
    options()
        .to_string_pretty(value, layout)
        .map_err(FormatError::new)
}
