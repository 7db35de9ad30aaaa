//! The named inputs and outputs of a circuit. They are stored as comments, so every file that keeps comments keeps them.

use borsh::{BorshDeserialize, BorshSerialize};
use life::{ALIVE, Bounds, Position, Universe};

/// The start of every comment that describes a circuit.
const PREFIX: &str = "Circuit ";
const PERIOD: &str = "period";
const SETTLING_TIME: &str = "settles by";
const INPUT: &str = "input ";
const OUTPUT: &str = "output ";
const LANE: &str = "lane";

/// The most inputs and outputs that are read, and the longest period. Comments may come from anywhere, and the window
/// reads every port in every frame.
const MAX_PORTS: usize = 1000;
const MAX_PERIOD: u64 = 1000;
/// The longest side of a port's box.
const MAX_SIDE: i64 = 16;

/// A stream that is 0 while an eater stands in it, and otherwise 1.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Input {
    pub name: String,
    pub eater: Vec<Position>,
}

/// A box that is 1 while ships pass through it, and otherwise 0.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Output {
    pub name: String,
    pub bounds: Bounds,
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Ports {
    /// The period of the settled world. An input's eater may be added or removed at any multiple of the period.
    pub period: u64,
    /// The generations from the start, or from a change of input, after which the world has settled.
    pub settling_time: u64,
    pub inputs: Vec<Input>,
    pub outputs: Vec<Output>,
    /// The ends of each stream's lane, from the gun to the eater. A lane's middle is at these cells' lowest corners.
    pub lanes: Vec<[Position; 2]>,
}

impl Input {
    pub fn bounds(&self) -> Bounds {
        box_around(&self.eater).unwrap_or(Bounds::of_cell([0; 3]))
    }

    pub fn is_on(&self, universe: &Universe) -> bool {
        (self.eater.iter()).any(|&cell| universe.state(cell) != ALIVE)
    }
}

impl Output {
    pub fn is_on(&self, universe: &Universe) -> bool {
        (self.bounds.positions()).any(|cell| universe.state(cell) == ALIVE)
    }
}

impl Ports {
    /// The camera's yaw and pitch that show a circuit as a sum is written: inputs at the top, highest bits on the left.
    pub const CAMERA: [i16; 2] = [100, 48];

    /// The generations a second at which the circuit answers within half a minute, so long as its ships can still be
    /// followed.
    pub fn watching_speed(&self) -> u32 {
        (self.settling_time / 25).clamp(60, 300) as u32
    }

    pub fn comments(&self) -> Vec<String> {
        let line = |kind, name: &str, cells: &[Position]| {
            let cells = cells.iter().map(|[x, y, z]| format!(" {x},{y},{z}"));
            format!("{PREFIX}{kind}{name}:{}", String::from_iter(cells))
        };
        let mut lines = vec![
            format!("{PREFIX}{PERIOD}: {}", self.period),
            format!("{PREFIX}{SETTLING_TIME}: {}", self.settling_time),
        ];
        lines.extend((self.inputs.iter()).map(|it| line(INPUT, &it.name, &it.eater)));
        let outputs = self.outputs.iter();
        lines.extend(outputs.map(|it| line(OUTPUT, &it.name, &[it.bounds.min, it.bounds.max])));
        lines.extend(self.lanes.iter().map(|lane| line(LANE, "", lane)));
        lines
    }

    /// Whether a comment is one of those that [`Self::comments`] writes, and so is not meant for reading.
    pub fn is_described_by(comment: &str) -> bool {
        field(comment).is_some_and(|(key, _)| {
            [PERIOD, SETTLING_TIME, INPUT, OUTPUT, LANE]
                .iter()
                .any(|kind| key.starts_with(kind))
        })
    }

    /// The ports that a file's comments list, if they describe a circuit.
    pub fn from_comments(comments: &[String]) -> Option<Self> {
        let fields = || comments.iter().filter_map(|line| field(line));
        let number = |key| {
            fields()
                .find(|&(found, _)| found == key)?
                .1
                .trim()
                .parse()
                .ok()
        };
        let lists = |kind: &'static str| {
            fields().filter_map(move |(key, cells)| {
                let name = key.strip_prefix(kind)?.to_owned();
                let cells: Option<Vec<_>> = cells.split_whitespace().map(position).collect();
                Some((name, cells?))
            })
        };
        let ports = |kind| {
            let with_box = |(name, cells): (_, Vec<_>)| {
                let bounds = box_around(&cells).filter(|it| it.longest_side() <= MAX_SIDE)?;
                Some((name, cells, bounds))
            };
            lists(kind).filter_map(with_box).take(MAX_PORTS)
        };
        Some(Self {
            period: number(PERIOD).filter(|period| (1..=MAX_PERIOD).contains(period))?,
            settling_time: number(SETTLING_TIME)?,
            inputs: (ports(INPUT).map(|(name, eater, _)| Input { name, eater })).collect(),
            outputs: (ports(OUTPUT).map(|(name, _, bounds)| Output { name, bounds })).collect(),
            lanes: (lists(LANE).filter_map(|(_, ends)| ends.try_into().ok())).collect(),
        })
    }
}

fn field(comment: &str) -> Option<(&str, &str)> {
    comment.strip_prefix(PREFIX)?.split_once(": ")
}

fn box_around(cells: &[Position]) -> Option<Bounds> {
    Bounds::around(cells.iter().copied().map(Bounds::of_cell))
}

fn position(text: &str) -> Option<Position> {
    let coordinates = text
        .split(',')
        .map(|number| number.parse::<i32>().ok().map(i64::from));
    coordinates.collect::<Option<Vec<_>>>()?.try_into().ok()
}
