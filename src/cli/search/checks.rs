//! Holds the lines of a file to what a search can print, since parts of them go into commands.

use anyhow::{Context, ensure};

use super::lines::{MAX_SHARDS, ObjectLine, RuleLine, Run};
use crate::formats;
use crate::life::check_density;
use crate::scene::{Options, parse_rule, spell_rule};

/// No object that a census can confirm is near this size.
const MAX_PATTERN_BYTES: usize = 1_000_000;

pub fn check_run(run: &Run) -> anyhow::Result<()> {
    let Run { shard, shards, .. } = *run;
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

/// The line with its rule in Lifecube's own spelling.
pub fn checked_rule(line: RuleLine) -> anyhow::Result<RuleLine> {
    check_density(line.density)?;
    ensure!(!line.size.contains(&0), "a side of its size is 0");
    let rule = match parse_rule(&line.rule, Some(line.dimensions))? {
        (rule, Some(grid)) => spell_rule(&rule, grid),
        (rule, None) => rule.to_string(),
    };
    Ok(RuleLine { rule, ..line })
}

pub fn checked_object(line: ObjectLine) -> anyhow::Result<ObjectLine> {
    check_density(line.density)?;
    if let Some(text) = &line.pattern {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || " \n#=,-./$!+*@".contains(c);
        let is_whole = text.len() <= MAX_PATTERN_BYTES
            && text.find('!') == text.trim_end().len().checked_sub(1);
        ensure!(
            is_whole && text.chars().all(is_plain),
            "its pattern is not plain RLE"
        );
        formats::read(text.as_bytes(), "", &Options::default()).context("in its pattern")?;
    }
    Ok(line)
}
