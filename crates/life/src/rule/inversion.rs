//! Swaps live and empty cells, which lets a rule with birth on 0 run in an infinite world.
//!
//! Such a rule fills all of empty space at once. A generation whose background is alive is therefore stored
//! inverted, as in Golly, and the rule is changed to match.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inversion {
    /// Whether the cells that the rule reads are stored inverted.
    pub before: bool,
    /// Whether the cells that the rule writes are stored inverted.
    pub after: bool,
}

impl Inversion {
    /// The inversions for the step from an even generation, and for the step from an odd one.
    pub fn for_birth_on_zero(full_space_stays_full: bool) -> [Self; 2] {
        let sides = if full_space_stays_full {
            [(true, true); 2]
        } else {
            [(false, true), (true, false)]
        };
        sides.map(|(before, after)| Self { before, after })
    }
}
