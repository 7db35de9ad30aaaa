//! Times a step and its picture beside the step alone, on one thread. Each figure is a median.
#![allow(clippy::print_stdout, reason = "the report is the benchmark's purpose")]

mod watched_world;

use std::time::Instant;

use anyhow::Result;
use lifecube::{Dimensions, Edges, Soup, SoupExtent, Topology};
use watched_world::WatchedWorld;

const WARM_UP: usize = 60;
const ROUNDS: usize = 5;
const STEPS: usize = 9;

fn main() -> Result<()> {
    println!("Rule 4-7/6-8/10, wrapping, a full soup at 25%, from generation {WARM_UP}.\n");
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    for side in [256, 512] {
        let [alone, together] = one_thread.install(|| time_world(side))?;
        println!(
            "{side}^3: a step {:.2} ms, with its picture {:.2} ms, {:.2} times as long",
            alone * 1e3,
            together * 1e3,
            together / alone
        );
    }
    Ok(())
}

/// Returns the seconds that a step takes alone, and with its picture.
fn time_world(side: u32) -> Result<[f64; 2]> {
    let topology = Topology::new(Dimensions::Three, [side; 3], Edges::Wrap);
    let soup = Soup {
        extent: SoupExtent::Full,
        ..Soup::default()
    };
    let mut world = WatchedWorld::new("4-7/6-8/10".parse()?, topology, soup)?;
    for _ in 0..WARM_UP {
        world.step()?;
    }
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for (times, is_pictured) in times.iter_mut().zip([false, true]) {
            for _ in 0..STEPS {
                let began = Instant::now();
                world.step()?;
                if is_pictured {
                    world.picture()?;
                }
                times.push(began.elapsed().as_secs_f64());
            }
        }
    }
    Ok(times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    }))
}
