//! Renders a small picture of a preset or of one object. Thumbnails are made on demand, so the site downloads none.

use std::sync::Arc;

use glam::Vec2;
use life::{Bounds, Dimensions, Limits, UniverseError, Work};
use scene::{Look, Pose, Preset, Story};
use session::editor::Timeline;
use session::picture::{Framing, PictureMaker};

use crate::camera::HALF_VIEW;
use crate::{Framer, PipelineFailures, Shot, TiledImage, flat_pose, usual_angles};

const FLAT_SIZE: Vec2 = Vec2::new(360.0, 270.0);

/// The least height of a 2D object's thumbnail, in cells.
const MIN_OBJECT_VIEW: f32 = 8.0;

pub fn thumbnail_of(
    preset: &Preset,
    size: Vec2,
    failures: &PipelineFailures,
) -> Result<TiledImage, UniverseError> {
    thumbnail_after(preset.story(), preset.best, flat_pose, size, failures)
}

pub fn thumbnail_of_object(
    story: Story,
    size: Vec2,
    failures: &PipelineFailures,
) -> Result<TiledImage, UniverseError> {
    thumbnail_after(story, 0, close_flat_pose, size, failures)
}

fn close_flat_pose(bounds: Bounds, size: Vec2) -> Pose {
    let [width, height, _] = bounds.sides().map(|side| 1.15 * side as f32 + 2.0);
    let span = height.max(width * size.y / size.x).max(MIN_OBJECT_VIEW);
    Pose {
        distance: span / 2.0 / HALF_VIEW,
        ..flat_pose(bounds, size)
    }
}

fn thumbnail_after(
    story: Story,
    generations: u64,
    flat_pose: fn(Bounds, Vec2) -> Pose,
    size: Vec2,
    failures: &PipelineFailures,
) -> Result<TiledImage, UniverseError> {
    let limits = Limits::default();
    let presentation = story.presentation;
    let dimensions = story.record.scene.rule.dimensions();
    let mut timeline = Timeline::open(story, limits, 0)?;
    timeline.request(generations)?;
    while timeline.has_work() {
        timeline.work(Work::UNLIMITED)?;
    }
    let look = Look {
        hides_walls: true,
        trace: false,
        ..presentation.look()
    };
    // A 2D picture with more cells than pixels would lose its colours by age.
    let is_flat = dimensions == Dimensions::Two && !look.tower;
    let size = if is_flat { size.max(FLAT_SIZE) } else { size };
    let now = timeline.settle()?;
    let mut maker = PictureMaker::with_full_replay(limits);
    let bounds = now
        .universe
        .bounds()
        .unwrap_or(now.universe.topology().bounds());
    let mut shot = Shot::centred(flat_pose(bounds, size), look, size);
    let framing = Framing {
        visible_region: None,
        ..failures.avoid(shot.framing())
    };
    let picture = maker.make(now, &framing)?;
    if let Some(shown) = picture.shown_bounds().filter(|_| !is_flat) {
        let mut framer = Framer::new(shown, usual_angles(look, presentation.camera), look, size);
        framer.add_cells(&picture, 0.0);
        shot.pose = framer.still_pose();
    }
    Ok(TiledImage::new(Arc::new(picture), shot, 1).in_one_batch())
}
