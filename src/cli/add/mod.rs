//! `--add`: puts patterns together, each with an offset, a turn and a phase.

mod addition;
mod common_rule;

use std::sync::Arc;

pub use addition::Addition;
use addition::Placed;
use anyhow::{Context, bail};
use common_rule::{Candidate, common_rule};
use life::{Dimensions, Pattern, Rule, Topology, Universe};
use scene::{Change, Draft, Edit, Options, Placement, Presentation, Story};

use super::output;
use super::source::{PatternSource, pattern_of};

/// Makes a world that holds only the added patterns. The world is infinite unless the options bound it.
pub fn alone(additions: &[Addition], options: &Options) -> anyhow::Result<Story> {
    let pieces = open_sources(additions)?;
    let (rule, presentation) = rule_for(&pieces, options)?;
    let placed = place(additions, &pieces, rule, options)?;
    let space = Topology::infinite(rule.dimensions());
    let starts_odd = rule.alternates(space) && placed.first().is_some_and(|it| it.is_inverted);
    let draft = Draft {
        title: "Combined patterns".to_owned(),
        presentation,
        rule: Some(rule),
        topology: Some(space),
        generation: starts_odd.into(),
        ..Draft::of_pattern(joined(&placed)?, Some(rule.dimensions()), Placement::Fixed)
    };
    let story = draft.complete(options)?;
    check_backgrounds(&story, additions, &placed)?;
    Ok(story)
}

/// Adds the patterns to `base` as an edit, so that the world keeps its past, its future and its look.
pub fn onto(mut base: Story, additions: &[Addition], options: &Options) -> anyhow::Result<Story> {
    if additions.is_empty() {
        return Ok(base);
    }
    let placed = place(additions, &open_sources(additions)?, base.rule(), options)?;
    check_backgrounds(&base, additions, &placed)?;
    let added = joined(&placed)?;
    Universe::check_fit(
        base.rule(),
        base.topology(),
        added.bounds(),
        added.highest_state(),
    )
    .context("cannot add a pattern")?;
    base.add_change(Change::Edit(Arc::new(Edit {
        added,
        ..Edit::default()
    })));
    base.presentation = base.presentation.without_end();
    Ok(base)
}

fn cannot_add(source: &str) -> String {
    format!("cannot add {source:?}")
}

fn open_sources(additions: &[Addition]) -> anyhow::Result<Vec<PatternSource<'_>>> {
    let sources = additions.iter().map(|addition| addition.source.as_str());
    sources
        .map(|source| PatternSource::new(source).with_context(|| cannot_add(source)))
        .collect()
}

fn place(
    additions: &[Addition],
    pieces: &[PatternSource],
    rule: Rule,
    options: &Options,
) -> anyhow::Result<Vec<Placed>> {
    let place_one = |addition: &Addition, piece: &PatternSource| {
        let story = piece.story(Some(rule), options)?;
        output::notices(&story.notices);
        addition.placed(story)
    };
    let pairs = additions.iter().zip(pieces);
    pairs
        .map(|(it, piece)| place_one(it, piece).with_context(|| cannot_add(piece.source)))
        .collect()
}

fn joined(placed: &[Placed]) -> anyhow::Result<Pattern> {
    let cells = placed.iter().flat_map(|it| it.cells.iter().copied());
    Ok(Pattern::from_cells(cells)?)
}

/// Chooses the rule for patterns that are added to no other world, and takes the look of the first pattern.
fn rule_for(pieces: &[PatternSource], options: &Options) -> anyhow::Result<(Rule, Presentation)> {
    let mut stories = Vec::from_iter(
        pieces
            .iter()
            .map(|piece| (piece, piece.story(None, options))),
    );
    // Any 3D pattern makes the world 3D, and the flat ones go into it as layers.
    let is_3d = |story: &Story| story.rule().dimensions() == Dimensions::Three;
    stories.sort_by_key(|(_, story)| !story.as_ref().is_ok_and(is_3d));
    let mut stories = stories.into_iter();
    let (piece, first) = stories.next().context("there is nothing to add")?;
    let first = first.with_context(|| cannot_add(piece.source))?;
    let first_rule = first.rule();
    let presentation = Presentation {
        style: first.presentation.style,
        ..Presentation::default()
    };
    let first_notices = first.notices.clone();
    // A later pattern that cannot be read under its own rule is left out of the choice. If it cannot be read under the
    // chosen rule either, `place` reports why.
    let mut sources = Vec::new();
    let mut candidates = Vec::new();
    for (piece, story) in [(piece, Ok(first))].into_iter().chain(stories) {
        let is_candidate = |story: &Story| {
            !story.has_default_rule && story.rule().dimensions() == first_rule.dimensions()
        };
        if let Some(story) = story.ok().filter(is_candidate) {
            let rule = story.rule();
            let pattern = pattern_of(story).with_context(|| cannot_add(piece.source))?;
            sources.push(piece.source);
            candidates.push(Candidate { pattern, rule });
        }
    }
    let Some(usual) = candidates.first().map(|candidate| candidate.rule) else {
        output::notices(&first_notices);
        return Ok((first_rule, presentation));
    };
    let rule = common_rule(&candidates).unwrap_or(usual);
    let unsuited = sources.iter().zip(&candidates);
    let unsuited = unsuited.filter(|(_, candidate)| !candidate.is_suited_by(rule));
    let mut notices = Vec::from_iter(unsuited.map(|(source, candidate)| {
        format!(
            "No rule was found that suits every pattern. They run under {rule}, \
             where {source:?} does not do what it does under {}.",
            candidate.rule
        )
    }));
    if rule != usual {
        notices.push(format!(
            "The patterns run under {rule}, which suits them all."
        ));
    }
    output::notices(&notices);
    Ok((rule, presentation))
}

/// Checks that each pattern's background matches the world's. Under birth on 0, the background of an infinite world
/// comes alive.
fn check_backgrounds(
    world: &Story,
    additions: &[Addition],
    placed: &[Placed],
) -> anyhow::Result<()> {
    let rule = world.rule();
    let topology = world.topology();
    let is_inverted = rule.is_inverted(topology, world.generation);
    for (addition, placed) in additions.iter().zip(placed) {
        let is_as_written = topology.is_bounded() && placed.generation == 0;
        if placed.is_inverted == is_inverted || is_as_written {
            continue;
        }
        let cause = if rule.alternates(Topology::infinite(rule.dimensions())) {
            "is alive in odd generations only, and this pattern's does not match the world's: \
             add 1 to its phase"
        } else {
            "stays alive in an infinite world, so a pattern that was stepped there has no place in one with edges"
        };
        let failure = cannot_add(&addition.source);
        bail!("{failure}: under {rule}, the background {cause}");
    }
    Ok(())
}
