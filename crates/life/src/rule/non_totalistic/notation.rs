//! Parses and prints a non-totalistic rule in Hensel's, MAP or Wolfram's notation.

use std::fmt;

use super::outcomes::{CENTRE, NonTotalistic, Notation};
use super::{hensel, map};
use crate::rule::RuleError;
use crate::rule::scanner::Scanner;

impl NonTotalistic {
    /// Parses a non-totalistic rule. `None` if the text is in none of the family's notations.
    pub fn parse(text: &str) -> Option<Result<Self, RuleError>> {
        let mut scanner = Scanner::new(text);
        if scanner.eat_label("W") {
            Some(parse_wolfram(&mut scanner))
        } else if map::matches_notation(text) {
            Some(map::parse(text))
        } else {
            hensel::matches_notation(text).then(|| hensel::parse(&mut scanner))
        }
    }
}

fn parse_wolfram(scanner: &mut Scanner) -> Result<NonTotalistic, RuleError> {
    let start = scanner.at;
    let number = scanner.number("a Wolfram number", 0..=254)?;
    if number % 2 == 1 {
        let problem = "is odd, and would fill every row at once: use an even Wolfram number";
        return Err(scanner.quoting(start, problem));
    }
    scanner.expect_end("W110")?;
    Ok(NonTotalistic::wolfram(number as u8))
}

impl fmt::Display for NonTotalistic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.notation, self.states) {
            (Notation::Wolfram(number), _) => write!(f, "W{number}"),
            (Notation::Map(_), 2) => write!(f, "MAP{}", map::encoded(self)),
            (Notation::Map(_), states) => write!(f, "MAP{}/{states}", map::encoded(self)),
            (Notation::Hensel, 2) => write!(f, "B{}/S{}", self.letters(0), self.letters(CENTRE)),
            (Notation::Hensel, states) => {
                write!(f, "{}/{}/{states}", self.letters(CENTRE), self.letters(0))
            }
        }
    }
}
