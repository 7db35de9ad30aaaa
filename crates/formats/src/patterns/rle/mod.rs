//! RLE, the usual format of 2D patterns, with Golly's `#CXRLE` line for position and generation.

mod header;
pub mod rle3;

use std::io::Write;

use header::{Header, is_first_line};
use life::{Bounds, Dimensions, Edges, Pattern, Position, Topology};
use scene::{Draft, Options, Placement, format_rule, parse_rule};

use super::{rule_file, runs};
use crate::patterns::common::{
    Metadata, NOT_INVERTED, StatedRule, metadata, rule_on, write_golly_notes,
};
use crate::text::{Line, lines, quoted};
use crate::text_head::{LINES_TO_SEARCH, TextHead};
use crate::{Export, FormatError};

pub fn has_header(head: &TextHead) -> bool {
    head.body.iter().any(|&line| Header::parse(line).is_some())
}

/// Whether a line is prose. Even a damaged line of runs does not pass this test.
fn is_prose(line: &Line) -> bool {
    let is_word = |word: &str| word.matches(|c| matches!(c, 'a' | 'c'..='n')).count() >= 2;
    let run_characters = line
        .text
        .matches(|c| matches!(c, '0'..='9' | 'b' | 'o'))
        .count();
    let starts_with_runs = line.text.split_once('!').is_some_and(|(runs, _)| {
        runs.contains('o') && runs.chars().all(|c| matches!(c, '0'..='9' | 'b' | 'o'))
    });
    !line.text.contains('$')
        && !starts_with_runs
        && 3 * run_characters < 2 * line.text.len()
        && line.text.split(' ').any(is_word)
}

/// Returns the first runs of a text that has no header, and nothing but prose before its runs.
pub fn bare_runs(head: &TextHead) -> Option<String> {
    let start: String = head
        .body
        .iter()
        .skip_while(|line| is_prose(line))
        .flat_map(|line| line.text.chars())
        .take(10_000)
        .collect();
    let runs = start.split('!').next()?;
    let is_two_state = runs.contains(['b', 'o', 'B', 'O'])
        && runs.chars().all(|c| "0123456789boBO$/ ".contains(c));
    let is_any_state = runs
        .chars()
        .all(|c| matches!(c, '0'..='9' | 'A'..='X' | 'b' | 'o'..='z' | '.' | '$' | '/' | ' '));
    let has_rle_marks =
        runs.contains('$') || (start.contains('!') && runs.contains(|c: char| c.is_ascii_digit()));
    (is_two_state || (is_any_state && has_rle_marks)).then(|| runs.to_owned())
}

/// Splits a text into the lines before its cells, its header if it has one, and the cells.
pub fn split(
    text: &str,
) -> Result<
    (
        impl Iterator<Item = Line<'_>>,
        Option<Header<'_>>,
        impl Iterator<Item = Line<'_>>,
    ),
    FormatError,
> {
    let is_body = |line: &Line| !line.text.is_empty() && !line.text.starts_with('#');
    let header = lines(text)
        .filter(is_body)
        .take(LINES_TO_SEARCH)
        .find_map(Header::parse)
        .transpose()?;
    let first_of_cells = match &header {
        Some(header) => header.rest,
        None => lines(text)
            .find(|line| is_body(line) && !is_first_line(*line) && !is_prose(line))
            .unwrap_or(Line {
                number: usize::MAX,
                text: "",
            }),
    };
    let before = lines(text).take_while(move |line| line.number < first_of_cells.number);
    let after = lines(text).skip_while(move |line| line.number <= first_of_cells.number);
    Ok((before, header, std::iter::once(first_of_cells).chain(after)))
}

/// Lists the `key=value` words of a line, with the keys in lower case.
pub fn keys(text: &str) -> impl Iterator<Item = (String, &str)> {
    text.split_whitespace()
        .filter_map(|word| word.split_once('='))
        .map(|(key, value)| (key.to_ascii_lowercase(), value))
}

pub fn parse_position(line: Line, text: &str, axes: usize) -> Result<Position, FormatError> {
    let numbers: Option<Vec<i64>> = text.split(',').map(|number| number.parse().ok()).collect();
    match numbers.filter(|numbers| numbers.len() == axes) {
        Some(numbers) => Ok(std::array::from_fn(|axis| {
            numbers.get(axis).copied().unwrap_or(0)
        })),
        None => Err(line.error(format_args!(
            "{} is not a position of {axes} whole numbers within 10^18",
            quoted(text)
        ))),
    }
}

pub fn parse_generation(line: Line, text: &str) -> Result<u64, FormatError> {
    let number = text.replace(',', "").parse();
    number.map_err(|_| {
        line.error(format_args!(
            "{} is not a generation from 0 to {}",
            quoted(text),
            u64::MAX
        ))
    })
}

/// Reads the cells, and keeps the words after them as comments.
pub fn read_cells<'t>(
    reader: runs::Reader,
    mut lines: impl Iterator<Item = Line<'t>>,
    metadata: &mut Metadata,
) -> Result<(Pattern, Vec<String>), FormatError> {
    let runs::Body { pattern, rest } = reader.read(&mut lines)?;
    let Some(rest) = rest else {
        let notice = "The pattern has no closing \"!\", so it may be cut off.";
        return Ok((pattern, vec![notice.to_owned()]));
    };
    if !rest.is_empty() {
        metadata.add_comment(rest);
    }
    for line in lines {
        if line.text.starts_with('#') {
            metadata.add_tagged(line);
        } else {
            metadata.add_comment(line.text);
        }
    }
    Ok((pattern, Vec::new()))
}

/// Whether a line is like `#P 5 5` or `#R 5 5`, the old ways to give a position, which Golly ignores.
fn is_old_position(line: Line) -> bool {
    let place = line.after("#P").or(line.after("#R")).unwrap_or_default();
    let numbers = place
        .split_whitespace()
        .map(|word| word.parse::<i64>().ok());
    numbers
        .collect::<Option<Vec<_>>>()
        .is_some_and(|numbers| numbers.len() == 2)
}

/// Returns the rule on a `#r` line. Golly ignores a capital `#R`, so such a line counts only if it looks like a rule.
fn rule_in_comment(line: Line) -> Option<Line> {
    rule_on(line).filter(|rule| {
        let is_one_word = !rule.text.contains(' ');
        let is_meant = is_one_word && (line.text.starts_with("#r") || rule.text.contains('/'));
        is_meant || parse_rule(rule.text, Some(Dimensions::Two)).is_ok()
    })
}

/// Places a pattern in a bounded grid as Golly does: the header's box is centred. If the box is empty or too large, the
/// pattern starts at the grid's top left.
fn corner_in_grid(header: &Header, grid: Topology) -> Position {
    let grid_sides = grid.sides().map(i64::from);
    let fits = |sides: &[i64; 3]| {
        (0..2).all(|axis| grid_sides[axis] == 0 || sides[axis] <= grid_sides[axis])
    };
    let declared = header.declared_box().map(Bounds::sides).filter(fits);
    let [width, height, _] = declared.unwrap_or(grid_sides);
    [-(width / 2), -(height / 2), 0]
}

/// Whether the runs have a boundary cell, which is state 6 (`F`) of Golly's History rules.
fn has_boundary_cells<'t>(cells: impl Iterator<Item = Line<'t>>) -> bool {
    let runs = cells.filter(|line| !line.text.starts_with('#'));
    let mut characters = runs.flat_map(|line| line.text.chars());
    characters.find(|character| matches!(character, 'F' | '!')) == Some('F')
}

pub fn read(text: &str, options: &Options) -> Result<Draft, FormatError> {
    let (text, options) = &rule_file::split_off(text, options);
    let (comments, header, cells) = split(text)?;
    let mut metadata = Metadata::default();
    let mut corner = None;
    let mut generation = 0;
    let mut comment_rule = None;
    let mut is_not_inverted = false;
    for line in comments.filter(|&line| !is_old_position(line)) {
        if let Some(rest) = line.after("#CXRLE") {
            for (key, value) in keys(rest) {
                match key.as_str() {
                    "pos" => corner = Some(parse_position(line, value, 2)?),
                    "gen" => generation = parse_generation(line, value)?,
                    _ => {}
                }
            }
        } else if let Some(rule) = rule_in_comment(line) {
            comment_rule = Some(rule);
        } else if line.after(NOT_INVERTED).is_some() {
            is_not_inverted = true;
        } else {
            metadata.add_tagged(line);
        }
    }
    let header_rule = header.as_ref().and_then(|header| header.rule);
    let rule = header_rule.or(comment_rule);
    let mut stated = StatedRule::parse(rule, Dimensions::Two, options)?;
    if stated.is_history && has_boundary_cells(split(text)?.2) {
        stated = stated.with_whole_history(rule);
    }
    if !is_not_inverted {
        stated.check_golly_birth_on_zero(generation, options)?;
    }
    // As in Golly, a file with a position and no grid after its rule is on the infinite plane, whatever the rule's
    // default.
    if corner.is_some() {
        stated
            .topology
            .get_or_insert(Topology::infinite(Dimensions::Two));
    }
    let grid = stated.topology.filter(|_| !options.replaces_grid());
    let placed = header
        .as_ref()
        .zip(grid.filter(|grid| grid.edges() != Edges::Infinite));
    let corner = corner.or(placed.map(|(header, grid)| corner_in_grid(header, grid)));
    let reader = runs::Reader::new(&stated, Dimensions::Two, corner.unwrap_or_default());
    let (pattern, notices) = read_cells(reader, cells, &mut metadata)?;
    let placement = match corner {
        Some(_) => Placement::Preferred,
        None => Placement::Free(header.and_then(|header| header.declared_box())),
    };
    Ok(metadata.apply_to(Draft {
        generation,
        ..stated.draft(pattern, placement, notices)
    }))
}

pub fn write_metadata(export: &Export, out: &mut dyn Write) -> std::io::Result<()> {
    metadata::write(export, ["#N ", "#O ", "#C "], out)
}

pub fn write(export: &Export, out: &mut dyn Write) -> Result<Vec<String>, FormatError> {
    let universe = export.universe;
    let rule = universe.rule();
    let bounds = universe.bounds();
    let corner @ [left, top, _] = bounds.map_or([0; 3], |bounds| bounds.min);
    let [width, height, _] = bounds.map_or([0; 3], Bounds::sides);
    writeln!(out, "#CXRLE Pos={left},{top} Gen={}", universe.generation())?;
    write_metadata(export, out)?;
    let mut notices = write_golly_notes(universe, out)?;
    let numbers = [left, top, width, height, left + width - 1, top + height - 1];
    if numbers.iter().any(|&number| i32::try_from(number).is_err()) {
        notices.push(
            "Golly cannot open this file correctly, since its coordinates take more than 32 bits."
                .to_owned(),
        );
    }
    notices.extend(export.far_cells_notice());
    writeln!(
        out,
        "x = {width}, y = {height}, rule = {}",
        format_rule(rule, universe.topology())
    )?;
    runs::Writer::in_lines(out, corner, rule.states()).write_cells(&*export.planes()?)?;
    if let Some(table) = rule.custom_table() {
        rule_file::append(table, out)?;
    }
    Ok(notices)
}
