//! The affine transforms that place the parts of a glTF or 3MF scene.

use crate::models::model::Point;

/// The images of the x, y and z axes, and then the translation.
#[derive(Clone, Copy)]
pub(super) struct Transform(pub [Point; 4]);

impl Transform {
    pub const IDENTITY: Self = Self([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [0.0; 3]]);

    /// Scales, then rotates by a quaternion, and then translates.
    pub fn of_parts(scale: Point, [x, y, z, w]: [f32; 4], translation: Point) -> Self {
        let halves = [
            [0.5 - y * y - z * z, x * y + z * w, x * z - y * w],
            [x * y - z * w, 0.5 - x * x - z * z, y * z + x * w],
            [x * z + y * w, y * z - x * w, 0.5 - x * x - y * y],
        ];
        let [a, b, c] = [0, 1, 2].map(|axis| halves[axis].map(|half| 2.0 * half * scale[axis]));
        Self([a, b, c, translation])
    }

    fn turn(self, [x, y, z]: Point) -> Point {
        let [a, b, c, _] = self.0;
        std::array::from_fn(|axis| a[axis] * x + b[axis] * y + c[axis] * z)
    }

    pub fn apply(self, point: Point) -> Point {
        let turned = self.turn(point);
        std::array::from_fn(|axis| turned[axis] + self.0[3][axis])
    }

    /// The transform that does `inner`, and then this one.
    pub fn after(self, Self([a, b, c, translation]): Self) -> Self {
        Self([
            self.turn(a),
            self.turn(b),
            self.turn(c),
            self.apply(translation),
        ])
    }
}
