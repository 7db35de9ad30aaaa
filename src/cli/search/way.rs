//! One way to make a collision: the command that opens it, and how long it takes.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use analysis::search::{Collision, Placed};
use anyhow::ensure;
use life::{
    Axis, Bounds, Cell, Dimensions, Family, Orientation, Pattern, Position, Rule, subtract,
};
use serde::{Deserialize, Serialize};

use super::lines::shell_word;
use crate::cli::world::WorldArguments;

/// Every rotation and reflection of a cube, with the shortest value of `turn=` that gives it, shortest first.
static TURNS: LazyLock<Vec<(Orientation, Vec<&str>)>> = LazyLock::new(|| {
    let steps = [
        ("z", Orientation::quarter_turn(Axis::Z)),
        ("flip-x", Orientation::reflection(Axis::X)),
        ("flip-y", Orientation::reflection(Axis::Y)),
        ("flip-z", Orientation::reflection(Axis::Z)),
        ("y", Orientation::quarter_turn(Axis::Y)),
        ("x", Orientation::quarter_turn(Axis::X)),
    ];
    let mut turns = Vec::new();
    let mut queue = VecDeque::from([(Orientation::IDENTITY, Vec::new())]);
    while let Some((orientation, words)) = queue.pop_front() {
        if turns.iter().all(|(known, _)| *known != orientation) {
            let longer = |(word, step)| (orientation.then(step), [&words[..], &[word]].concat());
            queue.extend(steps.map(longer));
            turns.push((orientation, words));
        }
    }
    turns
});

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Way {
    /// The generations from the last in which the objects are undisturbed until the world has settled.
    pub recovery: Option<u64>,
    settles_at: Option<u64>,
    /// The arguments of `lifecube` that make the world.
    arguments: Vec<String>,
    /// The command that opens the collision, as a line for a shell.
    command: String,
}

impl Way {
    /// Validates a way that was read from a file, since its command is printed for a shell.
    pub fn check(&self) -> anyhow::Result<()> {
        let is_flag =
            |flag: &String| ["--rule", "--rules", "--dimensions", "--add"].contains(&flag.as_str());
        ensure!(
            self.arguments.iter().step_by(2).all(is_flag)
                && self.command == command_of(&self.arguments)
                && !self.command.contains(char::is_control),
            "its command does not just add patterns under a rule"
        );
        Ok(())
    }

    /// Two lines of text: the number of ways and what they do, and under that this way's command.
    pub fn text(&self, count: u64, outcome: &str) -> String {
        let recovery = self.recovery.map(|it| format!("; recovers in {it}"));
        format!(
            "{count:>6}  {outcome}{}\n        {}",
            recovery.unwrap_or_default(),
            self.command
        )
    }

    /// The sort key, which puts the quickest way first, and of those the one with the shortest command.
    pub fn order(&self) -> (u64, usize, &str) {
        (
            self.recovery.unwrap_or(u64::MAX),
            self.command.len(),
            &self.command,
        )
    }
}

fn command_of(arguments: &[String]) -> String {
    let words = Vec::from_iter(arguments.iter().map(|it| shell_word(it)));
    format!("lifecube {}", words.join(" "))
}

/// Writes the collisions of one search as commands and patterns.
pub struct WayWriter<'a> {
    rule: Rule,
    rule_arguments: Vec<String>,
    /// The names that the user gave the colliders, in order. A gun is added by its name.
    sources: &'a [String],
}

impl<'a> WayWriter<'a> {
    pub fn new(rule: Rule, world: &WorldArguments, sources: &'a [String]) -> Self {
        let mut rule_arguments = vec!["--rule".to_owned(), rule.to_string()];
        // A table's name alone may not find its file, so the command looks where the search did.
        if rule.custom_table().is_some() {
            if let Some(typed) = world.options().rule {
                rule_arguments[1] = typed;
            }
            let files = sources.iter().map(Path::new).chain(world.source.as_deref());
            let beside = files.filter_map(Path::parent).filter(|it| it.is_dir());
            for folder in beside.chain(world.rules.iter().map(PathBuf::as_path)) {
                rule_arguments.extend(["--rules".to_owned(), folder.display().to_string()]);
            }
        }
        if rule.dimensions() == Dimensions::Three && !matches!(rule.family(), Family::Totalistic(_))
        {
            rule_arguments.extend(["--dimensions", "3"].map(str::to_owned));
        }
        Self {
            rule,
            rule_arguments,
            sources,
        }
    }

    /// The way to make a collision, and its world as the text of a pattern file.
    pub fn write(&self, collision: &Collision) -> anyhow::Result<(Way, String)> {
        let mut arguments = self.rule_arguments.clone();
        for (index, placed) in collision.setup.placed.iter().enumerate() {
            let source = self.sources.get(index).filter(|it| can_be_read_again(it));
            let name = placed.code().or(source.map(String::as_str));
            arguments.extend(["--add".to_owned(), self.addition(placed, name)]);
        }
        let way = Way {
            recovery: collision.timing.map(|it| it.recovery),
            settles_at: collision.timing.map(|it| it.settles_at),
            command: command_of(&arguments),
            arguments,
        };
        let pattern = Pattern::from_cells(collision.setup.cells())?;
        Ok((way, formats::pattern_text(&pattern, self.rule)?))
    }

    /// The value of the `--add` that places a collider. If it has no name, or if no turn of a cube gives its
    /// orientation, as on hexagons, then its cells are spelled as a code.
    fn addition(&self, placed: &Placed, name: Option<&str>) -> String {
        let cells = placed.cells();
        let (shape, corner) = shape_of(&cells, Orientation::IDENTITY);
        let unturned = placed.unturned_cells();
        let is_flat = self.rule.dimensions() == Dimensions::Two;
        let is_allowed =
            |words: &[&str]| !is_flat || words.iter().all(|it| !["x", "y", "flip-z"].contains(it));
        let mut turns = TURNS.iter().filter(|(_, words)| is_allowed(words));
        let turn = turns.find(|(turn, _)| shape_of(&unturned, *turn).0 == shape);
        let mut words = Vec::new();
        match name.zip(turn) {
            Some((name, (_, turn))) => {
                words.push(name.to_owned());
                words.extend((placed.phase != 0).then(|| format!("phase={}", placed.phase)));
                words.extend((!turn.is_empty()).then(|| format!("turn={}", turn.join(","))));
            }
            None => words.push(placed.spelled(&self.rule)),
        }
        let places = corner[..self.rule.dimensions().axes()]
            .iter()
            .map(i64::to_string);
        words
            .extend((corner != [0; 3]).then(|| format!("at={}", Vec::from_iter(places).join(","))));
        words.join(" ")
    }
}

/// Whether a source is still there for a later command, unlike standard input or a pipe.
fn can_be_read_again(source: &str) -> bool {
    let path = Path::new(source);
    !source.starts_with('-') && !path.starts_with("/dev") && (path.is_file() || !path.exists())
}

/// Turns cells, and returns them sorted and with their lowest corner at the origin, and where that corner was.
fn shape_of(cells: &[Cell], turn: Orientation) -> (Vec<(Position, u8)>, Position) {
    let places = cells.iter().map(|cell| turn.apply(cell.position));
    let corner = Bounds::around(places.clone().map(Bounds::of_cell)).map_or([0; 3], |it| it.min);
    let states = cells.iter().map(|cell| cell.state);
    let mut shape = Vec::from_iter(places.map(|it| subtract(it, corner)).zip(states));
    shape.sort_unstable();
    (shape, corner)
}
