//! Looks up rules by name: the presets' rules, and well-known 2D rules.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::Dimensions;

/// The name and text of each file in `presets/`.
pub const PRESET_FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/presets.rs"));

/// Well-known 2D rules. Some share their name with a 3D preset.
const RULES_2D: [(&str, &str); 26] = [
    ("2x2", "B36/S125"),
    ("34 Life", "B34/S34"),
    ("Amoeba", "B357/S1358"),
    ("Anneal", "B4678/S35678"),
    ("Assimilation", "B345/S4567"),
    ("Bosco", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Coagulations", "B378/S235678"),
    ("Conway's Game of Life", "B3/S23"),
    ("Conway's Life", "B3/S23"),
    ("Coral", "B3/S45678"),
    ("Diamoeba", "B35678/S5678"),
    ("DryLife", "B37/S23"),
    ("Game of Life", "B3/S23"),
    ("Gnarl", "B1/S1"),
    ("Life without Death", "B3/S012345678"),
    ("Live Free or Die", "B2/S0"),
    ("Long Life", "B345/S5"),
    ("Mazectric", "B3/S1234"),
    ("Morley", "B368/S245"),
    ("Move", "B368/S245"),
    ("Pedestrian Life", "B38/S23"),
    ("Replicator", "B1357/S1357"),
    ("Serviettes", "B234/S"),
    ("Stains", "B3678/S235678"),
    ("Walled Cities", "B45678/S2345"),
    ("WireWorld", "WireWorld"),
];

#[derive(Deserialize)]
#[serde(rename = "Preset")]
pub(crate) struct NamedRule {
    pub name: String,
    pub dimensions: Dimensions,
    pub rule: String,
}

/// Every named rule, with the presets first.
pub(crate) fn all() -> &'static [NamedRule] {
    static ALL: LazyLock<Vec<NamedRule>> = LazyLock::new(|| {
        let presets = PRESET_FILES
            .iter()
            .filter_map(|(_, text)| ron::from_str(text).ok());
        let flat = RULES_2D.map(|(name, rule)| NamedRule {
            name: name.to_owned(),
            dimensions: Dimensions::Two,
            rule: rule.to_owned(),
        });
        presets.chain(flat).collect()
    });
    &ALL
}

/// Normalises a name, so that `Day & Night`, `DayAndNight` and `day_night` are equal.
fn normalised(name: &str) -> String {
    let letters = name
        .to_lowercase()
        .replace(|c: char| !c.is_alphanumeric(), "");
    letters.replace("and", "")
}

pub(super) fn are_same_name(a: &str, b: &str) -> bool {
    normalised(a) == normalised(b)
}

/// Finds a rule by name. Where a 2D and a 3D rule share the name, `dimensions` chooses.
pub(super) fn find(text: &str, dimensions: Option<Dimensions>) -> Option<&'static NamedRule> {
    // Names ignore punctuation, so without this check the mistyped rule 44/5 would match the preset 445.
    let looks_like_rulestring =
        text.contains(['/', ',', '-', '_']) && !text.contains(char::is_alphabetic);
    let wanted = normalised(text);
    let found = all()
        .iter()
        .filter(|named| !looks_like_rulestring && normalised(&named.name) == wanted);
    found.min_by_key(|named| dimensions.is_some_and(|asked| asked != named.dimensions))
}

/// The name that is most like `text`, and whether `text` looks like a typo of it.
pub(super) fn nearest(text: &str, dimensions: Option<Dimensions>) -> Option<(&'static str, bool)> {
    let wanted = normalised(text);
    let suitable = all()
        .iter()
        .filter(|named| dimensions.is_none_or(|asked| asked == named.dimensions));
    let likeness = |named: &NamedRule| strsim::jaro_winkler(&normalised(&named.name), &wanted);
    let best = suitable.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
    let max_edits = if wanted.len() < 8 { 1 } else { 2 };
    let is_typo = strsim::osa_distance(&normalised(&best.name), &wanted) <= max_edits;
    // A trailing digit is not taken as a typo, since tables are often named by adding a number.
    Some((
        &best.name,
        is_typo && !wanted.ends_with(|c: char| c.is_ascii_digit()),
    ))
}
