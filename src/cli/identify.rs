//! `lifecube identify`: says what a pattern is.

use analysis::{Identifier, Report};
use clap::Args;
use life::Limits;
use scene::Story;
use session::editor::Timeline;

use super::engine::{EngineArguments, report_gpu_fallbacks};
use super::output::{self, UsageError};
use super::progress::{self, Progress};
use super::signals;
use super::world::WorldArguments;

pub const EXAMPLES: &str = "\
Examples:
  lifecube identify glider.rle
  echo '3o!' | lifecube identify - --json";

#[derive(Args)]
pub struct IdentifyArguments {
    /// Answer "unknown" after this many generations [default: 50000 in 2D, 5000 in 3D]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=100_000_000))]
    max_generations: Option<u64>,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    engine: EngineArguments,

    #[command(flatten)]
    world: WorldArguments,
}

pub fn identify(arguments: &IdentifyArguments) -> anyhow::Result<()> {
    if arguments.world.names_nothing() {
        return Err(UsageError::new("identify needs a file, a preset or a rule").into());
    }
    let story = arguments.world.story_without_walls()?;
    output::notices(&story.notices);
    let dimensions = story.record.scene.rule.dimensions();
    let max_generations = arguments
        .max_generations
        .unwrap_or(Identifier::default_generations(dimensions));
    // The limit is lower than usual, since the identifier keeps several copies of the world.
    let limits = arguments
        .engine
        .limits_for(&story, Limits::megabytes(600))?;
    signals::catch();
    let progress = Progress::counting(max_generations, "generations");
    let show = progress.setter();
    let report =
        signals::run_interruptibly(move || report_on(story, limits, max_generations, show))??;
    drop(progress);
    report_gpu_fallbacks();
    output::result(&if arguments.json {
        serde_json::to_string(&report)?
    } else {
        report.in_words(dimensions)
    })
}

fn report_on(
    story: Story,
    limits: Limits,
    max_generations: u64,
    show: impl Fn(u64),
) -> anyhow::Result<Report> {
    let mut timeline = Timeline::open(story, limits, 0)?;
    progress::catch_up(&mut timeline)?;
    let mut identifier = Identifier::new(timeline.into_universe(), max_generations)?;
    loop {
        show(identifier.generation());
        if let Some(report) = identifier.work() {
            return Ok(report);
        }
    }
}
