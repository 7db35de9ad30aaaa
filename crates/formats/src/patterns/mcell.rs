//! Reads MCell (`.mcl`), the format of Mirek's Cellebration.

use life::{ALIVE, Dimensions, Edges, Pattern, PatternBuilder, Position, Topology};
use scene::{Draft, Options, Placement};

use super::runs::LETTERS;
use crate::FormatError;
use crate::patterns::common::{Metadata, StatedRule, truncation};
use crate::text::{Line, lines, quoted};

pub fn read(text: &str, options: &Options) -> Result<Draft, FormatError> {
    let mut metadata = Metadata::default();
    let mut notices = Vec::new();
    for line in lines(text) {
        if let Some(settings) = line.after("#DIV") {
            if settings.contains("act=1") && notices.is_empty() {
                notices.push(
                    "MCell's \"diversities\", which add cells as the pattern runs, are left out."
                        .to_owned(),
                );
            }
        } else if let Some(comment) = line.tagged("#D") {
            metadata.add_labelled(comment);
        }
    }
    let stated = stated_rule(text, options)?;
    let mut pattern = cells(text, &stated)?;
    notices.extend(truncation::notice_if_empty(pattern.population().total()));
    if let Some((board, bounds)) = stated.topology.zip(pattern.bounds()) {
        // MCell rounds the margin up, where RLE rounds it down.
        let shift = std::array::from_fn(|axis| match i64::from(board.sides()[axis]) {
            0 => 0,
            side => -(side / 2) + (side + 1 - bounds.sides()[axis]) / 2 - bounds.min[axis],
        });
        pattern = pattern.translated(shift)?;
    }
    Ok(metadata.apply_to(stated.draft(pattern, Placement::Preferred, notices)))
}

/// Returns the value on the first line that has one of these keys.
fn setting<'a>(text: &'a str, keys: &[&str]) -> Option<Line<'a>> {
    lines(text).find_map(|line| {
        let text = keys.iter().find_map(|key| line.after(key))?;
        Some(Line { text, ..line })
    })
}

fn stated_rule(text: &str, options: &Options) -> Result<StatedRule, FormatError> {
    let has_golly_rule = setting(text, &["#GOLLY"]).is_some();
    let game = setting(text, &["#GAME"]).filter(|_| !has_golly_rule);
    let is_game = |name: &str| game.is_some_and(|game| game.text.eq_ignore_ascii_case(name));
    let rule = setting(text, &["#GOLLY"]).or(setting(text, &["#RULE"]));
    let votes = rule
        .filter(|_| is_game("Vote for Life"))
        .map(|rule| votes_as_counts(rule.text));
    let is_known = ["Life", "Generations", "Larger than Life", "Cyclic CA"]
        .into_iter()
        .any(is_game)
        || votes.is_some();
    let rule = match game {
        Some(_) if !is_known && options.rule.is_some() => None,
        Some(game) if !is_known => {
            return Err(game.error(format_args!(
                "its rule is of MCell's family {}, which Lifecube does not support",
                quoted(game.text)
            )));
        }
        _ => rule.map(|rule| Line {
            text: votes.as_deref().unwrap_or(rule.text),
            ..rule
        }),
    };
    let mut stated = StatedRule::parse(rule, Dimensions::Two, options)?;
    let has_boundary_cell = |line: Line| line.after("#L").is_some_and(|runs| runs.contains('F'));
    if stated.is_history && lines(text).any(has_boundary_cell) {
        stated = stated.with_whole_history(rule);
    }
    Ok(StatedRule {
        topology: board(text)?.or(stated.topology),
        ..stated
    })
}

/// Converts a "Vote for Life" rule to B/S notation. A vote counts the cell itself among its neighbours.
fn votes_as_counts(votes: &str) -> String {
    let lower = |digit: char| char::from_digit(digit.to_digit(10)?.checked_sub(1)?, 10);
    let survive: String = votes.chars().filter_map(lower).collect();
    format!("B{}/S{survive}", votes.replace('9', ""))
}

fn board(text: &str) -> Result<Option<Topology>, FormatError> {
    let Some(line) = setting(text, &["#BOARD"]) else {
        return Ok(None);
    };
    let sides = line.text.split_once(['x', 'X']);
    let Some((Ok(width), Ok(height))) = sides.map(|(x, y)| (x.trim().parse(), y.trim().parse()))
    else {
        return Err(line.error(format_args!(
            "{} is not a size, such as 200x100",
            quoted(line.text)
        )));
    };
    let wraps = setting(text, &["#WRAP"]).is_some_and(|wrap| wrap.text != "0");
    let edges = if wraps { Edges::Wrap } else { Edges::Dead };
    Ok(Some(Topology::new(
        Dimensions::Two,
        [width, height, 1],
        edges,
    )))
}

/// Reads the cells. The `#L` lines continue one another, even in the middle of a count.
fn cells(text: &str, rule: &StatedRule) -> Result<Pattern, FormatError> {
    let mut builder = PatternBuilder::default();
    let mut next: Position = [0; 3];
    let mut count: Option<u64> = None;
    let mut high = 0;
    for line in lines(text) {
        for character in line.after("#L").unwrap_or_default().chars() {
            let state = match character {
                '0'..='9' => {
                    let digit = u64::from(character) - u64::from('0');
                    count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit));
                    continue;
                }
                'a'..='j' if high == 0 => {
                    high = LETTERS * (character as u16 - u16::from(b'a') + 1);
                    continue;
                }
                'A'..='X' => std::mem::take(&mut high) + character as u16 - u16::from(b'A') + 1,
                '.' if high == 0 => 0,
                '$' if high == 0 => {
                    next = [
                        0,
                        next[1].saturating_add_unsigned(count.take().unwrap_or(1)),
                        0,
                    ];
                    continue;
                }
                _ if character.is_whitespace() => continue,
                _ => {
                    return Err(line.error(format_args!(
                        "{character:?} does not belong among the cells, which are ., $, counts and state letters"
                    )));
                }
            };
            let state = match rule.translate(state) {
                Err(error) if rule.is_history => return Err(line.error(error)),
                // Under Life, MCell keeps a live cell's age as its state.
                state => state.unwrap_or(ALIVE),
            };
            let length = count.take().unwrap_or(1);
            builder
                .push_run(next, length, state)
                .map_err(|error| line.error(error))?;
            next[0] = next[0].saturating_add_unsigned(length);
        }
    }
    if count.is_some() || high > 0 {
        let problem = "it is cut off in the middle of a run of cells";
        return Err(FormatError::new(problem));
    }
    Ok(builder.finish())
}
