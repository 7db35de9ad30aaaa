//! The command line, with one file or folder for each subcommand.

mod add;
mod catalogue;
mod choice;
mod circuit;
mod engine;
mod hints;
mod identify;
mod named_value;
mod output;
mod presets;
mod progress;
#[cfg(feature = "render")]
mod render;
mod run;
mod search;
mod signals;
mod source;
mod threads;
mod window;
pub(crate) mod world;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  lifecube                                   open the window
  lifecube --preset coral                    open it on a preset
  lifecube glider.rle                        open a pattern file
  lifecube run --rule 4/4/5 -n 100 --json    step without a window
  lifecube run gun.rle -n 30 -o gun.cells    step and convert
  lifecube identify glider.rle               say what a pattern is
  lifecube render --preset coral -n 45 -o coral.png
  lifecube search soups --rule 5-7/6/2       hunt for spaceships
  lifecube catalogue --rule 4-5/5/2          list the built-in ones
  lifecube circuit 'a ^ b' -o xor.rle3       compute with them";

/// Conway's Game of Life in a cube. With no command, it opens the window.
#[derive(Parser)]
#[command(name = "lifecube", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: window::WindowArguments,
}

#[derive(Subcommand)]
enum Command {
    /// Step a world without a window, and report or save it
    #[command(after_help = run::EXAMPLES)]
    Run(Box<run::RunArguments>),
    /// Draw a picture or a film without a window
    #[cfg(feature = "render")]
    #[command(after_help = render::EXAMPLES)]
    Render(Box<render::RenderArguments>),
    /// Say what a pattern is: a still life, an oscillator, a spaceship, a gun and so on
    #[command(after_help = identify::EXAMPLES)]
    Identify(Box<identify::IdentifyArguments>),
    /// Look for lively rules, spaceships, collisions, catalysts, or the objects that soups leave
    #[command(subcommand, after_help = search::EXAMPLES)]
    Search(Box<search::SearchCommand>),
    /// Build a world of guns and spaceships that computes Boolean formulas
    #[command(after_help = circuit::EXAMPLES)]
    Circuit(circuit::CircuitArguments),
    /// List the built-in rules and patterns
    Presets(presets::PresetsArguments),
    /// List the built-in 3D spaceships and oscillators
    #[command(alias = "catalog", after_help = catalogue::EXAMPLES)]
    Catalogue(catalogue::CatalogueArguments),
    /// Print a script that completes commands and flags in a shell
    #[command(after_help = "Example, for ~/.bashrc:\n  source <(lifecube completions bash)")]
    Completions { shell: clap_complete::Shell },
}

/// Runs the `lifecube` command. The exit code is 0 on success, 2 for wrong usage and 1 for any other error.
pub fn main() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) => return output::report_usage(&error),
    };
    let result = match arguments.command {
        Some(Command::Run(arguments)) => run::run(&arguments),
        Some(Command::Presets(arguments)) => presets::list(&arguments),
        #[cfg(feature = "render")]
        Some(Command::Render(arguments)) => render::render(&arguments),
        Some(Command::Identify(arguments)) => identify::identify(&arguments),
        Some(Command::Search(command)) => search::search(&command),
        Some(Command::Circuit(arguments)) => circuit::build(&arguments),
        Some(Command::Catalogue(arguments)) => catalogue::list(&arguments),
        Some(Command::Completions { shell }) => print_completions(shell),
        None => window::open(&arguments.window),
    };
    result.map_or_else(|error| output::report(&error), |()| ExitCode::SUCCESS)
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "lifecube", &mut script);
    output::result(String::from_utf8(script)?.trim_end())
}
