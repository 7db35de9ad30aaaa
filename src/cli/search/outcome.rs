//! The outcome of a collision, as it is printed and as it is read back.

use analysis::Kind;
use analysis::search::{Fate, ObjectFate, Outcome, Product, StreamFate};
use anyhow::ensure;
use life::Position;

use super::lines::check_code;

/// A line of text names at most this many kinds of object.
const MAX_NAMED: usize = 4;

/// Validates products that were read from a file.
pub fn check_products<'a>(products: impl IntoIterator<Item = &'a Product>) -> anyhow::Result<()> {
    for product in products {
        check_code(&product.code)?;
        let name = product.name.as_deref().unwrap_or_default();
        ensure!(!name.contains(char::is_control), "{name:?} is not a name");
    }
    Ok(())
}

/// Puts outcomes into words, in a world with this many axes.
pub struct OutcomeWords {
    axes: usize,
}

impl OutcomeWords {
    /// The words for the world of a line's pattern, which is RLE or RLE3.
    pub fn for_pattern(pattern: &str) -> Self {
        let axes = if pattern.starts_with("3D") { 3 } else { 2 };
        Self { axes }
    }

    /// Describes the outcome of a collision of A and B, as in "A gone, B unchanged; makes block".
    pub fn outcome(&self, outcome: &Outcome) -> String {
        if outcome.kind == Kind::Unknown {
            return "did not settle".to_owned();
        } else if outcome.objects.is_empty() && outcome.contents.is_empty() {
            return "nothing".to_owned();
        } else if outcome.objects.is_empty() {
            return self.products(&outcome.contents);
        }
        let fates = ["A", "B"].iter().zip(&outcome.objects);
        let mut parts =
            Vec::from_iter(fates.map(|(name, it)| format!("{name} {}", self.object(it))));
        if !outcome.created.is_empty() {
            parts.push(format!("makes {}", self.products(&outcome.created)));
        }
        if !outcome.emits.is_empty() {
            parts.push(format!("emits {}", self.products(&outcome.emits)));
        }
        parts.extend(outcome.period.map(|period| format!("period {period}")));
        parts.join("; ")
    }

    fn object(&self, object: &ObjectFate) -> String {
        let fate = self.fate(object.fate);
        match object.stream {
            None => fate,
            Some(StreamFate { passing: 0, .. }) => format!("{fate}, its stream ends"),
            Some(it) if it.passing >= it.fired => format!("{fate}, its stream flies on"),
            Some(StreamFate { passing, fired }) => {
                format!("{fate}, {passing} in {fired} of its ships fly on")
            }
        }
    }

    pub fn fate(&self, fate: Fate) -> String {
        let lateness = |delay: i64| match delay < 0 {
            true => format!("advanced by {}", delay.unsigned_abs()),
            false => format!("delayed by {delay}"),
        };
        match fate {
            Fate::Gone => "gone".to_owned(),
            Fate::Unchanged => "unchanged".to_owned(),
            Fate::Delayed { delay } => lateness(delay),
            Fate::Shifted { shift, delay: 0 } => format!("shifted by {}", self.vector(shift)),
            Fate::Shifted { shift, delay } => {
                format!("shifted by {} and {}", self.vector(shift), lateness(delay))
            }
            Fate::Turned {
                direction: None, ..
            } => "turned".to_owned(),
            Fate::Turned {
                direction: Some(direction),
                is_reversed,
            } => {
                let back = if is_reversed { " back" } else { "" };
                format!("turned{back}, leaving toward {}", self.vector(direction))
            }
        }
    }

    pub fn products(&self, products: &[Product]) -> String {
        let named = products.iter().take(MAX_NAMED).map(|product| {
            let what = match (&product.name, product.count) {
                (Some(name), 1) => name.clone(),
                (Some(name), count) => format!("{count} {name}"),
                (None, 1) => product.code.clone(),
                (None, count) => format!("{count} x {}", product.code),
            };
            match product.direction {
                Some(direction) => format!("{what} toward {}", self.vector(direction)),
                None => what,
            }
        });
        let more = (products.len() > MAX_NAMED).then(|| "and more".to_owned());
        Vec::from_iter(named.chain(more)).join(", ")
    }

    fn vector(&self, vector: Position) -> String {
        let steps = vector.iter().take(self.axes).map(i64::to_string);
        format!("({})", Vec::from_iter(steps).join(", "))
    }
}
