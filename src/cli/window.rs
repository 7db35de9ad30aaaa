//! `lifecube` with no command.

use clap::Args;

use super::world::WorldArguments;

#[derive(Args)]
pub struct WindowArguments {
    /// Orbit the paused world for this many frames, print the median frame's time, and quit; with no display, off screen
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    time_frames: Option<u16>,

    #[command(flatten)]
    world: WorldArguments,
}

#[cfg(feature = "app")]
pub fn open(arguments: &WindowArguments) -> anyhow::Result<()> {
    crate::app::launch::run(arguments.world.story()?, arguments.time_frames)
}

#[cfg(not(feature = "app"))]
pub fn open(_: &WindowArguments) -> anyhow::Result<()> {
    anyhow::bail!(
        "this build has no window: use `lifecube run`, or build with the default features"
    )
}
