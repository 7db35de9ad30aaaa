//! The arguments that describe a world, which every command shares.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use life::{Edges, Rule, Symmetry};
use scene::{Draft, OptionError, Options, Preset, RuleSearchPath, Story, WorldOption};
use session::storage::disk;
use strum::VariantArray;

use super::add::Addition;
use super::output::UsageError;
use super::{add, source};

#[derive(Args)]
pub struct WorldArguments {
    /// A pattern file, a mesh, a saved world, a link or an object's code; - reads standard input
    #[arg(value_name = "FILE|LINK|CODE", conflicts_with = "preset")]
    pub source: Option<PathBuf>,

    /// Start from a built-in rule or pattern (see `lifecube presets`)
    #[arg(long, value_name = "NAME", help_heading = "World")]
    preset: Option<String>,

    /// Start from solid letters; --rule also takes the name of a preset
    #[arg(long, value_name = "WORDS", conflicts_with_all = ["source", "preset"], help_heading = "World")]
    text: Option<String>,

    /// The cells along the longest side of a mesh, or along the width of --text [default: 48, or 25 to the height of a capital]
    #[arg(long, value_name = "N", value_parser = parser("voxels"), help_heading = "World")]
    voxels: Option<WorldOption>,

    /// Confine the world to a shape: a mesh, a pattern or a code. The cells outside it stay empty
    #[arg(long, value_name = "FILE", help_heading = "World")]
    inside: Option<PathBuf>,

    /// Add a file, a code or a preset, as in "glider at=10,-4 turn=z,flip-x phase=2"; it may be given more than once
    #[arg(long, value_name = "PATTERN", help_heading = "World")]
    add: Vec<Addition>,

    /// The rule: survive/birth/states[/neighbourhood] as in 4/4/5, a 2D rule such as B3/S23, a range or cyclic rule, a name, or a rule table's file
    #[arg(long, value_parser = parser("rule"), help_heading = "World")]
    rule: Option<WorldOption>,

    /// Make the world 2D or 3D; a flat pattern is one layer in 3D [default: decided by the file and the rule]
    #[arg(long, value_name = "2|3", value_parser = parser("dimensions"), help_heading = "World")]
    dimensions: Option<WorldOption>,

    /// The world's size in cells, as in 60, 200x100 or 64x32x16 [default: 60 in 3D]
    #[arg(long, value_parser = parser("size"), help_heading = "World")]
    size: Option<WorldOption>,

    /// What happens at the world's edges [default: wrap in 3D, infinite in 2D]
    #[arg(long, value_name = "wrap|dead|infinite", value_parser = parser("edges"), help_heading = "World")]
    edges: Option<WorldOption>,

    /// Start from random cells in a centred cube, or everywhere [default: the preset's, or 20]
    #[arg(long, value_name = "SIDE|full", value_parser = parser("soup"), help_heading = "World")]
    soup: Option<WorldOption>,

    /// The fraction of the soup that is alive, from 0 to 1 [default: the preset's, or 0.25]
    #[arg(long, allow_negative_numbers = true, value_parser = parser("density"), help_heading = "World")]
    density: Option<WorldOption>,

    /// The random seed of the soup; a seed always gives the same cells [default: the preset's, or 1]
    #[arg(long, value_name = "N", value_parser = parser("seed"), help_heading = "World")]
    seed: Option<WorldOption>,

    /// Mirror the soup in x, turn it in quarters about y, or give it all of a cube's symmetry [default: the preset's, or none]
    #[arg(long, value_parser = symmetry_parser(), help_heading = "World")]
    symmetry: Option<WorldOption>,

    /// Read a table of numbers as a list of cells or as a matrix [default: guessed from its numbers]
    #[arg(long, value_name = "list|matrix", requires = "source", value_parser = parser("table"), help_heading = "World")]
    table: Option<WorldOption>,

    /// A folder of Golly's .rule, .table or .tree files; it may be given more than once
    #[arg(long, value_name = "FOLDER", value_parser = parse_folder, help_heading = "World")]
    pub rules: Vec<PathBuf>,

    /// The pattern to take from a zip archive [default: its first]
    #[arg(long, value_name = "NAME", requires = "source", value_parser = parser("entry"), help_heading = "World")]
    entry: Option<WorldOption>,
}

fn parse_folder(text: &str) -> Result<PathBuf, UsageError> {
    let folder = Some(PathBuf::from(text)).filter(|path| path.is_dir());
    folder.ok_or_else(|| UsageError::new("there is no such folder"))
}

fn parser(name: &'static str) -> impl Fn(&str) -> Result<WorldOption, OptionError> + Clone {
    move |text| WorldOption::parse(name, text)
}

/// Parses a symmetry, and lists the choices for help and completions.
fn symmetry_parser() -> impl TypedValueParser<Value = WorldOption> {
    let names = Symmetry::VARIANTS.iter().copied().map(<&str>::from);
    PossibleValuesParser::new(names).try_map(|text| WorldOption::parse("symmetry", &text))
}

impl WorldArguments {
    pub fn options(&self) -> Options {
        let given = [
            &self.rule,
            &self.dimensions,
            &self.size,
            &self.edges,
            &self.soup,
            &self.density,
            &self.seed,
            &self.symmetry,
            &self.table,
            &self.entry,
            &self.voxels,
        ];
        let options = given.into_iter().flatten().cloned().collect();
        disk::with_rule_folders(options, self.source.as_deref(), self.search_path())
    }

    /// The folders to search for rule tables, apart from the one beside the opened file.
    pub fn search_path(&self) -> RuleSearchPath {
        disk::search_path(&self.rules)
    }

    /// The options for a search, which always runs in an infinite world. A size or bounded edges are a usage error.
    pub fn options_without_walls(&self) -> Result<Options, UsageError> {
        let options = self.options();
        let has_edges = options.edges.is_some_and(|edges| edges != Edges::Infinite);
        if options.size.is_some() || has_edges || self.inside.is_some() {
            return Err(UsageError::new(
                "this search runs in an infinite world, which has no size or edges",
            ));
        }
        super::output::notices(options.unused_grid_notice().as_slice());
        Ok(options)
    }

    /// Whether the arguments name a file, a preset or an added pattern, rather than only a rule.
    pub fn names_world(&self) -> bool {
        self.source.is_some()
            || self.preset.is_some()
            || self.text.is_some()
            || !self.add.is_empty()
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

    fn story_with(&self, mut options: Options) -> anyhow::Result<Story> {
        options
            .check()
            .map_err(|error| UsageError::new(error.to_string()))?;
        if let Some(shape) = &self.inside {
            options.inside = Some(source::read_mask(shape, &options)?);
        }
        let base = match (&self.source, &self.preset) {
            _ if let Some(text) = &self.text => {
                Draft::of_text(text, &options)?.complete(&options)?
            }
            (Some(source), _) => source::read(source, &options)?,
            (None, Some(name)) => Preset::find(name)?.draft().complete(&options)?,
            (None, None) if !self.add.is_empty() && options.soup.is_none() => {
                return add::alone(&self.add, &options);
            }
            (None, None) => Draft::for_options(&options).complete(&options)?,
        };
        if options.voxels.is_some()
            && !base.is_shape
            && self.inside.is_none()
            && self.add.is_empty()
        {
            super::output::notices(&[
                "--voxels does nothing here: it sizes a mesh or --text.".to_owned()
            ]);
        }
        add::onto(base, &self.add, &options)
    }
}
