//! The engines as users name them, and the worlds that each can run.

use borsh::{BorshDeserialize, BorshSerialize};

use crate::{Edges, Family, Rule, Topology};

/// Which engine runs a world. Every engine gives the same cells.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
    BorshSerialize,
    BorshDeserialize,
)]
#[strum(serialize_all = "lowercase")]
pub enum EngineChoice {
    /// Uses whichever engine measures faster, and may switch during a run.
    #[default]
    Auto,
    Chunked,
    Hashlife,
    Gpu,
}

impl EngineChoice {
    pub fn can_run(self, rule: &Rule, topology: Topology) -> bool {
        self.unmet_requirement(rule, topology).is_none()
    }

    /// Describes what the engine would need in order to run this world, or returns `None` if it can run the world.
    pub fn unmet_requirement(self, rule: &Rule, topology: Topology) -> Option<&'static str> {
        match self {
            Self::Auto | Self::Chunked => None,
            Self::Hashlife => hashlife_requirement(rule, topology),
            Self::Gpu => gpu_requirement(rule, topology),
        }
    }
}

fn gpu_requirement(rule: &Rule, topology: Topology) -> Option<&'static str> {
    let [rule, _] = rule.emulated_rules(topology).unwrap_or([*rule; 2]);
    match rule.family() {
        Family::NonTotalistic(_) | Family::Range(_) | Family::Cyclic(_) | Family::Table(_) => {
            Some("a totalistic rule of range 1")
        }
        _ if !topology.is_bounded() || topology.twist().is_some() => {
            Some("a bounded world with wrapping or dead edges")
        }
        Family::Totalistic(_) => None,
    }
}

fn hashlife_requirement(rule: &Rule, topology: Topology) -> Option<&'static str> {
    let [even, odd] = rule.emulated_rules(topology).unwrap_or([*rule; 2]);
    match even.family() {
        _ if topology.edges() != Edges::Infinite => Some("an infinite world"),
        Family::Range(_) | Family::Cyclic(_) => {
            Some("a rule that is neither a range rule nor a cyclic one")
        }
        _ if even != odd => Some("a rule under which empty space does not flash"),
        Family::Totalistic(_) | Family::NonTotalistic(_) | Family::Table(_) => None,
    }
}
