//! Draws a 3D world in orthographic projection. Each visible cube goes into a depth buffer, and the
//! nearest surfaces are shaded.

use std::array::from_fn;

use life::{Axis, Bounds, Universe, UniverseError, VisibleCell, add, subtract};
use scene::mixed;

use super::blocks::cubes_in;
use super::canvas::{Colours, Image, Light};

type Vector = [f32; 3];

/// The number of samples along each side of a pixel.
const SAMPLES: u32 = 2;

/// The share of the picture that the box may fill.
const FILL: f32 = 0.92;

/// The picture is at least this many cubes across, so that a glider is not enlarged too far.
const MIN_CUBES_ACROSS: f32 = 9.0;

/// The smallest size at which a cube is drawn, in samples. Scattered cubes would otherwise vanish.
const SMALLEST_CUBE: f32 = 2.0;

/// The brightness of the faces across x, y and z.
const FACE_BRIGHTNESS: Vector = [0.4, 1.0, 0.68];

/// How much of the background shows in the furthest cube.
const HAZE: f32 = 0.5;

/// The step in a cell's `neighbours` from one bit to the next along each axis.
const NEIGHBOUR_STEPS: [i32; 3] = [1, 3, 9];

#[derive(Clone, Copy)]
pub(super) struct Camera {
    right: Vector,
    down: Vector,
    to_eye: Vector,
    pixels: u32,
}

impl Camera {
    pub fn new([yaw, pitch]: [f32; 2], pixels: u32) -> Self {
        let (yaw_sin, yaw_cos) = yaw.to_radians().sin_cos();
        let (pitch_sin, pitch_cos) = pitch.to_radians().sin_cos();
        let to_eye = [yaw_sin * pitch_cos, pitch_sin, yaw_cos * pitch_cos];
        Self {
            right: [yaw_cos, 0.0, -yaw_sin],
            down: [yaw_sin * pitch_sin, -pitch_cos, yaw_cos * pitch_sin],
            // Rays divide by the parts of `to_eye`, so no part may be zero.
            to_eye: to_eye.map(|part| part.abs().max(1e-6).copysign(part)),
            pixels,
        }
    }

    /// Returns how far a point lies rightward, downward and toward the eye.
    fn project(&self, place: Vector) -> Vector {
        [self.right, self.down, self.to_eye].map(|axis| dot(axis, place))
    }

    /// Returns how far a box with these sides extends rightward, downward and toward the eye.
    fn extents(&self, sides: Vector) -> Vector {
        [self.right, self.down, self.to_eye].map(|axis| dot(axis.map(f32::abs), sides))
    }

    /// The bit of a cell's `neighbours` that stands for the neighbour on the eye's side along `axis`.
    fn bit_in_front(&self, axis: Axis) -> i32 {
        13 + NEIGHBOUR_STEPS[axis] * self.to_eye[axis].signum() as i32
    }
}

fn dot(a: Vector, b: Vector) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[derive(Clone, Copy)]
enum Surface {
    Nothing,
    Wall,
    Face {
        across: Axis,
        /// The point's position on the face, along the other two axes, from 0 to 255.
        spot: [u8; 2],
        state: u8,
        neighbours: u32,
    },
}

struct DepthBuffer {
    camera: Camera,
    /// The buffer's width and height, in samples.
    side: usize,
    samples_per_cube: f32,
    /// How far the box extends toward the eye, in cubes.
    depth: f32,
    nearness: Vec<f32>,
    surfaces: Vec<Surface>,
}

pub(super) fn draw(
    universe: &Universe,
    region: Bounds,
    has_walls: bool,
    camera: Camera,
    colours: &Colours,
) -> Result<Image, UniverseError> {
    let most_across = (camera.pixels / 2).clamp(300, 512);
    let (planes, region) = cubes_in(universe, region, most_across.into())?;
    let sides = region.sides().map(|side| side as f32);
    let mut buffer = DepthBuffer::new(camera, sides);
    let in_front = Axis::ALL.map(|axis| 1 << camera.bit_in_front(axis));
    let in_front: u32 = in_front.into_iter().sum();
    planes.visit_surface(|first, cells| {
        for cell in cells
            .iter()
            .filter(|it| it.neighbours & in_front != in_front)
        {
            let place = subtract(add(first, cell.offset.map(i64::from)), region.min);
            let centre = from_fn(|axis| place[axis] as f32 + 0.5 - sides[axis] / 2.0);
            buffer.add_cube(centre, cell);
        }
        true
    });
    if has_walls {
        buffer.add_walls(sides);
    }
    Ok(Image::of([camera.pixels; 2], |x, y| {
        buffer.pixel(x, y, colours)
    }))
}

impl DepthBuffer {
    fn new(camera: Camera, sides: Vector) -> Self {
        let side = (camera.pixels * SAMPLES) as usize;
        let [width, height, depth] = camera.extents(sides);
        Self {
            camera,
            side,
            samples_per_cube: FILL * side as f32 / width.max(height).max(MIN_CUBES_ACROSS),
            depth,
            nearness: vec![f32::NEG_INFINITY; side * side],
            surfaces: vec![Surface::Nothing; side * side],
        }
    }

    /// Returns a point's fractional column and row, and its nearness to the eye.
    fn locate(&self, place: Vector) -> Vector {
        let [x, y, nearness] = self.camera.project(place);
        let [x, y] = [x, y].map(|at| at * self.samples_per_cube + self.side as f32 / 2.0);
        [x, y, nearness]
    }

    fn add_cube(&mut self, centre: Vector, cell: &VisibleCell) {
        let Camera {
            right,
            down,
            to_eye,
            ..
        } = self.camera;
        let size = self.samples_per_cube.max(SMALLEST_CUBE);
        let cubes_per_unit = size / self.samples_per_cube;
        let [x, y, nearness] = self.locate(centre);
        let [width, height, depth] = self.camera.extents([0.5; 3]);
        let span = |middle: f32, reach: f32| {
            (middle - reach * size + 0.5) as usize
                ..((middle + reach * size + 0.5) as usize).min(self.side)
        };
        let rows = span(y, height);
        let columns = span(x, width);
        for row in rows {
            for column in columns.clone() {
                let index = row * self.side + column;
                if self.nearness[index] >= nearness + depth * cubes_per_unit {
                    continue;
                }
                let rightward = (column as f32 + 0.5 - x) / size;
                let downward = (row as f32 + 0.5 - y) / size;
                let start = from_fn(|axis| right[axis] * rightward + down[axis] * downward);
                let Some((across, distance)) = leave_cube(start, to_eye) else {
                    continue;
                };
                if nearness + distance * cubes_per_unit > self.nearness[index] {
                    let along = |axis: Axis| start[axis] + to_eye[axis] * distance + 0.5;
                    self.nearness[index] = nearness + distance * cubes_per_unit;
                    self.surfaces[index] = Surface::Face {
                        across,
                        spot: across.others().map(|axis| (along(axis) * 256.0) as u8),
                        state: cell.state,
                        neighbours: cell.neighbours,
                    };
                }
            }
        }
    }

    fn add_walls(&mut self, sides: Vector) {
        let dots = 2 * self.side;
        for along in Axis::ALL {
            let [first, second] = along.others();
            for corner in [[-0.5, -0.5], [-0.5, 0.5], [0.5, -0.5], [0.5, 0.5]] {
                let mut place = [0.0; 3];
                place[first] = corner[0] * sides[first];
                place[second] = corner[1] * sides[second];
                for dot in 0..=dots {
                    place[along] = (dot as f32 / dots as f32 - 0.5) * sides[along];
                    let [x, y, nearness] = self.locate(place);
                    let index = y as usize * self.side + x as usize;
                    if nearness > self.nearness[index] {
                        self.surfaces[index] = Surface::Wall;
                    }
                }
            }
        }
    }

    fn pixel(&self, x: u32, y: u32, colours: &Colours) -> Light {
        let mut total = [0.0; 3];
        for row in y * SAMPLES..(y + 1) * SAMPLES {
            for column in x * SAMPLES..(x + 1) * SAMPLES {
                let light = self.shade(row as usize * self.side + column as usize, colours);
                total = from_fn(|channel| total[channel] + light[channel]);
            }
        }
        total.map(|channel| channel / SAMPLES.pow(2) as f32)
    }

    fn shade(&self, index: usize, colours: &Colours) -> Light {
        match self.surfaces[index] {
            Surface::Nothing => colours.background(),
            Surface::Wall => colours.walls,
            Surface::Face {
                across,
                spot,
                state,
                neighbours,
            } => {
                let spot = spot.map(|at| (f32::from(at) + 0.5) / 256.0);
                let openness = self.openness(across, spot, neighbours);
                let brightness = FACE_BRIGHTNESS[across] * openness * self.seam(spot);
                let lit = colours.of_state(state).map(|channel| channel * brightness);
                let farness = (0.5 - self.nearness[index] / self.depth).clamp(0.0, 1.0);
                mixed(lit, colours.background(), HAZE * farness * farness)
            }
        }
    }

    /// Ambient occlusion: each corner of a face is darker for the cubes that stand around it.
    fn openness(&self, across: Axis, [u, v]: [f32; 2], neighbours: u32) -> f32 {
        let front = self.camera.bit_in_front(across);
        let [u_step, v_step] = across.others().map(|axis| NEIGHBOUR_STEPS[axis]);
        let corner = |u_step: i32, v_step: i32| {
            let around =
                [u_step, v_step, u_step + v_step].map(|step| neighbours >> (front + step) & 1);
            1.0 - 0.24 * around.into_iter().sum::<u32>() as f32
        };
        let edge = |v_step| corner(-u_step, v_step) * (1.0 - u) + corner(u_step, v_step) * u;
        edge(-v_step) * (1.0 - v) + edge(v_step) * v
    }

    /// Darkens the rim of a face, which tells large cubes apart.
    fn seam(&self, [u, v]: [f32; 2]) -> f32 {
        let from_rim = (0.5 - (u - 0.5).abs().max((v - 0.5).abs())) * self.samples_per_cube;
        if from_rim < 1.0 && self.samples_per_cube > 12.0 {
            0.65
        } else {
            1.0
        }
    }
}

/// Returns the face at which a line leaves the unit cube around the origin, and how far along the line that is.
fn leave_cube(start: Vector, direction: Vector) -> Option<(Axis, f32)> {
    let crossing =
        |axis: Axis, half: f32| (half * direction[axis].signum() - start[axis]) / direction[axis];
    let entry = Axis::ALL
        .map(|axis| crossing(axis, -0.5))
        .into_iter()
        .fold(f32::MIN, f32::max);
    let exits = Axis::ALL.map(|axis| (axis, crossing(axis, 0.5)));
    let exit = exits.into_iter().min_by(|a, b| a.1.total_cmp(&b.1))?;
    (exit.1 >= entry).then_some(exit)
}
