//! Explains what the rule does to one cell next, and why.

use life::{
    ALIVE, Arrangement, Cyclic, Dimensions, Family, NonTotalistic, Position, Rule, Table, Universe,
    add, square_of,
};

use crate::editor::rule_description::counts_in_words;

/// The largest range whose neighbours are counted. Reading more of them one by one would hold up the frame.
const MAX_REACH: i64 = 50;

pub struct Explanation {
    /// The neighbours that the rule counts. Under a cyclic rule, those are the cells in the next state.
    pub live_neighbours: Vec<Position>,
    /// A line with the cell's coordinates and state.
    pub heading: String,
    pub reason: String,
    /// Which of Conway's four rules applies to the cell, if the rule is Life.
    pub conway_rule: Option<&'static str>,
    /// The 3x3x3 block around a 3D cell: the layer above, the cell's own and the one below, each with x changing
    /// fastest.
    pub layers: Option<[[Neighbour; 9]; 3]>,
}

/// How a nearby cell affects the cell that is being explained.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neighbour {
    Itself,
    Counted,
    /// A cell that is not empty, in a state that the rule does not count.
    Ignored,
    Empty,
    /// An adjacent cell that is outside the rule's neighbourhood.
    Unseen,
}

impl Explanation {
    /// Counts a cell's live neighbours. `None` if the rule depends on more than a count, or if counting would take too
    /// long.
    pub fn count_neighbours(universe: &Universe, cell: Position) -> Option<usize> {
        let goes_by_count = match universe.rule().family() {
            Family::Range(rule) => !rule.is_weighted(),
            Family::Table(_) => false,
            Family::Totalistic(_) | Family::NonTotalistic(_) | Family::Cyclic(_) => true,
        };
        let is_countable = goes_by_count && universe.rule().reach() <= MAX_REACH;
        is_countable.then(|| ExplainedCell::of(universe, cell).counted_neighbours().len())
    }

    pub fn of(universe: &Universe, cell: Position) -> Self {
        let subject = ExplainedCell::of(universe, cell);
        let rule = subject.rule;
        let live_neighbours = subject.counted_neighbours();
        let mut reason = subject.reason(live_neighbours.len());
        let is_outside = universe.is_outside_shape(cell);
        if is_outside {
            "It is outside the shape that the world is confined to, so it stays empty."
                .clone_into(&mut reason);
        } else if subject.is_inverted {
            reason.insert_str(0, "Birth on 0 fills the plane, so a full plane is shown inverted, and the rule is inverted to match. ");
        }
        let coordinates: Vec<_> = cell[..rule.dimensions().axes()]
            .iter()
            .map(i64::to_string)
            .collect();
        Self {
            heading: format!(
                "Cell ({}) is {}",
                coordinates.join(", "),
                state_in_words(&rule, subject.state)
            ),
            reason,
            conway_rule: conway_rule(subject.state, live_neighbours.len())
                .filter(|_| *universe.rule() == Rule::LIFE && !is_outside),
            live_neighbours,
            layers: subject.layers(),
        }
    }
}

fn state_in_words(rule: &Rule, state: u8) -> String {
    match (rule.family(), state) {
        (Family::Table(table), _) if let Some(name) = table.state_name(state) => {
            format!("in state {state} ({name})")
        }
        (Family::Table(_) | Family::Cyclic(_), _) => format!("in state {state}"),
        (_, 0) => "empty".to_owned(),
        (_, ALIVE) => "alive".to_owned(),
        _ => format!("fading, state {state}"),
    }
}

struct ExplainedCell<'a> {
    universe: &'a Universe,
    rule: Rule,
    cell: Position,
    state: u8,
    is_inverted: bool,
}

impl<'a> ExplainedCell<'a> {
    fn of(universe: &'a Universe, cell: Position) -> Self {
        let emulated_rules = universe.rule().emulated_rules(universe.topology());
        // Under birth on 0, cells that are stored inverted follow the emulated rule that the engine runs.
        let inverted = emulated_rules
            .filter(|[even, _]| even.fills_empty_space() != universe.rule().fills_empty_space());
        Self {
            universe,
            rule: inverted.map_or(*universe.rule(), |rules| {
                rules[(universe.generation() % 2) as usize]
            }),
            cell,
            state: universe.state(cell),
            is_inverted: inverted.is_some(),
        }
    }

    fn is_flipped(&self) -> bool {
        self.universe.topology().is_flipped(self.cell)
    }

    fn neighbour(&self, offset: Position) -> Option<Position> {
        self.universe.topology().wrap(add(self.cell, offset))
    }

    fn state_at(&self, offset: Position) -> u8 {
        self.neighbour(offset)
            .map_or(0, |neighbour| self.universe.state(neighbour))
    }

    fn is_counted(&self, state: u8) -> bool {
        match self.rule.family() {
            Family::Totalistic(_) | Family::NonTotalistic(_) => state == ALIVE,
            Family::Range(rule) => rule.state_weight(state) != 0,
            Family::Cyclic(rule) => state == rule.successor(self.state),
            Family::Table(_) => state != 0,
        }
    }

    fn layers(&self) -> Option<[[Neighbour; 9]; 3]> {
        if self.rule.dimensions() == Dimensions::Two || self.rule.reach() > 1 {
            return None;
        }
        let seen = self.rule.neighbours(false);
        let neighbour = |offset: Position| match self.state_at(offset) {
            _ if offset == [0; 3] => Neighbour::Itself,
            _ if !seen.contains(&offset) => Neighbour::Unseen,
            state if self.is_counted(state) => Neighbour::Counted,
            0 => Neighbour::Empty,
            _ => Neighbour::Ignored,
        };
        let offset_of = |y, place: usize| [place as i64 % 3 - 1, y, place as i64 / 3 - 1];
        Some([1, 0, -1].map(|y| std::array::from_fn(|place| neighbour(offset_of(y, place)))))
    }

    fn counted_neighbours(&self) -> Vec<Position> {
        let offsets =
            (self.rule.reach() <= MAX_REACH).then(|| self.rule.neighbours(self.is_flipped()));
        let counted = offsets
            .into_iter()
            .flatten()
            .filter(|&offset| self.is_counted(self.state_at(offset)));
        counted
            .map(|offset| self.neighbour(offset).unwrap_or(add(self.cell, offset)))
            .collect()
    }

    fn reason(&self, count: usize) -> String {
        let has = format!(
            "It has {count} live neighbour{}",
            if count == 1 { "" } else { "s" }
        );
        let is_alive = self.state == ALIVE;
        match self.rule.family() {
            _ if self.rule.reach() > MAX_REACH => {
                "It has too many neighbours to count here.".to_owned()
            }
            Family::Totalistic(rule) => self.by_count(&has, rule.lives(is_alive, count as u8)),
            Family::NonTotalistic(rule) => self.by_arrangement(&has, &rule),
            Family::Range(rule) if rule.is_weighted() => {
                let weigh =
                    |(offset, weight): (_, i32)| weight * rule.state_weight(self.state_at(offset));
                let sum = rule.neighbours(self.is_flipped()).map(weigh).sum();
                self.by_count(
                    &format!("Its neighbourhood weighs {sum}"),
                    rule.lives(is_alive, sum),
                )
            }
            Family::Range(rule) => self.by_count(&has, rule.lives(is_alive, count as i32)),
            Family::Cyclic(rule) => self.by_successors(&rule, count),
            Family::Table(table) => self.by_table(table),
        }
    }

    fn by_count(&self, has: &str, lives: bool) -> String {
        let [survival, birth] = counts_in_words(&self.rule);
        let counts = if self.state == ALIVE { survival } else { birth };
        let what = self.event();
        let needs = counts.map_or(format!("this rule has no {what}"), |counts| {
            format!("{what} takes {counts}")
        });
        self.verdict(has, &needs, lives)
    }

    fn by_arrangement(&self, has: &str, rule: &NonTotalistic) -> String {
        let square = square_of(|offset| self.state_at(offset) == ALIVE);
        let lives = rule.lives(square);
        let needs = format!(
            "{} {} that arrangement",
            self.event(),
            if lives { "takes" } else { "does not take" }
        );
        let name = Arrangement::of(square).name();
        if rule.is_hensel() && name.len() > 1 {
            self.verdict(&format!("{has}, lying as {name}"), &needs, lives)
        } else {
            self.verdict(has, &needs, lives)
        }
    }

    fn event(&self) -> &'static str {
        if self.state == ALIVE {
            "survival"
        } else {
            "birth"
        }
    }

    fn verdict(&self, has: &str, needs: &str, lives: bool) -> String {
        let states = self.rule.states();
        match self.state {
            0 if lives => format!("{has}, and {needs}, so it will be born."),
            0 => format!("{has}, but {needs}, so it will stay empty."),
            ALIVE if lives => format!("{has}, and {needs}, so it will stay alive."),
            ALIVE if states > 2 => format!("{has}, but {needs}, so it will start to fade."),
            ALIVE => format!("{has}, but {needs}, so it will die."),
            fading => {
                let next = if u16::from(fading) + 1 == states {
                    "vanish"
                } else {
                    "fade further"
                };
                format!("{has}, but a fading cell takes no notice of them. It will {next}.")
            }
        }
    }

    fn by_successors(&self, rule: &Cyclic, count: usize) -> String {
        let next = rule.successor(self.state);
        let threshold = rule.threshold;
        let has = format!("The next state, {next}, is in {count} of its neighbours");
        if count >= threshold.into() {
            format!("{has}, and moving on takes {threshold}, so it will move on.")
        } else {
            format!("{has}, but moving on takes {threshold}, so it will wait.")
        }
    }

    fn by_table(&self, table: &Table) -> String {
        let around = std::array::from_fn(|place| self.state_at(Table::offset_of(place)));
        let mut offsets = self.rule.neighbours(false);
        offsets.sort_unstable_by_key(|&[x, y, _]| [y, x]);
        let states: Vec<_> = offsets
            .into_iter()
            .map(|offset| self.state_at(offset).to_string())
            .collect();
        let outcome = match table.next(&around) {
            next if next == self.state => "stay as it is".to_owned(),
            next => format!("be {}", state_in_words(&self.rule, next)),
        };
        format!(
            "From the top left, its neighbours are in states {}, so by the table it will {outcome}.",
            states.join(", ")
        )
    }
}

fn conway_rule(state: u8, live_neighbours: usize) -> Option<&'static str> {
    match (state, live_neighbours) {
        (ALIVE, ..2) => Some("Under-population"),
        (ALIVE, 2..=3) => Some("Survival"),
        (ALIVE, _) => Some("Over-population"),
        (_, 3) => Some("Reproduction"),
        _ => None,
    }
}
