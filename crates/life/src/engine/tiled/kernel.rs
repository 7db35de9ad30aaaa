//! A rule prepared for stepping regions.

use std::cell::RefCell;

use fearless_simd::dispatch;

use super::cyclic::CyclicKernel;
use super::lookup::LookupKernel;
use super::patch::Patch;
use super::range::RangeKernel;
use super::strips::Buffer;
use super::window::{Source, Window, WindowBuffers};
use crate::cells::Layout;
use crate::{Bounds, Family, Rule, SIDE, Work};

const WORK_PER_REGION: Work = Work::nanoseconds(250);
const WORK_PER_LOOKUP: Work = Work::nanoseconds(6);

pub(super) enum Kernel {
    Range(RangeKernel),
    Cyclic(CyclicKernel),
    Lookup(LookupKernel),
}

#[derive(Default)]
struct Buffers {
    window: WindowBuffers,
    next: Buffer,
    spare: [Buffer; 3],
}

thread_local! {
    static BUFFERS: RefCell<Buffers> = RefCell::default();
}

impl Kernel {
    pub fn new(rule: &Rule) -> Self {
        match rule.family() {
            Family::Range(rule) => Self::Range(RangeKernel::new(&rule)),
            Family::Cyclic(rule) => Self::Cyclic(CyclicKernel::new(rule)),
            Family::Table(table) => Self::Lookup(LookupKernel(table)),
            // A totalistic rule is tiled only in a thin world.
            Family::Totalistic(rule) => Self::Range(RangeKernel::of_totalistic(&rule)),
            Family::NonTotalistic(_) => unreachable!("the chunked engine steps every 2D circuit"),
        }
    }

    pub fn looks_up_cells(&self) -> bool {
        matches!(self, Self::Lookup(_))
    }

    /// The most work that stepping a region can take.
    pub fn max_work(&self, region: Bounds, margins: [i64; 3], layout: &Layout) -> Work {
        let cells = region.sides().into_iter().product::<i64>() as u64;
        let lookups = if self.looks_up_cells() { cells } else { 0 };
        self.work(region, margins, layout, lookups)
    }

    #[inline]
    fn work(&self, region: Bounds, margins: [i64; 3], layout: &Layout, lookups: u64) -> Work {
        let rows = |cells: Bounds| {
            let [width, height, depth] = cells.sides().map(|side| side as u64);
            width.div_ceil(SIDE as u64) * height * depth
        };
        let planes = 1 + layout.fade_planes;
        // These are tenths of a nanosecond, for a row of the window and for a row of the region.
        let [to_gather, to_step] = match self {
            Self::Range(kernel) => kernel.row_costs(),
            Self::Cyclic(kernel) => [0, kernel.neighbours() * (planes + 1)],
            Self::Lookup(_) => [0, 20],
        };
        let tenths = rows(region.grown(margins)) * (to_gather + 10 * planes) as u64
            + rows(region) * (to_step + 10 * planes) as u64;
        WORK_PER_REGION + Work::nanoseconds(tenths / 10) + WORK_PER_LOOKUP.times(lookups)
    }

    /// Makes the patch that takes a region one generation on, and returns the work done.
    pub fn step(
        &self,
        source: Source,
        region: Bounds,
        margins: [i64; 3],
        patch: &mut Patch,
    ) -> Work {
        let level = source.planes.instruction_set.level();
        let lookups = BUFFERS.with_borrow_mut(|Buffers { window, next, spare }| {
            let (window, mut next) = dispatch!(level, simd => {
                let window = Window::around(simd, region, margins, source, window);
                let next = window.copy_of_region(simd, next);
                (window, next)
            });
            let (window, next) = (&window, &mut next);
            let mut lookups = 0;
            match self {
                Self::Range(kernel) => kernel.step(level, window, next, spare),
                Self::Cyclic(kernel) => dispatch!(level, simd => kernel.step(simd, window, next, spare)),
                Self::Lookup(kernel) => {
                    let is_all_awake = source.is_all_awake;
                    lookups = dispatch!(level, simd => kernel.step(simd, window, is_all_awake, next, &mut spare[0]));
                }
            }
            dispatch!(level, simd => patch.compare(simd, source.planes, window, next));
            lookups
        });
        self.work(region, margins, &source.planes.layout, lookups)
    }
}
