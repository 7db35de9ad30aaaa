//! Random rules, and small random mutations of a rule.

use std::ops::RangeInclusive;

use life::{
    Arrangement, CENTRE, CountRanges, Cyclic, Dimensions, Family, NonTotalistic, RangeRule, Rule,
    Stencil, Totalistic,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

const STATES: [u16; 10] = [2, 2, 3, 4, 5, 5, 6, 8, 10, 16];

/// Generates random rules. Only raw random integers are used, so that a seed gives the same rules in every release.
pub struct RuleGenerator(Xoshiro256PlusPlus);

impl RuleGenerator {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn below(&mut self, limit: u8) -> u8 {
        (self.0.next_u64() % u64::from(limit)) as u8
    }

    /// A totalistic rule with a few runs of consecutive counts. Rules drawn count by count are nearly all noise.
    pub fn rule(&mut self, dimensions: Dimensions) -> Rule {
        let mut rule = Totalistic::lifeless(dimensions)
            .with_states(STATES[usize::from(self.below(STATES.len() as u8))]);
        let most = rule.max_neighbours();
        // Birth on fewer neighbours than this spreads at the speed of light.
        let fewest_to_be_born = if dimensions == Dimensions::Two { 2 } else { 4 };
        for count in self.runs(0, most) {
            rule = if rule.survives(count) {
                rule
            } else {
                rule.toggling_survival(count)
            };
        }
        for count in self.runs(fewest_to_be_born, most) {
            rule = if rule.is_born(count) {
                rule
            } else {
                rule.toggling_birth(count)
            };
        }
        rule.into()
    }

    /// A rule likely to have spaceships: births start at a count where ships are known, and the other counts are sparse.
    pub fn ship_rule(&mut self, dimensions: Dimensions) -> Rule {
        let (first_birth, last_count) = match dimensions {
            Dimensions::Two => (3, 8),
            Dimensions::Three => (
                self.pick(&[4, 5, 5, 5, 5, 5, 5, 5, 5, 6, 6, 6, 6, 6, 6, 6]),
                15,
            ),
        };
        let states = self.pick(&[2, 2, 2, 2, 3, 3, 4, 5]);
        let mut rule = Totalistic::lifeless(dimensions)
            .with_states(states)
            .toggling_birth(first_birth);
        let survival_odds = 2 + self.below(3);
        let birth_odds = 2 + self.below(4);
        for count in 0..=last_count {
            if self.below(survival_odds) == 0 {
                rule = rule.toggling_survival(count);
            }
            // Birth on both 5 and 8 fills space with ships at the speed of light.
            let odds = birth_odds * if (first_birth, count) == (5, 8) { 4 } else { 1 };
            if count > first_birth && self.below(odds) == 0 {
                rule = rule.toggling_birth(count);
            }
        }
        rule.into()
    }

    fn runs(&mut self, least: u8, most: u8) -> Vec<u8> {
        let run = |generator: &mut Self| {
            let span = most - least + 1;
            let first = least + generator.below(span).min(generator.below(span));
            first..=most.min(first + [0, 0, 1, 2, 3, most][usize::from(generator.below(6))])
        };
        (0..=self.below(3)).flat_map(|_| run(self)).collect()
    }

    /// Item `index` of a search among the relatives of `parent`: the parent itself for item 0, and otherwise the
    /// parent with one to three mutations.
    pub fn relative(&mut self, parent: Rule, index: u64) -> Rule {
        if index == 0 {
            return parent;
        }
        (0..=self.below(3)).fold(parent, |rule, _| self.mutate(rule))
    }

    /// Makes one small random change to a rule. A rule table is returned unchanged.
    fn mutate(&mut self, rule: Rule) -> Rule {
        match rule.family() {
            Family::Totalistic(rule) => self.mutate_totalistic(rule).into(),
            Family::NonTotalistic(rule) => self.mutate_non_totalistic(rule).into(),
            Family::Range(rule) => self.mutate_range(rule).into(),
            Family::Cyclic(rule) => self.mutate_cyclic(rule).into(),
            Family::Table(_) => rule,
        }
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[usize::from(self.below(choices.len() as u8))]
    }

    /// Reshapes one of `examples`, since range rules drawn from scratch nearly all die or fill the world.
    pub fn range_rule(&mut self, examples: &[RangeRule]) -> Rule {
        let example = self.pick(examples);
        let range = match example.dimensions() {
            Dimensions::Two => 3 + self.below(6),
            Dimensions::Three => 2 + self.below(3),
        };
        let reshaped = example.with_neighbourhood(range.into(), self.pick(&Stencil::IN_3D));
        (0..=self.below(4))
            .fold(reshaped, |rule, _| self.mutate_range(rule))
            .into()
    }

    fn mutate_non_totalistic(&mut self, rule: NonTotalistic) -> NonTotalistic {
        if rule.wolfram_number().is_some() {
            return NonTotalistic::wolfram(2 * self.below(128));
        }
        let arrangements: Vec<_> = Arrangement::all_with(2 + self.below(6)).collect();
        let arrangement = self.pick(&arrangements);
        let centre = self.pick(&[0, CENTRE]);
        rule.in_editable_notation().with_outcome(
            centre,
            arrangement,
            !rule.lives(arrangement.square | centre),
        )
    }

    fn mutate_range(&mut self, rule: RangeRule) -> RangeRule {
        let step = (rule.max_count() / 100).max(1) * self.pick(&[-2, -1, 1, 2]);
        let moves_start = self.below(2) == 0;
        let moved = |spans: &CountRanges| -> CountRanges {
            let one = |span: RangeInclusive<i32>| match (*span.start(), *span.end()) {
                (start, end) if moves_start => (start + step).clamp(start.min(1), end)..=end,
                (start, end) => start..=(end + step).max(start),
            };
            spans.iter().map(one).collect()
        };
        match self.below(7) {
            0..=2 => rule.with_survival(moved(rule.survive())),
            3..=5 => rule.with_birth(moved(rule.birth())),
            _ => rule.with_states(self.pick(&STATES)),
        }
    }

    fn mutate_cyclic(&mut self, mut rule: Cyclic) -> Cyclic {
        let step = self.pick(&[-1, 1]);
        match self.below(2) {
            0 => {
                rule.threshold = rule
                    .threshold
                    .saturating_add_signed(step)
                    .clamp(1, rule.max_threshold())
            }
            _ => rule.states = rule.states.saturating_add_signed(step.into()).clamp(3, 256),
        }
        rule
    }

    fn mutate_totalistic(&mut self, rule: Totalistic) -> Totalistic {
        let most = rule.max_neighbours();
        let count = self.below(most).min(self.below(most)) + 1;
        match self.below(5) {
            0 | 1 => rule.toggling_survival(count),
            2 | 3 => rule.toggling_birth(count),
            _ => rule.with_states((rule.states() + u16::from(self.below(5))).saturating_sub(2)),
        }
    }
}
