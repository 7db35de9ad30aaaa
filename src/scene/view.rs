//! Where a world is seen from and how it looks. Links and saved worlds keep this.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use strum::{IntoStaticStr, VariantArray};

use super::{Background, Palette};
use crate::life::{ALIVE, Axis, Bounds, Cell, Crop, Dimensions, MAX_COORDINATE, Position, Rule};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    /// A link may give a look alone, and leave the camera to frame the world.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(serialize_with = "write_bare", deserialize_with = "read_bare")]
    pub pose: Option<Pose>,
    pub look: Look,
}

// Saved worlds spell a pose with no `Some` around it.

fn write_bare<S: Serializer>(pose: &Option<Pose>, serializer: S) -> Result<S::Ok, S::Error> {
    match pose {
        Some(pose) => pose.serialize(serializer),
        None => serializer.serialize_none(),
    }
}

fn read_bare<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Pose>, D::Error> {
    Pose::deserialize(deserializer).map(Some)
}

/// A camera that looks at a point of the world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    /// The point is `anchor + offset` in cells, so that it stays exact far from the origin.
    pub anchor: Position,
    pub offset: [f32; 3],
    /// In radians.
    pub yaw: f32,
    pub pitch: f32,
    /// From the point to the eye, in cells.
    pub distance: f32,
}

impl Pose {
    pub const MIN_DISTANCE: f32 = 3.0;
    pub const MAX_DISTANCE: f32 = 1e15;

    pub fn is_valid(&self) -> bool {
        self.anchor
            .iter()
            .all(|place| place.unsigned_abs() <= 2 * MAX_COORDINATE as u64)
            && self
                .offset
                .iter()
                .chain([&self.yaw, &self.pitch])
                .all(|number| number.abs() <= Self::MAX_DISTANCE)
            && (Self::MIN_DISTANCE..=Self::MAX_DISTANCE).contains(&self.distance)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Look {
    pub colouring: Colouring,
    pub palette: Palette,
    pub background: Background,
    pub flat_shading: bool,
    /// Soft shadows and wider ambient occlusion, which cost far more to draw.
    pub high_quality: bool,
    pub hides_walls: bool,
    pub hides_fading: bool,
    pub cut: Option<Cut>,
    pub auto_orbit: bool,
    /// Stacks a 2D world's past generations.
    pub tower: bool,
    /// Keeps the camera on the pattern.
    pub follow: bool,
}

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

impl Look {
    pub fn shows(&self, cell: Cell) -> bool {
        (cell.state == ALIVE || (cell.state > ALIVE && !self.hides_fading))
            && Cut::region(self.cut).contains(cell.position)
    }

    /// Whether it leaves out some cells of a world with this rule, if it has any there.
    pub fn hides_cells(&self, rule: &Rule) -> bool {
        let is_cut = self.cut.is_some() && rule.dimensions() == Dimensions::Three;
        is_cut || (self.hides_fading && rule.states() > 2)
    }

    pub fn has_shadows(&self) -> bool {
        self.high_quality && !self.flat_shading
    }
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, VariantArray, IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
pub enum Colouring {
    #[default]
    State,
    Position,
    Distance,
}
