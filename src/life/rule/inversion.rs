//! Swapping live and empty cells, which lets birth on 0 run in a world with no end.
//!
//! Such a rule fills all of empty space at once. So a generation whose background is alive is
//! stored inverted, as Golly stores it, and the rule is changed to match.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Inversion {
    /// Whether the cells that the rule reads are stored inverted.
    pub before: bool,
    /// Whether those that it writes are.
    pub after: bool,
}

impl Inversion {
    /// For the steps from an even generation and from an odd one.
    pub fn for_birth_on_zero(full_space_stays_full: bool) -> [Self; 2] {
        let sides = if full_space_stays_full {
            [(true, true); 2]
        } else {
            [(false, true), (true, false)]
        };
        sides.map(|(before, after)| Self { before, after })
    }
}
