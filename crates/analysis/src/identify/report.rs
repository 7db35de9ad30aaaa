//! Everything that `identify` says about a pattern, as JSON and in words.

use life::{Dimensions, Rule, with_separators};
use serde::Serialize;

use crate::catalogue;
use crate::identify::inventory::Item;
use crate::object::{Identity, Kind, Speed, name_of};

/// The most kinds of object that a sentence lists.
const MAX_LISTED_ITEMS: usize = 6;

/// The longest code that a sentence shows. A longer code appears only in the JSON.
const MAX_SHOWN_CODE: usize = 60;

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub identity: Identity,
    pub code: Option<String>,
    /// The objects that the pattern settles into.
    pub contents: Option<Vec<Item>>,
    /// What a gun fires, or a puffer leaves, in one period.
    pub emits: Option<Vec<Item>>,
    /// Whether the catalogue lists the object. `None` unless it is a 3D object with a code.
    pub in_catalogue: Option<bool>,
    #[serde(skip)]
    credit: Option<&'static str>,
    #[serde(skip)]
    rule: Rule,
}

impl Report {
    pub fn new(identity: Identity, rule: Rule) -> Self {
        Self {
            identity,
            code: None,
            contents: None,
            emits: None,
            in_catalogue: None,
            credit: None,
            rule,
        }
    }

    pub(crate) fn set_code(&mut self, code: Option<String>) {
        if let Some(code) = &code
            && self.rule.dimensions() == Dimensions::Three
        {
            let entry = catalogue::find(&self.rule, code);
            self.in_catalogue = Some(entry.is_some());
            self.credit = entry.and_then(|entry| entry.credit);
        }
        self.code = code;
    }

    pub fn code_to_copy(&self) -> Option<String> {
        Some(catalogue::code_with_rule(self.code.as_ref()?, self.rule))
    }

    pub fn in_words(&self, dimensions: Dimensions) -> String {
        let sentences = [
            Some(self.identity.in_words(dimensions)),
            self.name_in_words(),
            self.catalogue_in_words(),
            self.contents_in_words(),
            self.emission_in_words(),
        ];
        Vec::from_iter(sentences.into_iter().flatten()).join(" ")
    }

    fn name_in_words(&self) -> Option<String> {
        let code = self.code.as_ref()?;
        match name_of(&self.rule, code, 1) {
            Some(name) => Some(format!("It is the {name}, and its code is {code}.")),
            None => (code.len() <= MAX_SHOWN_CODE).then(|| format!("Its code is {code}.")),
        }
    }

    fn catalogue_in_words(&self) -> Option<String> {
        Some(match (self.in_catalogue?, self.credit) {
            (false, _) => "It is not in Lifecube's catalogue.".to_owned(),
            (true, None) => "It is in Lifecube's catalogue.".to_owned(),
            (true, Some(credit)) => {
                let credit = credit.trim_end_matches('.');
                format!("It is in Lifecube's catalogue (credit: {credit}).")
            }
        })
    }

    fn contents_in_words(&self) -> Option<String> {
        Some(format!(
            "It leaves {}.",
            self.list(self.contents.as_ref()?)?
        ))
    }

    fn emission_in_words(&self) -> Option<String> {
        let verb = match self.identity.kind {
            Kind::Gun => "fires",
            _ => "leaves",
        };
        let list = self.list(self.emits.as_ref()?)?;
        Some(format!("In each period it {verb} {list}."))
    }

    fn list(&self, items: &[Item]) -> Option<String> {
        // The phrase "other objects" must stand for at least two.
        let shown = match items.len() <= MAX_LISTED_ITEMS {
            true => items.len(),
            false => MAX_LISTED_ITEMS - 1,
        };
        let (listed, others) = items.split_at(shown);
        let mut phrases: Vec<_> = listed.iter().map(|item| self.phrase(item)).collect();
        if !others.is_empty() {
            let count: u64 = others.iter().map(|item| item.count).sum();
            phrases.push(format!("{} other objects", with_separators(count)));
        }
        Some(match phrases.split_last()? {
            (only, []) => only.clone(),
            (last, rest) => format!("{} and {last}", rest.join(", ")),
        })
    }

    fn phrase(&self, item: &Item) -> String {
        let count = with_separators(item.count);
        let code = item.code.as_deref();
        if let Some(name) = code.and_then(|code| name_of(&self.rule, code, item.count)) {
            return format!("{count} {name}");
        }
        let plural = if item.count == 1 { "" } else { "s" };
        let which = match code.filter(|code| code.len() <= MAX_SHOWN_CODE) {
            Some(code) => code.to_owned(),
            None => format!("{} cells", with_separators(item.cells)),
        };
        let period = item.period;
        let speed = Speed::of(period, item.shift);
        match item.kind {
            Kind::StillLife => format!("{count} still life{plural} ({which})"),
            Kind::Oscillator => format!("{count} oscillator{plural} (period {period}, {which})"),
            _ => format!("{count} spaceship{plural} ({speed}, {which})"),
        }
    }
}
