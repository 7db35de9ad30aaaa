//! The populations of the generations that a timeline has shown, for its graph.

use borsh::{BorshDeserialize, BorshSerialize};
use life::ExactPopulation;
use num_bigint::BigUint;

/// How many samples the graph shows.
pub const SHOWN: usize = 400;

/// The most samples kept. Beyond this, samples far from the present generation are thinned out.
pub const MAX_SAMPLES: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Sample {
    pub generation: u64,
    /// The count is a float because a HashLife world can have more cells than a `u64` holds.
    pub alive: f64,
    pub fading: f64,
    /// Whether the world jumped to this generation, so that nothing is known of those since the previous sample.
    pub ends_gap: bool,
}

#[derive(Clone, Default)]
pub struct PopulationLog {
    /// The samples, in order of generation.
    pub(crate) samples: Vec<Sample>,
}

impl PopulationLog {
    pub fn note(&mut self, generation: u64, population: &ExactPopulation, has_jumped: bool) {
        let index = self.index_of(generation);
        let is_next = self.samples[..index]
            .last()
            .is_none_or(|last| last.generation + 1 == generation);
        let is_in_gap = self.samples.get(index).is_none_or(|next| next.ends_gap);
        let nearest = |count: &BigUint| count.to_string().parse().unwrap_or(f64::MAX);
        let sample = Sample {
            generation,
            alive: nearest(&population.alive),
            fading: nearest(&population.fading),
            ends_gap: has_jumped && is_in_gap && !is_next,
        };
        match self
            .samples
            .get_mut(index)
            .filter(|known| known.generation == generation)
        {
            Some(known) => *known = sample,
            None => self.samples.insert(index, sample),
        }
        if self.samples.len() > MAX_SAMPLES {
            self.thin(index);
        }
    }

    /// The samples that are still true after a change at `generation`.
    pub fn before(&self, generation: u64) -> Self {
        Self {
            samples: self.samples[..self.index_of(generation)].to_vec(),
        }
    }

    /// The samples to graph around `generation`. Up to half lie after it, or more if few lie before it.
    pub fn around(&self, generation: u64) -> &[Sample] {
        let end = (self.index_of(generation) + SHOWN / 2)
            .max(SHOWN)
            .min(self.samples.len());
        &self.samples[end.saturating_sub(SHOWN)..end]
    }

    fn index_of(&self, generation: u64) -> usize {
        self.samples
            .partition_point(|sample| sample.generation < generation)
    }

    /// Thins the samples to an even spacing, apart from those near the index `present`.
    fn thin(&mut self, present: usize) {
        let span = self.samples[self.samples.len() - 1].generation - self.samples[0].generation;
        let spacing = span / (MAX_SAMPLES / 4) as u64;
        let mut kept: Vec<Sample> = Vec::new();
        for (index, &sample) in self.samples.iter().enumerate() {
            let is_apart = kept
                .last()
                .is_none_or(|last| sample.generation - last.generation > spacing);
            if is_apart || index.abs_diff(present) < SHOWN {
                kept.push(sample);
            }
        }
        self.samples = kept;
    }
}
