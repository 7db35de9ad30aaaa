//! Golly's `.rule`, `.table` and `.tree` files: a table or a tree that gives a cell's next state from the nine around it.

mod history;
mod legend;
mod matcher;
mod sections;
mod symmetry;
mod transitions;
mod tree;

use std::cell::Cell;
use std::fmt;
use std::sync::{Mutex, PoisonError};

use matcher::Matcher;
use sections::{Line, Section};
pub(super) use symmetry::Rearrangement;
use tree::DecisionTree;

use crate::Position;

/// The states of a 3x3 square, in reading order.
pub type SquareStates = [u8; 9];

const MAX_TEXT_BYTES: usize = 30_000_000;
const MAX_NAME_BYTES: usize = 200;

/// The most memory for all tables together. Tables last as long as the program, so that a rule can be `Copy`.
const MAX_KEPT_BYTES: usize = 500_000_000;

/// The most squares that are tried to prove a symmetry: enough for five states in Moore's neighbourhood.
const MAX_SQUARES_TRIED: u32 = 2_000_000;

enum Lookup {
    Transitions(Matcher),
    Tree(DecisionTree),
}

pub struct Table {
    /// Identifies the table within this process. Equal texts share one table, and so one number.
    number: u32,
    name: String,
    text: String,
    lookup: Lookup,
    colours: Vec<[u8; 3]>,
    state_names: Vec<Option<String>>,
}

impl Table {
    /// The extensions of a table's file, in the order that they are looked for. The last two are Golly's old formats.
    pub const EXTENSIONS: [&str; 3] = ["rule", "table", "tree"];

    /// Returns a file's name without its extension, if that is one of [`Self::EXTENSIONS`].
    pub fn stem_of(file_name: &str) -> Option<&str> {
        let (stem, extension) = file_name.rsplit_once('.')?;
        let is_known = |known: &&str| known.eq_ignore_ascii_case(extension);
        Self::EXTENSIONS.iter().any(is_known).then_some(stem)
    }

    /// Parses the text of a `.rule` file, or finds the table that was already parsed from it.
    pub fn read(file: &str) -> Result<&'static Self, TableError> {
        Self::read_named(file, "")
    }

    /// Like [`Self::read`], but also reads the old formats, which take their rule's name from `file_name`.
    pub fn read_named(file: &str, file_name: &str) -> Result<&'static Self, TableError> {
        static KEPT: Mutex<Vec<&Table>> = Mutex::new(Vec::new());
        if file.len() > MAX_TEXT_BYTES {
            return Err(TableError::new(format!(
                "the rule table is larger than the limit of {} MB",
                MAX_TEXT_BYTES / 1_000_000
            )));
        }
        let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        let known = |text: &str| kept.iter().copied().find(|table| table.text == text);
        // Text that is already in normal form finds its table without being parsed.
        if let Some(table) = known(file) {
            return Ok(table);
        }
        let name = file_name.trim_end_matches(".gz");
        let name = Self::stem_of(name).unwrap_or("Table");
        let name = name.replace(|c: char| c.is_whitespace() || ":#".contains(c), "_");
        let sections = sections::split(file, &name);
        let parts = UsedSections::of(&sections)?;
        let text = parts.text();
        if let Some(table) = known(&text) {
            return Ok(table);
        }
        let table = parts.table(kept.len() as u32 + 1, text)?;
        if kept.iter().map(|table| table.memory()).sum::<usize>() + table.memory() > MAX_KEPT_BYTES
        {
            return Err(TableError::new(
                "too many large tables have been opened: start Lifecube again",
            ));
        }
        let table: &Self = Box::leak(Box::new(table));
        kept.push(table);
        Ok(table)
    }

    fn memory(&self) -> usize {
        self.text.len()
            + match &self.lookup {
                Lookup::Transitions(matcher) => matcher.memory(),
                Lookup::Tree(tree) => tree.memory(),
            }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The table's `.rule` file, without comments and icons.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn states(&self) -> u16 {
        self.colours.len() as u16
    }

    pub fn colour(&self, state: u8) -> [u8; 3] {
        self.colours[usize::from(state)]
    }

    pub fn state_name(&self, state: u8) -> Option<&str> {
        self.state_names.get(usize::from(state))?.as_deref()
    }

    /// The offset from the centre of an index into the 3x3 square.
    pub fn offset_of(place: usize) -> Position {
        [place as i64 % 3 - 1, place as i64 / 3 - 1, 0]
    }

    /// The indices in the 3x3 square of the cells that the table reads, including the centre.
    pub fn inputs(&self) -> &'static [usize] {
        match &self.lookup {
            Lookup::Transitions(matcher) => matcher.inputs,
            Lookup::Tree(tree) => tree.inputs,
        }
    }

    pub fn neighbours(&self) -> impl Iterator<Item = usize> + use<> {
        self.inputs().iter().copied().filter(|&place| place != 4)
    }

    /// The centre's next state. Every state in `around` must be below [`Self::states`].
    #[inline]
    pub fn next(&self, around: &SquareStates) -> u8 {
        let row =
            |y: usize| u32::from_le_bytes([around[3 * y], around[3 * y + 1], around[3 * y + 2], 0]);
        self.next_in_rows([row(0), row(1), row(2)])
    }

    /// Like [`Self::next`], for a square that is in the three lowest bytes of each row.
    #[inline(always)]
    pub(crate) fn next_in_rows(&self, rows: [u32; 3]) -> u8 {
        match &self.lookup {
            Lookup::Transitions(matcher) => self.next_cached(rows, matcher),
            Lookup::Tree(tree) => tree.next(rows),
        }
    }

    /// Whether rearranging a square by `sources` never changes what its centre becomes. A table with too
    /// many squares to try is taken to have only the symmetries that it declares.
    pub(crate) fn is_unchanged_by(&self, sources: &Rearrangement) -> bool {
        if let Lookup::Transitions(matcher) = &self.lookup
            && matcher.symmetry.includes(matcher.inputs, sources)
        {
            return true;
        }
        let states = u32::from(self.states());
        let distinct = self.distinct_neighbour_states();
        let choices = distinct.len() as u32;
        let squares = self
            .neighbours()
            .fold(states, |all, _| all.saturating_mul(choices));
        squares <= MAX_SQUARES_TRIED
            && (0..squares).all(|number| {
                let mut around = [0; 9];
                around[4] = (number % states) as u8;
                let mut rest = number / states;
                for place in self.neighbours() {
                    around[place] = distinct[(rest % choices) as usize];
                    rest /= choices;
                }
                let moved = sources.map(|source| source.map_or(0, |place| around[place]));
                self.next(&around) == self.next(&moved)
            })
    }

    /// One state from each class of states that have the same effect as neighbours.
    fn distinct_neighbour_states(&self) -> Vec<u8> {
        let mut distinct = Vec::new();
        for state in 0..usize::from(self.states()) {
            let is_alike = |&other: &u8| match &self.lookup {
                Lookup::Transitions(matcher) => {
                    matcher.are_alike_as_neighbours(state, other.into())
                }
                Lookup::Tree(tree) => tree.are_alike_as_neighbours(state, other.into()),
            };
            if !distinct.iter().any(is_alike) {
                distinct.push(state as u8);
            }
        }
        distinct
    }

    /// [`Matcher::next`] through a per-thread cache. A match may scan thousands of transitions, while a
    /// pattern has few distinct squares.
    #[inline(always)]
    fn next_cached(&self, rows: [u32; 3], matcher: &Matcher) -> u8 {
        const BITS: u32 = 15;
        const SCATTER: u64 = 0x9e37_79b9_7f4a_7c15;
        thread_local! {
            static MEMO: Box<[Cell<[u64; 2]>; 1 << BITS]> =
                vec![Cell::default(); 1 << BITS].try_into().expect("the lengths are equal");
        }
        let [north, middle, south] = [0, 1, 2].map(|y| u64::from(rows[y] & matcher.row_masks[y]));
        // An entry is the square and the table's number, and then the result in the last byte.
        let key = [north | middle << 32, south | u64::from(self.number) << 24];
        let hash = (key[0].wrapping_mul(SCATTER) ^ key[1]).wrapping_mul(SCATTER);
        MEMO.with(|memo| {
            let slot = &memo[(hash >> (u64::BITS - BITS)) as usize];
            let [first, second] = slot.get();
            if first == key[0] && second << 8 == key[1] << 8 {
                return (second >> 56) as u8;
            }
            let next = matcher.next(rows);
            slot.set([key[0], key[1] | u64::from(next) << 56]);
            next
        })
    }
}

/// The state at an index into the 3x3 square, whose rows have a byte for each cell.
#[inline(always)]
fn state_in_rows(rows: [u32; 3], place: usize) -> usize {
    (rows[place / 3] >> (8 * (place % 3)) & 0xff) as usize
}

/// The sections of a `.rule` file that Lifecube uses.
struct UsedSections<'a> {
    name: &'a str,
    transitions: &'a Section<'a>,
    colours: Option<&'a Section<'a>>,
    names: Option<&'a Section<'a>>,
}

impl<'a> UsedSections<'a> {
    fn of(sections: &'a [Section<'a>]) -> Result<Self, TableError> {
        let find = |titles: &[&str]| {
            sections
                .iter()
                .find(|section| titles.contains(&section.title))
        };
        let name = find(&["@RULE"]).map_or("", |section| section.argument);
        if name.is_empty()
            || name.len() > MAX_NAME_BYTES
            || name.contains(|c: char| c.is_control() || c == ':')
        {
            return Err(TableError::new(
                "a rule table must begin with @RULE and a short name with no colon",
            ));
        }
        Ok(Self {
            name,
            transitions: find(&["@TABLE", "@TREE"])
                .ok_or_else(|| TableError::new("the rule table has no @TABLE or @TREE section"))?,
            colours: find(&["@COLORS"]),
            names: find(&["@NAMES"]),
        })
    }

    fn text(&self) -> String {
        let sections = [Some(self.transitions), self.colours, self.names];
        let sections: String = sections.into_iter().flatten().map(Section::text).collect();
        format!("@RULE {}\n{sections}", self.name)
    }

    fn table(&self, number: u32, text: String) -> Result<Table, TableError> {
        let lookup = match self.transitions.title {
            "@TREE" => Lookup::Tree(DecisionTree::read(&self.transitions.lines)?),
            _ => Lookup::Transitions(transitions::read(&self.transitions.lines)?),
        };
        let states = match &lookup {
            Lookup::Transitions(matcher) => matcher.states(),
            Lookup::Tree(tree) => tree.states,
        };
        let lines_of =
            |section: Option<&'a Section>| -> &[Line] { section.map_or(&[], |it| &it.lines) };
        Ok(Table {
            number,
            name: self.name.to_owned(),
            text,
            lookup,
            colours: legend::colours(lines_of(self.colours), states as u16),
            state_names: legend::names(lines_of(self.names), states as u16),
        })
    }
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl Eq for Table {}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Table").field(&self.name).finish()
    }
}

/// The name and text of each table that is compiled into the program.
const BUILT_IN_FILES: [(&str, &str); 2] = [
    ("WireWorld", include_str!("../../../rules/WireWorld.rule")),
    (
        "Langtons-Ant",
        include_str!("../../../rules/Langtons-Ant.rule"),
    ),
];

impl Table {
    pub(crate) fn built_in(is_wanted: impl Fn(&str) -> bool) -> Option<&'static Self> {
        let (_, text) = BUILT_IN_FILES
            .into_iter()
            .find(|(name, _)| is_wanted(name))?;
        Self::read(text).ok()
    }

    /// Whether the table is built in, so that its name alone is enough to find it again.
    pub(crate) fn is_built_in(&self) -> bool {
        Self::built_in(|name| name == self.name()) == Some(self)
    }
}

/// What is wrong with a `.rule` file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{problem}", line.map_or(String::new(), |line| format!("line {line}: ")))]
pub struct TableError {
    pub line: Option<usize>,
    pub problem: String,
}

impl TableError {
    fn new(problem: impl Into<String>) -> Self {
        Self {
            line: None,
            problem: problem.into(),
        }
    }
}
