//! A cut through a world, which shows its inside.

use serde::{Deserialize, Serialize};

use crate::life::{Axis, Bounds, Crop, Dimensions};

/// Hides the cells past a coordinate on one axis. A slice hides those before it too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cut {
    pub axis: Axis,
    pub at: i64,
    pub is_slice: bool,
}

impl Cut {
    /// The part of any world that it leaves.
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

    /// The cells that a view shows. A plane is never cut.
    pub fn crop(cut: Option<Self>, hides_fading: bool, dimensions: Dimensions) -> Crop {
        let cut = cut.filter(|_| dimensions == Dimensions::Three);
        Crop {
            region: Self::region(cut),
            keeps_fading: !hides_fading,
        }
    }
}
