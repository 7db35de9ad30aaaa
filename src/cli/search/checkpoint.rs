//! What a search has done so far, and the checkpoint that keeps it on disk.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};
use session::storage::disk;
use session::storage::disk::AtomicFile;

use super::lines::{Line, json_error};
use super::run::{RunInfo, SearchKind};
use crate::cli::output;

/// The version of a search's checkpoints. Those of collisions in version 1 lack the fate of each object.
fn version_of(search: SearchKind) -> u32 {
    match search {
        SearchKind::Collisions => 2,
        _ => 1,
    }
}

const MIN_SAVE_INTERVAL: Duration = Duration::from_secs(1);

/// After a save, the search runs for this many times as long as the save took before it saves again.
const WORK_PER_SAVE: u32 = 100;

pub struct Batch<L> {
    pub items: Range<u64>,
    pub lines: Vec<L>,
}

#[derive(Serialize, Deserialize)]
struct Checkpoint<Lines> {
    lifecube_checkpoint: u32,
    run: RunInfo,
    done: u64,
    lines: Lines,
}

pub struct SearchProgress<'a, L> {
    run: &'a RunInfo,
    path: Option<&'a Path>,
    /// The number of the shard's items, from the first on, that `lines` covers.
    done: u64,
    lines: Vec<L>,
    consolidated_lines: usize,
    /// Batches that finished before an earlier batch, keyed by their first item.
    out_of_order: BTreeMap<u64, Batch<L>>,
    next_save: Instant,
}

impl<'a, L: Line> SearchProgress<'a, L> {
    pub fn open(run: &'a RunInfo, path: Option<&'a Path>) -> anyhow::Result<Self> {
        let mut progress = Self {
            run,
            path,
            done: 0,
            lines: Vec::new(),
            consolidated_lines: 0,
            out_of_order: BTreeMap::new(),
            next_save: Instant::now(),
        };
        if let Some(path) = path.filter(|path| path.exists()) {
            let resumed = progress.resume(path);
            resumed.with_context(|| format!("cannot resume from {path:?}"))?;
        }
        // Saving at once reveals an unwritable path now, and not hours from now.
        progress.save()?;
        Ok(progress)
    }

    fn resume(&mut self, path: &Path) -> anyhow::Result<()> {
        let bytes = disk::read(path)?;
        if bytes.is_empty() {
            return Ok(());
        }
        let text = formats::decode_text(&bytes)?;
        let saved: Checkpoint<serde_json::Value> = serde_json::from_str(&text)
            .map_err(json_error)
            .context("it is not a search's checkpoint")?;
        ensure!(
            saved.lifecube_checkpoint <= version_of(saved.run.search),
            "the checkpoint needs a newer Lifecube"
        );
        let is_outdated = saved.lifecube_checkpoint < version_of(saved.run.search);
        // `--count` may grow when a search resumes, except in a search for collisions, where the count is
        // computed and must match.
        let comparable = RunInfo {
            count: match self.run.search {
                SearchKind::Collisions if !is_outdated => saved.run.count,
                _ => self.run.count,
            },
            version: self.run.version.clone(),
            ..saved.run.clone()
        };
        let RunInfo {
            shard,
            shards,
            seed,
            settings,
            ..
        } = &saved.run;
        ensure!(
            comparable == *self.run,
            "it is from another search: shard {shard}/{shards} of {settings:?}, with seed {seed}"
        );
        if is_outdated {
            output::notices(&[
                "The checkpoint is from a release that recorded less about each find, so the search starts again."
                    .to_owned(),
            ]);
            return Ok(());
        }
        if saved.done > self.run.items() {
            match self.run.search {
                SearchKind::Catalysts => {
                    bail!("it has gone further than this search, which needs a larger --pairs")
                }
                _ => bail!(
                    "it has gone further than this search, whose count must be at least {}",
                    saved.run.count
                ),
            }
        }
        let lines: Vec<L> = serde_json::from_value(saved.lines).map_err(json_error)?;
        self.lines = lines
            .into_iter()
            .map(L::validated)
            .collect::<Result<_, _>>()?;
        L::make_canonical(&mut self.lines)?;
        self.done = saved.done;
        Ok(())
    }

    pub fn done(&self) -> u64 {
        self.done
    }

    pub fn into_lines(mut self) -> Vec<L> {
        self.consolidate();
        self.lines
    }

    pub fn add(&mut self, batch: Batch<L>) {
        self.out_of_order.insert(batch.items.start, batch);
        while let Some(batch) = self.out_of_order.remove(&self.done) {
            self.done = batch.items.end;
            self.lines.extend(batch.lines);
        }
        if self.lines.len() > 2 * self.consolidated_lines + 1000 {
            self.consolidate();
        }
        if Instant::now() >= self.next_save {
            self.save_or_warn();
        }
    }

    fn consolidate(&mut self) {
        L::consolidate(&mut self.lines, self.run);
        self.consolidated_lines = self.lines.len();
    }

    /// Saves the checkpoint, and only warns on failure: a full disk is no reason to lose the search that is in memory.
    pub fn save_or_warn(&mut self) {
        if let Err(error) = self.save() {
            output::error(&error);
            self.next_save = Instant::now() + 60 * MIN_SAVE_INTERVAL;
        }
    }

    fn save(&mut self) -> anyhow::Result<()> {
        let Some(path) = self.path else {
            return Ok(());
        };
        let began = Instant::now();
        self.consolidate();
        let bytes = serde_json::to_vec(&Checkpoint {
            lifecube_checkpoint: version_of(self.run.search),
            run: self.run.clone(),
            done: self.done,
            lines: &self.lines,
        })?;
        AtomicFile::save(path, &bytes).with_context(|| output::cannot_write(path))?;
        self.next_save = Instant::now() + MIN_SAVE_INTERVAL.max(WORK_PER_SAVE * began.elapsed());
        Ok(())
    }
}
