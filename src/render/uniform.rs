//! A shot as the shaders see it. `assets/shaders/common.wgsl` declares the same fields.

use bytemuck::{Pod, Zeroable};
use glam::DVec3;

use super::{Shot, Tile};
use crate::life::subtract;
use crate::picture::{Content, Picture};
use crate::scene::{Colouring, linear};

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Uniform {
    right: [f32; 3],
    near: f32,
    up: [f32; 3],
    focal: f32,
    forward: [f32; 3],
    distance: f32,
    eye: [f32; 3],
    states: f32,
    lens: [f32; 4],
    stage_min: [f32; 3],
    colouring: u32,
    stage_size: [f32; 3],
    flags: u32,
    page_counts: [u32; 3],
    page_layers: u32,
    alive: [f32; 3],
    fade_unit: f32,
    young: [f32; 3],
    cells_per_texel: f32,
    old: [f32; 3],
    samples: u32,
    sky_high: [f32; 4],
    sky_low: [f32; 4],
    lines: [f32; 4],
}

impl Uniform {
    /// For drawing the pixels of `tile` over a whole target.
    pub fn new(picture: &Picture, shot: &Shot, tile: Tile) -> Self {
        let (origin, cells_per_unit) = match &picture.content {
            Content::Cubes { origin, .. } => (*origin, 1.0),
            Content::Volume(volume) => (volume.first_cell, 1.0),
            Content::Flat(raster) => {
                let [x, y] = raster.window.first_cell;
                ([x, y, 0], f64::from(raster.window.zoom_out).exp2())
            }
        };
        let units = |cells: DVec3| {
            (cells / DVec3::new(cells_per_unit, cells_per_unit, 1.0))
                .as_vec3()
                .to_array()
        };
        let whole_units = |cells: [i64; 3]| units(cells.map(|count| count as f64).into());
        let [right, up, forward] = shot.axes().map(|axis| axis.to_array());
        let half_tile = tile.half_size() / shot.focal();
        let middle = shot.view_from_pixel(tile.centre());
        let look = shot.look;
        let stage = picture.stage();
        let flags = [
            look.flat_shading,
            picture.is_tower,
            picture.walls[0] > 0,
            picture.walls[1] > 0,
            look.has_shadows(),
            shot.is_dithered,
        ];
        let [alive, young, old] = look.palette.colours().map(linear);
        let backdrop = look.background.colours();
        let with_alpha = |colour, alpha: f32| {
            let [red, green, blue] = linear(colour).map(|channel| channel * alpha);
            [red, green, blue, alpha]
        };
        let [sky_high, sky_low] = [backdrop.middle, backdrop.rim]
            .map(|colour| with_alpha(colour, f32::from(!shot.is_transparent)));
        let mut uniform = Self {
            right,
            up,
            forward,
            near: (shot.pose.distance * 0.01).min(20.0),
            focal: shot.focal(),
            distance: (f64::from(shot.pose.distance) / cells_per_unit) as f32,
            eye: units(if picture.is_flat() {
                shot.focus_from(origin)
            } else {
                shot.eye_from(origin)
            }),
            states: picture.states.into(),
            lens: [half_tile.x, half_tile.y, middle.x, middle.y],
            stage_min: whole_units(subtract(stage.min, origin)),
            stage_size: whole_units(stage.sides()),
            colouring: match look.colouring {
                Colouring::State => 0,
                Colouring::Position => 1,
                Colouring::Distance => 2,
            },
            flags: flags
                .into_iter()
                .rev()
                .fold(0, |flags, flag| flags << 1 | u32::from(flag)),
            alive,
            young,
            old,
            cells_per_texel: cells_per_unit as f32,
            samples: if shot.is_final { 2 } else { 1 },
            sky_high,
            sky_low,
            lines: with_alpha(backdrop.lines, backdrop.line_opacity),
            ..Self::default()
        };
        if let Content::Volume(volume) = &picture.content {
            uniform.page_counts = volume.page_counts;
            uniform.page_layers = volume.page_layers;
            uniform.fade_unit = volume.fade_unit as f32;
        }
        uniform
    }
}
