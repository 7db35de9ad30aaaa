//! A rule prepared for stepping tiles.

use std::num::Wrapping;

use fearless_simd::dispatch;

use super::range::{RangeKernel, RangePlan};
use super::row_kernels::{CyclicKernel, LookupKernel, TotalisticKernel};
use super::tile::{self, ChangedChunk};
use super::window::Window;
use crate::{BitPlanes, Bounds, Cyclic, Family, Position, Rule, SIDE, Totalistic, Work};

pub(super) enum Kernel {
    Range(RangePlan),
    Cyclic(Cyclic, Vec<Position>),
    Totalistic(Totalistic),
    Lookup(LookupKernel),
}

impl Kernel {
    pub fn new(rule: &Rule) -> Self {
        match rule.family() {
            Family::Range(rule) => Self::Range(RangePlan::new(rule)),
            Family::Cyclic(rule) => Self::Cyclic(rule, rule.offsets().collect()),
            Family::Table(table) => Self::Lookup(LookupKernel::Table(table)),
            // Totalistic and non-totalistic rules are tiled only for twisted edges and thin worlds.
            Family::Totalistic(rule) => Self::Totalistic(rule),
            Family::NonTotalistic(rule) => Self::Lookup(LookupKernel::NonTotalistic(rule)),
        }
    }

    fn reach(&self) -> i64 {
        match self {
            Self::Range(plan) => plan.rule.reach().into(),
            Self::Cyclic(rule, _) => rule.range.into(),
            Self::Totalistic(_) | Self::Lookup(_) => 1,
        }
    }

    pub fn work(&self, region: Bounds) -> Work {
        let [width, height, depth] = region.sides().map(|side| side as usize);
        let each_row = match self {
            Self::Range(plan) => width.div_ceil(SIDE) * (80 + 2 * plan.cost()),
            Self::Cyclic(_, offsets) => width.div_ceil(SIDE) * (120 + offsets.len()),
            Self::Totalistic(_) | Self::Lookup(_) => 60 + 4 * width,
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
            Self::Lookup(rule) => {
                dispatch!(level, simd => tile::step(simd, planes, window, region, rule))
            }
        }
    }
}
