//! Times whole runs of `lifecube` and of `bgolly`, each on one thread.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

const LIFECUBE: &str = env!("CARGO_BIN_EXE_lifecube");

pub struct Timed {
    pub seconds: f64,
    pub cells: u64,
}

/// Saves the world that `flags` describe.
pub fn make_file(flags: &str, file: &Path) -> Result<()> {
    let mut command = Command::new(LIFECUBE);
    command.arg("run").args(flags.split(' '));
    run(command.arg("-o").arg(file)).map(drop)
}

/// Opens a file, and returns what `run --json` says of it.
pub fn lifecube_report(file: &Path) -> Result<serde_json::Value> {
    let printed = run(Command::new(LIFECUBE).args(["run", "--json"]).arg(file))?;
    Ok(serde_json::from_str(&printed)?)
}

pub fn time_lifecube(file: &Path, flags: &str) -> Result<Timed> {
    let mut command = Command::new(LIFECUBE);
    command.args(["run", "--threads", "1", "--json"]);
    let (seconds, printed) = best(command.args(flags.split(' ')).arg(file))?;
    let report: serde_json::Value = serde_json::from_str(&printed)?;
    let count = |field| report[field].as_u64().context("too many cells to compare");
    let cells = count("alive")? + count("fading")?;
    Ok(Timed { seconds, cells })
}

pub fn time_golly(file: &Path, algorithm: &str, flags: &str) -> Result<Timed> {
    let command = |quietness: &[&str]| {
        let mut command = Command::new("bgolly");
        command
            .args(["-a", algorithm])
            .args(quietness)
            .args(flags.split(' '))
            .arg(file);
        command
    };
    // In a bounded world Golly would count the cells of every generation, so the timed runs print nothing.
    let (seconds, _) = best(&mut command(&["-q", "-q"]))?;
    let printed = run(&mut command(&[]))?;
    let last_count = printed.rsplit(':').next().unwrap_or_default();
    let cells = last_count.trim().replace(',', "").parse()?;
    Ok(Timed { seconds, cells })
}

/// Returns how many times as fast `ours` is. Both runs must have reached the same population.
pub fn gain(name: &str, ours: &Timed, other: &Timed) -> Result<f64> {
    ensure!(
        ours.cells == other.cells,
        "{name}: one run has {} cells, and the other {}",
        ours.cells,
        other.cells
    );
    Ok(other.seconds / ours.seconds)
}

/// Repeats a command for half a second, and returns the shortest time and the output.
fn best(command: &mut Command) -> Result<(f64, String)> {
    let began = Instant::now();
    let mut shortest = f64::INFINITY;
    loop {
        let start = Instant::now();
        let printed = run(command)?;
        shortest = shortest.min(start.elapsed().as_secs_f64());
        if began.elapsed().as_millis() >= 500 {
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
