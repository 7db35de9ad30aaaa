//! Where a world is seen from and how it looks, as links and saved worlds store it.

use borsh::{BorshDeserialize, BorshSerialize};
use life::{MAX_COORDINATE, Position};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Look;

#[derive(
    Clone, Copy, Debug, PartialEq, Serialize, Deserialize, BorshSerialize, BorshDeserialize,
)]
pub struct View {
    /// The camera. `None` for a link that gives only a look, and leaves the camera to frame the world.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(serialize_with = "write_bare", deserialize_with = "read_bare")]
    pub pose: Option<Pose>,
    pub look: Look,
}

// Saved worlds write a pose with no `Some` around it.

fn write_bare<S: Serializer>(pose: &Option<Pose>, serializer: S) -> Result<S::Ok, S::Error> {
    match pose {
        Some(pose) => Serialize::serialize(pose, serializer),
        None => serializer.serialize_none(),
    }
}

fn read_bare<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Pose>, D::Error> {
    Deserialize::deserialize(deserializer).map(Some)
}

/// A camera that looks at a point of the world.
#[derive(
    Clone, Copy, Debug, PartialEq, Serialize, Deserialize, BorshSerialize, BorshDeserialize,
)]
pub struct Pose {
    /// The camera looks at `anchor + offset`, in cells. The integer anchor keeps that exact far from the origin.
    pub anchor: Position,
    pub offset: [f32; 3],
    /// The yaw and the pitch are in radians.
    pub yaw: f32,
    pub pitch: f32,
    /// The distance from the eye to the point that it looks at, in cells.
    pub distance: f32,
}

impl Pose {
    pub const MIN_DISTANCE: f32 = 3.0;
    pub const MAX_DISTANCE: f32 = 4e18;

    /// The cell that the camera looks at, clamped to the range of coordinates.
    pub fn focus_cell(&self) -> Position {
        let reach = 2 * MAX_COORDINATE;
        std::array::from_fn(|axis| {
            let place = self.anchor[axis].saturating_add(self.offset[axis] as i64);
            place.clamp(-reach, reach)
        })
    }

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
