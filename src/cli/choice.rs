//! A parser for arguments whose value is one word of a list.

use clap::builder::{PossibleValuesParser, TypedValueParser};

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
