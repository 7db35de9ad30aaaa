//! A rule prepared for stepping tiles.

use std::num::Wrapping;

use fearless_simd::dispatch;

use super::cyclic::CyclicKernel;
use super::range::{RangeKernel, RangePlan};
use super::tile::{self, ChangedChunk, RowRule};
use super::totalistic::TotalisticKernel;
use super::window::Window;
use crate::{
    ALIVE, BitPlanes, Bounds, Cyclic, Family, NonTotalistic, Position, Rule, SIDE, SquareStates,
    Table, Totalistic, Work, set_bits,
};

pub(super) enum Kernel {
    Range(RangePlan),
    Cyclic(Cyclic, Vec<Position>),
    Totalistic(Totalistic),
    LookupKernel(LookupKernel),
}

/// A rule of range 1 that is looked up cell by cell.
pub(super) enum LookupKernel {
    Table(&'static Table),
    Squares(NonTotalistic),
}

impl Kernel {
    pub fn new(rule: &Rule) -> Self {
        match rule.family() {
            Family::Range(rule) => Self::Range(RangePlan::new(rule)),
            Family::Cyclic(rule) => Self::Cyclic(rule, rule.offsets().collect()),
            Family::Table(table) => Self::LookupKernel(LookupKernel::Table(table)),
            // Totalistic and non-totalistic rules are tiled only for twisted edges and thin worlds.
            Family::Totalistic(rule) => Self::Totalistic(rule),
            Family::NonTotalistic(rule) => Self::LookupKernel(LookupKernel::Squares(rule)),
        }
    }

    fn reach(&self) -> i64 {
        match self {
            Self::Range(plan) => plan.rule.reach().into(),
            Self::Cyclic(rule, _) => rule.range.into(),
            Self::Totalistic(_) | Self::LookupKernel(_) => 1,
        }
    }

    pub fn work(&self, region: Bounds) -> Work {
        let [width, height, depth] = region.sides().map(|side| side as usize);
        let each_row = match self {
            Self::Range(plan) => width.div_ceil(SIDE) * (80 + 2 * plan.cost()),
            Self::Cyclic(_, offsets) => width.div_ceil(SIDE) * (120 + offsets.len()),
            Self::Totalistic(_) | Self::LookupKernel(_) => 60 + 4 * width,
        };
        Work::nanoseconds((800 + each_row * height * depth) as u64)
    }

    pub fn step(&self, planes: &BitPlanes, region: Bounds) -> Vec<ChangedChunk> {
        let window = &Window::around(region, planes, self.reach());
        let level = planes.instruction_set.level();
        match self {
            Self::Range(plan) if plan.bits <= u8::BITS => dispatch!(level, simd => {
                tile::step(simd, planes, window, region, &RangeKernel::<Wrapping<u8>>::new(simd, plan, window))
            }),
            Self::Range(plan) if plan.bits <= u16::BITS => dispatch!(level, simd => {
                tile::step(simd, planes, window, region, &RangeKernel::<Wrapping<u16>>::new(simd, plan, window))
            }),
            Self::Range(plan) => dispatch!(level, simd => {
                tile::step(simd, planes, window, region, &RangeKernel::<Wrapping<u32>>::new(simd, plan, window))
            }),
            Self::Cyclic(rule, offsets) => {
                let rule = CyclicKernel::new(*rule, offsets, window);
                dispatch!(level, simd => tile::step(simd, planes, window, region, &rule))
            }
            Self::Totalistic(rule) => {
                let rule = TotalisticKernel::new(*rule, window);
                dispatch!(level, simd => tile::step(simd, planes, window, region, &rule))
            }
            Self::LookupKernel(rule) => {
                dispatch!(level, simd => tile::step(simd, planes, window, region, rule))
            }
        }
    }
}

impl LookupKernel {
    #[inline(always)]
    fn next_state(&self, around: &SquareStates) -> u8 {
        let rule = match self {
            Self::Table(table) => return table.next(around),
            Self::Squares(rule) => rule,
        };
        let square = around
            .iter()
            .fold(0, |square, &state| square << 1 | u16::from(state == ALIVE));
        match around[4] {
            0 | ALIVE if rule.lives(square) => ALIVE,
            0 => 0,
            state => ((u16::from(state) + 1) % rule.states()) as u8,
        }
    }
}

impl RowRule for LookupKernel {
    fn next(&self, window: &Window, _: Position, index: usize, columns: u64) -> [u8; SIDE] {
        let rows = [-1, 0, 1].map(|y| {
            &window.states[index.wrapping_add_signed(window.distance([-1, y, 0]))..][..SIDE + 2]
        });
        let in_empty_space = self.next_state(&[0; 9]);
        let mut next = [in_empty_space; SIDE];
        for x in set_bits(columns).map(|x| x as usize % SIDE) {
            let around = std::array::from_fn(|place| rows[place / 3][x + place % 3]);
            if around != [0; 9] {
                next[x] = self.next_state(&around);
            }
        }
        next
    }
}
