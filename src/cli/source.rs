//! Opens the world that an argument names: a file, standard input, a link or an object's code.

use std::path::Path;

use analysis::CodeError;
use anyhow::{Context, bail};
use formats::link;
use life::{Limits, Pattern, Rule, Universe};
use scene::{Mask, Options, Preset, RuleSearchPath, Story};
use session::editor::Timeline;
use session::storage::disk;
use session::storage::disk::RuleFolders;

use super::{hints, output, progress};

pub fn read(source: &Path, options: &Options) -> anyhow::Result<Story> {
    let is_word = |text: &&str| is_bare_word(text) && link::find_in_text(text).is_none();
    let story = if source == "-" {
        let name = "standard input";
        let bytes = disk::read_stream(std::io::stdin()).map_err(Into::into);
        let story = bytes.and_then(|bytes| formats::read(&bytes, name, options));
        story.with_context(|| format!("cannot read {name}"))?
    } else if let Some(word) = source.to_str().filter(is_word)
        && !source.exists()
    {
        let hint = match Preset::find(word) {
            Ok(_) => format!("for the preset, write --preset {word:?}"),
            Err(_) if word.starts_with(['x', 'y']) && word.contains(char::is_numeric) => {
                CodeError::NoPrefix.to_string()
            }
            Err(_) => "`lifecube --help` lists the commands".to_owned(),
        };
        bail!("there is no file or command named {word:?}: {hint}");
    } else {
        disk::read_source(source, options)?
    };
    Ok(with_ambiguity_notice(story))
}

/// Opens the shape of `--inside`, which may also come from standard input.
pub fn read_mask(source: &Path, world: &Options) -> anyhow::Result<Mask> {
    if source == "-" {
        return Ok(Mask::of(&read(source, &world.for_mask())?)?);
    }
    if let Some(word) = source
        .to_str()
        .filter(|text| is_bare_word(text) && !source.exists())
    {
        bail!(
            "there is no file or code {word:?} to grow inside: for letters, save them first \
             with `lifecube run --text WORDS -o words.ron`"
        );
    }
    disk::read_mask(source, world)
}

fn with_ambiguity_notice(mut story: Story) -> Story {
    if let Some(ambiguity) = story.ambiguity.take() {
        story.notices.insert(0, hints::ambiguity_notice(ambiguity));
    }
    story
}

fn is_bare_word(text: &str) -> bool {
    let is_known = text == "-" || formats::is_code(text) || link::is_link(text);
    !is_known && !text.contains(['.', '/', '\\'])
}

/// A file, a link, a code or a preset whose cells go into another world. A source can be read several times, under
/// different rules.
pub struct PatternSource<'a> {
    pub source: &'a str,
    /// The file's contents, kept because a pipe can be read only once.
    bytes: Option<Vec<u8>>,
}

impl<'a> PatternSource<'a> {
    pub fn new(source: &'a str) -> anyhow::Result<Self> {
        let bytes = match Path::new(source) {
            path if path == "-" => Some(disk::read_stream(std::io::stdin())),
            path => path.exists().then(|| disk::read(path)),
        };
        Ok(Self {
            source,
            bytes: bytes.transpose()?,
        })
    }

    /// Reads the source under `rule`, or else the rule in `world`, or else its own. The world is infinite unless the
    /// source bounds it.
    pub fn story(&self, rule: Option<Rule>, world: &Options) -> anyhow::Result<Story> {
        let Self { source, bytes } = self;
        let path = Path::new(source);
        let beside = RuleSearchPath::default().with_first(RuleFolders::beside(path));
        let own = Options {
            rule: world.rule.clone(),
            dimensions: world.asked_dimensions(),
            search_path: world.search_path.clone().followed_by(&beside),
            voxels: world.voxels,
            prefers_infinite: true,
            ..Options::default()
        };
        let options = rule.into_iter().fold(own, Options::under);
        let story = match bytes.as_deref().ok_or_else(|| Preset::find(source)) {
            Ok(bytes) => {
                with_ambiguity_notice(formats::read(bytes, &disk::name_of(path), &options)?)
            }
            Err(Ok(preset)) => preset.draft().complete(&options)?,
            Err(Err(error)) if is_bare_word(source) => {
                let error = hints::error_with_hint(&error.into());
                bail!("there is no file or code {source:?}, and {error}")
            }
            Err(Err(_)) => read(path, &options)?,
        };
        let own = story.rule().dimensions();
        if let Some(others) = options.dimensions.filter(|&others| others != own) {
            bail!(
                "{source:?} is {own}, and the rest is {others}: add --dimensions {}",
                own.axes()
            );
        }
        Ok(story)
    }
}

/// Opens a [`PatternSource`] as a universe.
pub fn read_pattern_source(
    source: &str,
    rule: Option<Rule>,
    world: &Options,
) -> anyhow::Result<Universe> {
    let piece = PatternSource::new(source).with_context(|| format!("cannot open {source:?}"))?;
    let story = piece.story(rule, world)?;
    output::notices(&story.notices);
    universe_of(story)
}

/// The cells at the generation that a story opens at. Cells that the story lists are returned without building a world,
/// which their rule may not allow.
pub fn pattern_of(story: Story) -> anyhow::Result<Pattern> {
    match story.listed_cells() {
        Some(pattern) => Ok(pattern.clone()),
        None => Ok(universe_of(story)?.pattern()?),
    }
}

fn universe_of(story: Story) -> anyhow::Result<Universe> {
    let mut timeline = Timeline::open(story, Limits::default(), 0)?;
    progress::catch_up(&mut timeline)?;
    Ok(timeline.into_universe())
}
