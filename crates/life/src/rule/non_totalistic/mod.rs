//! Non-totalistic 2D rules, which depend on where the live neighbours are, and not only on how many.

mod hensel;
mod map;

use std::fmt;

pub use hensel::Arrangement;

use crate::rule::emulated_rules::Inversion;
use crate::rule::scanner::Scanner;
use crate::rule::{Neighbourhood, RuleError, Totalistic};
use crate::{Dimensions, Position};

/// The live cells of a 3x3 square, in reading order from bit 8 down to bit 0.
pub type Square = u16;

pub const CENTRE: Square = 1 << 4;
const FULL: Square = 0x1ff;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Notation {
    Hensel,
    Map(Neighbourhood),
    Wolfram(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NonTotalistic {
    /// A bit for each square: whether its centre is alive next.
    outcomes: [u64; 8],
    states: u16,
    notation: Notation,
}

/// The offset from the centre of the cell that a [`Square`]'s bit stands for.
pub fn offset_of_bit(bit: u32) -> Position {
    [1 - i64::from(bit % 3), 1 - i64::from(bit / 3), 0]
}

/// The square whose live cells are at the offsets that pass the test.
pub fn square_of(is_alive: impl Fn(Position) -> bool) -> Square {
    (0..9).fold(0, |square, bit| {
        square | Square::from(is_alive(offset_of_bit(bit))) << bit
    })
}

fn square_of_neighbours(neighbourhood: Neighbourhood) -> Square {
    square_of(|cell| {
        let mut offsets = neighbourhood.offsets(Dimensions::Two);
        offsets.any(|offset| offset.steps() == cell)
    })
}

impl NonTotalistic {
    pub fn from_fn(states: u16, lives: impl Fn(Square) -> bool) -> Self {
        let mut outcomes = [0; 8];
        for square in 0..=FULL {
            outcomes[usize::from(square / 64)] |= u64::from(lives(square)) << (square % 64);
        }
        Self {
            outcomes,
            states,
            notation: Notation::Map(Neighbourhood::Moore),
        }
    }

    pub fn states(&self) -> u16 {
        self.states
    }

    pub fn with_states(self, states: u16) -> Self {
        let states = states.clamp(2, 256);
        let notation = match self.notation {
            Notation::Wolfram(_) if states > 2 => Notation::Map(Neighbourhood::Moore),
            same => same,
        };
        Self {
            states,
            notation,
            ..self
        }
    }

    pub fn neighbourhood(&self) -> Neighbourhood {
        match self.notation {
            Notation::Map(neighbourhood) => neighbourhood,
            Notation::Hensel | Notation::Wolfram(_) => Neighbourhood::Moore,
        }
    }

    /// Whether the centre of `square` is alive in the next generation, provided that it is not fading.
    #[inline]
    pub fn lives(&self, square: Square) -> bool {
        self.outcomes[usize::from(square / 64 % 8)] >> (square % 64) & 1 == 1
    }

    /// Whether a cell is alive next under every arrangement of this many live neighbours.
    pub(crate) fn always_lives(&self, is_alive: bool, neighbours: u8) -> bool {
        let centre = CENTRE * Square::from(is_alive);
        let around = square_of_neighbours(self.neighbourhood());
        let mut squares = (0..=FULL)
            .filter(|square| square & !around == 0 && square.count_ones() == u32::from(neighbours))
            .peekable();
        squares.peek().is_some() && squares.all(|square| self.lives(square | centre))
    }

    /// Whether the rule is in Hensel's notation, and so is unchanged by rotations and reflections.
    pub fn is_hensel(&self) -> bool {
        self.notation == Notation::Hensel
    }

    /// The same rule in a notation that can be edited: Hensel's stays, and any other becomes a Moore MAP.
    pub fn in_editable_notation(self) -> Self {
        match self.notation {
            Notation::Hensel => self,
            Notation::Map(_) | Notation::Wolfram(_) => Self {
                notation: Notation::Map(Neighbourhood::Moore),
                ..self
            },
        }
    }

    pub fn wolfram_number(&self) -> Option<u8> {
        match self.notation {
            Notation::Wolfram(number) => Some(number),
            Notation::Hensel | Notation::Map(_) => None,
        }
    }

    /// The equivalent totalistic rule, if the rule is in Hensel's notation and its letters make no difference.
    pub(crate) fn as_totalistic(&self) -> Option<Totalistic> {
        if !self.is_hensel() {
            return None;
        }
        let by_count = |is_alive, count| self.always_lives(is_alive, count);
        let rule = Totalistic::from_fn(Dimensions::Two, Neighbourhood::Moore, by_count);
        let rule = rule.with_states(self.states);
        (Self::from(rule) == *self).then_some(rule)
    }

    pub fn inverted(&self, inversion: Inversion) -> Self {
        let flipped = if inversion.before { FULL } else { 0 };
        Self::from_fn(self.states, |square| {
            self.lives(square ^ flipped) != inversion.after
        })
    }

    /// Wolfram's elementary rule, drawn in 2D: each row is one of its generations, born from the row above.
    pub fn wolfram(number: u8) -> Self {
        let number = number & !1;
        let lives = |square: Square| square & CENTRE != 0 || number >> (square >> 6) & 1 == 1;
        Self {
            notation: Notation::Wolfram(number),
            ..Self::from_fn(2, lives)
        }
    }
}

/// Converts a 2D totalistic rule. The result is meaningless for a 3D one.
impl From<Totalistic> for NonTotalistic {
    fn from(rule: Totalistic) -> Self {
        let around = square_of_neighbours(rule.neighbourhood());
        let lives =
            |square: Square| rule.lives(square & CENTRE != 0, (square & around).count_ones() as u8);
        Self {
            notation: match rule.neighbourhood() {
                Neighbourhood::Moore => Notation::Hensel,
                other => Notation::Map(other),
            },
            ..Self::from_fn(rule.states(), lives)
        }
    }
}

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
