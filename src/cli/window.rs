//! `lifecube` with no subcommand: opens the window.

use clap::Args;
use scene::{NamedLook, Shape};

use super::choice::one_of;
use super::engine::EngineArguments;
use super::world::WorldArguments;

#[derive(Args)]
pub struct WindowArguments {
    /// Orbit the paused world for this many frames, print the median frame time, and quit; with no display, it draws off screen
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    time_frames: Option<u16>,

    /// A named set of colours and lighting [default: a link's, or your own choices over a preset's]
    #[arg(long, value_name = "NAME", value_parser = one_of::<NamedLook>())]
    look: Option<NamedLook>,

    /// The form of a 3D world's cells [default: a link's or a preset's, or cubes]
    #[arg(long, value_parser = one_of::<Shape>())]
    shape: Option<Shape>,

    #[command(flatten)]
    engine: EngineArguments,

    #[command(flatten)]
    world: WorldArguments,
}

#[cfg(feature = "app")]
pub fn open(arguments: &WindowArguments) -> anyhow::Result<()> {
    use scene::Style;
    use session::editor::MemoryBudget;

    let mut story = arguments.world.story()?;
    let style = Style {
        shape: arguments.shape,
        ..arguments.look.map(NamedLook::style).unwrap_or_default()
    };
    story.view = story.view_with(style);
    let budget = MemoryBudget {
        world: arguments
            .engine
            .limits_for(&story, MemoryBudget::DESKTOP.world)?,
        ..MemoryBudget::DESKTOP
    };
    crate::app::launch::run(
        story,
        budget,
        arguments.world.search_path(),
        arguments.time_frames,
    )
}

#[cfg(not(feature = "app"))]
pub fn open(_: &WindowArguments) -> anyhow::Result<()> {
    anyhow::bail!(
        "this build has no window: use `lifecube run`, or build with the default features"
    )
}
