//! Identifying a world, and the census. Both answer in the command line's JSON, and give up once `stop` is set.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use analysis::census::counter::{Census, Tally, add_to};
use analysis::{Identifier, name_of};
use anyhow::{Context, bail};
use formats::ObjectLine;
use rayon::ThreadPoolBuilder;
use scene::{Draft, Options};

use super::{Flags, Refusal, World};

/// A counter keeps every object of a batch of soups in memory.
const BATCH: usize = 128;

impl World {
    /// The report, and the same in words.
    pub fn identify(
        &self,
        max_generations: Option<u64>,
        stop: &AtomicBool,
    ) -> Result<(String, String), Refusal> {
        let dimensions = self.universe().rule().dimensions();
        let generations = max_generations.unwrap_or(Identifier::default_generations(dimensions));
        let mut universe = self.universe().clone();
        universe.drop_cache();
        let mut identifier = Identifier::new(universe, generations)?;
        while !stop.load(Ordering::Relaxed) {
            if let Some(report) = identifier.work() {
                return Ok((serde_json::to_string(&report)?, report.in_words(dimensions)));
            }
        }
        bail!("it was stopped")
    }
}

/// The name and the line of each object that this many soups leave, and notices. 0 threads are as many as there are cores.
pub fn census(
    flags: &Flags,
    soups: u64,
    threads: usize,
    stop: &AtomicBool,
) -> Result<(String, Vec<String>), Refusal> {
    let options = flags.options(None)?;
    let of_rule = Options {
        soup: None,
        ..options.clone()
    };
    let story = Draft::default().complete(&of_rule)?;
    let rule = story.record.scene.rule;
    let census = Census::new(rule, options.apply_to_soup(Census::suitable_soup(rule)))?;

    let mut lines = Vec::new();
    for (cells, sighting) in tally(census, soups, threads, stop)? {
        let soup = census.soup_at(sighting.first_soup);
        lines.push(ObjectLine::new(rule, cells, sighting, soup)?);
    }
    ObjectLine::rank(&mut lines);
    let name = |line: &ObjectLine| name_of(&rule, line.code.as_ref()?, 1);
    let named = Vec::from_iter(lines.iter().map(|line| (name(line), line)));
    let mut notices = story.notices;
    notices.extend(options.unused_grid_notice());
    Ok((serde_json::to_string(&named)?, notices))
}

fn tally(census: Census, soups: u64, threads: usize, stop: &AtomicBool) -> Result<Tally, Refusal> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    let next = AtomicU64::new(0);
    let total = Mutex::new(Tally::new());
    let is_wanted = |&index: &u64| index < soups && !stop.load(Ordering::Relaxed);
    pool.context("cannot start threads")?.broadcast(|_| {
        let mut counter = census.counter();
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let mut indices = indices.take_while(is_wanted).peekable();
        while indices.peek().is_some() {
            let batch = counter.count(indices.by_ref().take(BATCH));
            let mut total = total.lock().unwrap_or_else(PoisonError::into_inner);
            for (cells, sighting) in batch {
                add_to(&mut total, cells, sighting);
            }
        }
    });
    Ok(total.into_inner().unwrap_or_else(PoisonError::into_inner))
}
