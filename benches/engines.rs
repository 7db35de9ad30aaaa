//! Times `auto` beside the better engine, and HashLife's gain in 3D.
//!
//! The benchmark needs Golly's patterns, in `GOLLY_PATTERNS` or where Debian puts them. `auto` or `solid` after `--`
//! runs one part.
#![allow(clippy::print_stdout, reason = "the report is the benchmark's purpose")]

#[allow(dead_code, reason = "this benchmark does not run Golly")]
mod processes;

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use processes::{Timed, gain, make_file, time_lifecube};

const MEGABYTES: u32 = 2000;

/// A name, the flags that make the file, and the generations to run. `@` stands for Golly's folder.
type Run = (&'static str, &'static str, u64);

const FOR_AUTO: [Run; 10] = [
    (
        "2048^2 soup",
        "--rule B3/S23 --soup 2048 --density 0.5",
        4000,
    ),
    (
        "256^2 soup, to its ash",
        "--rule B3/S23 --soup 256 --density 0.5",
        1_000_000,
    ),
    (
        "Brian's Brain",
        "--rule /2/3 --dimensions 2 --soup 64",
        2000,
    ),
    (
        "Diamoeba, which freezes",
        "--rule B35678/S5678 --soup 800 --density 0.52 --seed 3",
        3000,
    ),
    ("Rabbits", "--preset rabbits", 100_000),
    (
        "Turing machine",
        "@/Life/Signal-Circuitry/Turing-Machine-3-state.rle",
        10_000,
    ),
    (
        "Turing machine",
        "@/Life/Signal-Circuitry/Turing-Machine-3-state.rle",
        100_000,
    ),
    ("Breeder", "@/Life/Breeders/breeder.lif", 10_000),
    (
        "3D soup, 4/4/5",
        "--rule 4/4/5 --edges infinite --soup 60 --density 0.1",
        400,
    ),
    (
        "3D soup, 5-7/6/2",
        "--rule 5-7/6/2 --edges infinite --soup 200",
        4000,
    ),
];

const SOLID: [Run; 3] = [
    (
        "Crystal, 0-6/1/2/N",
        "--rule 0-6/1/2/N --edges infinite --soup 1 --density 1",
        512,
    ),
    (
        "Crystal, 0-6/1,3/2/N",
        "--rule 0-6/1,3/2/N --edges infinite --soup 1 --density 1",
        512,
    ),
    (
        "Replicator",
        "--rule 1,3,5,7/1,3,5,7/2/C --edges infinite --soup 4",
        512,
    ),
];

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("start.ron");
    let asked: Vec<_> = std::env::args().skip(1).collect();
    let asked: Vec<_> = asked
        .iter()
        .filter(|word| !word.starts_with("--"))
        .collect();
    let is_asked = |part| asked.is_empty() || asked.iter().any(|word| *word == part);
    if is_asked("auto") {
        auto_beside_the_better_engine(&file)?;
    }
    if is_asked("solid") {
        gain_in_3d(&file)?;
    }
    Ok(())
}

fn golly_folder() -> PathBuf {
    let named = std::env::var_os("GOLLY_PATTERNS");
    named.map_or("/usr/share/golly/Patterns".into(), PathBuf::from)
}

fn time_engine(file: &Path, engine: &str, generations: u64) -> Result<Timed> {
    let flags = format!("--engine {engine} --max-memory {MEGABYTES} -n {generations}");
    time_lifecube(file, &flags)
}

fn auto_beside_the_better_engine(file: &Path) -> Result<()> {
    for (name, flags, generations) in FOR_AUTO {
        make_file(&flags.replace('@', &golly_folder().to_string_lossy()), file)?;
        let chunked = time_engine(file, "chunked", generations)?;
        let hashlife = time_engine(file, "hashlife", generations)?;
        let auto = time_engine(file, "auto", generations)?;
        let slowdown = gain(name, &chunked, &auto)?.max(gain(name, &hashlife, &auto)?);
        println!(
            "{name:<24} {generations:>8}: chunked {:>6.3} s, hashlife {:>6.3} s, auto {:.3} s, {slowdown:.2} times the better",
            chunked.seconds, hashlife.seconds, auto.seconds
        );
    }
    Ok(())
}

fn gain_in_3d(file: &Path) -> Result<()> {
    let compare = |name: &str, generations: u64| {
        let chunked = time_engine(file, "chunked", generations)?;
        let hashlife = time_engine(file, "hashlife", generations)?;
        println!(
            "{name:<24} {generations:>8}: chunked {:>6.3} s, hashlife {:.3} s, {:.1}x",
            chunked.seconds,
            hashlife.seconds,
            gain(name, &hashlife, &chunked)?
        );
        anyhow::Ok(())
    };
    make_fleet(file)?;
    compare("Fleet of 512 gliders", 4096)?;
    for (name, flags, generations) in SOLID {
        make_file(flags, file)?;
        compare(name, generations)?;
    }
    Ok(())
}

/// Writes a fleet of 512 gliders. The gliders are 25 cells apart, which lines up with no node of a tree.
fn make_fleet(file: &Path) -> Result<()> {
    let list = file.with_extension("csv");
    make_file("--preset glider-4555", &list)?;
    let mut fleet = String::new();
    for row in std::fs::read_to_string(&list)?.lines().skip(1) {
        let numbers = row.split(',').map(str::parse);
        let [x, y, z, _state] = numbers.collect::<Result<Vec<i64>, _>>()?[..] else {
            bail!("{row:?} is not a cell");
        };
        for glider in 0..512 {
            let [dx, dy, dz] = [glider % 8, glider / 8 % 8, glider / 64].map(|place| 25 * place);
            writeln!(fleet, "{},{},{}", x + dx, y + dy, z + dz)?;
        }
    }
    std::fs::write(&list, fleet)?;
    let flags = format!("{} --rule 4-5/5/2 --edges infinite", list.display());
    make_file(&flags, file)
}
