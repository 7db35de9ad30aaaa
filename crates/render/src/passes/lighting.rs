//! Computes the lights of a look, in linear colour.

use glam::Vec3;
use scene::{Look, linear};

const HIGH_SUN: Vec3 = Vec3::new(1.2, 1.12, 0.99);
const LOW_SUN: Vec3 = Vec3::new(1.4, 0.92, 0.56);
const SKY: Vec3 = Vec3::new(0.32, 0.36, 0.45);
const EARTH: Vec3 = Vec3::new(0.14, 0.115, 0.105);

pub(crate) struct Lighting {
    pub to_sun: Vec3,
    pub sunlight: Vec3,
    /// The ambient light from above and from below.
    pub above: Vec3,
    pub below: Vec3,
    /// The colour of the ground under the cells.
    pub floor: Vec3,
}

impl Lighting {
    pub fn new(look: &Look, camera_yaw: f32) -> Self {
        let backdrop = look.background.colours();
        let Some([around, above]) = look.sun.angles() else {
            let even = Vec3::from(linear(backdrop.middle));
            return Self {
                to_sun: Vec3::Y,
                sunlight: Vec3::ZERO,
                above: even,
                below: even,
                floor: even,
            };
        };
        let (across, toward) = (camera_yaw + around).sin_cos();
        let floor = Vec3::from(linear(backdrop.floor));
        // A pale floor reflects much of the sunlight, so the sun is dimmed.
        let sun_strength = 1.0 - 0.4 * floor.y;
        Self {
            to_sun: Vec3::new(across * above.cos(), above.sin(), toward * above.cos()),
            sunlight: LOW_SUN.lerp(HIGH_SUN, (1.5 * above.sin()).min(1.0)) * sun_strength,
            above: SKY + 0.2 * floor,
            below: EARTH + 0.3 * floor,
            floor,
        }
    }
}
