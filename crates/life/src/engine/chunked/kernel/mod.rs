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

pub(super) use changes::Changes;
use commit::Commit;
use fearless_simd::{Simd, dispatch};
pub(super) use halo::{Extent, Halo};

use crate::engine::circuit::program::Program;
use crate::engine::circuit::{Circuit, Neighbours, SquareLookup};
use crate::{InstructionSet, Rule, Sheet};

/// A rule prepared for stepping chunks.
#[derive(Clone)]
pub(super) struct Kernel {
    circuit: Circuit,
    /// The circuit's formula under the 3D Moore neighbourhood, and otherwise empty.
    program: Program,
    /// The countdown of a cell that starts to fade, or 0 under a two-state rule.
    fade_start: u8,
}

impl Kernel {
    /// Returns `None` for a rule with no circuit.
    pub fn new(rule: &Rule) -> Option<Self> {
        let circuit = Circuit::new(rule)?;
        let program = match &circuit {
            Circuit::Totalistic(circuit) if matches!(circuit.neighbours, Neighbours::Cube) => {
                Program::of(circuit)
            }
            _ => Program::default(),
        };
        Some(Self {
            circuit,
            program,
            fade_start: (rule.states() - 2) as u8,
        })
    }

    /// The cost of stepping a 2D sheet, relative to a totalistic rule.
    pub fn cost(&self) -> f64 {
        match &self.circuit {
            Circuit::NonTotalistic(_) => 1.3,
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
        let circuit = match &self.circuit {
            Circuit::Totalistic(circuit) => circuit,
            Circuit::NonTotalistic(lookup) => {
                return self.step_non_totalistic(instruction_set, lookup, halo, back, fade);
            }
        };
        let level = instruction_set.level();
        // A separate dispatch for each arm keeps the large stack frames of the 3D paths out of the 2D paths.
        match circuit.neighbours {
            _ if circuit.is_life => dispatch!(level, simd => {
                moore_2d::step_two_states::<_, true>(simd, halo, circuit, &mut back[0])
            }),
            Neighbours::Square if self.fade_start == 0 => dispatch!(level, simd => {
                moore_2d::step_two_states::<_, false>(simd, halo, circuit, &mut back[0])
            }),
            Neighbours::Square => dispatch!(level, simd => {
                let mut commit = self.commit(simd, halo, back, fade);
                moore_2d::step_with_fading(simd, halo, circuit, &mut commit);
                commit.changes()
            }),
            Neighbours::Cube => dispatch!(level, simd => {
                let mut commit = self.commit(simd, halo, back, fade);
                moore_3d::step(simd, halo, &self.program, &mut commit);
                commit.changes()
            }),
            Neighbours::Listed => dispatch!(level, simd => {
                let mut commit = self.commit(simd, halo, back, fade);
                listed::step(simd, halo, circuit, &mut commit);
                commit.changes()
            }),
        }
    }

    #[inline(never)]
    fn step_non_totalistic(
        &self,
        instruction_set: InstructionSet,
        lookup: &SquareLookup,
        halo: &Halo,
        back: &mut [Sheet],
        fade: &mut [Sheet],
    ) -> Changes {
        dispatch!(instruction_set.level(), simd => {
            if self.fade_start == 0 {
                return non_totalistic::step_two_states(simd, halo, lookup, &mut back[0]);
            }
            let wanted = non_totalistic::wanted(simd, halo, lookup);
            let mut commit = self.commit(simd, halo, back, fade);
            commit.layer(0, halo.alive(0), &wanted);
            commit.changes()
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
