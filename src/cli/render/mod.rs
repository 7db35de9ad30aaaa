//! `lifecube render`.

mod ffmpeg;
mod look;
mod reel;
mod values;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;
use clap::Args;
use glam::{UVec2, Vec2};
use image::RgbaImage;

use super::output::{self, UsageError};
use super::progress::{self, Progress};
use super::signals;
use super::world::WorldArguments;
use crate::editor::{Budget, Timeline};
use crate::formats::{link, picture_file};
use crate::life::{Bounds, Dimensions};
use crate::picture::{Framing, Picture, PictureMaker};
use crate::render::{
    OffscreenRenderer, PipelineFailures, Shot, TiledImage, framing_pose, gif_rate_notice,
    renderer_without_window,
};
use crate::scene::{Look, Pose, View};
use look::LookArguments;
use reel::Reel;
use values::{Camera, parse_camera, parse_degrees, parse_resolution};

pub const EXAMPLES: &str = "\
Examples:
  lifecube render --preset coral -n 45 --shadows --resolution 4k -o coral.png
  lifecube render --preset coral --frames 45 --orbit 120 -o coral.gif";

#[derive(Args)]
pub struct RenderArguments {
    /// How many generations to step before the first frame
    #[arg(short = 'n', long, value_name = "GENERATIONS", default_value_t = 0)]
    generations: u64,

    /// A .png, .gif or .mp4; several PNG frames are numbered, as in NAME-0001.png
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// Up to 8192 pixels a side, or HD, 4K or 8K [default: 1920x1080, or 640x480 for a GIF]
    #[arg(long, value_name = "WxH", value_parser = parse_resolution)]
    resolution: Option<[u32; 2]>,

    /// Leave the background out
    #[arg(long)]
    transparent: bool,

    /// Degrees around and above the world, and cells away [default: a link's camera, or one that frames the cells]
    #[arg(long, value_name = "YAW,PITCH[,DISTANCE]", value_parser = parse_camera, allow_hyphen_values = true)]
    camera: Option<Camera>,

    /// Make a film of this many frames
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1_000_000), help_heading = "Film")]
    frames: u32,

    /// How far the camera circles over the whole film; 360 loops
    #[arg(long, value_name = "DEGREES", default_value_t = 0.0, value_parser = parse_degrees, allow_negative_numbers = true, help_heading = "Film")]
    orbit: f32,

    /// Generations between frames; 0 holds the world still
    #[arg(
        long,
        value_name = "GENERATIONS",
        default_value_t = 1,
        help_heading = "Film"
    )]
    every: u32,

    /// Frames a second
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u16).range(1..=120), help_heading = "Film")]
    fps: u16,

    #[command(flatten)]
    look: LookArguments,

    #[command(flatten)]
    world: WorldArguments,
}

pub fn render(arguments: &RenderArguments) -> anyhow::Result<()> {
    let RenderArguments { frames, output, .. } = arguments;
    let kind = reel::Kind::of(output)?;
    if arguments.transparent && kind == reel::Kind::Mp4 {
        return Err(UsageError::new("an MP4 cannot be transparent: use .png or .gif").into());
    }
    let resolution = arguments.resolution.unwrap_or(if kind == reel::Kind::Gif {
        [640, 480]
    } else {
        [1920, 1080]
    });
    let story = arguments.world.story()?;
    output::notices(&story.notices);
    if arguments.look.tower && story.record.scene.rule.dimensions() == Dimensions::Three {
        return Err(
            UsageError::new("--tower stacks the past of a 2D world, and this one is 3D").into(),
        );
    }
    let view = story.view;
    let look = arguments
        .look
        .over(view.map(|view| view.look).unwrap_or_default());
    if kind == reel::Kind::Gif && *frames > 1 {
        output::notices(&Vec::from_iter(gif_rate_notice(arguments.fps)));
    }
    signals::catch();
    let mut reel = Reel::start(kind, output, resolution, *frames, arguments.fps)
        .with_context(|| output::cannot_write(output))?;
    let failures = PipelineFailures::default();
    let mut renderer = renderer_without_window(failures.clone())?;

    let budget = Budget::DESKTOP;
    let mut timeline = Timeline::open(story, budget.world, budget.history_bytes)?;
    timeline.request(arguments.generations)?;
    progress::catch_up(&mut timeline)?;
    let size = UVec2::from(resolution).as_vec2();
    let mut maker = PictureMaker::new(budget.world);
    let mut pose = match view {
        Some(View {
            pose: Some(pose),
            look: saved,
        }) if saved.tower == look.tower => pose,
        _ => frame_all(arguments, &mut timeline, &mut maker, look, size)?,
    };
    if let Some(Camera {
        yaw,
        pitch,
        distance,
    }) = arguments.camera
    {
        pose = Pose {
            yaw,
            pitch,
            distance: distance.unwrap_or(pose.distance),
            ..pose
        };
    }

    let progress = Progress::new(u64::from(*frames) * 100, "drawn");
    let mut last_picture = None;
    let mut lacks_world = false;
    for frame in 0..*frames {
        let pose = Pose {
            yaw: pose.yaw + arguments.orbit.to_radians() * frame as f32 / *frames as f32,
            ..pose
        };
        let shot = Shot {
            is_transparent: arguments.transparent,
            is_dithered: kind != reel::Kind::Gif,
            ..Shot::centred(pose, look, size)
        };
        timeline.request(if frame == 0 {
            0
        } else {
            arguments.every.into()
        })?;
        progress::catch_up(&mut timeline)?;
        // A world that is held still is listed and uploaded once. Orbiting does not change the framing.
        if arguments.every > 0 {
            last_picture = None;
        }
        let report = |share: f32| progress.set(u64::from(frame) * 100 + (share * 100.0) as u64);
        let image = loop {
            let framing = failures.avoid(shot.framing());
            let picture = match last_picture.take() {
                Some(picture) => picture,
                None => Arc::new(maker.make(timeline.settle()?, &framing)?),
            };
            let image = draw(&mut renderer, picture.clone(), shot, report);
            output::notices(&failures.take_notes());
            if !image
                .as_ref()
                .is_err_and(|error| renderer.has_other_way(error, framing))
            {
                last_picture = Some(picture);
                break image?;
            }
        };
        let link = || {
            let link = link::write(&timeline.finish_generation().export(Some(View {
                pose: Some(pose),
                look,
            })));
            if link.is_err() {
                lacks_world = true;
            }
            link.ok()
        };
        reel.add(image, link)
            .with_context(|| output::cannot_write(output))?;
    }
    drop(progress);
    if lacks_world {
        output::notices(&[picture_file::WITHOUT_WORLD.to_owned()]);
    }
    output::result(
        &reel
            .finish()
            .with_context(|| output::cannot_write(output))?,
    )
}

/// `report` is told how much is done, from 0 to 1.
fn draw(
    renderer: &mut OffscreenRenderer,
    picture: Arc<Picture>,
    shot: Shot,
    report: impl Fn(f32),
) -> anyhow::Result<RgbaImage> {
    let mut tiled = TiledImage::new(picture, shot);
    loop {
        signals::check()?;
        report(tiled.progress());
        match renderer.advance(&mut tiled)? {
            Some(image) => return Ok(image),
            None => renderer.wait()?,
        }
    }
}

/// A camera that keeps the cells of every frame in view. A film's world is run once ahead for this.
fn frame_all(
    arguments: &RenderArguments,
    timeline: &mut Timeline,
    maker: &mut PictureMaker,
    look: Look,
    size: Vec2,
) -> anyhow::Result<Pose> {
    let first = timeline.target();
    let framing = Framing {
        tower: look.tower,
        ..Framing::default()
    };
    let opening = maker.make(timeline.settle()?, &framing)?;
    let mut bounds = opening.cells;
    for _ in (1..arguments.frames).filter(|_| arguments.every > 0) {
        timeline.request(arguments.every.into())?;
        progress::catch_up(timeline)?;
        bounds = Bounds::around(
            bounds
                .into_iter()
                .chain(maker.make(timeline.settle()?, &framing)?.cells),
        );
    }
    timeline.seek(first)?;
    let [cells, stage] = [bounds.unwrap_or(opening.stage()), opening.stage()]
        .map(|bounds| framing_pose(bounds, opening.is_flat(), size));
    // A box with only a corner cut off looks like a mistake.
    let has_box = !look.hides_walls && !opening.is_flat() && !opening.walls.contains(&0);
    Ok(if has_box && stage.distance < 1.4 * cells.distance {
        stage
    } else {
        cells
    })
}
