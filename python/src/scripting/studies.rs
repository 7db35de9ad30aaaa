//! Identifying a world, and the census. Both answer in the command line's JSON, and give up once `stop` is set.

use std::sync::atomic::{AtomicBool, Ordering};

use analysis::{BatchRunner, Identifier, name_of};
use analysis::census::{Census};
use anyhow::{Context, bail};
use formats::{ObjectLine};
use rayon::{ThreadPoolBuilder};
use scene::{Draft, Options};

use super::{Flags, Refusal, World};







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

    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    let runner = BatchRunner {
        pool: &pool.context("cannot start threads")?,
        items: 0..soups,
        max_batch_size: Census::MAX_BATCH_SIZE,
        is_stopped: &|| stop.load(Ordering::Relaxed),
    };
    let mut lines = ObjectLine::of_tally(&census, census.tally(&runner))?;
    ObjectLine::rank(&mut lines);
    let name = |line: &ObjectLine| name_of(&rule, line.code.as_ref()?, 1);
    let named = Vec::from_iter(lines.iter().map(|line| (name(line), line)));
    let mut notices = story.notices;
    notices.extend(options.unused_grid_notice());
    Ok((serde_json::to_string(&named)?, notices))
}
