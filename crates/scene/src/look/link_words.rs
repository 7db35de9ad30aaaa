//! A look as the text of a link's `look` field: words and `name:value` pairs, between commas.

use std::fmt::Display;
use std::str::FromStr;

use life::StateSet;
use strum::VariantArray;

use super::{Background, Colouring, Look, Palette, Shape, Sun};

impl Look {
    /// Returns the words for the fields that are not at their defaults. The cut is not among them.
    pub fn to_link_words(&self) -> String {
        let mut words = self.changed_words();
        words.sort_by_key(|&(group, _)| group);
        let words: Vec<_> = words.into_iter().map(|(_, word)| word).collect();
        words.join(",")
    }

    /// Parses a link's words, or returns `None` if one has a bad value. Unknown words are skipped, since a later
    /// release may have written them.
    pub fn from_link_words(words: &str) -> Option<Self> {
        let mut look = Self::default();
        words.split(',').try_for_each(|word| look.read_word(word))?;
        Some(look)
    }
}

/// The groups of a link's words, in the order that they are written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum WordGroup {
    Value,
    List,
    Switch,
}

/// A type that a look's field can have. `name` is the field's word in the table of fields.
pub(super) trait LinkWord {
    /// Spells a value that is not the field's default.
    fn word(&self, name: &str) -> (WordGroup, String);

    /// Takes the value from `word` if the word is for this field. Returns `None` if that value is bad.
    fn read(&mut self, name: &str, word: &str) -> Option<()>;
}

/// A type that is spelled `name:value`.
trait Value: Copy + PartialEq + Display + FromStr + 'static {
    /// The values that are spelled without `name:`, such as `gold`.
    const BARE: &[Self] = &[];
}

impl Value for u8 {}
impl Value for u16 {}
impl Value for Sun {}

impl Value for Palette {
    const BARE: &[Self] = &Self::NAMED;
}

impl Value for Shape {
    const BARE: &[Self] = Self::VARIANTS;
}

impl Value for Background {
    const BARE: &[Self] = &Self::NAMED;
}

impl<T: Value> LinkWord for T {
    fn word(&self, name: &str) -> (WordGroup, String) {
        let word = if T::BARE.contains(self) {
            self.to_string()
        } else {
            format!("{name}:{self}")
        };
        (WordGroup::Value, word)
    }

    fn read(&mut self, name: &str, word: &str) -> Option<()> {
        if let Some(value) = value_of(name, word) {
            *self = value.parse().ok()?;
        } else if let Some(&named) = T::BARE.iter().find(|named| named.to_string() == word) {
            *self = named;
        }
        Some(())
    }
}

/// A colouring is always spelled as its bare name.
impl LinkWord for Colouring {
    fn word(&self, _: &str) -> (WordGroup, String) {
        (WordGroup::Value, <&str>::from(self).to_owned())
    }

    fn read(&mut self, _: &str, word: &str) -> Option<()> {
        *self = word.parse().unwrap_or(*self);
        Some(())
    }
}

/// A switch is off by default, and its bare name turns it on.
impl LinkWord for bool {
    fn word(&self, name: &str) -> (WordGroup, String) {
        (WordGroup::Switch, name.to_owned())
    }

    fn read(&mut self, name: &str, word: &str) -> Option<()> {
        *self |= word == name;
        Some(())
    }
}

/// A list of states has dots between its items, since commas separate the words.
impl LinkWord for Option<StateSet> {
    fn word(&self, name: &str) -> (WordGroup, String) {
        let list = self.map(|states| states.to_string()).unwrap_or_default();
        let word = format!("{name}:{}", list.replace(',', "."));
        (WordGroup::List, word)
    }

    fn read(&mut self, name: &str, word: &str) -> Option<()> {
        if let Some(list) = value_of(name, word) {
            *self = Some(list.replace('.', ",").parse().ok()?);
        }
        Some(())
    }
}

/// Returns the value in `word`, if the word is `name:value`.
fn value_of<'a>(name: &str, word: &'a str) -> Option<&'a str> {
    word.strip_prefix(name)?.strip_prefix(':')
}
