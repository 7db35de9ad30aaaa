//! Reads the resolution, the camera and angles.

use crate::cli::output::UsageError;
use crate::render::{MAX_IMAGE_SIDE, PICTURE_SIZES};
use crate::scene::Pose;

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
