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
mod listed;
mod moore;
mod two_state;
mod x86;

use fearless_simd::{Simd, dispatch};

pub(super) use changes::Changes;
pub(super) use halo::{Extent, Halo};

use crate::life::{Dimensions, InstructionSet, Neighbourhood, Offset, Sheet, Totalistic};
use commit::Commit;
use decide::{Conway, LowTable, Table};

#[derive(Clone)]
enum Counting {
    /// Conway's own rule, whose last step is much shorter than a table's.
    Life,
    TwoStateFlat,
    MooreFlat,
    MooreSolid,
    LowMooreSolid,
    Listed(Vec<Offset>),
}

/// A rule prepared for stepping.
#[derive(Clone)]
pub(super) struct Kernel {
    counting: Counting,
    table: Table,
    fade_start: u8,
}

impl Kernel {
    pub fn new(rule: &Totalistic) -> Self {
        let table = Table::new(rule, rule.neighbourhood() == Neighbourhood::Moore);
        let counting = match (rule.neighbourhood(), rule.dimensions()) {
            _ if *rule == Totalistic::LIFE => Counting::Life,
            (Neighbourhood::Moore, Dimensions::Two) if rule.states() == 2 => Counting::TwoStateFlat,
            (Neighbourhood::Moore, Dimensions::Two) => Counting::MooreFlat,
            (Neighbourhood::Moore, Dimensions::Three) if table.is_low() => Counting::LowMooreSolid,
            (Neighbourhood::Moore, Dimensions::Three) => Counting::MooreSolid,
            (other, dimensions) => Counting::Listed(other.offsets(dimensions).collect()),
        };
        Self {
            table,
            counting,
            fade_start: (rule.states() - 2) as u8,
        }
    }

    /// Writes the block's next live cells over `back`, which holds those of the generation before
    /// this one, and updates `fade` in place. A layer's fade planes are consecutive.
    #[inline]
    pub fn step(
        &self,
        instruction_set: InstructionSet,
        halo: &Halo,
        back: &mut [Sheet],
        fade: &mut [Sheet],
    ) -> Changes {
        let level = instruction_set.level();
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
        let fade_planes = (u8::BITS - self.fade_start.leading_zeros()) as usize;
        Commit::new(simd, halo.extent, back, fade, fade_planes, self.fade_start)
    }
}
