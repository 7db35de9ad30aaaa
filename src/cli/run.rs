//! `lifecube run`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Context;
use clap::Args;
use serde::Serialize;

use super::output::{self, cannot_write};
use super::progress::{self, Progress, SHEETS_PER_SLICE};
use super::world::WorldArguments;
use crate::editor::Timeline;
use crate::files::{self, AtomicFile};
use crate::formats::{Export, Format, ModelOptions, link};
use crate::life::{Dimensions, Edges, Limits, Population, Universe, UniverseError};

#[derive(Args)]
pub struct RunArguments {
    /// How many generations to step from the loaded state
    #[arg(short = 'n', long, value_name = "GENERATIONS", default_value_t = 0)]
    generations: u64,

    /// Save the result; the extension picks the format: rle, rle3, cells, csv, ron, or a model: glb, stl, vox
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write the populations of every generation
    #[arg(long, value_name = "FILE.csv")]
    stats: Option<PathBuf>,

    /// The most threads to step with [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// The most memory that the cells may take [default: 2000]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..))]
    max_memory: Option<u32>,

    /// The side of a cell in an STL model
    #[arg(long, value_name = "MILLIMETRES", default_value_t = 2.0, value_parser = parse_cell_size)]
    cell_size: f32,

    /// Make the model from a 2D world's last generations, stacked
    #[arg(long, requires = "output")]
    tower: bool,

    /// Also print a link to the result, at the address in LIFECUBE_SITE
    #[arg(long)]
    link: bool,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    world: WorldArguments,
}

fn parse_cell_size(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|size| (0.01..=1000.0).contains(size))
        .ok_or("a cell's size is from 0.01 to 1000 millimetres")
}

pub fn run(arguments: &RunArguments) -> anyhow::Result<()> {
    let resolved = |path: &PathBuf| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    let others = [&arguments.world.source, &arguments.output].into_iter().flatten();
    if arguments
        .stats
        .as_ref()
        .is_some_and(|stats| others.map(resolved).any(|other| other == resolved(stats)))
    {
        return Err(output::UsageError(
            "--stats needs a file of its own, apart from the input and the output".to_owned(),
        )
        .into());
    }
    let story = arguments.world.story()?;
    output::notices(&story.notices);
    let view = story.view;
    // A long run must not end in a file that could never have been written.
    let dimensions = story.record.scene.rule.dimensions();
    let destination = arguments
        .output
        .as_deref()
        .map(|path| check_output(path, dimensions).with_context(|| cannot_write(path)))
        .transpose()?;
    if arguments.tower
        && (dimensions == Dimensions::Three
            || destination.is_some_and(|(_, format)| !format.is_model))
    {
        return Err(output::UsageError(
            "--tower makes a .glb, .stl or .vox model of a 2D world".to_owned(),
        )
        .into());
    }
    let stats = arguments.stats.as_deref().map(Stats::create).transpose()?;
    let timeline = Timeline::open(
        story,
        arguments.max_memory.map_or_else(Limits::default, Limits::megabytes),
        0,
    )?;

    let mut stepper = Stepper::new(timeline, stats, arguments.generations)?;
    progress::catch_interrupts();
    let threads =
        rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.map_or(0, usize::from));
    let stopped = threads
        .build()
        .context("cannot start threads")?
        .install(|| stepper.run(arguments.generations))?;
    let Stepper { timeline, stats, stepping, progress, .. } = stepper;
    drop(progress);

    stats.map(Stats::finish).transpose()?;
    if let Some((path, format)) = destination {
        let tower = if arguments.tower { timeline.tower()? } else { None };
        let model = ModelOptions {
            cell_millimetres: arguments.cell_size,
            tower,
            ..ModelOptions::default()
        };
        output::notices(
            &save(&Export { model, ..timeline.export(view) }, path, format)
                .with_context(|| cannot_write(path))?,
        );
    }
    let link = arguments.link.then(|| link::write(&timeline.export(view))).transpose()?;
    let report = Report::new(
        timeline.universe(),
        stepping,
        link.map(|fragment| format!("{}#{fragment}", files::site_address())),
    );
    output::result(&if arguments.json {
        serde_json::to_string(&report)?
    } else {
        report.in_words(timeline.universe())
    })?;
    stopped.map_or(Ok(()), |error| {
        Err(error).context(format!("stopped at generation {}", report.generation))
    })
}

fn check_output(path: &Path, dimensions: Dimensions) -> anyhow::Result<(&Path, Format)> {
    let format = Format::for_file(&files::name_of(path), dimensions)?;
    // Opening a named pipe twice would end its reader.
    if path.is_file() || path.is_dir() || !path.exists() {
        AtomicFile::create(path)?;
    }
    Ok((path, format))
}

fn save(export: &Export, path: &Path, format: Format) -> anyhow::Result<Vec<String>> {
    let mut file = AtomicFile::create(path)?;
    let notices = format.write(export, &mut file)?;
    file.finish()?;
    Ok(notices)
}

struct Stats<'a> {
    path: &'a Path,
    file: AtomicFile,
}

impl<'a> Stats<'a> {
    fn create(path: &'a Path) -> anyhow::Result<Self> {
        let mut file = AtomicFile::create(path).with_context(|| cannot_write(path))?;
        writeln!(file, "generation,alive,fading").with_context(|| cannot_write(path))?;
        Ok(Self { path, file })
    }

    fn record(&mut self, universe: &Universe) -> anyhow::Result<()> {
        let Population { alive, fading } = universe.population();
        writeln!(self.file, "{},{alive},{fading}", universe.generation())
            .with_context(|| cannot_write(self.path))
    }

    fn finish(self) -> anyhow::Result<()> {
        self.file.finish().with_context(|| cannot_write(self.path))
    }
}

struct Stepper<'a> {
    timeline: Timeline,
    stats: Option<Stats<'a>>,
    first_generation: u64,
    /// Time spent in steps alone.
    stepping: Duration,
    progress: Progress,
}

impl<'a> Stepper<'a> {
    fn new(timeline: Timeline, stats: Option<Stats<'a>>, generations: u64) -> anyhow::Result<Self> {
        let first_generation = timeline.universe().generation();
        let last =
            timeline.target().checked_add(generations).ok_or(UniverseError::LastGeneration)?;
        let progress = Progress::counting(last - first_generation, "generations");
        Ok(Self { timeline, stats, first_generation, stepping: Duration::ZERO, progress })
    }

    /// Returns what stopped the world early, if anything did. It is still whole then.
    fn run(&mut self, generations: u64) -> anyhow::Result<Option<UniverseError>> {
        let stride = if self.stats.is_some() { 1 } else { generations };
        // The first round only lets a link catch up to its own generation.
        let (mut next, mut left) = (0, generations);
        loop {
            self.timeline.request(next)?;
            while self.timeline.has_work() {
                progress::check_interrupt()?;
                let start = Instant::now();
                let result = self.timeline.work(SHEETS_PER_SLICE);
                self.stepping += start.elapsed();
                if result.is_err() {
                    return Ok(result.err());
                }
                self.progress.set(self.timeline.universe().generation() - self.first_generation);
            }
            self.stats.as_mut().map(|stats| stats.record(self.timeline.universe())).transpose()?;
            if left == 0 {
                return Ok(None);
            }
            (next, left) = (stride, left - stride);
        }
    }
}

#[derive(Serialize)]
struct Report {
    rule: String,
    dimensions: Dimensions,
    size: Option<[u32; 3]>,
    edges: Edges,
    generation: u64,
    alive: u64,
    fading: u64,
    step_seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<String>,
}

impl Report {
    fn new(universe: &Universe, stepping: Duration, link: Option<String>) -> Self {
        let (topology, Population { alive, fading }) = (universe.topology(), universe.population());
        Self {
            rule: universe.rule().to_string(),
            dimensions: topology.dimensions(),
            size: (topology.edges() != Edges::Infinite).then(|| topology.sides()),
            edges: topology.edges(),
            generation: universe.generation(),
            alive,
            fading,
            step_seconds: stepping.as_secs_f64(),
            link,
        }
    }

    fn in_words(&self, universe: &Universe) -> String {
        let Self { rule, dimensions, generation, alive, fading, .. } = self;
        let link = self.link.as_ref().map_or_else(String::new, |link| format!("\n{link}"));
        format!(
            "Rule {rule} ({dimensions}), {}\nGeneration {generation}: {alive} alive, {fading} fading{link}",
            universe.topology()
        )
    }
}
