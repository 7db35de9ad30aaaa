//! Times range rules in 3D on one thread, to show how the cost of a cell grows with the range.
#![allow(clippy::print_stdout, reason = "the report is the benchmark's purpose")]

use std::time::Instant;

use anyhow::{Result, ensure};
use lifecube::{Dimensions, Edges, Limits, Soup, SoupExtent, Topology, Universe};

const SIDE: u32 = 128;
const GENERATIONS: u32 = 20;

fn main() -> Result<()> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build_global()?;
    for shape in ["cube", "octahedron", "ball"] {
        let mut first = None;
        for range in [2, 3, 5, 10, 20] {
            let seconds = seconds_a_generation(&flipping_rule(range, shape))?;
            let cost = seconds / *first.get_or_insert(seconds);
            println!(
                "{shape:<10} range {range:>2}: {:>6.1} generations a second, {cost:.2} times the cost of range 2",
                1.0 / seconds
            );
        }
    }
    Ok(())
}

/// Spells a rule under which every cell changes in every generation, so no part of the world ever sleeps.
fn flipping_rule(range: u32, shape: &str) -> String {
    let inside = |[x, y, z]: [i64; 3], range: i64| match shape {
        "octahedron" => x.abs() + y.abs() + z.abs() <= range,
        "ball" => x * x + y * y + z * z <= range * range + range,
        _ => true,
    };
    let range = i64::from(range);
    let along = || -range..=range;
    let offsets = along().flat_map(|z| along().flat_map(move |y| along().map(move |x| [x, y, z])));
    let neighbours = offsets.filter(|&offset| inside(offset, range)).count() - 1;
    format!("R{range},C2,S0,B1-{neighbours},N{shape}")
}

fn seconds_a_generation(rule: &str) -> Result<f64> {
    let cube = Topology::new(Dimensions::Three, [SIDE; 3], Edges::Wrap);
    let mut universe = Universe::new(rule.parse()?, cube, Limits::default())?;
    universe.sow(Soup {
        extent: SoupExtent::Full,
        density: 0.5,
        seed: 1,
    })?;
    let began = Instant::now();
    universe.advance(GENERATIONS.into())?;
    let seconds = began.elapsed().as_secs_f64();
    ensure!(
        universe.population().alive > u64::from(SIDE.pow(3) / 3),
        "{rule} did not keep the world busy"
    );
    Ok(seconds / f64::from(GENERATIONS))
}
