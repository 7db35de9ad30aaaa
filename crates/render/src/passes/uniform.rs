//! The uniform buffer that describes a shot to the shaders. `shaders/common.wgsl` declares and documents the same
//! fields.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};
use life::subtract;
use scene::{Colouring, Palette, linear, state_colour};
use session::picture::{Content, Coverage, Picture, Volume};

use super::ground_shadow::ground_level;
use super::lighting::Lighting;
use crate::camera::{HALF_VIEW, centre_and_half};
use crate::{Shot, Tile};

/// The radius of the lens at full blur, for each cell of distance to the focus.
const WIDEST_APERTURE: f32 = 0.09;

/// Declares a struct, and lists its fields for the test that compares them with the shader's.
macro_rules! with_field_list {
    ($(#[$attribute:meta])* $visibility:vis struct $name:ident { $($field_visibility:vis $field:ident: $type:ty,)* }) => {
        $(#[$attribute])*
        $visibility struct $name {
            $($field_visibility $field: $type,)*
        }

        #[cfg(test)]
        impl $name {
            /// The name, the type and the bytes of each field.
            pub const FIELDS: &[(&str, &str, std::ops::Range<usize>)] = &[$({
                let start = std::mem::offset_of!($name, $field);
                (stringify!($field), stringify!($type), start..start + size_of::<$type>())
            },)*];
        }
    };
}

with_field_list! {
    #[derive(Clone, Copy, Default, Pod, Zeroable)]
    #[repr(C)]
    pub(crate) struct Uniform {
        right: [f32; 3],
        focal: f32,
        up: [f32; 3],
        distance: f32,
        forward: [f32; 3],
        perspective: f32,
        focus: [f32; 3],
        eye_distance: f32,
        lens: [f32; 4],
        tile: [f32; 4],
        depth: [f32; 2],
        sharp_depth: f32,
        aperture: f32,

        stage_min: [f32; 3],
        states: f32,
        stage_size: [f32; 3],
        last_tone: f32,
        cells_min: [f32; 3],
        cells_per_texel: f32,
        cells_max: [f32; 3],
        phase: f32,
        page_counts: [u32; 3],
        page_layers: u32,
        slabs: u32,
        countdown_bits: u32,
        flags: u32,
        padding: u32,
        bricks_min: [f32; 3],
        second_padding: u32,

        alive: [f32; 3],
        colouring: u32,
        young: [f32; 3],
        samples: u32,
        old: [f32; 3],
        pub sample_index: u32,
        ramp: [[f32; 4]; 4],

        pub to_sun: [f32; 3],
        emission: f32,
        sunlight: [f32; 3],
        halo: f32,
        light_above: [f32; 3],
        pub fine_share: f32,
        light_below: [f32; 3],
        pub ground_level: f32,
        floor: [f32; 3],
        pool_radius: f32,
        pool_centre: [f32; 2],
        pub shadow_corner: [f32; 2],
        sky_high: [f32; 3],
        pub shadow_side: f32,
        sky_low: [f32; 3],
        opacity: f32,
        lines: [f32; 4],
        // The 256 colours are nested, because only short arrays implement `Default`.
        state_colours: [[[u8; 4]; 16]; 16],
    }
}

impl Uniform {
    /// Makes the uniform that draws the pixels of `tile` over a whole target.
    pub fn new(picture: &Picture, shot: &Shot, tile: Tile) -> Self {
        let shot = &shot.shrunk(picture.zoom_out);
        let mut uniform = Self {
            flags: flags(picture, shot),
            ..Self::default()
        };
        uniform.set_places(picture, shot);
        uniform.set_camera(picture, shot, tile);
        uniform.set_colours(picture, shot);
        uniform.set_light(picture, shot);
        if let Content::Volume(volume) = &picture.content {
            uniform.set_volume(volume, picture);
        }
        uniform
    }

    /// Sets the positions and distances, which for a 2D picture are in texels of its raster.
    fn set_places(&mut self, picture: &Picture, shot: &Shot) {
        let cells_per_unit = match &picture.content {
            Content::Flat(raster) => f64::from(raster.window.zoom_out).exp2(),
            _ => 1.0,
        };
        let units = |cells: DVec3| {
            (cells / DVec3::new(cells_per_unit, cells_per_unit, 1.0))
                .as_vec3()
                .to_array()
        };
        let whole_units = |cells: [i64; 3]| units(cells.map(|count| count as f64).into());
        let stage = picture.stage().shrunk(picture.zoom_out);
        self.cells_per_texel = cells_per_unit as f32;
        self.distance = (f64::from(shot.pose.distance) / cells_per_unit) as f32;
        self.focus = units(shot.focus_from(picture.origin()));
        self.stage_min = whole_units(subtract(stage.min, picture.origin()));
        self.stage_size = whole_units(stage.sides());
    }

    fn set_camera(&mut self, picture: &Picture, shot: &Shot, tile: Tile) {
        [self.right, self.up, self.forward] = shot.axes().map(Into::into);
        self.focal = shot.focal();
        self.perspective = shot.look.perspective();
        self.eye_distance = shot.eye_distance();
        let half_tile = tile.half_size() / shot.focal();
        let middle = shot.view_from_pixel(tile.centre());
        self.lens = [half_tile.x, half_tile.y, middle.x, middle.y];
        let [corner, size] = [tile.corner, tile.size].map(|pixels| pixels.as_vec2() / shot.size);
        self.tile = [corner.x, corner.y, size.x, size.y];
        // Depth runs from 1 at the near plane down to 0.
        self.depth = if shot.look.isometric {
            [0.5, 0.5 / self.eye_distance]
        } else {
            [(20.0 / self.eye_distance).min(0.01), 0.0]
        };
        self.samples = if shot.is_supersampled { 2 } else { 1 };
        if shot.look.is_traced() {
            self.aperture = WIDEST_APERTURE * f32::from(shot.look.blur.min(100)) / 100.0;
            self.sharp_depth = sharp_depth(picture, shot);
        }
    }

    fn set_colours(&mut self, picture: &Picture, shot: &Shot) {
        let look = shot.look;
        self.states = picture.states.into();
        self.last_tone = picture.last_tone.into();
        let growth = if picture.has_motion { shot.growth } else { 1.0 };
        self.phase = growth * growth * (3.0 - 2.0 * growth);
        self.colouring = match look.colouring {
            Colouring::State => 0,
            Colouring::Position => 1,
            Colouring::Distance => 2,
            Colouring::Age => 3,
            Colouring::Neighbours => 4,
        };
        [self.alive, self.young, self.old] = look.palette.colours().map(linear);
        self.ramp = look
            .palette
            .ramp()
            .map(|stop| Vec3::from(linear(stop).map(f32::sqrt)).extend(0.0).into());
        if let Some(rule) = picture.rule.filter(|rule| !rule.states_fade()) {
            let slots = self.state_colours.as_flattened_mut().iter_mut();
            for (slot, state) in slots.zip(0..rule.states()) {
                slot[..3]
                    .copy_from_slice(&state_colour(&rule, state as u8, &look).unwrap_or_default());
            }
        }
        let backdrop = look.background.colours();
        self.sky_high = linear(backdrop.middle);
        self.sky_low = linear(backdrop.rim);
        self.opacity = f32::from(!shot.is_transparent);
        self.lines =
            (Vec3::from(linear(backdrop.lines)).extend(1.0) * backdrop.line_opacity).into();
    }

    fn set_light(&mut self, picture: &Picture, shot: &Shot) {
        let lighting = Lighting::new(&shot.look, shot.pose.yaw);
        self.to_sun = lighting.to_sun.into();
        self.sunlight = lighting.sunlight.into();
        self.light_above = lighting.above.into();
        self.light_below = lighting.below.into();
        self.floor = lighting.floor.into();
        let glow = shot.look.glow_share();
        self.emission = 2.8 * glow.powi(3);
        self.halo = 0.5 * glow * glow.sqrt();
        self.ground_level = ground_level(picture, &shot.look);
        self.pool_centre = Vec3::from(self.focus).xz().into();
        self.pool_radius = 1.7 * HALF_VIEW * shot.pose.distance;
    }

    fn set_volume(&mut self, volume: &Volume, picture: &Picture) {
        self.page_counts = volume.page_counts;
        self.page_layers = volume.page_layers;
        self.slabs = volume.slabs();
        self.countdown_bits = volume.countdown_bits;
        let [centre, half] = centre_and_half(volume.bounds, picture.origin());
        self.cells_min = (centre - half).into();
        self.cells_max = (centre + half).into();
        if let Some(smooth) = &picture.smooth {
            self.bricks_min =
                subtract(smooth.first_cell, picture.origin()).map(|cells| cells as f32);
        }
    }
}

/// Packs the flags, in the order of their bits in `common.wgsl`.
fn flags(picture: &Picture, shot: &Shot) -> u32 {
    let look = shot.look;
    let flags = [
        look.flat_shading,
        picture.is_tower,
        picture.walls[0] > 0,
        picture.walls[1] > 0,
        look.has_shadows(),
        shot.is_dithered,
        // An excerpt has no ground, since the ground lies far away under the whole world.
        shot.has_ground() && picture.coverage != Coverage::Excerpt,
        look.metal,
        picture.has_motion,
        look.palette == Palette::Gold,
        !shot.is_final,
        picture.rule.is_some_and(|rule| !rule.states_fade()),
    ];
    flags
        .into_iter()
        .rev()
        .fold(0, |flags, flag| flags << 1 | u32::from(flag))
}

/// Returns the depth that is in focus: that of the nearest cells near the middle of the picture, or else that of the
/// camera's target.
fn sharp_depth(picture: &Picture, shot: &Shot) -> f32 {
    let Some(outline) = &picture.outline else {
        return 0.0;
    };
    let focus = shot.focus_from(picture.origin()).as_vec3();
    let middle = 0.15 * HALF_VIEW * shot.pose.distance + outline.grid.side as f32;
    let axes = shot.axes();
    let depths = outline.blocks().filter_map(|(block, _)| {
        let place = centre_and_half(block, picture.origin())[0] - focus;
        let [right, up, depth] = axes.map(|axis| axis.dot(place));
        (Vec2::new(right, up).length() < middle && depth > -0.7 * shot.eye_distance())
            .then_some(depth)
    });
    depths.fold(0.0, f32::min)
}
