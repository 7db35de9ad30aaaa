//! For the benchmarks: a world that is stepped and pictured as a window's is.

use crate::editor::Timeline;
use crate::life::{Limits, Rule, Soup, Topology, UniverseError, Work};
use crate::picture::{Framing, Picture, PictureMaker};
use crate::scene::{Scene, Start, Story};

/// A soup with its latest picture.
pub struct WatchedWorld {
    timeline: Timeline,
    maker: PictureMaker,
    /// A window holds this while the next is made.
    shown: Option<Picture>,
}

impl WatchedWorld {
    /// At generation 0, with no picture.
    pub fn new(rule: Rule, topology: Topology, soup: Soup) -> Result<Self, UniverseError> {
        let start = Start::Soup(soup.into());
        let scene = Scene {
            rule,
            topology,
            start,
            generation: 0,
        };
        Ok(Self {
            timeline: Timeline::open(Story::new("", scene), Limits::default(), 0)?,
            maker: PictureMaker::new(Limits::default()),
            shown: None,
        })
    }

    /// One generation.
    pub fn step(&mut self) -> Result<(), UniverseError> {
        self.timeline.request(1)?;
        self.timeline.work(Work::UNLIMITED)
    }

    /// Makes all that the painter needs of this generation.
    pub fn picture(&mut self) -> Result<(), UniverseError> {
        self.shown = Some(
            self.maker
                .make(self.timeline.settle()?, &Framing::default())?,
        );
        Ok(())
    }
}
