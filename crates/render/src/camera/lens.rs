//! Maps between the window's pixels and cells, for the tools and their overlay.

use glam::{Vec2, Vec3};
use life::Position;
use session::editor::tools::{Lens, Pixel, Ray};

use crate::Shot;

/// The window's camera, for a 2D or a 3D picture.
pub struct WindowLens {
    pub shot: Shot,
    pub is_flat: bool,
}

impl Lens for WindowLens {
    fn ray(&self, pixel: Pixel) -> Ray {
        let shot = &self.shot;
        let anchor = self.shot.pose.anchor;
        let view = shot.view_from_pixel(pixel.into());
        let [right, up, forward] = shot.axes();
        if self.is_flat {
            let place = shot.focus_from(anchor).truncate()
                + (view * Vec2::new(1.0, -1.0) * shot.pose.distance).as_dvec2();
            return Ray {
                anchor: [anchor[0], anchor[1], 0],
                start: [place.x, place.y, 1.0],
                direction: [0.0, 0.0, -1.0],
            };
        }
        let aside = right * view.x + up * view.y;
        let direction = (forward + aside * shot.look.perspective()).as_dvec3();
        let beside_focus = shot.focus_from(anchor) + (aside * shot.pose.distance).as_dvec3();
        Ray {
            anchor,
            start: (beside_focus - direction * f64::from(shot.eye_distance())).into(),
            direction: direction.into(),
        }
    }

    fn focus(&self) -> Position {
        self.shot.pose.focus_cell()
    }

    fn pixel(&self, cell: Position, within: [f32; 3]) -> Option<Pixel> {
        let shot = &self.shot;
        let within = Vec3::from(within);
        if self.is_flat {
            return Some(
                (shot.centre
                    + (within - shot.focus_from(cell).as_vec3()).truncate() * shot.scale())
                .into(),
            );
        }
        let from_focus = within - shot.focus_from(cell).as_vec3();
        let [right, up, depth] = shot.axes().map(|axis| axis.dot(from_focus));
        let pixel = shot.centre + Vec2::new(right, -up) * shot.scale() / shot.shrinking_at(depth);
        (depth + shot.eye_distance() > 0.1).then(|| pixel.into())
    }
}
