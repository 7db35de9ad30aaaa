//! Jumps over the repeats of a world that HashLife does not run, whether it repeats in place or shifted.
//!
//! The cells are hashed at irregular intervals, so that two hashes of a cycle of `n` generations agree after about
//! `sqrt(n)` of them. The gap between those two is only a guess at a period. It is proved by keeping a copy of the
//! cells, stepping for that long again, and comparing every cell.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Engine;
use crate::cells::mix;
use crate::{Axis, BitPlanes, Bounds, Cells, Edges, Position, UniverseError, Work, subtract};

/// A run with fewer generations left than this is not watched.
const MIN_GENERATIONS_LEFT: u64 = 256;

/// The work of hashing a kilobyte of cells, and how many times as much stepping lies between two hashes on average.
const KILOBYTE_HASHED: Work = Work::nanoseconds(150);
const STEPPING_PER_HASHING: u64 = 200;

/// When this many hashes are stored, half are dropped, and new ones are stored half as often.
const MAX_HASHES: usize = 1024;

/// From some generation on, the world is the same every `period` generations, but for a `shift`.
#[derive(Clone, Copy)]
struct Cycle {
    period: u64,
    shift: Position,
}

/// A world's cells at the start of a guessed period.
#[derive(Clone)]
struct Proof {
    cells: Arc<BitPlanes>,
    period: u64,
    ends_at: u64,
}

/// What is known of a world's repeats. An edit makes all of it false.
#[derive(Clone, Default)]
pub(super) struct CycleFinder {
    cycle: Option<Cycle>,
    proof: Option<Proof>,
    /// The generation at which each stored hash was last seen.
    seen_at: FxHashMap<u64, u64>,
    /// A hash is stored only if this many of its highest bits are 0.
    rarity: u32,
    hashes_taken: u64,
    work_since_hash: Work,
}

impl CycleFinder {
    /// Notes a hash, and returns the generations since it was last seen.
    fn note(&mut self, hash: u64, generation: u64) -> Option<u64> {
        self.hashes_taken += 1;
        self.work_since_hash = Work::NONE;
        if self.seen_at.len() >= MAX_HASHES {
            self.rarity += 1;
            self.seen_at
                .retain(|hash, _| hash.leading_zeros() >= self.rarity);
        }
        let earlier = (hash.leading_zeros() >= self.rarity)
            .then(|| self.seen_at.insert(hash, generation))??;
        Some(generation - earlier).filter(|&gap| gap > 0)
    }
}

impl Engine {
    /// Advances as [`Self::step`] does, but jumps over whole periods once the world is known to repeat.
    pub(super) fn advance_over_cycles(
        &mut self,
        generation: &mut u64,
        target: u64,
        budget: Work,
    ) -> Result<Work, UniverseError> {
        let mut work = Work::NONE;
        while *generation < target && work < budget {
            let left = target - *generation;
            let finder = &self.cycle_finder;
            let until_hash = self.hash_interval() - finder.work_since_hash;
            work += match (finder.cycle, &finder.proof) {
                _ if left < MIN_GENERATIONS_LEFT => self.step(generation, target, budget - work)?,
                (Some(cycle), _) if left > cycle.period => self.jump(cycle, generation, target)?,
                (Some(_), _) => self.step(generation, target, budget - work)?,
                (None, Some(proof)) if *generation < proof.ends_at => {
                    self.step(generation, target.min(proof.ends_at), budget - work)?
                }
                (None, Some(_)) => self.finish_proof(generation),
                (None, None) if until_hash == Work::NONE => {
                    self.look_for_repeat(generation, target)
                }
                (None, None) => {
                    let done = self.step(generation, target, until_hash.min(budget - work))?;
                    self.cycle_finder.work_since_hash += done;
                    done
                }
            };
        }
        Ok(work)
    }

    fn hashing_work(&self) -> Work {
        Work::LEAST + KILOBYTE_HASHED.times(self.memory() / 1000)
    }

    fn hash_interval(&self) -> Work {
        let jitter = mix(mix(self.cycle_finder.hashes_taken)) % STEPPING_PER_HASHING;
        self.hashing_work().times(STEPPING_PER_HASHING / 2 + jitter)
    }

    fn planes(&self) -> &BitPlanes {
        match self.cells() {
            Cells::Planes(planes) => planes,
            Cells::Tree(..) => unreachable!("HashLife finds repeats by itself"),
        }
    }

    /// The lowest corner of the cells on each axis along which the world looks the same from everywhere, and 0 on
    /// the others.
    fn origin_of(&self, planes: &BitPlanes) -> Position {
        let topology = planes.layout.topology;
        let is_uniform = |axis: Axis| match topology.edges_on(axis) {
            _ if self.confinement.is_some() => false,
            Edges::Infinite => true,
            Edges::Wrap => {
                topology.twist().is_none()
                    && self.rules[0].allows_shift([topology.sides()[axis].into(), 0, 0])
            }
            Edges::Dead => false,
        };
        let corner = planes.bounds().map_or([0; 3], |cells| cells.min);
        Axis::ALL.map(|axis| if is_uniform(axis) { corner[axis] } else { 0 })
    }

    /// Hashes the cells, and begins a proof if the hash has been seen before.
    fn look_for_repeat(&mut self, generation: &mut u64, target: u64) -> Work {
        self.finish_step(generation);
        let origin = self.origin_of(self.planes());
        // Equal cells are not the same state under the other of two alternating rules, or on flipped triangles.
        let is_odd = self.rules[0] != self.rules[1] && *generation % 2 == 1;
        let phase = u64::from(is_odd) + 2 * u64::from(self.rules[0].allows_shift(origin));
        let hash = mix(mix(self.planes().hash_from(origin)) ^ phase);
        let gap = self.cycle_finder.note(hash, *generation);
        if let Some(period) = gap.filter(|&gap| gap <= (target - *generation) / 2)
            && self.has_room_for_copies(1)
        {
            self.cycle_finder.proof = Some(Proof {
                cells: Arc::new(self.planes().clone()),
                period,
                ends_at: *generation + period,
            });
        }
        self.hashing_work()
    }

    fn has_room_for_copies(&self, copies: u64) -> bool {
        self.memory().saturating_mul(1 + copies) <= self.limits().bytes()
    }

    fn finish_proof(&mut self, generation: &mut u64) -> Work {
        self.finish_step(generation);
        let proof = self.cycle_finder.proof.take();
        // A run that was too short to be watched may have stepped past the end of the proof.
        let proof = proof.filter(|proof| proof.ends_at == *generation);
        self.cycle_finder.cycle = proof.and_then(|proof| self.cycle_since(&proof));
        self.hashing_work()
    }

    fn cycle_since(
        &self,
        &Proof {
            ref cells, period, ..
        }: &Proof,
    ) -> Option<Cycle> {
        let now = self.planes();
        let shift = subtract(self.origin_of(now), self.origin_of(cells));
        let is_same = if shift == [0; 3] {
            cells.has_same_cells(now)
        } else {
            self.has_room_for_copies(2) && cells.translated(shift).ok()?.has_same_cells(now)
        };
        let is_in_step = self.rules[0] == self.rules[1] || period.is_multiple_of(2);
        (is_same && is_in_step && self.rules[0].allows_shift(shift))
            .then_some(Cycle { period, shift })
    }

    /// Jumps as many whole periods as end by `target`. A ship stops within a period of the edge of space.
    fn jump(
        &mut self,
        cycle: Cycle,
        generation: &mut u64,
        target: u64,
    ) -> Result<Work, UniverseError> {
        self.finish_step(generation);
        let wanted = (target - *generation) / cycle.period;
        if cycle.shift == [0; 3] {
            *generation += wanted * cycle.period;
            return Ok(Work::LEAST);
        }
        let planes = self.planes();
        let sides = planes.layout.topology.sides();
        let cells = planes.bounds().unwrap_or(Bounds::of_cell([0; 3]));
        let space = Bounds::everywhere();
        let periods_to_edge = |axis: Axis| {
            let step = cycle.shift[axis];
            let room = if step > 0 {
                space.max[axis] - cells.max[axis]
            } else {
                cells.min[axis] - space.min[axis]
            };
            (room.max(0) as u64)
                .checked_div(step.unsigned_abs())
                .filter(|_| sides[axis] == 0)
        };
        let possible = Axis::ALL
            .into_iter()
            .filter_map(periods_to_edge)
            .min()
            .unwrap_or(u64::MAX);
        let periods = wanted.min(possible);
        let shift = Axis::ALL.map(|axis| {
            let distance = i128::from(cycle.shift[axis]) * i128::from(periods);
            distance.checked_rem(sides[axis].into()).unwrap_or(distance) as i64
        });
        self.start_from_planes(planes.translated(shift)?)?;
        self.cycle_finder.cycle = Some(cycle);
        *generation += periods * cycle.period;
        if periods == possible && *generation < target {
            return Err(UniverseError::EdgeOfSpace);
        }
        Ok(self.hashing_work().times(20))
    }
}
