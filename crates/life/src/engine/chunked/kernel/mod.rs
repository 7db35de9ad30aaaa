//! The bit-sliced step: one block of cells and its halo in, the next generation out.
//!
//! A word is 64 cells along x, and a vector holds consecutive rows. Neighbours are counted with
//! bitwise adders, so a count is five vectors, one for each of its bits.

mod changes;
mod commit;
mod halo;
mod listed;
mod moore_2d;
mod moore_3d;
mod non_totalistic;
mod two_state;

use std::sync::Arc;

pub(super) use changes::Changes;
use commit::Commit;
use fearless_simd::{Simd, dispatch};
pub(super) use halo::{Extent, Halo};

use crate::engine::circuit::gates::{Gates, Registers};
use crate::engine::circuit::multiplexer::{Conway, Table};
use crate::engine::circuit::program::Program;
use crate::{Dimensions, Family, InstructionSet, Neighbourhood, Offset, Rule, Sheet, Totalistic};

#[derive(Clone)]
enum Counting {
    Life,
    TwoStateFlat(Table),
    MooreFlat(Table),
    MooreSolid(Program),
    Listed(Vec<Offset>, Table),
    NonTotalistic(Arc<Gates>),
}

impl Counting {
    fn of(rule: &Totalistic) -> Self {
        let table = Table::new(rule, rule.neighbourhood() == Neighbourhood::Moore);
        match (rule.neighbourhood(), rule.dimensions()) {
            _ if *rule == Totalistic::LIFE => Self::Life,
            (Neighbourhood::Moore, Dimensions::Two) if rule.states() == 2 => {
                Self::TwoStateFlat(table)
            }
            (Neighbourhood::Moore, Dimensions::Two) => Self::MooreFlat(table),
            (Neighbourhood::Moore, Dimensions::Three) => Self::MooreSolid(Program::of(rule)),
            (other, dimensions) => Self::Listed(other.offsets(dimensions).collect(), table),
        }
    }
}

/// A rule prepared for stepping chunks.
#[derive(Clone)]
pub(super) struct Kernel {
    counting: Counting,
    fade_start: u8,
}

impl Kernel {
    /// Returns `None` for the rule families that are not bit-sliced.
    pub fn new(rule: &Rule) -> Option<Self> {
        let counting = match rule.family() {
            Family::Totalistic(rule) => Counting::of(&rule),
            Family::NonTotalistic(rule) => Counting::NonTotalistic(Gates::of_squares(&rule)),
            Family::Range(_) | Family::Cyclic(_) | Family::Table(_) => return None,
        };
        Some(Self {
            counting,
            fade_start: (rule.states() - 2) as u8,
        })
    }

    pub fn cost(&self) -> f64 {
        match &self.counting {
            Counting::NonTotalistic(gates) => 2.0 + gates.len() as f64 / 15.0,
            _ => 1.0,
        }
    }

    /// Writes the block's next live cells over `back`, which holds the previous generation, and updates `fade` in
    /// place. A layer's fade planes are consecutive.
    #[inline]
    pub fn step(
        &self,
        instruction_set: InstructionSet,
        halo: &Halo,
        back: &mut [Sheet],
        fade: &mut [Sheet],
    ) -> Changes {
        let level = instruction_set.level();
        // A separate dispatch for each arm keeps the large stack frames of the 3D paths out of the 2D paths.
        match &self.counting {
            Counting::Life => {
                dispatch!(level, simd => two_state::step(simd, halo, &Conway, &mut back[0]))
            }
            Counting::TwoStateFlat(table) => {
                dispatch!(level, simd => two_state::step(simd, halo, table, &mut back[0]))
            }
            Counting::MooreFlat(table) => dispatch!(level, simd => {
                let mut commit = self.commit(simd, halo, back, fade);
                moore_2d::step_with_fading(simd, halo, table, &mut commit);
                commit.changes()
            }),
            Counting::MooreSolid(program) => dispatch!(level, simd => {
                let mut commit = self.commit(simd, halo, back, fade);
                moore_3d::step(simd, halo, program, &mut commit);
                commit.changes()
            }),
            Counting::Listed(offsets, table) => dispatch!(level, simd => {
                let mut commit = self.commit(simd, halo, back, fade);
                listed::step(simd, halo, offsets, table, &mut commit);
                commit.changes()
            }),
            Counting::NonTotalistic(gates) => {
                self.step_non_totalistic(instruction_set, gates, halo, back, fade)
            }
        }
    }

    #[inline(never)]
    fn step_non_totalistic(
        &self,
        instruction_set: InstructionSet,
        gates: &Gates,
        halo: &Halo,
        back: &mut [Sheet],
        fade: &mut [Sheet],
    ) -> Changes {
        Registers::with(|registers| {
            dispatch!(instruction_set.level(), simd => {
                if self.fade_start == 0 {
                    return non_totalistic::step_two_states(simd, halo, gates, registers, &mut back[0]);
                }
                let wanted = non_totalistic::wanted(simd, halo, gates, registers);
                let mut commit = self.commit(simd, halo, back, fade);
                commit.layer(0, halo.alive(0), &wanted);
                commit.changes()
            })
        })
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
