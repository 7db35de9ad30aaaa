//! Steps rows under a range rule.

mod sums;
mod terms;

use fearless_simd::Simd;
use sums::{Count, Counts, Sums};
use terms::Terms;

use super::tile::RowRule;
use super::window::Window;
use crate::{ALIVE, CountRanges, Position, RangeRule, SIDE};

pub(super) struct RangePlan {
    pub rule: RangeRule,
    /// The terms of the neighbourhood. A triangular grid has a second set, for the cells that are upside down.
    terms: Vec<Terms>,
    /// The number of bits needed to tell the rule's counts apart.
    pub bits: u32,
    birth: Vec<Span>,
    survive: Vec<Span>,
}

impl RangePlan {
    pub fn new(rule: RangeRule) -> Self {
        let terms = [1, -1]
            .into_iter()
            .take(1 + usize::from(rule.is_triangular()))
            .map(|sign| {
                let shape = rule
                    .shape()
                    .map(|([x, y, z], weight)| ([x, sign * y, z], weight));
                Terms::of(
                    &shape.collect::<Vec<_>>(),
                    rule.dimensions(),
                    rule.reach().into(),
                )
            });
        let counts = rule.possible_counts();
        Self {
            rule,
            terms: terms.collect(),
            bits: (counts.end() - counts.start() + 1).ilog2() + 1,
            birth: Span::all_of(rule.birth(), 0),
            survive: Span::all_of(rule.survive(), rule.excess_at_centre()),
        }
    }

    pub fn cost(&self) -> usize {
        self.terms.iter().map(Terms::cost).sum()
    }
}

/// The counts from `first` to `first + extent`.
struct Span {
    first: i32,
    extent: i32,
}

impl Span {
    fn all_of(spans: &CountRanges, excess: i32) -> Vec<Self> {
        let each = spans.iter().map(|span| Self {
            first: span.start() + excess,
            extent: span.end() - span.start(),
        });
        each.collect()
    }
}

pub(super) struct RangeKernel<'a, N> {
    birth: &'a [Span],
    survive: &'a [Span],
    last_state: u8,
    upright: Sums<N>,
    flipped: Option<Sums<N>>,
}

impl<'a, N: Count> RangeKernel<'a, N> {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, plan: &'a RangePlan, window: &Window) -> Self {
        // A plain loop is needed, since a closure would not be compiled for the chosen instruction set.
        let mut sums = Vec::new();
        for terms in &plan.terms {
            sums.push(Sums::new(simd, &plan.rule, terms, window));
        }
        Self {
            birth: &plan.birth,
            survive: &plan.survive,
            last_state: (plan.rule.states() - 1) as u8,
            upright: sums.remove(0),
            flipped: sums.pop(),
        }
    }
}

impl<N: Count> RowRule for RangeKernel<'_, N> {
    #[inline(always)]
    fn next(&self, window: &Window, start: Position, index: usize, _: u64) -> [u8; SIDE] {
        let states = window.row(index);
        let mut counts = self.upright.counts(index);
        if let Some(flipped) = &self.flipped {
            let flipped = flipped.counts(index);
            for x in (usize::from(!window.topology.is_flipped(start))..SIDE).step_by(2) {
                counts.0[x] = flipped.0[x];
            }
        }
        let is_born = within(&counts, self.birth);
        let survives = within(&counts, self.survive);
        let mut next = [0; SIDE];
        for x in 0..SIDE {
            let state = states[x];
            let stays = mask(state == 0) & !is_born[x] | mask(state == ALIVE) & survives[x];
            let moved_on = state.wrapping_add(1) & mask(state != self.last_state);
            next[x] = state & stays | moved_on & !stays;
        }
        next
    }
}

/// Returns a byte of ones for each count that is in one of `spans`.
#[inline(always)]
fn within<N: Count>(Counts(counts): &Counts<N>, spans: &[Span]) -> [u8; SIDE] {
    let mut found = [0; SIDE];
    for span in spans {
        let [first, extent] = [N::of(span.first), N::of(span.extent)];
        for x in 0..SIDE {
            found[x] |= mask(counts[x] - first <= extent);
        }
    }
    found
}

#[inline(always)]
fn mask(is_set: bool) -> u8 {
    u8::from(is_set).wrapping_neg()
}
