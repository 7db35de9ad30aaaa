//! `lifecube run`: steps a world without a window, and reports or saves the result.

mod model;
pub(super) mod output_file;
mod report;
mod stats;
mod step_loop;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use clap::Args;
use formats::link;
use life::{Limits, UniverseError};
use model::ModelArguments;
use report::Report;
use scene::parse_generations;
use session::editor::Timeline;
use session::storage::disk;
use session::storage::disk::FrameFiles;
use stats::Stats;
use step_loop::StepLoop;

use super::engine::{EngineArguments, report_gpu_fallbacks};
use super::output::{self, UsageError, cannot_write};
use super::progress::Progress;
use super::signals;
use super::threads::ThreadArguments;
use super::world::WorldArguments;

pub const EXAMPLES: &str = "\
Examples:
  lifecube run --rule 4/4/5 --seed 7 -n 100 --json     populations after 100 generations
  lifecube run --preset acorn -n 5000 --stats a.csv    populations of every generation
  lifecube run gun.rle -n 1e12 -o later.mc             a leap into deep time
  lifecube run gun.rle -o gun.cells                    convert a file
  lifecube run --preset coral -n 45 -o coral.stl       a model to print
  lifecube run --preset veils --frames 60 -o a.usda    an animation for Blender or Houdini
  lifecube run --preset coral --inside statue.stl --voxels 90 -n 60 -o a.3mf";

#[derive(Args)]
pub struct RunArguments {
    /// How many generations to step from the loaded state, as in 1000, 1e12 or 2^40
    #[arg(short = 'n', long, value_name = "GENERATIONS", default_value_t = 0, value_parser = parse_generations)]
    generations: u64,

    /// Save the result; the extension picks the format: rle, rle3, mc, mc3, cells, csv, npy, ron, or a model: glb, vox, stl, 3mf, usda, ply, vdb
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write an animation of this many frames, the first at -n. One .usda holds them all; other formats are numbered, as in NAME-0001.ply
    #[arg(long, value_name = "N", requires = "output", value_parser = clap::value_parser!(u32).range(1..=i64::from(FrameFiles::MAX_FRAMES)))]
    frames: Option<u32>,

    /// Generations between frames
    #[arg(long, value_name = "GENERATIONS", requires = "frames", default_value_t = 1, value_parser = parse_generations)]
    every: u64,

    /// Write the populations of every generation to a CSV file
    #[arg(long, value_name = "FILE.csv")]
    stats: Option<PathBuf>,

    #[command(flatten)]
    threads: ThreadArguments,

    /// The memory limit for the cells and HashLife's cache [default: 2000]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..))]
    max_memory: Option<u32>,

    /// Also print a link to the result, at the address in LIFECUBE_SITE or the window's Link dialog
    #[arg(long)]
    link: bool,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    engine: EngineArguments,

    #[command(flatten)]
    model: ModelArguments,

    #[command(flatten)]
    world: WorldArguments,
}

pub fn run(arguments: &RunArguments) -> anyhow::Result<()> {
    arguments.check_stats_path()?;
    let story = arguments.world.story()?;
    output::notices(&story.notices);
    let view = arguments.model.view(&story);
    let limits = arguments
        .max_memory
        .map_or_else(Limits::default, Limits::megabytes);
    let limits = arguments.engine.limits_for(&story, limits)?;
    let first = story.generation.checked_add(arguments.generations);
    let span = arguments
        .every
        .checked_mul(arguments.frames.map_or(0, |count| count - 1).into());
    let first = first
        .filter(|first| span.and_then(|span| first.checked_add(span)).is_some())
        .ok_or(UniverseError::LastGeneration)?;
    // The output file is checked first, so that a long run cannot end in a file that could never have been written.
    let path = arguments.output.as_deref();
    let dimensions = story.record.scene.rule.dimensions();
    let format = path.map(|path| output_file::writable_format(path, dimensions));
    let destination = path.zip(format.transpose()?);
    let exporter = destination.map(|(_, format)| arguments.model.exporter(format, &story));
    let mut exporter = exporter.transpose()?;
    let site = arguments.link.then(site_address);
    let pool = arguments.threads.pool()?;
    let timeline = Timeline::open(story, limits, 0)?;
    signals::catch();
    let stats = arguments.stats.as_deref().map(Stats::create).transpose()?;

    let opening = timeline.generation();
    let mut steps = StepLoop {
        timeline,
        stats,
        time: Duration::ZERO,
    };
    let stepped = pool.install(|| {
        let progress = Progress::counting(first - opening, "generations");
        steps.step_for(exporter.as_mut(), first, &|reached| {
            progress.set(reached - opening)
        })
    });
    // Each output is attempted, even if another has failed.
    let mut outcomes = Vec::new();
    if let (Some(count), Some((path, _))) = (arguments.frames, destination)
        && let Some(exporter) = exporter.take().filter(|_| stepped.is_ok())
    {
        let frames = (count, arguments.every);
        outcomes
            .push(pool.install(|| output_file::save_frames(exporter, &mut steps, path, frames)));
    }
    let StepLoop {
        mut timeline,
        stats,
        time,
    } = steps;
    timeline.drop_cache();
    let now = timeline.finish_generation();
    let mut link = None;
    if let Some(site) = site {
        let export = now.export(view);
        let fragment = link::write(&export).map_err(Into::into);
        outcomes.push(fragment.map(|fragment| {
            output::notices(link::left_out(&export, &fragment).as_slice());
            link = Some(link::with_address(&site, &fragment));
        }));
    }
    let seed = now.record.scene.soup().map(|soup| soup.seed);
    let report = Report::new(now.universe, time, seed, link);
    let report = if arguments.json {
        serde_json::to_string(&report)?
    } else {
        report.in_words(now.universe)
    };
    let generation = now.universe.generation();
    // The signal that stopped the stepping is read now, because saving a model clears it.
    let stopped = signals::check();
    if let (Some(exporter), Some((path, _))) = (exporter, destination) {
        let saved = output_file::save(exporter, timeline, path);
        let saved = saved.map(|notices| output::notices(&notices));
        outcomes.push(saved.with_context(|| cannot_write(path)));
    }
    outcomes.extend(stats.map(Stats::finish));
    report_gpu_fallbacks();
    outcomes.push(output::result(&report));
    outcomes.push(stepped.with_context(|| format!("stopped at generation {generation}")));
    let stopped = stopped.and(signals::check());
    outcomes.push(stopped.map_err(|signal| anyhow!("{signal} at generation {generation}")));
    print_all_but_last(outcomes)
}

/// Prints every error but the last, which is returned for the caller to print.
fn print_all_but_last(outcomes: Vec<anyhow::Result<()>>) -> anyhow::Result<()> {
    let mut failures: Vec<_> = outcomes.into_iter().filter_map(Result::err).collect();
    let last = failures.pop();
    for failure in &failures {
        output::error(failure);
    }
    last.map_or(Ok(()), Err)
}

impl RunArguments {
    fn check_stats_path(&self) -> anyhow::Result<()> {
        ensure!(
            self.stats.as_ref().is_none_or(|stats| stats != "-"),
            UsageError::new("--stats needs a file's name, since standard output has the report")
        );
        let resolved = |path: &PathBuf| disk::destination(path).unwrap_or_else(|_| path.clone());
        let mut others = [&self.world.source, &self.output]
            .into_iter()
            .flatten()
            .map(resolved);
        ensure!(
            self.stats
                .as_ref()
                .is_none_or(|stats| others.all(|other| other != resolved(stats))),
            UsageError::new("--stats needs a file of its own, apart from the input and the output")
        );
        Ok(())
    }
}

fn site_address() -> String {
    let mut notices = Vec::new();
    let address = disk::stored_site_address(&mut notices);
    output::notices(&notices);
    address
}
