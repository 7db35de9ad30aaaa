//! Times whole runs of `lifecube` and of `bgolly` on the same 2D files, on one thread each.
//!
//! It needs Golly. More pattern files, such as a breeder, can follow `--`: each runs for 10,000 generations.
#![allow(clippy::print_stdout, reason = "the report is the benchmark's purpose")]

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

const LIFECUBE: &str = env!("CARGO_BIN_EXE_lifecube");

/// A name, the flags that make its file, Golly's algorithm and the generations to run.
const WORK: [(&str, &str, &str, u64); 6] = [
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
    ("R-pentomino", "--preset r-pentomino", "QuickLife", 100_000),
    ("Acorn", "--preset acorn", "QuickLife", 100_000),
    ("Rabbits", "--preset rabbits", "QuickLife", 100_000),
];

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("start.rle");
    for (name, flags, algorithm, generations) in WORK {
        run(Command::new(LIFECUBE)
            .arg("run")
            .args(flags.split(' '))
            .arg("-o")
            .arg(&file))?;
        compare(name, &file, algorithm, generations)?;
    }
    for file in std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with("--"))
    {
        compare(
            file.rsplit('/').next().unwrap_or_default(),
            Path::new(&file),
            "QuickLife",
            10_000,
        )?;
    }
    Ok(())
}

fn compare(name: &str, file: &Path, algorithm: &str, generations: u64) -> Result<()> {
    let count = generations.to_string();
    // One increment spares Golly from counting the population at every generation.
    let (golly_seconds, printed) = best(
        Command::new("bgolly")
            .args(["-a", algorithm, "-m", &count, "-i", &count])
            .arg(file),
    )?;
    let golly_cells: u64 = printed
        .rsplit(':')
        .next()
        .unwrap_or_default()
        .trim()
        .replace(',', "")
        .parse()?;
    let (seconds, printed) = best(
        Command::new(LIFECUBE)
            .args(["run", "--threads", "1", "--json", "-n", &count])
            .arg(file),
    )?;
    let report: serde_json::Value = serde_json::from_str(&printed)?;
    let cells: u64 = ["alive", "fading"]
        .into_iter()
        .filter_map(|field| report[field].as_u64())
        .sum();
    ensure!(
        cells == golly_cells,
        "{name}: Lifecube has {cells} cells, and Golly {golly_cells}"
    );
    println!(
        "{name:<28} {generations:>7} generations: {algorithm:<11} {golly_seconds:>7.3} s, Lifecube {seconds:.3} s, {:>6.1}x",
        golly_seconds / seconds
    );
    Ok(())
}

/// The shortest of as many runs as fit in two seconds, and what they print.
fn best(command: &mut Command) -> Result<(f64, String)> {
    let began = Instant::now();
    let mut shortest = f64::INFINITY;
    loop {
        let start = Instant::now();
        let printed = run(command)?;
        shortest = shortest.min(start.elapsed().as_secs_f64());
        if began.elapsed().as_secs() >= 2 {
            return Ok((shortest, printed));
        }
    }
}

fn run(command: &mut Command) -> Result<String> {
    let output = command
        .output()
        .with_context(|| format!("cannot run {:?}", command.get_program()))?;
    ensure!(
        output.status.success(),
        "{command:?} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?)
}
