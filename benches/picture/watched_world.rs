//! A world that is stepped and pictured as a window's is.

use life::{Limits, Rule, Soup, Topology, UniverseError, Work};
use scene::{Scene, Start, Story};
use session::editor::Timeline;
use session::picture::{Framing, Picture, PictureMaker};

/// A soup with its latest picture.
pub struct WatchedWorld {
    timeline: Timeline,
    maker: PictureMaker,
    /// The latest picture, which a window also holds while the next is made.
    shown: Option<Picture>,
}

impl WatchedWorld {
    /// Makes a soup at generation 0, with no picture yet.
    pub fn new(rule: Rule, topology: Topology, soup: Soup) -> Result<Self, UniverseError> {
        let start = Start::Soup(soup.into());
        let scene = Scene {
            rule,
            topology,
            start,
            generation: 0,
            inside: None,
        };
        Ok(Self {
            timeline: Timeline::open(Story::new("", scene), Limits::default(), 0)?,
            maker: PictureMaker::new(Limits::default()),
            shown: None,
        })
    }

    /// Steps one generation.
    pub fn step(&mut self) -> Result<(), UniverseError> {
        self.timeline.request(1)?;
        self.timeline.work(Work::UNLIMITED)
    }

    /// Makes the picture that the renderer would draw for this generation.
    pub fn picture(&mut self) -> Result<(), UniverseError> {
        self.shown = Some(
            self.maker
                .make(self.timeline.settle()?, &Framing::default())?,
        );
        Ok(())
    }
}
