//! The bit-sliced step: one block of cells and its halo in, the next generation out.
//!
//! A word is 64 cells along x, and a vector holds consecutive rows. Neighbours are counted with
//! bitwise adders, so a count is five vectors, one for each of its bits.

mod batch;
mod changes;
mod commit;
mod halo;
mod listed;
mod moore_2d;
mod moore_3d;
mod narrow;
mod non_totalistic;
mod row_sums;

pub(super) use batch::{Batch, Task, Tracked};
pub(super) use changes::Changes;
use commit::Commit;
use fearless_simd::{Simd, dispatch};
use halo::Halo;
use moore_3d::Workspace;

use crate::engine::circuit::program::Program;
use crate::engine::circuit::{Circuit, Neighbours, SquareLookup, TotalisticCircuit};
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
            Circuit::NonTotalistic(_) => 1.5,
            _ if self.fade_start > 0 => 1.5,
            _ => 1.0,
        }
    }

    /// Whether tracking changes and skipping rows take a large share of a step.
    pub fn gains_untracked(&self) -> bool {
        let is_square =
            |circuit: &TotalisticCircuit| matches!(circuit.neighbours, Neighbours::Square);
        self.fade_start == 0
            && matches!(&self.circuit, Circuit::Totalistic(circuit) if is_square(circuit))
    }

    /// Writes each block's next live cells over its back buffer, which holds the previous generation, and updates its
    /// fade planes in place. A layer's fade planes are consecutive.
    #[inline]
    pub fn step(&self, instruction_set: InstructionSet, batch: Batch) {
        let level = instruction_set.level();
        let circuit = match &self.circuit {
            Circuit::Totalistic(circuit) => circuit,
            Circuit::NonTotalistic(lookup) => {
                return dispatch!(level, simd => self.step_non_totalistic(simd, lookup, batch));
            }
        };
        // A separate dispatch for each arm keeps the large stack frames of the 3D paths out of the 2D paths.
        match circuit.neighbours {
            _ if circuit.is_life => {
                dispatch!(level, simd => step_two_states::<_, true>(simd, circuit, batch));
            }
            Neighbours::Square if self.fade_start == 0 => {
                dispatch!(level, simd => step_two_states::<_, false>(simd, circuit, batch));
            }
            Neighbours::Square => {
                dispatch!(level, simd => self.step_with_fading(simd, circuit, batch));
            }
            Neighbours::Cube => Workspace::with(|workspace| {
                dispatch!(level, simd => self.step_cubes(simd, workspace, batch));
            }),
            Neighbours::Listed => dispatch!(level, simd => self.step_listed(simd, circuit, batch)),
        }
    }

    #[inline(always)]
    fn step_with_fading<S: Simd>(&self, simd: S, circuit: &TotalisticCircuit, batch: Batch) {
        batch.for_each(
            #[inline(always)]
            |halo, back, fade| {
                let mut commit = self.commit(simd, halo, back, fade);
                moore_2d::step_with_fading(simd, halo, circuit, &mut commit);
                commit.changes()
            },
        );
    }

    #[inline(always)]
    fn step_cubes<S: Simd>(&self, simd: S, workspace: &mut Workspace, batch: Batch) {
        let layers = batch.layers.clone();
        batch.for_each(
            #[inline(always)]
            |halo, back, fade| {
                let layers = layers.start..layers.end.min(halo.layers());
                if narrow::suits(halo, &layers) {
                    let mut commit = self.commit(simd, halo, back, fade);
                    narrow::step(
                        simd,
                        halo,
                        layers,
                        &self.program,
                        &mut workspace.operands,
                        &mut commit,
                    );
                    return commit.changes();
                }
                halo.specialised(
                    #[inline(always)]
                    |halo| {
                        let mut commit = self.commit(simd, halo, back, fade);
                        let layers = layers.clone();
                        moore_3d::step(simd, halo, layers, &self.program, workspace, &mut commit);
                        commit.changes()
                    },
                )
            },
        );
    }

    #[inline(always)]
    fn step_listed<S: Simd>(&self, simd: S, circuit: &TotalisticCircuit, batch: Batch) {
        let layers = batch.layers.clone();
        batch.for_each(
            #[inline(always)]
            |halo, back, fade| {
                let mut commit = self.commit(simd, halo, back, fade);
                listed::step(simd, halo, layers.clone(), circuit, &mut commit);
                commit.changes()
            },
        );
    }

    #[inline(always)]
    fn step_non_totalistic<S: Simd>(&self, simd: S, lookup: &SquareLookup, batch: Batch) {
        batch.for_each(
            #[inline(always)]
            |halo, back, fade| {
                if self.fade_start == 0 {
                    return non_totalistic::step_two_states(simd, halo, lookup, &mut back[0]);
                }
                let wanted = non_totalistic::wanted(simd, halo, lookup);
                let mut commit = self.commit(simd, halo, back, fade);
                commit.layer(0, halo.alive(0), &wanted);
                commit.changes()
            },
        );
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

#[inline(always)]
fn step_two_states<S: Simd, const IS_LIFE: bool>(
    simd: S,
    circuit: &TotalisticCircuit,
    batch: Batch,
) {
    batch.for_each(
        #[inline(always)]
        |halo, back, _| moore_2d::step_two_states::<S, IS_LIFE>(simd, halo, circuit, &mut back[0]),
    );
}
