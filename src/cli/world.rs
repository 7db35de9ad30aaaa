//! The arguments that describe a world, which every command shares.

use std::path::PathBuf;

use clap::Args;
use life::{Dimensions, Edges, Rule, SoupExtent, Symmetry, parse_density};
use scene::{Draft, Options, Preset, RuleSearchPath, Size, Story, TableKind};
use session::storage::disk;

use super::add::Addition;
use super::choice::one_of;
use super::output::UsageError;
use super::{add, source};

#[derive(Args)]
pub struct WorldArguments {
    /// A pattern file, a saved world, a link or an object's code; - reads standard input
    #[arg(value_name = "FILE|LINK|CODE", conflicts_with = "preset")]
    pub source: Option<PathBuf>,

    /// Start from a built-in rule or pattern (see `lifecube presets`)
    #[arg(long, value_name = "NAME", help_heading = "World")]
    preset: Option<String>,

    /// Add a file, a code or a preset, as in "glider at=10,-4 turn=z,flip-x phase=2"; it may be given more than once
    #[arg(long, value_name = "PATTERN", help_heading = "World")]
    add: Vec<Addition>,

    /// survive/birth/states[/neighbourhood], as in 4/4/5, a 2D rule such as B3/S23, a range or cyclic rule, a name, or a .rule file
    #[arg(long, help_heading = "World")]
    rule: Option<String>,

    /// Read the rule as 2D or as 3D [default: by its spelling]
    #[arg(long, value_name = "2|3", help_heading = "World")]
    dimensions: Option<Dimensions>,

    /// The sides, as in 60, 200x100 or 64x32x16 [default: 60 in 3D]
    #[arg(long, help_heading = "World")]
    size: Option<Size>,

    /// What lies past the sides [default: wrap in 3D, infinite in 2D]
    #[arg(long, value_name = "wrap|dead|infinite", help_heading = "World")]
    edges: Option<Edges>,

    /// Start from random cells in a centred cube, or everywhere [default: the preset's, or 20]
    #[arg(long, value_name = "SIDE|full", help_heading = "World")]
    soup: Option<SoupExtent>,

    /// The share of the soup that is alive, from 0 to 1 [default: the preset's, or 0.25]
    #[arg(long, value_parser = parse_density, allow_negative_numbers = true, help_heading = "World")]
    density: Option<f64>,

    /// Picks the soup; a seed always gives the same cells [default: the preset's, or 1]
    #[arg(long, value_name = "N", help_heading = "World")]
    seed: Option<u64>,

    /// Mirror the soup in x, turn it in quarters about y, or give it all of a cube's symmetry [default: the preset's, or none]
    #[arg(long, value_parser = one_of::<Symmetry>(), help_heading = "World")]
    symmetry: Option<Symmetry>,

    /// Read a table of numbers as a list of cells or as a matrix [default: by its look]
    #[arg(long, value_name = "list|matrix", value_parser = parse_table, requires = "source", help_heading = "World")]
    table: Option<TableKind>,

    /// A folder of Golly's .rule files; it may be given more than once
    #[arg(long, value_name = "FOLDER", value_parser = parse_folder, help_heading = "World")]
    rules: Vec<PathBuf>,

    /// The pattern to take from a zip archive [default: its first]
    #[arg(long, value_name = "NAME", requires = "source", help_heading = "World")]
    entry: Option<String>,
}

fn parse_folder(text: &str) -> Result<PathBuf, UsageError> {
    let folder = Some(PathBuf::from(text)).filter(|path| path.is_dir());
    folder.ok_or_else(|| UsageError::new("there is no such folder"))
}

fn parse_table(text: &str) -> Result<TableKind, UsageError> {
    text.parse()
        .map_err(|_| UsageError::new("a table is a list or a matrix"))
}

impl WorldArguments {
    pub fn options(&self) -> Options {
        let Self {
            dimensions,
            size,
            edges,
            soup,
            density,
            seed,
            symmetry,
            table,
            ..
        } = *self;
        Options {
            dimensions,
            size,
            edges,
            soup,
            density,
            seed,
            symmetry,
            table,
            entry: self.entry.clone(),
            ..disk::rule_options(
                self.rule.as_deref(),
                self.source.as_deref(),
                self.search_path(),
            )
        }
    }

    /// The folders to search for rule tables, apart from the one beside the opened file.
    pub fn search_path(&self) -> RuleSearchPath {
        disk::search_path(&self.rules)
    }

    /// The options for a search, which always runs in an infinite world. A size or bounded edges are a usage error.
    pub fn options_without_walls(&self) -> Result<Options, UsageError> {
        if self.size.is_some() || self.edges.is_some_and(|edges| edges != Edges::Infinite) {
            return Err(UsageError::new(
                "this search runs in an infinite world, which has no size or edges",
            ));
        }
        let options = self.options();
        super::output::notices(options.unused_grid_notice().as_slice());
        Ok(options)
    }

    /// Whether the arguments name a file, a preset or an added pattern, rather than only a rule.
    pub fn names_world(&self) -> bool {
        self.source.is_some() || self.preset.is_some() || !self.add.is_empty()
    }

    pub fn names_nothing(&self) -> bool {
        !self.names_world() && self.rule.is_none()
    }

    pub fn story(&self) -> anyhow::Result<Story> {
        self.story_with(self.options())
    }

    pub fn story_without_walls(&self) -> anyhow::Result<Story> {
        self.story_with(Options {
            prefers_infinite: true,
            ..self.options()
        })
    }

    /// The rule that the arguments give, for a command that makes its own soups.
    pub fn rule(&self) -> anyhow::Result<Rule> {
        let story = self.story_with(Options {
            soup: None,
            density: None,
            seed: None,
            symmetry: None,
            ..self.options()
        })?;
        super::output::notices(&story.notices);
        Ok(story.rule())
    }

    fn story_with(&self, options: Options) -> anyhow::Result<Story> {
        options
            .check()
            .map_err(|error| UsageError::new(error.to_string()))?;
        let base = match (&self.source, &self.preset) {
            (Some(source), _) => source::read(source, &options)?,
            (None, Some(name)) => Preset::find(name)?.draft().complete(&options)?,
            (None, None) if !self.add.is_empty() && options.soup.is_none() => {
                return add::alone(&self.add, &options);
            }
            (None, None) => Draft::for_options(&options).complete(&options)?,
        };
        add::onto(base, &self.add, &options)
    }
}
