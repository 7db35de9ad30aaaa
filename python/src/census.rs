//! The census: counts the objects that soups leave.

use std::sync::atomic::{AtomicBool, Ordering};

use analysis::census::Census;
use analysis::{BatchRunner, name_of};
use anyhow::Context;
use formats::ObjectLine;
use pyo3::prelude::*;
use rayon::ThreadPoolBuilder;
use scene::{Draft, Options};

use crate::options::OptionTexts;
use crate::threads::interruptibly;

/// Returns JSON with the name and the command line's row for each object, and notices. A `thread_count` of 0 means one
/// for each core.
#[pyfunction]
pub fn census(
    py: Python<'_>,
    options: OptionTexts,
    soups: u64,
    thread_count: usize,
) -> PyResult<(String, Vec<String>)> {
    interruptibly(py, move |stop| count(&options, soups, thread_count, stop))
}

fn count(
    texts: &OptionTexts,
    soups: u64,
    threads: usize,
    stop: &AtomicBool,
) -> anyhow::Result<(String, Vec<String>)> {
    let options = texts.parse(None)?;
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
