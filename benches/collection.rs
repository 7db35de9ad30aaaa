//! Times `auto` beside Golly's best algorithm on a random sample of a pattern collection, and prints the worst cases.
//!
//! Each pattern runs for the first power of two of generations on which Golly needs a quarter of a second. The
//! benchmark needs `bgolly`. Its arguments are `[SAMPLES [SEED [FOLDER]]]`, and Golly's rules must be beside the folder.
#![allow(clippy::print_stdout, reason = "the report is the benchmark's purpose")]

#[allow(dead_code, reason = "this benchmark makes no files")]
mod processes;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use life::{Dimensions, Family, Rule};
use processes::{Timed, gain, lifecube_report, time_golly, time_lifecube};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

const GOLLY_SECONDS: f64 = 0.25;
const TIME_LIMIT_SECONDS: f64 = 3.0;
const MEGABYTES: u32 = 2000;

/// A pattern that Golly takes this many doublings into the future in less than [`GOLLY_SECONDS`] is left out.
const MAX_EXPONENT: u32 = 40;

const WORST_SHOWN: usize = 5;

struct Pattern<'a> {
    file: &'a Path,
    rules: &'a Path,
    first_generation: u64,
}

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1).filter(|word| word != "--bench");
    let samples = arguments.next().map_or(Ok(60), |word| word.parse())?;
    let seed = arguments.next().map_or(Ok(1), |word| word.parse())?;
    let folder = arguments
        .next()
        .map_or("/usr/share/golly/Patterns".into(), PathBuf::from);
    let rules = folder.with_file_name("Rules");
    let mut files = Vec::new();
    list_files(&folder, &mut files).with_context(|| format!("cannot read {}", folder.display()))?;
    files.sort();
    files.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));

    let mut families = BTreeMap::<_, Vec<(f64, String)>>::new();
    for file in &files {
        if families.values().map(Vec::len).sum::<usize>() == samples {
            break;
        }
        let name = file.strip_prefix(&folder)?.display();
        match compare(file, &rules)? {
            Ok((family, ratio, detail)) => {
                let line = format!("{ratio:>7.2}x {name}: {detail}");
                println!("{line}");
                families.entry(family).or_default().push((ratio, line));
            }
            Err(reason) => println!("left out {name}: {reason}"),
        }
    }
    for (family, mut rows) in families {
        rows.sort_by(|a, b| a.0.total_cmp(&b.0));
        let logarithms: f64 = rows.iter().map(|(ratio, _)| ratio.ln()).sum();
        let mean = (logarithms / rows.len() as f64).exp();
        let median = rows[rows.len() / 2].0;
        println!(
            "\n{family}: {} patterns, geometric mean {mean:.1}x, median {median:.1}x. The worst:",
            rows.len()
        );
        for (_, line) in rows.iter().take(WORST_SHOWN) {
            println!("{line}");
        }
    }
    Ok(())
}

fn list_files(folder: &Path, files: &mut Vec<PathBuf>) -> std::io::Result<()> {
    for entry in folder.read_dir()? {
        let path = entry?.path();
        if path.is_dir() {
            list_files(&path, files)?;
        } else {
            files.push(path);
        }
    }
    Ok(())
}

/// Returns the rule's family, how many times as fast Lifecube is, and the times. The inner error says why a file is
/// left out, and the outer one is a run that failed or that gave another population.
fn compare(file: &Path, rules: &Path) -> Result<Result<(&'static str, f64, String), &'static str>> {
    let Ok(report) = lifecube_report(file) else {
        return Ok(Err("Lifecube does not open it"));
    };
    let (family, algorithms) = family_of(report["rule"].as_str().unwrap_or_default());
    let pattern = Pattern {
        file,
        rules,
        first_generation: report["generation"].as_u64().unwrap_or(0),
    };
    let Some((exponent, algorithm)) = pattern.calibrate(algorithms)? else {
        return Ok(Err("Golly does not run it, or never needs long enough"));
    };
    let flags = pattern.golly_flags(exponent);
    let golly = time_golly(file, algorithm, &flags)?;
    let ours: Timed = time_lifecube(file, &format!("--max-memory {MEGABYTES} -n 2^{exponent}"))?;
    let ratio = gain(&file.display().to_string(), &ours, &golly)?;
    let times = format!(
        "2^{exponent}, {algorithm} {:.3} s, Lifecube {:.3} s",
        golly.seconds, ours.seconds
    );
    Ok(Ok((family, ratio, times)))
}

/// A rule's family, and Golly's algorithms for that family.
fn family_of(text: &str) -> (&'static str, &'static [&'static str]) {
    let rule = Rule::parse(text, Dimensions::Two)
        .ok()
        .filter(|_| Rule::is_rulestring(text));
    let algorithms: &[_] = match rule {
        Some(rule) if rule.states() > 2 => &["Generations"],
        _ => &["HashLife", "QuickLife"],
    };
    match rule.map(|rule| rule.family()) {
        Some(Family::Totalistic(_)) => ("Totalistic", algorithms),
        Some(Family::NonTotalistic(_)) => ("Non-totalistic", algorithms),
        Some(Family::Range(_) | Family::Cyclic(_)) => ("Range rules", &["Larger than Life"]),
        Some(Family::Table(_)) | None => ("Rule tables", &["RuleLoader"]),
    }
}

impl Pattern<'_> {
    /// Finds the exponent of the run's length, and Golly's quickest algorithm for that run.
    fn calibrate(&self, algorithms: &[&'static str]) -> Result<Option<(u32, &'static str)>> {
        let mut algorithms = algorithms.to_vec();
        let mut exponent = 4;
        while exponent <= MAX_EXPONENT {
            let mut best = TIME_LIMIT_SECONDS;
            for index in 0..algorithms.len() {
                if let Some(seconds) = self.golly_seconds(algorithms[index], exponent, best)? {
                    best = seconds;
                    algorithms.swap(0, index);
                }
            }
            if best >= GOLLY_SECONDS {
                return Ok((best < TIME_LIMIT_SECONDS).then_some((exponent, algorithms[0])));
            }
            // A doubling can multiply the time by 8, so only a very quick run skips any.
            exponent += if 16.0 * best < GOLLY_SECONDS { 2 } else { 1 };
        }
        Ok(None)
    }

    fn golly_flags(&self, exponent: u32) -> String {
        let generations = 1_u64 << exponent;
        let last = self.first_generation + generations;
        format!(
            "-s {}/ -M {MEGABYTES} -m {last} -i {generations}",
            self.rules.display()
        )
    }

    /// Times one run, unless it fails or takes longer than `limit` seconds.
    fn golly_seconds(&self, algorithm: &str, exponent: u32, limit: f64) -> Result<Option<f64>> {
        let mut command = Command::new("bgolly");
        command
            .args(["-q", "-q", "-a", algorithm])
            .args(self.golly_flags(exponent).split(' '));
        command
            .arg(self.file)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let began = Instant::now();
        let mut child = command.spawn().context("cannot run bgolly")?;
        while began.elapsed().as_secs_f64() < limit {
            if let Some(status) = child.try_wait()? {
                return Ok(status.success().then(|| began.elapsed().as_secs_f64()));
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        child.kill()?;
        child.wait()?;
        Ok(None)
    }
}
