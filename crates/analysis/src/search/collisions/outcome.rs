//! What a collision leads to.

use std::collections::BTreeMap;

use life::{Position, Rule};
use serde::{Deserialize, Serialize};

use super::fate::{Fate, direction_of};
use crate::object::{FormCache, Kind, Object, name_of};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Outcome {
    /// `Dies`, `Settles`, `Gun` if ships leave for ever, or `Unknown`.
    pub kind: Kind,
    /// Every object left, apart from guns and their streams.
    pub contents: Vec<Product>,
    /// What became of each collider, in order. Empty if the outcome is unknown.
    #[serde(default)]
    pub objects: Vec<ObjectFate>,
    /// The objects left that are none of the colliders.
    #[serde(default)]
    pub created: Vec<Product>,
    /// The ships that leave in each period, apart from those that fly on as a gun fired them.
    #[serde(default)]
    pub emits: Vec<Product>,
    /// The period with which a world with working guns repeats.
    #[serde(default)]
    pub period: Option<u64>,
}

impl Outcome {
    /// An outcome that lists nothing.
    pub(super) fn of_kind(kind: Kind) -> Self {
        Self {
            kind,
            contents: Vec::new(),
            objects: Vec::new(),
            created: Vec::new(),
            emits: Vec::new(),
            period: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ObjectFate {
    #[serde(flatten)]
    pub fate: Fate,
    /// What becomes of the ships of a gun that still works.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stream: Option<StreamFate>,
}

/// The share of a gun's stream that flies on undisturbed: `passing` ships of every `fired`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct StreamFate {
    pub passing: u64,
    pub fired: u64,
}

/// When a collision begins and ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Timing {
    /// The generations from the last in which the colliders are undisturbed to `settles_at`.
    pub recovery: u64,
    /// The first generation from which the world holds only the objects that are left.
    pub settles_at: u64,
}

/// A kind of object, and how many of it a collision leaves.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Product {
    pub code: String,
    pub kind: Kind,
    pub name: Option<String>,
    pub count: u64,
    /// The way that ships fly, in lowest terms, in the lists that tell ships apart by it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub direction: Option<Position>,
}

/// Counts objects by their code, and by their direction too if `is_by_direction`.
pub fn products<'a>(
    rule: &Rule,
    forms: &mut FormCache,
    objects: impl IntoIterator<Item = &'a Object>,
    is_by_direction: bool,
) -> Vec<Product> {
    let mut counts = BTreeMap::new();
    for object in objects {
        let form = forms.of(&object.cycle);
        let direction = direction_of(object).filter(|_| is_by_direction);
        let key = (form.code.clone(), form.identity.kind, direction);
        *counts.entry(key).or_insert(0) += 1;
    }
    let product = |((code, kind, direction), count): ((String, _, _), _)| Product {
        name: name_of(rule, &code, count).map(str::to_owned),
        code,
        kind,
        count,
        direction,
    };
    counts.into_iter().map(product).collect()
}
