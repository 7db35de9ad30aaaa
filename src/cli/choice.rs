//! Parsers for arguments whose value is one word of a list.

use std::error::Error;
use std::ffi::OsStr;
use std::str::FromStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Command};

pub fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: strum::VariantArray + Into<&'static str> + Copy + Send + Sync,
{
    let choices = T::VARIANTS.iter().copied();
    let choose = |word: String| {
        let mut choices = T::VARIANTS.iter().copied();
        choices
            .find(|&choice| choice.into() == word)
            .ok_or("no such choice")
    };
    PossibleValuesParser::new(choices.map(T::into)).try_map(choose)
}

/// Parses a value with its type's `FromStr`, while help and completions list only the `names`.
#[derive(Clone)]
pub struct NamedOrOwn<T> {
    pub names: Vec<T>,
}

impl<T> TypedValueParser for NamedOrOwn<T>
where
    T: FromStr<Err: Error + Send + Sync> + Into<&'static str> + Copy + Send + Sync + 'static,
{
    type Value = T;

    fn parse_ref(
        &self,
        command: &Command,
        argument: Option<&Arg>,
        value: &OsStr,
    ) -> Result<T, clap::Error> {
        T::from_str.parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(
            self.names
                .iter()
                .map(|&name| PossibleValue::new(name.into())),
        ))
    }
}
