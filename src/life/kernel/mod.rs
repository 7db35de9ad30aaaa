//! The bit-sliced step: one block of cells and its halo in, the next generation out.
//!
//! A word is 64 cells along x, and a vector holds consecutive rows. Neighbours are counted with
//! bitwise adders, so a count is five vectors, one for each of its bits.
//!
//! Everything generic over `S: Simd` is `#[inline(always)]`: only code inlined into `dispatch!`
//! is compiled for the chosen instruction set.

mod bits;
mod changes;
mod commit;
mod decide;
mod halo;
mod instruction_set;
mod listed;
mod moore;
mod two_state;
mod x86;

use fearless_simd::{Simd, dispatch};

pub(super) use changes::Changes;
pub(super) use halo::{Extent, Halo};
pub use instruction_set::InstructionSet;

use super::{Dimensions, Neighbourhood, Rule};
use commit::Commit;
use decide::{Conway, LowTable, Table};

/// Cells along each side of a [`Sheet`].
pub(super) const SIDE: usize = 64;

/// One bit for each of 64x64 cells: bit x of row y.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Sheet(pub [u64; SIDE]);

impl Sheet {
    pub const EMPTY: Self = Self([0; SIDE]);

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.columns() == 0
    }

    /// The columns that hold a cell.
    #[inline(always)]
    pub fn columns(&self) -> u64 {
        self.0.iter().fold(0, |columns, row| columns | row)
    }
}

/// The planes that a rule's fade counter needs. It counts down the generations that a cell has
/// left, from `states - 2`, and is 0 for cells that are alive or empty.
pub(super) fn fade_planes(rule: &Rule) -> usize {
    (u16::BITS - (rule.states() - 2).leading_zeros()) as usize
}

#[derive(Clone)]
enum Counting {
    /// Conway's own rule, whose last step is much shorter than a table's.
    Life,
    TwoStateFlat,
    MooreFlat,
    MooreSolid,
    LowMooreSolid,
    Listed(Vec<[i8; 3]>),
}

/// A rule prepared for stepping.
#[derive(Clone)]
pub(super) struct Kernel {
    pub instruction_set: InstructionSet,
    counting: Counting,
    table: Table,
    fade_planes: usize,
    fade_start: u8,
}

impl Kernel {
    pub fn new(rule: &Rule) -> Self {
        let table = Table::new(rule, rule.neighbourhood() == Neighbourhood::Moore);
        let counting = match (rule.neighbourhood(), rule.dimensions()) {
            _ if *rule == Rule::LIFE => Counting::Life,
            (Neighbourhood::Moore, Dimensions::Two) if rule.states() == 2 => Counting::TwoStateFlat,
            (Neighbourhood::Moore, Dimensions::Two) => Counting::MooreFlat,
            (Neighbourhood::Moore, Dimensions::Three) if table.is_low() => Counting::LowMooreSolid,
            (Neighbourhood::Moore, Dimensions::Three) => Counting::MooreSolid,
            (other, dimensions) => Counting::Listed(other.offsets(dimensions).collect()),
        };
        Self {
            instruction_set: InstructionSet::best(),
            table,
            counting,
            fade_planes: fade_planes(rule),
            fade_start: (rule.states() - 2) as u8,
        }
    }

    /// Writes the block's next live cells over `back`, which holds those of the generation before
    /// this one, and updates `fade` in place. A layer's fade planes are consecutive.
    #[inline]
    pub fn step(&self, halo: &Halo, back: &mut [Sheet], fade: &mut [Sheet]) -> Changes {
        let level = self.instruction_set.level();
        // One dispatch each keeps the large stack frames of the 3D paths out of the 2D ones.
        match &self.counting {
            Counting::Life => {
                dispatch!(level, simd => two_state::step(simd, halo, &Conway, &mut back[0]))
            }
            Counting::TwoStateFlat => {
                dispatch!(level, simd => two_state::step(simd, halo, &self.table, &mut back[0]))
            }
            Counting::MooreFlat => dispatch!(level, simd => {
                let mut commit = self.commit(simd, halo, back, fade);
                moore::step_flat(simd, halo, &self.table, &mut commit);
                commit.changes()
            }),
            Counting::LowMooreSolid => dispatch!(level, simd => {
                let mut commit = self.commit(simd, halo, back, fade);
                moore::step_solid(simd, halo, &LowTable(&self.table), &mut commit);
                commit.changes()
            }),
            Counting::MooreSolid => dispatch!(level, simd => {
                let mut commit = self.commit(simd, halo, back, fade);
                moore::step_solid(simd, halo, &self.table, &mut commit);
                commit.changes()
            }),
            Counting::Listed(offsets) => dispatch!(level, simd => {
                let mut commit = self.commit(simd, halo, back, fade);
                listed::step(simd, halo, offsets, &self.table, &mut commit);
                commit.changes()
            }),
        }
    }

    #[inline(always)]
    fn commit<'a, S: Simd>(
        &self,
        simd: S,
        halo: &Halo,
        back: &'a mut [Sheet],
        fade: &'a mut [Sheet],
    ) -> Commit<'a, S> {
        Commit::new(simd, halo.extent, back, fade, self.fade_planes, self.fade_start)
    }
}
