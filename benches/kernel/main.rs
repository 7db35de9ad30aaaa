//! Times the 3D kernel beside the baseline, and prints the ratios. Each figure is the best of a few rounds.
#![allow(clippy::print_stdout, reason = "the report is the benchmark's purpose")]

mod baseline;

use std::hint::black_box;
use std::time::Instant;

use anyhow::{Result, ensure};
use baseline::{Baseline, CELLS, SIDE};
use life::InstructionSet;
use lifecube::{Cell, Dimensions, Edges, Limits, Pattern, Soup, SoupExtent, Topology, Universe};

const WARM_UP: u64 = 60;
const TIMED: u64 = 40;
const ROUNDS: usize = 9;

fn main() -> Result<()> {
    let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let one_thread = pool(1)?;
    let two_threads = pool(2)?;
    let (baseline_seconds, baseline_alive) = time_baseline();
    let row = |work: &str, cells: usize, seconds: f64| {
        let rate = cells as f64 / seconds;
        let ratio = cells as f64 / seconds / (CELLS as f64 / baseline_seconds);
        println!(
            "{work:<34} {:>9.3} ms {:>8.2} G cells/s {ratio:>8.1}x baseline",
            seconds * 1e3,
            rate / 1e9
        );
    };
    println!(
        "Rule 4-7/6-8/10, wrapping, a full soup at 25%, generations 60 to 100. Times are for one step.\n"
    );
    row("256^3, baseline", CELLS, baseline_seconds);

    let mut world = one_thread.install(baseline_world)?;
    for level in InstructionSet::available().into_iter().rev() {
        world.use_instruction_set(level);
        let (seconds, stepped) = one_thread.install(|| time_steps(&world))?;
        ensure!(
            stepped.population().alive == baseline_alive,
            "{} disagrees with the baseline",
            level.name()
        );
        row(&format!("256^3, {}", level.name()), CELLS, seconds);
    }
    let (alone, stepped) = one_thread.install(|| time_steps(&world))?;
    let (shared, stepped_in_parallel) = two_threads.install(|| time_steps(&world))?;
    ensure!(
        stepped.pattern() == stepped_in_parallel.pattern(),
        "two threads give other cells"
    );
    row("256^3, two threads", CELLS, shared);

    let time_soup = |side, extent, warm_up| {
        one_thread
            .install(|| Ok::<_, anyhow::Error>(time_steps(&soup_world(side, extent, warm_up)?)?.0))
    };
    row(
        "60^3",
        60usize.pow(3),
        time_soup(60, SoupExtent::Full, WARM_UP)?,
    );
    let full = time_soup(512, SoupExtent::Full, WARM_UP)?;
    row("512^3", 512usize.pow(3), full);
    let small = time_soup(512, SoupExtent::Side(20), 0)?;
    let touching = time_touching(CELLS);
    row("256^3, only touching the planes", CELLS, touching);
    row(
        "512^3, only touching the planes",
        8 * CELLS,
        time_touching(8 * CELLS),
    );

    let mut visible = 0;
    let listing = best_of(ROUNDS, || {
        visible = 0;
        stepped.visible_cells(|_, cells| {
            visible += black_box(cells).len();
            true
        });
    });
    println!("\nTwo threads: {:.2}x one", alone / shared);
    println!(
        "A soup of side 20 in 512^3, generations 0 to 40: {:.0}x a full one",
        full / small
    );
    println!(
        "Listing {visible} visible cells: {:.1} ms, {:.1}x faster than a baseline step",
        listing * 1e3,
        baseline_seconds / listing
    );
    println!(
        "A step takes {:.1}x as long as touching its planes",
        alone / touching
    );
    println!(
        "Memory: {:.2} bytes a cell",
        stepped.memory() as f64 / CELLS as f64
    );
    Ok(())
}

fn best_of(rounds: usize, mut work: impl FnMut()) -> f64 {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64()
    };
    (0..rounds).map(time).fold(f64::INFINITY, f64::min)
}

/// Returns the seconds that a step takes, and the number of live cells at the end.
fn time_baseline() -> (f64, u64) {
    let mut world = Baseline::new();
    (0..WARM_UP).for_each(|_| world.step());
    (
        best_of(TIMED as usize / 10, || (0..10).for_each(|_| world.step())) / 10.0,
        world.alive(),
    )
}

/// Returns the seconds that a step takes, and the world at the end.
fn time_steps(start: &Universe) -> Result<(f64, Universe)> {
    let mut best = f64::INFINITY;
    let mut world = start.clone();
    for _ in 0..ROUNDS {
        world = start.clone();
        let began = Instant::now();
        world.advance(TIMED)?;
        best = best.min(began.elapsed().as_secs_f64());
    }
    Ok((best / TIMED as f64, world))
}

fn empty_world(side: u32) -> Result<Universe> {
    Ok(Universe::new(
        "4-7/6-8/10".parse()?,
        Topology::new(Dimensions::Three, [side; 3], Edges::Wrap),
        Limits::default(),
    )?)
}

fn baseline_world() -> Result<Universe> {
    let position = |index: usize| {
        [index, index / SIDE, index / SIDE / SIDE]
            .map(|place| (place % SIDE) as i64 - SIDE as i64 / 2)
    };
    let cells = (0..CELLS)
        .filter(|&index| baseline::starts_alive(index))
        .map(position)
        .map(Cell::alive);
    let mut world = empty_world(SIDE as u32)?;
    world.insert(&Pattern::from_cells(cells)?)?;
    world.advance(WARM_UP)?;
    Ok(world)
}

fn soup_world(side: u32, extent: SoupExtent, warm_up: u64) -> Result<Universe> {
    let mut world = empty_world(side)?;
    world.sow(Soup {
        extent,
        ..Soup::default()
    })?;
    world.advance(warm_up)?;
    Ok(world)
}

/// Times the floor that memory sets: copying the live plane, and updating the four fade planes in place.
fn time_touching(cells: usize) -> f64 {
    let mut front = vec![1u64; cells / 64];
    let mut back = vec![1u64; cells / 64];
    let mut fade = vec![1u64; 4 * cells / 64];
    best_of(4 * ROUNDS, || {
        fearless_simd::dispatch!(fearless_simd::Level::new(), _ => {
            back.iter_mut().zip(&front).for_each(|(back, front)| *back = !front);
            fade.iter_mut().for_each(|word| *word = !*word);
        });
        std::mem::swap(black_box(&mut front), black_box(&mut back));
        black_box(&mut fade);
    })
}
