//! Parsers for the values of `render`'s flags: the resolution, the camera, angles, cuts and the pace of a film.

use life::{Axis, MAX_COORDINATE, Position};
use render::{MAX_IMAGE_SIDE, PICTURE_SIZES};
use scene::{Cut, Pose, parse_generations};

use crate::cli::output::UsageError;

#[derive(Clone, Copy)]
pub struct Camera {
    pub yaw: f32,
    pub pitch: f32,
    pub distance: Option<f32>,
}

pub fn parse_resolution(text: &str) -> Result<[u32; 2], UsageError> {
    if let Some(&(_, size)) = PICTURE_SIZES
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(text))
    {
        return Ok(size.into());
    }
    let side = |text: &str| {
        text.parse()
            .ok()
            .filter(|side| (1..=MAX_IMAGE_SIDE).contains(side))
    };
    let sides = text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or_else(|| {
        UsageError::new(format!(
            "a resolution is two sides from 1 to {MAX_IMAGE_SIDE}, as in 3840x2160, or HD, 4K or 8K"
        ))
    })
}

pub fn parse_degrees(text: &str) -> Result<f32, UsageError> {
    text.parse()
        .ok()
        .filter(|degrees: &f32| degrees.abs() <= 1e6)
        .ok_or_else(|| UsageError::new(format!("{text:?} is not a number of degrees")))
}

pub fn parse_camera(text: &str) -> Result<Camera, UsageError> {
    let ([yaw, pitch] | [yaw, pitch, _]) = text.split(',').collect::<Vec<_>>()[..] else {
        return Err(UsageError::new(
            "a camera is yaw,pitch or yaw,pitch,distance, as in 35,25",
        ));
    };
    let in_range = |text: &str| {
        text.parse()
            .ok()
            .filter(|cells| (Pose::MIN_DISTANCE..=Pose::MAX_DISTANCE).contains(cells))
    };
    let distance = text
        .split(',')
        .nth(2)
        .map(|text| in_range(text).ok_or_else(|| UsageError::new("a distance is at least 3 cells")))
        .transpose()?;
    Ok(Camera {
        yaw: parse_degrees(yaw)?.to_radians(),
        pitch: parse_degrees(pitch)?.clamp(-90.0, 90.0).to_radians(),
        distance,
    })
}

fn coordinate(text: &str) -> Option<i64> {
    let number = text.trim().parse().ok();
    number.filter(|number| (-MAX_COORDINATE..=MAX_COORDINATE).contains(number))
}

pub fn parse_target(text: &str) -> Result<Position, UsageError> {
    let numbers: Option<Vec<_>> = text.split(',').map(coordinate).collect();
    match numbers.as_deref() {
        Some(&[x, y]) => Ok([x, y, 0]),
        Some(&[x, y, z]) => Ok([x, y, z]),
        _ => Err(UsageError::new("a target is a cell, as in 10,-4,0")),
    }
}

pub fn parse_cut(text: &str) -> Result<Cut, UsageError> {
    let (axis, at) = text.split_once(['=', ',', ':']).unwrap_or((text, "0"));
    let axis = Axis::ALL
        .into_iter()
        .find(|name| axis.trim().eq_ignore_ascii_case(name.into()));
    let cut = axis.zip(coordinate(at)).map(|(axis, at)| Cut {
        axis,
        at,
        is_slice: false,
    });
    cut.ok_or_else(|| UsageError::new("a cut is x, y or z and a coordinate, as in z=0"))
}

pub fn parse_every(text: &str) -> Result<f64, UsageError> {
    let whole = parse_generations(text).map(|generations| generations as f64);
    let generations = whole.or_else(|_| text.parse()).ok();
    generations
        .filter(|generations| (0.0..=f64::from(u32::MAX)).contains(generations))
        .ok_or_else(|| {
            UsageError::new(format!(
                "the step between frames is a number of generations from 0 to {}, such as 2 or 0.25",
                u32::MAX
            ))
        })
}
