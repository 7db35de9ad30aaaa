//! `lifecube render`: draws a picture or a film without a window.

mod film_world;
mod frame_renderer;
mod frame_writer;
mod look;
mod values;

use std::path::PathBuf;

use anyhow::Context;
use clap::Args;
use film_world::FilmWorld;
use frame_renderer::FrameRenderer;
use frame_writer::FrameWriter;
use glam::{UVec2, Vec2};
use life::Position;
use look::LookArguments;
use render::{Film, Shot, USUAL_SAMPLES, gif_rate_notice, usual_angles};
use scene::{Look, Pose, Presentation, Story, View, parse_generations};
use session::editor::MemoryBudget;
use values::{Camera, parse_camera, parse_degrees, parse_every, parse_resolution, parse_target};

use super::engine::{EngineArguments, report_gpu_fallbacks};
use super::output::{self, UsageError};
use super::signals;
use super::world::WorldArguments;

pub const EXAMPLES: &str = "\
Examples:
  lifecube render --preset coral -n 45 --shadows --resolution 4k -o coral.png
  lifecube render --preset coral --frames 45 --orbit 120 -o coral.gif
  lifecube render --preset coral --symmetry full -n 45 --look gilded --trace 128 -o coral.png
  lifecube render --preset crystal --frames 200 --every 0.25 --loop --orbit 360 -o crystal.mp4";

#[derive(Args)]
pub struct RenderArguments {
    /// How many generations to step before the first frame, as in 1000, 1e12 or 2^40
    #[arg(short = 'n', long, value_name = "GENERATIONS", default_value_t = 0, value_parser = parse_generations)]
    generations: u64,

    /// A .png, .gif or .mp4; several PNG frames are numbered, as in NAME-0001.png
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// Up to 8192 pixels a side, or HD, 4K or 8K [default: 1920x1080, or 640x480 for a GIF]
    #[arg(long, value_name = "WxH", value_parser = parse_resolution)]
    resolution: Option<[u32; 2]>,

    /// Make the background transparent
    #[arg(long)]
    transparent: bool,

    /// The camera: degrees around and above the world, and its distance in cells [default: a link's camera, or one that frames the cells]
    #[arg(long, value_name = "YAW,PITCH[,DISTANCE]", value_parser = parse_camera, allow_hyphen_values = true, help_heading = "Camera")]
    camera: Option<Camera>,

    /// The cell that the camera looks at and circles [default: the middle of the cells]
    #[arg(long, value_name = "X,Y,Z", value_parser = parse_target, allow_hyphen_values = true, help_heading = "Camera")]
    target: Option<Position>,

    /// Make a film of this many frames
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1_000_000), help_heading = "Film")]
    frames: u32,

    /// How far the camera circles over the whole film
    #[arg(long, value_name = "DEGREES", default_value_t = 0.0, value_parser = parse_degrees, allow_negative_numbers = true, help_heading = "Film")]
    orbit: f32,

    /// Generations between frames; 0 holds the world still, and a fraction such as 0.25 grows the cubes smoothly
    #[arg(long, value_name = "GENERATIONS", default_value_t = 1.0, value_parser = parse_every, allow_negative_numbers = true, help_heading = "Film")]
    every: f64,

    /// Grow for half of the frames, then rewind, so that the end meets the start
    #[arg(long = "loop", help_heading = "Film")]
    loops: bool,

    /// Frames per second
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u16).range(1..=120), help_heading = "Film")]
    fps: u16,

    #[command(flatten)]
    look: LookArguments,

    #[command(flatten)]
    engine: EngineArguments,

    #[command(flatten)]
    world: WorldArguments,
}

pub fn render(arguments: &RenderArguments) -> anyhow::Result<()> {
    let output = &arguments.output;
    let kind = frame_writer::FrameFormat::of(output)?;
    if arguments.transparent && kind == frame_writer::FrameFormat::Mp4 {
        return Err(UsageError::new("an MP4 cannot be transparent: use .png or .gif").into());
    }
    let resolution = arguments
        .resolution
        .unwrap_or(if kind == frame_writer::FrameFormat::Gif {
            [640, 480]
        } else {
            [1920, 1080]
        });
    let story = arguments.world.story()?;
    output::notices(&story.notices);
    let limits = arguments
        .engine
        .limits_for(&story, MemoryBudget::DESKTOP.world)?;
    let Story {
        view, presentation, ..
    } = story;
    let look = arguments.look.over(story.look());
    arguments.look.check(look, &story.rule())?;
    if kind == frame_writer::FrameFormat::Gif && arguments.frames > 1 {
        output::notices(&Vec::from_iter(gif_rate_notice(arguments.fps)));
    }
    output::notices(&Vec::from_iter(arguments.film_advice().map(str::to_owned)));
    signals::catch();
    let mut writer = FrameWriter::start(kind, output, resolution, arguments.frames, arguments.fps)
        .with_context(|| output::cannot_write(output))?;
    let generations = arguments.generations;
    let mut world =
        signals::run_interruptibly(move || FilmWorld::new(story, generations, limits))??;
    let mut renderer = FrameRenderer::new(arguments.look.trace.unwrap_or(USUAL_SAMPLES))?;
    let size = UVec2::from(resolution).as_vec2();
    let first_shot = Shot {
        is_transparent: arguments.transparent,
        is_dithered: kind != frame_writer::FrameFormat::Gif,
        ..Shot::centred(
            arguments.pose(&mut world, view, presentation, look, size)?,
            look,
            size,
        )
    };
    let notices = renderer.render_film(&mut world, &arguments.film(), first_shot, &mut writer)?;
    report_gpu_fallbacks();
    output::notices(&notices);
    output::result(
        &writer
            .finish()
            .with_context(|| output::cannot_write(output))?,
    )
}

impl RenderArguments {
    fn film(&self) -> Film {
        Film {
            frames: self.frames,
            every: self.every,
            orbit_degrees: self.orbit,
            loops: self.loops,
        }
    }

    fn film_advice(&self) -> Option<&'static str> {
        let is_whole_turns = self.orbit != 0.0 && self.orbit % 360.0 == 0.0;
        if self.frames == 1 && (self.loops || self.every != 1.0 || self.orbit != 0.0) {
            Some("This is one picture. For a film, add --frames.")
        } else if is_whole_turns && self.every > 0.0 && !self.loops {
            Some("The camera ends where it began. For the world to do so too, add --loop.")
        } else {
            None
        }
    }

    fn pose(
        &self,
        world: &mut FilmWorld,
        view: Option<View>,
        presentation: Presentation,
        look: Look,
        size: Vec2,
    ) -> anyhow::Result<Pose> {
        let saved = view
            .filter(|view| view.look.tower == look.tower)
            .and_then(|view| view.pose);
        let [yaw, pitch] = match (self.camera, saved) {
            (Some(camera), _) => [camera.yaw, camera.pitch],
            (None, Some(saved)) if !self.look.isometric => [saved.yaw, saved.pitch],
            (None, _) => usual_angles(look, presentation.camera),
        };
        let mut pose = match saved {
            Some(saved) => Pose {
                yaw,
                pitch,
                ..saved
            },
            None => world.frame_all(&self.film(), look, [yaw, pitch], size)?,
        };
        pose.distance = self
            .camera
            .and_then(|camera| camera.distance)
            .unwrap_or(pose.distance);
        if let Some(target) = self.target {
            pose.anchor = target;
            pose.offset = [0.5; 3];
        }
        Ok(pose)
    }
}
