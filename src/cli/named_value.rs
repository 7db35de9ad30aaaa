//! A parser for arguments, such as a palette, whose value is either a name or written out in full.

use std::error::Error;
use std::ffi::OsStr;
use std::str::FromStr;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Command};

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
