//! The record that identifies a search and one of its shards.

use anyhow::ensure;
use serde::{Deserialize, Serialize};

pub const MAX_SHARDS: u64 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SearchKind {
    Rules,
    Soups,
    Ships,
    Collisions,
    Catalysts,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunInfo {
    pub search: SearchKind,
    pub version: String,
    pub settings: String,
    pub seed: u64,
    pub count: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub top: Option<usize>,
    pub shard: u64,
    pub shards: u64,
    /// The number of finds that this shard printed, one to a line.
    pub lines: usize,
    pub stopped: bool,
}

impl RunInfo {
    /// Validates a record that was read from a file.
    pub fn check(&self) -> anyhow::Result<()> {
        let Self { shard, shards, .. } = *self;
        ensure!(
            (1..=MAX_SHARDS).contains(&shards),
            "shards is {shards}, and must be from 1 to {MAX_SHARDS}"
        );
        ensure!(
            (1..=shards).contains(&shard),
            "shard is {shard}, and must be from 1 to {shards}"
        );
        Ok(())
    }

    /// The number of items in this shard.
    pub fn items(&self) -> u64 {
        (self.count + self.shards - self.shard) / self.shards
    }

    /// The index in the whole search of one of this shard's items.
    pub fn index_of(&self, item: u64) -> u64 {
        item * self.shards + self.shard - 1
    }
}
