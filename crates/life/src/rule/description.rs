//! Describes a rule in plain sentences.

use super::{Family, NonTotalistic, Rule};

impl Rule {
    /// The counts with which a cell survives and is born, as in "2 or 3". `None` where there are none.
    #[doc(hidden)]
    pub fn counts_in_words(&self) -> [Option<String>; 2] {
        let items = match self.family() {
            Family::Totalistic(rule) => rule.counts_in_words(),
            Family::Range(rule) => [rule.survive(), rule.birth()].map(|it| it.items(" to ")),
            Family::NonTotalistic(_) | Family::Cyclic(_) | Family::Table(_) => Default::default(),
        };
        items.map(|items| alternatives(&items))
    }

    #[doc(hidden)]
    pub fn in_words(&self) -> String {
        let life = match self.family() {
            Family::Totalistic(_) => self.counting_in_words("live neighbour"),
            Family::NonTotalistic(rule) => arrangements_in_words(&rule),
            Family::Range(rule) if rule.is_weighted() => format!(
                "Each cell within {} has a weight. {}",
                rule.range(),
                self.counting_in_words("weighted neighbour")
            ),
            Family::Range(rule) => format!(
                "A cell has {} neighbours{}. {}",
                rule.max_count(),
                if rule.middle_count() == 1 {
                    ", and M1 adds the cell itself to the numbers after S"
                } else {
                    ""
                },
                self.counting_in_words("live neighbour")
            ),
            Family::Cyclic(rule) => return rule.in_words(),
            Family::Table(table) => {
                return format!(
                    "A table gives each cell one of {} states, from its own and its neighbours'.",
                    table.states()
                );
            }
        };
        let death = match self.states() - 2 {
            0 => "A cell that dies vanishes at once.".to_owned(),
            1 => "A cell that dies fades for 1 generation.".to_owned(),
            generations => format!("A cell that dies fades for {generations} generations."),
        };
        format!("{life} {death}")
    }

    fn counting_in_words(&self, noun: &str) -> String {
        let [survive, birth] = self.counts_in_words().map(|counts| {
            counts.map(|counts| match counts.as_str() {
                "1" => format!("1 {noun}"),
                _ => format!("{counts} {noun}s"),
            })
        });
        let survival = match survive {
            Some(counts) => format!("A live cell stays alive with {counts}."),
            None => "No cell stays alive.".to_owned(),
        };
        let birth = match birth {
            Some(counts) => format!("An empty cell is born with {counts}."),
            None => "No cell is born.".to_owned(),
        };
        format!("{survival} {birth}")
    }
}

fn arrangements_in_words(rule: &NonTotalistic) -> String {
    match rule.wolfram_number() {
        Some(number) => format!(
            "A cell is born from the three above it, by Wolfram's rule {number}, and lives on."
        ),
        None if rule.is_hensel() => {
            "It matters how the live neighbours lie, and not only how many there are.".to_owned()
        }
        None => "Every arrangement of live neighbours has its own outcome.".to_owned(),
    }
}

fn alternatives(items: &[String]) -> Option<String> {
    let (last, rest) = items.split_last()?;
    Some(if rest.is_empty() {
        last.clone()
    } else {
        format!("{} or {last}", rest.join(", "))
    })
}
