//! Finds one rule for patterns that each came with their own.

use life::{Family, Limits, Pattern, Rule, Topology, Totalistic, Universe};

/// Two rules count as the same for a pattern if they give the same cells for this many generations, or until there are
/// more than `MAX_CELLS`.
const GENERATIONS: u64 = 300;
const MAX_CELLS: u64 = 20_000;

/// A pattern, and the rule that it came with.
pub struct Candidate {
    pub pattern: Pattern,
    pub rule: Rule,
}

impl Candidate {
    /// Whether the pattern does under `rule` what it does under its own.
    pub fn is_suited_by(&self, rule: Rule) -> bool {
        rule == self.rule || self.runs_alike(rule).unwrap_or(false)
    }

    /// Whether `rule` and the pattern's own rule give the same cells. `None` if the pattern cannot run under one of
    /// them.
    fn runs_alike(&self, rule: Rule) -> Option<bool> {
        let start = |rule| {
            let space = Topology::infinite(self.rule.dimensions());
            let mut universe = Universe::new(rule, space, Limits::default()).ok()?;
            universe.insert(&self.pattern).ok()?;
            Some(universe)
        };
        let mut own = start(self.rule)?;
        let mut other = start(rule)?;
        for _ in 0..GENERATIONS {
            own.step().ok()?;
            other.step().ok()?;
            if own.pattern().ok()? != other.pattern().ok()? {
                return Some(false);
            }
            if own.population().total() > MAX_CELLS {
                break;
            }
        }
        Some(true)
    }

    /// Whether the pattern changes when its rule no longer lists this count.
    fn needs(&self, is_alive: bool, count: u8) -> bool {
        let Family::Totalistic(own) = self.rule.family() else {
            return false;
        };
        let without = match is_alive {
            true => own.toggling_survival(count),
            false => own.toggling_birth(count),
        };
        own.lives(is_alive, count) && !self.is_suited_by(without.into())
    }
}

/// The first of the patterns' own rules that suits them all, or else the rule with just the counts that they need.
pub fn common_rule(candidates: &[Candidate]) -> Option<Rule> {
    let suits_all = |&rule: &Rule| candidates.iter().all(|it| it.is_suited_by(rule));
    let mut own_rules = candidates.iter().map(|candidate| candidate.rule);
    own_rules.find(suits_all).or_else(|| {
        let Family::Totalistic(first) = candidates.first()?.rule.family() else {
            return None;
        };
        let is_needed = |is_alive, count| candidates.iter().any(|it| it.needs(is_alive, count));
        let least = Totalistic::from_fn(first.dimensions(), first.neighbourhood(), is_needed);
        Some(least.with_states(first.states()).into()).filter(suits_all)
    })
}
