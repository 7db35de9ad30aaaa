//! The world that a film shows, which can seek to any frame and make its picture.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::Vec2;
use life::{Bounds, Limits, UniverseError};
use render::{Film, Framer, flat_pose};
use scene::{Look, Pose, Story};
use session::editor::{MemoryBudget, Timeline};
use session::picture::{Framing, Picture, PictureMaker};

use crate::cli::{progress, signals};

/// How many times further back the camera may stand to show the whole wireframe box. A box with only a corner cut off
/// looks like a mistake.
const MAX_RETREAT_FOR_BOX: f32 = 1.25;

pub struct FilmWorld {
    /// The timeline is shared with the thread that makes pictures. A large picture takes seconds, and a signal must be
    /// able to abandon it.
    timeline: Arc<Mutex<Timeline>>,
    maker: Arc<Mutex<PictureMaker>>,
    first_generation: u64,
    /// The last picture, with its generation and framing. Frames that show the same generation share it.
    last: Option<(u64, Framing, Arc<Picture>)>,
}

impl FilmWorld {
    /// Opens `story` for a film whose first frame is `generations` after the story's own generation.
    pub fn new(story: Story, generations: u64, limits: Limits) -> anyhow::Result<Self> {
        let mut timeline = Timeline::open(story, limits, MemoryBudget::DESKTOP.history_bytes)?;
        timeline.request(generations)?;
        Ok(Self {
            first_generation: timeline.target(),
            timeline: Arc::new(Mutex::new(timeline)),
            last: None,
            maker: Arc::new(Mutex::new(PictureMaker::with_full_replay(limits))),
        })
    }

    pub fn timeline(&self) -> MutexGuard<'_, Timeline> {
        lock(&self.timeline)
    }

    pub fn picture(&mut self, generations: u64, framing: &Framing) -> anyhow::Result<Arc<Picture>> {
        self.last
            .take_if(|(at, made_for, _)| *at != generations || made_for != framing);
        if let Some((.., picture)) = &self.last {
            return Ok(picture.clone());
        }
        let generation = self.first_generation.checked_add(generations);
        self.timeline()
            .seek(generation.ok_or(UniverseError::LastGeneration)?)?;
        progress::catch_up(&mut self.timeline())?;
        let (timeline, maker, asked) = (self.timeline.clone(), self.maker.clone(), *framing);
        let make = move || lock(&maker).make(lock(&timeline).settle()?, &asked);
        let picture = Arc::new(signals::run_interruptibly(make)??);
        self.last = Some((generations, *framing, picture.clone()));
        Ok(picture)
    }

    /// Finds a camera pose that keeps the cells of every frame in view, by running through the whole film first.
    pub fn frame_all(
        &mut self,
        film: &Film,
        look: Look,
        angles: [f32; 2],
        size: Vec2,
    ) -> anyhow::Result<Pose> {
        let framing = Framing {
            tower: look.tower,
            cut: look.cut,
            states: look.state_filter(),
            ..Framing::default()
        };
        let opening = self.picture(0, &framing)?;
        let mut bounds = None;
        self.visit_frames(film, &framing, |picture, _| {
            bounds = Bounds::around(bounds.into_iter().chain(picture.shown_bounds()));
        })?;
        let stage = opening.stage();
        if opening.is_flat() {
            return Ok(flat_pose(bounds.unwrap_or(stage), size));
        }
        let mut cells = Framer::new(bounds.unwrap_or(stage), angles, look, size);
        let mut walls = Framer::new(stage, angles, look, size);
        self.visit_frames(film, &framing, |picture, turn| {
            cells.add_cells(picture, turn);
            walls.add_boxes([stage], turn);
        })?;
        let pose_of = if film.orbit_degrees == 0.0 {
            Framer::still_pose
        } else {
            Framer::turning_pose
        };
        let has_box = !look.hides_walls && !look.is_traced() && !opening.walls.contains(&0);
        let is_box_near =
            has_box && pose_of(&walls).distance < MAX_RETREAT_FOR_BOX * pose_of(&cells).distance;
        Ok(pose_of(if is_box_near || cells.is_empty() {
            &walls
        } else {
            &cells
        }))
    }

    /// Calls `visit` with each frame's picture and camera angle. Frames come in order of generation, so that a looping
    /// film needs no rewinding.
    fn visit_frames(
        &mut self,
        film: &Film,
        framing: &Framing,
        mut visit: impl FnMut(&Picture, f32),
    ) -> anyhow::Result<()> {
        let mut frames: Vec<_> = (0..film.frames).map(|index| film.frame(index)).collect();
        frames.sort_by_key(|frame| frame.generations);
        for alike in frames.chunk_by(|a, b| a.generations == b.generations) {
            let picture = self.picture(alike[0].generations, framing)?;
            for frame in alike.iter().step_by(alike.len().div_ceil(360)) {
                visit(&picture, frame.turn);
            }
        }
        Ok(())
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
