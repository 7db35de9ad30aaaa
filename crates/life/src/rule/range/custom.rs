//! Custom neighbourhoods, written in hexadecimal: a bit for each cell after `N@`, or a weight after `NW`.

use super::interner::Interner;
use crate::Position;
use crate::rule::RuleError;
use crate::rule::scanner::Scanner;

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Custom {
    /// The neighbourhood's text, starting at the `@` or the `W`.
    pub text: String,
    range: i64,
    /// The weight of each cell of the square, row by row.
    weights: Vec<i8>,
    /// What a neighbour in each state counts for. `None` means 1 for a live cell and 0 for the rest.
    pub state_weights: Option<Vec<u8>>,
}

impl Custom {
    /// Parses a custom neighbourhood. `None` if the next character is neither `@` nor `W`.
    pub fn parse(
        scanner: &mut Scanner,
        range: u16,
        states: u16,
    ) -> Result<Option<&'static Self>, RuleError> {
        static PARSED: Interner<Custom> = Interner::new();
        let start = scanner.at;
        let text: String = scanner.rest().collect();
        let is_weighted = scanner.eat("W");
        if !is_weighted && !scanner.eat("@") {
            return Ok(None);
        }
        let cells = (2 * usize::from(range) + 1).pow(2);
        let digits = hex_digits(scanner);
        let weights = match digits.len() {
            length if is_weighted && length == cells => signed_digits(&digits),
            length if is_weighted && length == 2 * cells => signed_pairs(&digits),
            length if !is_weighted && length == cells / 4 => bits_around_centre(&digits),
            _ => {
                let needed = if is_weighted {
                    format!("{cells} or {}", 2 * cells)
                } else {
                    (cells / 4).to_string()
                };
                let problem = format!("needs {needed} hexadecimal digits at range {range}");
                return Err(scanner.quoting(start, &problem));
            }
        };
        let mut state_weights = None;
        let comma_at = scanner.at;
        if is_weighted && scanner.eat(",") {
            state_weights = Some(hex_digits(scanner));
        }
        if state_weights
            .as_ref()
            .is_some_and(|weights| weights.len() != usize::from(states))
        {
            let problem = format!("needs a hexadecimal digit for each of the {states} states");
            return Err(scanner.quoting(comma_at, &problem));
        }
        // The suffix H (hexagonal) changes only how Golly draws. L (triangular) flips every other cell's neighbourhood.
        if !scanner.eat("H") {
            scanner.eat("L");
        }
        Ok(Some(PARSED.intern(Box::new(Self {
            text,
            range: range.into(),
            weights,
            state_weights,
        }))))
    }

    pub fn is_weighted(&self) -> bool {
        self.text.starts_with('W')
    }

    pub fn is_triangular(&self) -> bool {
        self.text.ends_with('L')
    }

    pub fn weight(&self, [x, y, _]: Position) -> i32 {
        let index = (y + self.range) * (2 * self.range + 1) + x + self.range;
        self.weights[index as usize].into()
    }
}

fn hex_digits(scanner: &mut Scanner) -> Vec<u8> {
    let text = scanner.take_while(|next| next.is_ascii_hexdigit());
    let digits = text.chars().filter_map(|digit| digit.to_digit(16));
    digits.map(|digit| digit as u8).collect()
}

/// Decodes one weight from each hex digit, whose top bit is the sign.
fn signed_digits(digits: &[u8]) -> Vec<i8> {
    let weight = |&digit: &u8| {
        if digit >= 8 {
            8 - digit as i8
        } else {
            digit as i8
        }
    };
    digits.iter().map(weight).collect()
}

/// Decodes one weight from each pair of hex digits, whose top bit is the sign.
fn signed_pairs(digits: &[u8]) -> Vec<i8> {
    let weight = |&[high, low]: &[u8; 2]| {
        let size = ((high & 7) << 4 | low) as i8;
        if high >= 8 { -size } else { size }
    };
    digits.as_chunks().0.iter().map(weight).collect()
}

fn bits_around_centre(digits: &[u8]) -> Vec<i8> {
    let bits_of = |&digit: &u8| [3, 2, 1, 0].map(|bit| (digit >> bit & 1) as i8);
    let mut bits: Vec<i8> = digits.iter().flat_map(bits_of).collect();
    bits.insert(bits.len() / 2, 1);
    bits
}
