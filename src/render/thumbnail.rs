//! A small picture of a preset at its best. It is made when it is wanted, so none is downloaded.

use std::sync::Arc;

use glam::Vec2;

use super::{Framer, PipelineFailures, Shot, TiledImage, flat_pose, usual_angles};
use crate::editor::Timeline;
use crate::life::{Dimensions, Limits, UniverseError, Work};
use crate::picture::{Framing, PictureMaker};
use crate::scene::{Look, Preset};

const FLAT_SIZE: Vec2 = Vec2::new(360.0, 270.0);

pub fn thumbnail_of(
    preset: &Preset,
    size: Vec2,
    failures: &PipelineFailures,
) -> Result<TiledImage, UniverseError> {
    let limits = Limits::default();
    let mut timeline = Timeline::open(preset.story(), limits, 0)?;
    timeline.request(preset.best)?;
    while timeline.has_work() {
        timeline.work(Work::UNLIMITED)?;
    }
    let look = Look {
        hides_walls: true,
        trace: false,
        ..preset.show.look()
    };
    // A plane with more cells than pixels would lose the colours of their ages.
    let is_flat = preset.scene.rule.dimensions() == Dimensions::Two && !look.tower;
    let size = if is_flat { size.max(FLAT_SIZE) } else { size };
    let now = timeline.settle()?;
    let mut maker = PictureMaker::patient(limits);
    let bounds = now
        .universe
        .bounds()
        .unwrap_or(now.universe.topology().bounds());
    let mut shot = Shot::centred(flat_pose(bounds, size), look, size);
    let framing = Framing {
        sight: None,
        ..failures.avoid(shot.framing())
    };
    let picture = maker.make(now, &framing)?;
    if let Some(shown) = picture.shown_bounds().filter(|_| !is_flat) {
        let mut framer = Framer::new(shown, usual_angles(look, preset.show.camera), look, size);
        framer.add_cells(&picture, 0.0);
        shot.pose = framer.still_pose();
    }
    Ok(TiledImage::new(Arc::new(picture), shot, 1))
}
