//! The JSON line that a census gives for each kind of object, on the command line and in Python.

use std::cmp::Reverse;
use std::str::FromStr;

use analysis::Kind;
use analysis::census::{Census, ObjectCount, Tally};
use life::{Cell, Pattern, Position, Rule, SoupExtent, SoupRecipe, Symmetry};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{FormatError, pattern_text};

/// One kind of object that soups left, with its count.
#[derive(Clone, Serialize, Deserialize)]
pub struct ObjectLine {
    pub kind: Kind,
    pub period: Option<u64>,
    pub shift: Option<Position>,
    pub cells: Option<usize>,
    pub count: u64,
    pub code: Option<String>,
    pub pattern: Option<String>,
    /// The extent of the first soup that left the object. The fields below describe the same soup.
    pub soup: SoupField,
    pub density: f64,
    #[serde(default, skip_serializing_if = "Symmetry::is_none")]
    pub symmetry: Symmetry,
    pub seed: u64,
    pub index: u64,
}

impl ObjectLine {
    /// Makes the line for an object. A line with no cells counts the soups that were cut off.
    pub fn new(
        rule: Rule,
        cells: Vec<Cell>,
        counted: ObjectCount,
        soup: SoupRecipe,
    ) -> Result<Self, FormatError> {
        let is_object = !cells.is_empty();
        Ok(Self {
            kind: counted.identity.kind,
            period: counted.identity.period,
            shift: counted.identity.shift,
            cells: is_object.then_some(cells.len()),
            count: counted.count,
            code: counted.code,
            pattern: is_object
                .then(|| pattern_text(&Pattern::from_cells(cells)?, rule))
                .transpose()?,
            soup: SoupField(soup.extent),
            density: soup.density,
            symmetry: soup.symmetry,
            seed: soup.seed,
            index: counted.first_soup,
        })
    }

    /// Makes a line for each kind of object that `census` counted in `tally`.
    pub fn of_tally(census: &Census, tally: Tally) -> Result<Vec<Self>, FormatError> {
        let line = |(cells, counted): (_, ObjectCount)| {
            let soup = census.soup_at(counted.first_soup);
            Self::new(census.rule(), cells, counted, soup)
        };
        tally.into_iter().map(line).collect()
    }

    /// Merges the lines of each object, and puts the commonest first.
    pub fn rank(lines: &mut Vec<Self>) {
        lines.sort_by(|a, b| (&a.pattern, a.index).cmp(&(&b.pattern, b.index)));
        lines.dedup_by(|later, first| {
            let is_same = first.pattern == later.pattern;
            if is_same {
                first.count = first.count.saturating_add(later.count);
            }
            is_same
        });
        lines.sort_by_key(|line| (Reverse(line.count), line.cells));
    }
}

/// A soup's extent in JSON: its side as a number, or `"full"`.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "Value")]
pub struct SoupField(pub SoupExtent);

impl From<SoupField> for Value {
    fn from(SoupField(extent): SoupField) -> Self {
        match extent {
            SoupExtent::Side(side) => side.into(),
            _ => extent.to_string().into(),
        }
    }
}

impl TryFrom<Value> for SoupField {
    type Error = <SoupExtent as FromStr>::Err;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        value.to_string().trim_matches('"').parse().map(Self)
    }
}
