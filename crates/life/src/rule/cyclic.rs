//! Griffeath's cyclic rules: a cell moves on to the next state when enough neighbours are in it.

use std::fmt;

use super::RuleError;
use super::range::{RangeRule, Stencil};
use super::scanner::Scanner;
use crate::{Bounds, Dimensions, Position};

const EXAMPLE: &str = "R1/T3/C4/NM";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cyclic {
    pub dimensions: Dimensions,
    pub range: u16,
    pub threshold: u8,
    pub states: u16,
    pub stencil: Stencil,
}

impl Cyclic {
    /// The largest range allowed. Each neighbour is compared separately, so a step's cost grows with their number.
    pub fn max_range(dimensions: Dimensions) -> u16 {
        match dimensions {
            Dimensions::Two => 10,
            Dimensions::Three => 5,
        }
    }

    pub fn offsets(&self) -> impl Iterator<Item = Position> + use<> {
        let Self { stencil, range, .. } = *self;
        let around = Bounds::of_cell([0; 3]).grown(self.dimensions.margins(range.into()));
        let is_neighbour = move |&offset: &Position| stencil.weight(range, offset) != 0;
        let others = around.positions().filter(|&offset| offset != [0; 3]);
        others.filter(is_neighbour)
    }

    pub fn max_threshold(&self) -> u8 {
        self.offsets().take(u8::MAX.into()).count() as u8
    }

    /// Changes the neighbourhood, and scales the threshold to stay the same fraction of it.
    pub fn with_neighbourhood(self, range: u16, stencil: Stencil) -> Self {
        let rule = Self {
            range,
            stencil,
            ..self
        };
        let [before, after] = [self, rule].map(|rule| rule.offsets().count());
        let threshold = (usize::from(self.threshold) * after + before / 2) / before;
        Self {
            threshold: threshold.clamp(1, rule.max_threshold().into()) as u8,
            ..rule
        }
    }

    pub fn successor(&self, state: u8) -> u8 {
        ((u16::from(state) + 1) % self.states) as u8
    }

    /// The Greenberg-Hastings variant as a range rule: only state 0 waits for its neighbours.
    pub(super) fn as_excitable_medium(&self) -> RangeRule {
        let rule = RangeRule::lifeless(self.dimensions, self.range, self.stencil);
        let birth = i32::from(self.threshold)..=rule.max_count();
        rule.with_states(self.states).with_birth(birth.into())
    }

    pub(super) fn matches_notation(text: &str) -> bool {
        let mut scanner = Scanner::new(text);
        let has_range = scanner.eat_label("R");
        scanner.take_while(|next| next.is_ascii_digit());
        has_range && scanner.eat("/")
    }

    /// Parses a rule such as `R1/T3/C4/NM`. The flag says whether it ends in MCell's `/GH`, for Greenberg-Hastings.
    pub(super) fn parse(text: &str, dimensions: Dimensions) -> Result<(Self, bool), RuleError> {
        let mut scanner = Scanner::new(text);
        scanner.expect("R", EXAMPLE)?;
        let range = scanner.number("a range", 1..=Self::max_range(dimensions).into())?;
        scanner.expect("/T", EXAMPLE)?;
        let threshold_at = scanner.at;
        scanner.take_while(|next| next.is_ascii_digit());
        scanner.expect("/C", EXAMPLE)?;
        let states = scanner.number("a number of states", 2..=256)?;
        let stencil = match dimensions {
            _ if !scanner.eat("/N") => Stencil::Moore,
            Dimensions::Two => Stencil::parse_2d(&mut scanner, &Stencil::IN_3D)?,
            Dimensions::Three => Stencil::parse_3d(&mut scanner)?,
        };
        let is_excitable = scanner.eat("/GH");
        scanner.expect_end(EXAMPLE)?;
        let mut rule = Self {
            dimensions,
            range: range as u16,
            threshold: 1,
            states: states as u16,
            stencil,
        };
        // The threshold is checked last, because its limit depends on the neighbourhood.
        scanner.at = threshold_at;
        rule.threshold = scanner.number("a threshold", 1..=rule.max_threshold().into())? as u8;
        Ok((rule, is_excitable))
    }
}

impl fmt::Display for Cyclic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            range,
            threshold,
            states,
            ..
        } = self;
        let neighbourhood = self.stencil.text(self.dimensions);
        write!(f, "R{range}/T{threshold}/C{states}/N{neighbourhood}")
    }
}
