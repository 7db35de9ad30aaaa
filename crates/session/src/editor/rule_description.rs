//! Describes a rule in plain sentences, for the rule editor and the cell inspector.

use life::{Family, NonTotalistic, Rule};

/// What a rule does, in a few sentences.
pub fn describe_rule(rule: &Rule) -> String {
    let life = match rule.family() {
        Family::Totalistic(_) => describe_counts(rule, "live neighbour"),
        Family::NonTotalistic(rule) => describe_arrangements(&rule),
        Family::Range(range) if range.is_weighted() => format!(
            "Each cell within {} has a weight. {}",
            range.range(),
            describe_counts(rule, "weighted neighbour")
        ),
        Family::Range(range) => format!(
            "A cell has {} neighbours{}. {}",
            range.max_count(),
            if range.middle_count() == 1 {
                ", and M1 adds the cell itself to the numbers after S"
            } else {
                ""
            },
            describe_counts(rule, "live neighbour")
        ),
        Family::Cyclic(rule) => {
            return format!(
                "A cell moves on to the next of {} states, round a wheel, when at least {} of its {} neighbours are in that state.",
                rule.states,
                rule.threshold,
                rule.offsets().count()
            );
        }
        Family::Table(table) => {
            return format!(
                "A table gives each cell one of {} states, from its own and its neighbours'.",
                table.states()
            );
        }
    };
    let death = match rule.states() - 2 {
        0 => "A cell that dies vanishes at once.".to_owned(),
        1 => "A cell that dies fades for 1 generation.".to_owned(),
        generations => format!("A cell that dies fades for {generations} generations."),
    };
    format!("{life} {death}")
}

/// The counts with which a cell survives and is born, as in "2 or 3". `None` where there are none.
pub(super) fn counts_in_words(rule: &Rule) -> [Option<String>; 2] {
    let items = match rule.family() {
        Family::Totalistic(rule) => rule.count_items(" to "),
        Family::Range(rule) => [rule.survive(), rule.birth()].map(|it| it.items(" to ")),
        Family::NonTotalistic(_) | Family::Cyclic(_) | Family::Table(_) => Default::default(),
    };
    items.map(|items| alternatives(&items))
}

fn describe_counts(rule: &Rule, noun: &str) -> String {
    let [survive, birth] = counts_in_words(rule).map(|counts| {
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

fn describe_arrangements(rule: &NonTotalistic) -> String {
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
