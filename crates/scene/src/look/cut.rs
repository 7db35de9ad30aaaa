//! A cut through a world, which shows its inside.

use borsh::{BorshDeserialize, BorshSerialize};
use life::{ALIVE, Axis, Bounds, Crop, Dimensions, Rule, StateSet};
use serde::{Deserialize, Serialize};

/// Hides the cells past a coordinate on one axis. A slice hides those before it too.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, BorshSerialize, BorshDeserialize,
)]
pub struct Cut {
    pub axis: Axis,
    pub at: i64,
    pub is_slice: bool,
}

impl Cut {
    /// The region that a cut leaves visible, which is everywhere if there is no cut.
    pub fn region(cut: Option<Self>) -> Bounds {
        let mut region = Bounds::everywhere();
        if let Some(Self { axis, at, is_slice }) = cut {
            region.max[axis] = at.clamp(region.min[axis], region.max[axis]);
            if is_slice {
                region.min[axis] = region.max[axis];
            }
        }
        region
    }

    /// The cells that a view shows. A 2D world is never cut.
    pub fn crop(cut: Option<Self>, filter: StateFilter, rule: &Rule) -> Crop {
        let cut = cut.filter(|_| rule.dimensions() == Dimensions::Three);
        Crop {
            region: Self::region(cut),
            states: filter.shown(rule),
        }
    }
}

/// Which states a view shows. `hides_fading` is for rules whose states fade, and `chosen` for cyclic rules and tables.
#[derive(Clone, Copy, Debug, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct StateFilter {
    pub hides_fading: bool,
    pub chosen: Option<StateSet>,
}

impl StateFilter {
    pub fn shown(self, rule: &Rule) -> StateSet {
        match rule.states_fade() {
            true if self.hides_fading => ALIVE.into(),
            true => StateSet::ALL,
            false => self.chosen.unwrap_or(StateSet::ALL),
        }
    }

    /// The states that a tower stacks. The default is state 1 alone, since all of a table's states would make a
    /// featureless block.
    pub fn stacked(self, rule: &Rule) -> StateSet {
        self.chosen
            .filter(|_| !rule.states_fade())
            .unwrap_or(ALIVE.into())
    }
}
