//! Times the chunked engine on soups, beside Golly's algorithms that also step a generation at a time.
//!
//! The benchmark needs `bgolly`.
#![allow(clippy::print_stdout, reason = "the report is the benchmark's purpose")]

#[allow(dead_code, reason = "this benchmark reads no reports")]
mod processes;

use std::path::Path;

use anyhow::Result;
use processes::{gain, make_file, time_golly, time_lifecube};

/// The workloads: a name, the flags that make the file, Golly's algorithm and the generations to run.
const WORK: [(&str, &str, &str, u64); 8] = [
    (
        "2048^2 soup, infinite",
        "--rule B3/S23 --soup 2048 --density 0.5",
        "QuickLife",
        4000,
    ),
    (
        "1024^2 soup, torus",
        "--rule B3/S23:T1024 --soup full --density 0.5",
        "QuickLife",
        4000,
    ),
    (
        "Brian's Brain, 512^2 torus",
        "--rule /2/3:T512 --soup full --density 0.5",
        "Generations",
        1500,
    ),
    (
        "tlife, 2048^2 soup",
        "--rule B3/S2-i34q --soup 2048 --density 0.5",
        "QuickLife",
        2000,
    ),
    (
        "Just Friends, 2048^2 soup",
        "--rule B2-a/S12 --soup 2048 --density 0.3",
        "QuickLife",
        2000,
    ),
    (
        "Snowflakes, 2048^2 soup",
        "--rule B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e --soup 2048 --density 0.3",
        "QuickLife",
        2000,
    ),
    (
        "Many letters, 2048^2 soup",
        "--rule B2ek3-ajny4ajqr5a/S02ack3ackny4aq5y --soup 2048 --density 0.3",
        "QuickLife",
        2000,
    ),
    (
        "Bosco, 1024^2 torus",
        "--rule R5,C0,M1,S34..58,B34..45,NM:T1024,1024 --soup full --density 0.5",
        "Larger than Life",
        300,
    ),
];

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("start.rle");
    for (name, flags, algorithm, generations) in WORK {
        make_file(flags, &file)?;
        compare(name, &file, algorithm, generations)?;
    }
    Ok(())
}

fn compare(name: &str, file: &Path, algorithm: &str, generations: u64) -> Result<()> {
    // A single increment saves Golly from counting the population at every generation.
    let golly = time_golly(
        file,
        algorithm,
        &format!("-m {generations} -i {generations}"),
    )?;
    let ours = time_lifecube(file, &format!("--engine chunked -n {generations}"))?;
    println!(
        "{name:<28} {generations:>7} generations: {algorithm:<16} {:>7.3} s, Lifecube {:.3} s, {:>6.1}x",
        golly.seconds,
        ours.seconds,
        gain(name, &ours, &golly)?
    );
    Ok(())
}
