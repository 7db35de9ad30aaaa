//! Times the gpu engine beside the chunked one, through `lifecube run`.
//!
//! Two runs of different lengths are subtracted, which leaves out opening the device and uploading the world.
#![allow(clippy::print_stdout, reason = "the report is the benchmark's purpose")]

use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// A rule, and the sides of its wrapping world.
const WORK: [(&str, &[u64]); 4] = [
    ("4-7/6-8/10", &[256, 256, 256]),
    ("4-7/6-8/10", &[1024, 1024, 1024]),
    ("4-9/6-8/2", &[1024, 1024, 1024]),
    ("B3/S23", &[16384, 16384]),
];

const FIRST_GENERATIONS: u64 = 4;

/// The longer run is lengthened until it takes this many seconds more than the shorter.
const MIN_SECONDS: f64 = 1.0;

fn main() -> Result<()> {
    let adapter = session::gpu::find_adapter()?;
    println!(
        "On {}, in billion cells a second.\n",
        adapter.get_info().name
    );
    for (rule, sides) in WORK {
        let size = sides
            .iter()
            .map(u64::to_string)
            .collect::<Vec<_>>()
            .join("x");
        let billions = sides.iter().product::<u64>() as f64 / 1e9;
        let (gpu, gpu_report) = time_step(rule, &size, "gpu")?;
        let (cpu, cpu_report) = time_step(rule, &size, "chunked")?;
        ensure!(
            ["alive", "fading"]
                .iter()
                .all(|field| gpu_report[field] == cpu_report[field]),
            "the engines disagree on {rule} at {size}"
        );
        println!(
            "{rule:<20} {size:<15} gpu {:>8.1}, chunked {:>6.1}, {:>6.2}x",
            billions / gpu,
            billions / cpu,
            cpu / gpu
        );
    }
    Ok(())
}

/// Returns the seconds of one step, and the report of the shorter run.
fn time_step(rule: &str, size: &str, engine: &str) -> Result<(f64, Value)> {
    let run = |generations: u64| {
        let flags = format!(
            "run --json --soup full --density 0.4 --rule {rule} --size {size} --edges wrap --engine {engine} -n {generations}"
        );
        let output = Command::new(env!("CARGO_BIN_EXE_lifecube"))
            .args(flags.split(' '))
            .output()?;
        let errors = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "{errors}");
        let report: Value = serde_json::from_slice(&output.stdout)?;
        ensure!(report["engine"] == engine, "{engine} did not run: {errors}");
        let seconds = report["step_seconds"].as_f64().context("no time")?;
        Ok((seconds, report))
    };
    let (short, report) = run(FIRST_GENERATIONS)?;
    let mut more = 8;
    loop {
        let (long, _) = run(FIRST_GENERATIONS + more)?;
        if long - short >= MIN_SECONDS {
            return Ok(((long - short) / more as f64, report));
        }
        more *= 4;
    }
}
