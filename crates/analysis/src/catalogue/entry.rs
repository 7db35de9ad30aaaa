//! The entries of the catalogue, parsed from `catalogue.tsv`.

use std::sync::LazyLock;

use life::{Dimensions, Pattern, Rule};

use crate::Identity;
use crate::object::{CellList, Code, RuleRange};

pub(crate) const TABLE: &str = include_str!("../../catalogue.tsv");

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The rule under which the object was found.
    pub rule: Rule,
    pub range: RuleRange,
    /// The shift is given in the orientation of [`Self::pattern`].
    pub identity: Identity,
    pub code: &'static str,
    /// The number of cells in the pattern, fading cells included.
    pub cells: usize,
    /// Who published the object before Lifecube listed it.
    pub credit: Option<&'static str>,
}

impl Entry {
    fn parse(line: &'static str) -> Option<Self> {
        let fields: Vec<_> = line.split('\t').collect();
        let &[code, rule, least, most, period, x, y, z, credit] = fields.as_slice() else {
            return None;
        };
        let [rule, least, most] =
            [rule, least, most].map(|text| Rule::parse(text, Dimensions::Three).ok());
        let [x, y, z] = [x, y, z].map(|cells| cells.parse().ok());
        Some(Self {
            rule: rule?,
            range: RuleRange::between(&least?, &most?)?,
            identity: Identity::repeating(period.parse().ok()?, [x?, y?, z?]),
            code,
            cells: cells_of_code(code, &rule?)?.len(),
            credit: Some(credit).filter(|&credit| credit != "-"),
        })
    }

    pub fn pattern(&self) -> Pattern {
        let cells = cells_of_code(self.code, &self.rule).unwrap_or_default();
        Pattern::from_cells(cells).unwrap_or_default()
    }
}

fn cells_of_code(code: &str, rule: &Rule) -> Option<CellList> {
    Code::parse(code).ok()?.cells(rule).ok()
}

pub fn entries() -> &'static [Entry] {
    static ENTRIES: LazyLock<Vec<Entry>> =
        LazyLock::new(|| TABLE.lines().skip(1).filter_map(Entry::parse).collect());
    &ENTRIES
}

/// The entry for the object with this code under this rule.
pub fn find(rule: &Rule, code: &str) -> Option<&'static Entry> {
    entries()
        .iter()
        .find(|entry| entry.code == code && entry.range.contains(rule))
}

/// The rule that a 3D code opens under when it names none.
pub fn usual_rule(code: &str) -> Option<Rule> {
    let entry = entries().iter().find(|entry| entry.code == code)?;
    Some(entry.rule)
}

/// Spells a code, followed by its rule unless the code alone opens under that rule.
pub fn code_with_rule(code: &str, rule: Rule) -> String {
    if usual_rule(code).unwrap_or(Rule::LIFE) == rule {
        code.to_owned()
    } else {
        format!("{code} {rule}")
    }
}
