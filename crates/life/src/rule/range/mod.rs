//! Rules that count over a wide neighbourhood: Larger than Life, and higher-range outer-totalistic (HROT) rules.

mod count_ranges;
mod custom;
mod interner;
mod parse;
mod stencil;

use std::fmt;
use std::ops::RangeInclusive;

pub use count_ranges::CountRanges;
use custom::Custom;
#[cfg(test)]
pub(crate) use interner::INTERNED_COUNT;
pub use stencil::Stencil;

use crate::rule::emulated_rules::Inversion;
use crate::rule::{Neighbourhood, Totalistic};
use crate::{ALIVE, Bounds, Dimensions, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Weights {
    Named(Stencil),
    /// Interned when the rule is parsed. Every rule derived from that one shares the copy.
    Custom(&'static Custom),
}

/// A Larger than Life or HROT rule. Its counts leave out the cell itself, unless its weights are custom or Gaussian.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RangeRule {
    dimensions: Dimensions,
    range: u16,
    states: u16,
    weights: Weights,
    survive: CountRanges,
    birth: CountRanges,
    /// The `M` field, if the rule was written in Larger than Life notation. M1 adds a live cell to its own count.
    middle: Option<bool>,
}

impl RangeRule {
    pub fn dimensions(&self) -> Dimensions {
        self.dimensions
    }

    pub fn range(&self) -> u16 {
        self.range
    }

    pub fn states(&self) -> u16 {
        self.states
    }

    /// The named neighbourhood, or `None` for a custom one.
    pub fn stencil(&self) -> Option<Stencil> {
        match self.weights {
            Weights::Named(stencil) => Some(stencil),
            Weights::Custom(_) => None,
        }
    }

    pub fn survive(&self) -> &CountRanges {
        &self.survive
    }

    pub fn birth(&self) -> &CountRanges {
        &self.birth
    }

    pub fn max_range(dimensions: Dimensions, stencil: Stencil) -> u16 {
        match (dimensions, stencil) {
            (Dimensions::Three, _) => 20,
            (_, Stencil::Gaussian) => 50,
            (_, Stencil::Triangular) => 250,
            _ => 500,
        }
    }

    pub fn reach(&self) -> u16 {
        self.stencil().map_or(self.range, |it| it.reach(self.range))
    }

    /// Whether every other cell has its neighbourhood upside down.
    pub fn is_triangular(&self) -> bool {
        match &self.weights {
            Weights::Named(stencil) => *stencil == Stencil::Triangular,
            Weights::Custom(custom) => custom.is_triangular(),
        }
    }

    /// Each offset within reach, with its weight. The centre is included even when the rule does not count
    /// it, since a shape with no hole is quicker to sum.
    pub fn shape(&self) -> impl Iterator<Item = (Position, i32)> {
        let around = Bounds::of_cell([0; 3]).grown(self.dimensions.margins(self.reach().into()));
        around.positions().map(|offset| match &self.weights {
            Weights::Named(stencil) => (offset, stencil.weight(self.range, offset)),
            Weights::Custom(custom) => (offset, custom.weight(offset)),
        })
    }

    /// How much a sum over [`Self::shape`] exceeds the rule's own count, for a live cell.
    pub(crate) fn excess_at_centre(&self) -> i32 {
        i32::from(!self.is_weighted())
    }

    pub fn is_weighted(&self) -> bool {
        self.has_custom_weights() || self.stencil() == Some(Stencil::Gaussian)
    }

    /// The offsets that a cell counts, each with its weight. `is_flipped` is for an upside-down cell of a
    /// triangular grid.
    pub fn neighbours(&self, is_flipped: bool) -> impl Iterator<Item = (Position, i32)> {
        let is_flipped = is_flipped && self.is_triangular();
        let counted = self
            .shape()
            .map(move |([x, y, z], weight)| match [x, y, z] {
                [0, 0, 0] => ([0; 3], weight - self.excess_at_centre()),
                _ if is_flipped => ([x, -y, z], weight),
                offset => (offset, weight),
            });
        counted.filter(|&(_, weight)| weight != 0)
    }

    fn has_custom_weights(&self) -> bool {
        matches!(&self.weights, Weights::Custom(custom) if custom.is_weighted())
    }

    pub(crate) fn state_weights(&self) -> Option<&[u8]> {
        match &self.weights {
            Weights::Named(_) => None,
            Weights::Custom(custom) => custom.state_weights.as_deref(),
        }
    }

    pub fn state_weight(&self, state: u8) -> i32 {
        match self.state_weights() {
            Some(weights) => weights[usize::from(state)].into(),
            None => (state == ALIVE).into(),
        }
    }

    /// The least and the most that a count can be.
    pub(crate) fn possible_counts(&self) -> RangeInclusive<i32> {
        if self.stencil() == Some(Stencil::Moore) {
            let side = 2 * i32::from(self.range) + 1;
            return 0..=side.pow(self.dimensions.axes() as u32) - 1;
        }
        let heaviest = self.state_weights().and_then(|all| all.iter().max());
        let heaviest = i32::from(*heaviest.unwrap_or(&1));
        // A fold is several times as quick as a loop here, and there may be a million neighbours.
        let [least, most] = self
            .neighbours(false)
            .fold([0, 0], |[least, most], (_, weight)| {
                [least + weight.min(0), most + weight.max(0)]
            });
        least * heaviest..=most * heaviest
    }

    pub fn max_count(&self) -> i32 {
        *self.possible_counts().end()
    }

    /// Whether a cell that is not fading is alive next.
    pub fn lives(&self, is_alive: bool, count: i32) -> bool {
        if is_alive { &self.survive } else { &self.birth }.contains(count)
    }

    /// The count of a cell when it and all its neighbours are in `state`.
    pub(crate) fn count_if_all_in(&self, state: u8) -> i32 {
        match self.state_weight(state) {
            0 => 0,
            each => self.neighbours(false).map(|(_, it)| it * each).sum(),
        }
    }

    pub fn inverted(&self, inversion: Inversion) -> Self {
        let mut rule = *self;
        if inversion.before {
            let all = self.count_if_all_in(ALIVE);
            rule.survive = self.birth.mapped(|count| all - count);
            rule.birth = self.survive.mapped(|count| all - count);
        }
        if inversion.after {
            let possible = self.possible_counts();
            rule.survive = rule.survive.complement(&possible);
            rule.birth = rule.birth.complement(&possible);
        }
        rule
    }
}

impl Totalistic {
    /// Scales this rule up to a range rule, whose counts are the same fractions of its larger neighbourhood.
    pub fn widened(&self, range: u16, stencil: Stencil) -> RangeRule {
        let rule =
            RangeRule::lifeless(self.dimensions(), range, stencil).with_states(self.states());
        let [narrow, wide] = [self.max_neighbours().into(), rule.max_count()];
        let [survive, birth] = [true, false].map(|is_alive| {
            // Rounding must not bring birth on 0.
            let nearest = |count: i32| ((count * narrow + wide / 2) / wide).max(count.min(1)) as u8;
            let counts = (0..=wide).filter(|&count| self.lives(is_alive, nearest(count)));
            counts.map(|count| count..=count).collect()
        });
        RangeRule {
            survive,
            birth,
            ..rule
        }
    }
}

/// Edits that keep a range rule valid.
impl RangeRule {
    /// Scales this rule down to range 1, with counts at the same fractions of the neighbourhood. The
    /// inverse of [`Totalistic::widened`].
    pub fn narrowed(&self, neighbourhood: Neighbourhood) -> Totalistic {
        let [narrow, wide] = [neighbourhood.size(self.dimensions).into(), self.max_count()];
        let lives = |is_alive, count: u8| {
            self.lives(is_alive, (i32::from(count) * wide + narrow / 2) / narrow)
        };
        Totalistic::from_fn(self.dimensions, neighbourhood, lives).with_states(self.states)
    }

    /// The rule under which nothing survives or is born.
    pub fn lifeless(dimensions: Dimensions, range: u16, stencil: Stencil) -> Self {
        Self {
            dimensions,
            range: range.clamp(1, Self::max_range(dimensions, stencil)),
            states: 2,
            weights: Weights::Named(stencil),
            survive: CountRanges::default(),
            birth: CountRanges::default(),
            middle: None,
        }
    }

    pub fn with_states(self, states: u16) -> Self {
        match self.state_weights() {
            Some(_) => self,
            None => Self {
                states: states.clamp(2, 256),
                ..self
            },
        }
    }

    pub fn with_survival(self, counts: CountRanges) -> Self {
        let survive = counts.within(&(0..=self.max_count()));
        Self { survive, ..self }.in_fitting_notation()
    }

    pub fn with_birth(self, counts: CountRanges) -> Self {
        let birth = counts.within(&(0..=self.max_count()));
        Self { birth, ..self }.in_fitting_notation()
    }

    /// Changes the neighbourhood, and scales the counts to stay the same fractions of it.
    pub fn with_neighbourhood(&self, range: u16, stencil: Stencil) -> Self {
        let rule = Self {
            middle: self.middle,
            ..Self::lifeless(self.dimensions, range, stencil).with_states(self.states)
        };
        let scale = f64::from(rule.max_count()) / f64::from(self.max_count().max(1));
        // Rounding must not bring birth on 0.
        let scaled = |count: i32| ((f64::from(count) * scale).round() as i32).max(count.min(1));
        Self {
            survive: self.survive.mapped(scaled),
            birth: self.birth.mapped(scaled),
            ..rule
        }
        .in_fitting_notation()
    }

    /// Switches to HROT notation if needed: Larger than Life notation has exactly one range for birth and
    /// one for survival.
    fn in_fitting_notation(mut self) -> Self {
        if self.survive.single().is_none() || self.birth.single().is_none() {
            self.middle = None;
        }
        self
    }

    /// What the rulestring adds to the survival counts: 1 if M1 counts the cell itself, and otherwise 0.
    pub fn middle_count(&self) -> i32 {
        i32::from(self.middle == Some(true) && !self.has_custom_weights())
    }
}

impl fmt::Display for RangeRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let states = if self.states == 2 { 0 } else { self.states };
        write!(f, "R{},C{states},", self.range)?;
        match (self.middle, self.survive.single(), self.birth.single()) {
            (Some(middle), Some(survive), Some(birth)) => write!(
                f,
                "M{},S{}..{},B{}..{}",
                u8::from(middle),
                survive.start() + self.middle_count(),
                survive.end() + self.middle_count(),
                birth.start(),
                birth.end()
            )?,
            _ => write!(f, "S{},B{}", self.survive, self.birth)?,
        }
        let is_flat = self.dimensions == Dimensions::Two;
        match &self.weights {
            Weights::Named(Stencil::Moore) if self.middle.is_none() && is_flat => Ok(()),
            Weights::Named(stencil) => write!(f, ",N{}", stencil.text(self.dimensions)),
            Weights::Custom(custom) => write!(f, ",N{}", custom.text),
        }
    }
}
