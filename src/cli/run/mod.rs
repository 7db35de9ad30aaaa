//! `lifecube run`.

mod report;
mod stats;
mod stepping;

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::Args;

use super::output::{self, UsageError, cannot_write};
use super::progress;
use super::threads::ThreadArguments;
use super::world::WorldArguments;
use crate::editor::Timeline;
use crate::formats::{Export, Format, ModelCells, ModelOptions, Printing, Settings, link};
use crate::life::{Dimensions, Limits};
use crate::picture::Tower;
use crate::storage::disk::{self, AtomicFile};
use report::Report;
use stats::Stats;

pub const EXAMPLES: &str = "\
Examples:
  lifecube run --rule 4/4/5 --seed 7 -n 100 --json     populations after 100 generations
  lifecube run --preset acorn -n 5000 --stats a.csv    populations of every generation
  lifecube run gun.rle -o gun.cells                    convert a file
  lifecube run --preset coral -n 45 -o coral.stl       a model to print";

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

    #[command(flatten)]
    threads: ThreadArguments,

    /// The most memory that the cells may take [default: 2000]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..))]
    max_memory: Option<u32>,

    /// The side of a cell in an STL model
    #[arg(long, value_name = "MILLIMETRES", default_value_t = 2.0, value_parser = parse_cell_size)]
    cell_size: f32,

    /// Leave all but the largest piece out of an STL model
    #[arg(long, requires = "output")]
    one_piece: bool,

    /// Make the model from a 2D world's last generations, stacked
    #[arg(long, requires = "output")]
    tower: bool,

    /// Also print a link to the result, at the address in LIFECUBE_SITE or the window's Link dialog
    #[arg(long)]
    link: bool,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    world: WorldArguments,
}

fn parse_cell_size(text: &str) -> Result<f32, UsageError> {
    text.parse()
        .ok()
        .filter(|size| (0.01..=1000.0).contains(size))
        .ok_or_else(|| UsageError::new("a cell's size is from 0.01 to 1000 millimetres"))
}

pub fn run(arguments: &RunArguments) -> anyhow::Result<()> {
    arguments.check_stats_path()?;
    let story = arguments.world.story()?;
    output::notices(&story.notices);
    // A long run must not end in a file that could never have been written.
    let destination = arguments.destination(story.record.scene.rule.dimensions())?;
    let mut stats = arguments.stats.as_deref().map(Stats::create).transpose()?;
    let site = arguments.link.then(site_address);

    let view = story.view;
    let limits = arguments
        .max_memory
        .map_or_else(Limits::default, Limits::megabytes);
    let mut timeline = Timeline::open(story, limits, 0)?;
    progress::catch_interrupts();
    let step = || stepping::step(&mut timeline, arguments.generations, stats.as_mut());
    let outcome = arguments.threads.pool()?.install(step)?;
    stats.map(Stats::finish).transpose()?;

    let now = timeline.finish_generation();
    let universe = now.universe;
    let mut export = now.export(view);
    if let Some((path, format)) = destination {
        let cells = if arguments.tower {
            ModelCells::Tower(Tower::default().build(now, limits)?)
        } else {
            ModelCells::All
        };
        let printing = Printing {
            cell_millimetres: arguments.cell_size,
            is_one_piece: arguments.one_piece,
        };
        export.model = ModelOptions {
            printing,
            cells,
            ..export.model
        };
        output::notices(&save(&export, path, format).with_context(|| cannot_write(path))?);
    }
    let link =
        site.map(|site| link::write(&export).map(|fragment| link::at_site(&site, &fragment)));
    let seed = export.record.scene.soup().map(|soup| soup.seed);
    let report = Report::new(universe, outcome.time, seed, link.transpose()?);
    output::result(&if arguments.json {
        serde_json::to_string(&report)?
    } else {
        report.in_words(universe)
    })?;
    outcome.halt.map_or(Ok(()), |error| {
        Err(error).context(format!("stopped at generation {}", universe.generation()))
    })
}

impl RunArguments {
    fn check_stats_path(&self) -> anyhow::Result<()> {
        ensure!(
            self.stats.as_ref().is_none_or(|stats| stats != "-"),
            UsageError::new("--stats needs a file's name, since standard output has the report")
        );
        let resolved = |path: &PathBuf| {
            path.canonicalize()
                .or_else(|_| std::path::absolute(path))
                .ok()
        };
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

    /// The output file, once it is known to suit the world and to be writable.
    fn destination(&self, dimensions: Dimensions) -> anyhow::Result<Option<(&Path, Format)>> {
        let Some(path) = self.output.as_deref() else {
            return Ok(None);
        };
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        ensure!(
            !matches!(extension.to_str(), Some("png" | "gif" | "mp4")),
            "{}: pictures and films are made by `lifecube render`",
            cannot_write(path)
        );
        let format = Format::for_file(&disk::name_of(path), dimensions)
            .with_context(|| cannot_write(path))?;
        ensure!(
            !self.tower || (dimensions == Dimensions::Two && format.is_model),
            UsageError::new("--tower makes a .glb, .stl or .vox model of a 2D world")
        );
        ensure!(
            !self.one_piece || format.extension == "stl",
            UsageError::new("--one-piece is for a .stl model")
        );
        // Opening a named pipe twice would end its reader.
        if path.is_file() || path.is_dir() || !path.exists() {
            AtomicFile::create(path).with_context(|| cannot_write(path))?;
        }
        Ok(Some((path, format)))
    }
}

fn site_address() -> String {
    let read = |text: String| {
        if text.is_empty() {
            Ok(Settings::default())
        } else {
            Settings::read(&text)
        }
    };
    let settings = disk::Storage::of_user()
        .read(Settings::NAME)
        .map_err(Into::into)
        .and_then(read);
    disk::site_address(&settings.unwrap_or_else(|error| {
        output::notices(&[format!("The settings are not used: {error}.")]);
        Settings::default()
    }))
}

fn save(export: &Export, path: &Path, format: Format) -> anyhow::Result<Vec<String>> {
    let mut file = AtomicFile::create(path)?;
    let notices = format.write(export, &mut file)?;
    file.finish()?;
    Ok(notices)
}
