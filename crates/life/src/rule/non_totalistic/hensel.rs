//! Alan Hensel's notation, in which a letter after a count says how the neighbours are arranged: `B2-a/S12`.

use super::{CENTRE, FULL, NonTotalistic, Notation, Square, offset_of_bit, square_of};
use crate::Orientation;
use crate::rule::RuleError;
use crate::rule::scanner::Scanner;

const EXAMPLE: &str = "B2-a/S12";
const LETTERS: &str = "aceijknqrtwyz";

/// An example square for each letter of the counts 0 to 4. The squares of the counts 5 to 8 are their complements.
const SQUARES: [&[Square]; 5] = [
    &[0],
    &[1, 2],
    &[3, 5, 10, 40, 33, 68],
    &[11, 69, 42, 7, 14, 98, 13, 70, 41, 97],
    &[15, 325, 170, 45, 106, 99, 71, 102, 43, 105, 78, 101, 108],
];
const LETTERS_OF_COUNT: [&str; 5] = [" ", "ce", "aceikn", "aceijknqry", LETTERS];

/// An arrangement of live neighbours, which stands for all its rotations and reflections.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrangement {
    /// Hensel's letter, or a space for the counts 0 and 8, which have only one arrangement.
    pub letter: char,
    pub square: Square,
}

impl Arrangement {
    /// The arrangements of `count` neighbours, in alphabetical order.
    pub fn all_with(count: u8) -> impl Iterator<Item = Self> {
        let lower = usize::from(count.min(8 - count));
        let flipped = if count > 4 { FULL ^ CENTRE } else { 0 };
        let letters = LETTERS_OF_COUNT[lower].chars();
        letters
            .zip(SQUARES[lower])
            .map(move |(letter, square)| Self {
                letter,
                square: square ^ flipped,
            })
    }

    pub fn of(square: Square) -> Self {
        let neighbours = square & !CENTRE;
        Self::all_with(neighbours.count_ones() as u8)
            .find(|arrangement| arrangement.images().contains(&neighbours))
            .expect("the letters cover every square")
    }

    /// The count and the letter, such as `2a`.
    pub fn name(self) -> String {
        let name = format!("{}{}", self.square.count_ones(), self.letter);
        name.trim_end().to_owned()
    }

    fn images(self) -> [Square; 8] {
        let is_alive =
            |cell| (0..9).any(|bit| self.square >> bit & 1 == 1 && offset_of_bit(bit) == cell);
        Orientation::all_of_square()
            .map(|orientation| square_of(|cell| is_alive(orientation.apply(cell))))
    }
}

impl NonTotalistic {
    /// Sets the outcome of an arrangement. `centre` is [`CENTRE`] for survival, and 0 for birth.
    pub fn with_outcome(mut self, centre: Square, arrangement: Arrangement, lives: bool) -> Self {
        for square in arrangement.images().map(|image| image | centre) {
            let word = &mut self.outcomes[usize::from(square / 64)];
            *word = *word & !(1 << (square % 64)) | u64::from(lives) << (square % 64);
        }
        self
    }

    /// The birth or survival half of the rulestring. As in Golly, each count has the shorter of its letters
    /// and their negation.
    pub(super) fn letters(&self, centre: Square) -> String {
        let of_count = |count: u8| {
            let letters = |lives: bool| -> String {
                let all = Arrangement::all_with(count);
                let chosen = all.filter(|it| self.lives(it.square | centre) == lives);
                chosen.map(|arrangement| arrangement.letter).collect()
            };
            match [letters(true), letters(false)] {
                [listed, _] if listed.is_empty() => String::new(),
                [_, others] if others.is_empty() => count.to_string(),
                [listed, others] if listed.len() <= others.len() + 1 => format!("{count}{listed}"),
                [_, others] => format!("{count}-{others}"),
            }
        };
        (0..=8).map(of_count).collect()
    }
}

/// Whether the text looks like Hensel's notation: it starts like a rulestring, and a letter follows a count.
pub(super) fn matches_notation(text: &str) -> bool {
    let clean = Scanner::new(text).take_while(|_| true).to_lowercase();
    let lists: String = clean.split_inclusive('/').take(2).collect();
    let follows_count = |(index, letter): (usize, char)| {
        let before = lists[..index].trim_end_matches('-');
        LETTERS.contains(letter) && before.ends_with(|c: char| c.is_ascii_digit())
    };
    let after_label = clean.strip_prefix(['b', 's', 'g']);
    let starts_as_rule = after_label
        .unwrap_or(&clean)
        .starts_with(|c| "012345678/bs".contains(c));
    let has_parts = after_label.is_some() || clean.contains('/');
    starts_as_rule && has_parts && !clean.contains(',') && lists.char_indices().any(follows_count)
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Survive,
    Birth,
    States,
}

pub(super) fn parse(scanner: &mut Scanner) -> Result<NonTotalistic, RuleError> {
    let mut rule = NonTotalistic {
        notation: Notation::Hensel,
        ..NonTotalistic::from_fn(2, |_| false)
    };
    let clean: String = scanner.rest().collect();
    let has_label = |part| {
        (part == Part::Survive && clean.contains('S'))
            || (part == Part::Birth && clean.contains('B'))
    };
    let mut unread = vec![Part::Survive, Part::Birth, Part::States];
    let mut may_be_bare = true;
    while scanner.peek().is_some() {
        let start = scanner.at;
        let part = if scanner.eat("S") {
            Some(Part::Survive)
        } else if scanner.eat("B") {
            Some(Part::Birth)
        } else if scanner.eat_label("G") || (may_be_bare && scanner.eat_label("C")) {
            Some(Part::States)
        } else if may_be_bare {
            unread.iter().copied().find(|&part| !has_label(part))
        } else {
            None
        };
        let Some(part) = part.filter(|part| unread.contains(part)) else {
            scanner.at = start;
            break;
        };
        unread.retain(|&other| other != part);
        match part {
            Part::Survive => read_list(scanner, &mut rule, CENTRE)?,
            Part::Birth => read_list(scanner, &mut rule, 0)?,
            Part::States => rule.states = scanner.number("a number of states", 2..=256)? as u16,
        }
        may_be_bare = scanner.eat("/");
    }
    if matches!(scanner.peek(), Some('V' | 'H')) {
        return Err(scanner
            .error_at_next("Hensel's letters work only with the Moore neighbourhood, so the rule cannot end in V or H"));
    }
    scanner.expect_end(EXAMPLE)?;
    Ok(rule)
}

/// Parses the birth or survival half of a rulestring.
///
/// As in Golly, a count stands for all its arrangements only the first time that it appears. After that,
/// letters add arrangements and a `-` takes them away, so `2-a2` is `2-a`.
fn read_list(
    scanner: &mut Scanner,
    rule: &mut NonTotalistic,
    centre: Square,
) -> Result<(), RuleError> {
    let mut is_seen = [false; 9];
    while let Some(count) = scanner.peek().and_then(|next| next.to_digit(10)) {
        let start = scanner.at;
        scanner.at += 1;
        if count > 8 {
            return Err(scanner.quoting(start, "is not a neighbour count: use 0 to 8"));
        }
        let is_inverse = scanner.eat("-");
        let letters = scanner.take_while(|next| LETTERS.contains(next.to_ascii_lowercase()));
        let letters = letters.to_lowercase();
        let allowed: String = Arrangement::all_with(count as u8)
            .map(|it| it.letter)
            .collect();
        if letters.contains(|letter| !allowed.contains(letter))
            || (is_inverse && letters.is_empty())
        {
            let problem = match allowed.as_str() {
                " " => format!("is not allowed: {count} takes no letters"),
                _ => format!("is not allowed: the letters of {count} are {allowed}"),
            };
            return Err(scanner.quoting(start, &problem));
        }
        let is_first = !std::mem::replace(&mut is_seen[count as usize], true);
        for arrangement in Arrangement::all_with(count as u8) {
            if letters.contains(arrangement.letter) {
                *rule = rule.with_outcome(centre, arrangement, !is_inverse);
            } else if is_first && (is_inverse || letters.is_empty()) {
                *rule = rule.with_outcome(centre, arrangement, true);
            }
        }
    }
    Ok(())
}
