//! Steps a rule that counts the live cells of a neighbourhood.

mod sums;
mod terms;

use std::ops::RangeInclusive;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64, u16x32, u32x16};
use sums::{Count, Sums};
use terms::{Terms, summing_cost};

use super::strips::{Buffer, Strips, move_on};
use super::window::Window;
use crate::{CountRanges, RangeRule, SIDE, Totalistic};

const ODD_COLUMNS: u64 = 0xAAAA_AAAA_AAAA_AAAA;

pub(super) struct RangeKernel {
    /// The terms of the neighbourhood. A triangular grid has a second set, for the cells that are upside down.
    terms: Vec<Terms>,
    /// The weight of each state, or `None` if only live cells count.
    state_weights: Option<Vec<u8>>,
    /// The number of bits needed to tell the rule's counts apart.
    bits: u32,
    birth: Vec<Span>,
    survive: Vec<Span>,
}

/// The counts from `first` to `first + extent`.
#[derive(Clone, Copy)]
struct Span {
    first: i32,
    extent: i32,
}

impl Span {
    fn all_of(spans: impl Iterator<Item = RangeInclusive<i32>>, excess: i32) -> Vec<Self> {
        let each = spans.map(|span| Self {
            first: span.start() + excess,
            extent: span.end() - span.start(),
        });
        each.collect()
    }
}

impl RangeKernel {
    pub fn new(rule: &RangeRule) -> Self {
        let signs = &[1, -1][..1 + usize::from(rule.is_triangular())];
        let terms = signs.iter().map(|sign| {
            let shape = rule
                .shape()
                .map(|([x, y, z], weight)| ([x, sign * y, z], weight));
            Terms::of(shape, rule.dimensions(), rule.reach().into())
        });
        let counts = rule.possible_counts();
        Self {
            terms: terms.collect(),
            state_weights: rule.state_weights().map(Vec::from),
            bits: (counts.end() - counts.start() + 1).ilog2() + 1,
            birth: Span::all_of(rule.birth().iter(), 0),
            survive: Span::all_of(rule.survive().iter(), rule.excess_at_centre()),
        }
    }

    pub fn of_totalistic(rule: &Totalistic) -> Self {
        let neighbours = rule.neighbourhood().offsets(rule.dimensions());
        let shape = neighbours.map(|offset| offset.steps()).chain([[0; 3]]);
        let spans = |is_alive: bool| {
            let counts = (0..=rule.max_neighbours()).filter(|&count| rule.lives(is_alive, count));
            let counts: CountRanges = counts.map(|it| it.into()..=it.into()).collect();
            Span::all_of(counts.iter(), is_alive.into())
        };
        Self {
            terms: vec![Terms::of(
                shape.map(|offset| (offset, 1)),
                rule.dimensions(),
                1,
            )],
            state_weights: None,
            bits: u8::BITS,
            birth: spans(false),
            survive: spans(true),
        }
    }

    /// The cost of a row of the window and of a row of the region, in tenths of a nanosecond.
    #[inline]
    pub fn row_costs(&self) -> [usize; 2] {
        let bytes = self.bits.div_ceil(8).next_power_of_two() as usize;
        let spans = self.birth.len() + self.survive.len();
        let weighing = if self.state_weights.is_some() { 300 } else { 0 };
        self.terms
            .iter()
            .fold([0; 2], |[summing, counting], terms| {
                [
                    summing + weighing + 4 * bytes * summing_cost(terms.chain),
                    counting + 20 + 4 * bytes * (terms.count() + spans),
                ]
            })
    }

    #[inline]
    pub fn step(&self, level: Level, window: &Window, next: &mut Strips, spare: &mut [Buffer; 3]) {
        match self.bits {
            ..=8 => {
                dispatch!(level, simd => self.step_in::<_, u8x64<_>, 1>(simd, window, next, spare))
            }
            9..=16 => {
                dispatch!(level, simd => self.step_in::<_, u16x32<_>, 2>(simd, window, next, spare))
            }
            _ => {
                dispatch!(level, simd => self.step_in::<_, u32x16<_>, 4>(simd, window, next, spare))
            }
        }
    }

    /// Steps with a row's counts held in `PARTS` vectors of the type `V`.
    #[inline(always)]
    fn step_in<S: Simd, V: SimdBase<S, Element: Count>, const PARTS: usize>(
        &self,
        simd: S,
        window: &Window,
        next: &mut Strips,
        [movers, for_sums @ ..]: &mut [Buffer; 3],
    ) {
        let stride = next.stride;
        let movers: &mut [u64] = movers.lend(next.count * stride);
        for (is_flipped, terms) in [false, true].into_iter().zip(&self.terms) {
            let sums = Sums::new(simd, terms, self.state_weights.as_deref(), window, for_sums);
            let spans = [&self.birth[..], &self.survive];
            // Both calls do the same. In the first, which serves most rules, the compiler knows every loop's length.
            if let (&[a, b], [], [&[birth], &[survive]], false) =
                (sums.differences, sums.weighted, spans, is_flipped)
            {
                let sums = Sums {
                    differences: &[a, b],
                    weighted: &[],
                    ..sums
                };
                find_movers::<S, V, PARTS>(
                    simd,
                    sums,
                    [&[birth], &[survive]],
                    false,
                    window,
                    next,
                    movers,
                );
            } else {
                find_movers::<S, V, PARTS>(simd, sums, spans, is_flipped, window, next, movers);
            }
        }
        for strip in 0..next.count {
            let movers = &movers[strip * stride..][..stride];
            move_on(
                simd,
                next.strip_mut(strip),
                movers,
                window.layout.states,
                true,
            );
        }
    }
}

/// Marks the live cells that do not survive, and the other cells that would be born. If `is_flipped`, only
/// the cells that are upside down are written.
#[inline(always)]
fn find_movers<S: Simd, V: SimdBase<S, Element: Count>, const PARTS: usize>(
    simd: S,
    sums: Sums<V::Element>,
    [birth, survive]: [&[Span]; 2],
    is_flipped: bool,
    window: &Window,
    cells: &Strips,
    movers: &mut [u64],
) {
    let [_, height, depth] = window.region.sides().map(|side| side as usize);
    let is_corner_flipped = is_flipped && window.layout.topology.is_flipped(window.region.min);
    for z in 0..depth {
        let first_row = window.row(0, z);
        for strip in 0..cells.count {
            let alive = &cells.strip(strip)[first_row..][..height];
            let movers = &mut movers[strip * cells.stride + first_row..][..height];
            let mut index = sums.index(first_row, window.margins[0] as usize + strip * SIDE);
            let mut upright = if is_corner_flipped {
                ODD_COLUMNS
            } else {
                !ODD_COLUMNS
            };
            for (movers, &alive) in movers.iter_mut().zip(alive) {
                let counts = sums.counts::<S, V, PARTS>(simd, index);
                let moves =
                    alive & !within(simd, &counts, survive) | !alive & within(simd, &counts, birth);
                *movers = if is_flipped {
                    *movers & upright | moves & !upright
                } else {
                    moves
                };
                upright = !upright;
                index += sums.width;
            }
        }
    }
}

/// Returns a bit for each count that is in one of `spans`.
#[inline(always)]
fn within<S: Simd, V: SimdBase<S, Element: Count>, const PARTS: usize>(
    simd: S,
    counts: &[V; PARTS],
    spans: &[Span],
) -> u64 {
    let mut found = 0;
    for span in spans {
        let first = V::splat(simd, Count::of(span.first));
        let extent = V::splat(simd, Count::of(span.extent));
        for (part, &counts) in counts.iter().enumerate() {
            found |= (counts - first).simd_le(extent).to_bitmask() << (part * V::LEN);
        }
    }
    found
}
